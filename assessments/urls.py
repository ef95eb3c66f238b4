from django.urls import URLPattern, URLResolver, include, path

from assessments.assembly import views as assembling
from assessments.delivery.views import helping, invigilating, joining, managing, taking
from assessments.gradebook import views as grading
from assessments.paper.views import exporting, previewing

app_name = "assessments"

in_test: list[URLPattern] = [
    path("", assembling.paper, name="test"),
    path("blueprint/", assembling.blueprint, name="blueprint"),
    path("add/", assembling.choose, name="add"),
    path("swap/<int:slot_id>/", assembling.choose, name="swap"),
    path("preview/", previewing.preview, name="preview"),
    path("print/", previewing.on_paper, {"sheet": "paper"}, name="print"),
    path("print/key/", previewing.on_paper, {"sheet": "key"}, name="key"),
    path("export/", exporting.export_questions, name="export"),
    path("settings/", managing.settings, name="settings"),
    path("state/", managing.change_state, name="change_state"),
    path("live/", invigilating.live, name="live"),
    path("extra-time/", invigilating.extra_time, name="extra_time"),
    path("learners/<int:learner_id>/", helping.learner, name="learner"),
    path("late-answers/", helping.late, name="late_answers"),
    path("marks/", grading.marks, name="marks"),
    path("marks/<int:attempt_id>/", grading.script, name="script"),
    path("marking/<int:slot_id>/", grading.remark, name="remark"),
    path("start/", taking.start, name="start"),
]

in_course: list[URLPattern | URLResolver] = [
    path("tests/", managing.tests, name="list"),
    path("tests/new/", assembling.new_test, name="new"),
    path("tests/<int:test_id>/", include(in_test)),
    path("my-tests/", taking.my_tests, name="mine"),
    path("attempts/<int:attempt_id>/", taking.attempt, name="attempt"),
    path("attempts/<int:attempt_id>/finished/", taking.finished, name="finished"),
]

urlpatterns = [
    path("join/", joining.enter_code, name="enter_code"),
    path("join/<code>/", joining.join, name="join"),
    path("save/", taking.save, name="save"),
    path("courses/<int:course_id>/", include(in_course)),
]
