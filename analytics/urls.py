from django.urls import include, path

from analytics.difficulty import views as prediction
from analytics.runs.views import dashboard, records, results
from analytics.studies import views as studies
from analytics.uploads import views as uploads

app_name = "analytics"

of_a_run = [
    path("keep/", records.keep, name="keep"),
    path("report/", records.report, name="report"),
    path("data/<slug:name>/", records.data, name="data"),
    path("questions/<slug:name>/", dashboard.page, name="question"),
    path("<slug:page>/", dashboard.page, name="page"),
]
of_an_analysis = [
    path("settings/", results.settings, name="settings"),
    path("refresh/", results.refresh, name="refresh"),
    *of_a_run,
]

urlpatterns = [
    path("uploads/", uploads.uploads, name="uploads"),
    path("uploads/<int:upload_id>/", uploads.upload, name="upload"),
    path("uploads/<int:upload_id>/calibration/", uploads.calibration, name="upload_calibration"),
    path("uploads/<int:upload_id>/marks/", uploads.marks, name="upload_marks"),
    path("uploads/<int:upload_id>/marking/", uploads.marking, name="upload_marking"),
    path("uploads/<int:upload_id>/bank/", uploads.add_to_bank, name="upload_to_bank"),
    path("uploads/<int:upload_id>/delete/", uploads.delete, name="delete_upload"),
    path("prediction/", prediction.page, name="prediction"),
    path("prediction/activity/", prediction.activity, name="prediction_activity"),
    path("prediction/train/", prediction.train, name="train"),
    path("", results.results, name="list"),
    path("studies/", studies.listing, name="studies"),
    path("studies/start/", studies.start, name="start_study"),
    path("studies/<int:study_id>/", studies.study, name="study"),
    path("studies/<int:study_id>/build/", studies.build, name="build_study"),
    path("narrow/", results.narrow, name="narrow"),
    path("course/", dashboard.page, name="course"),
    path("course/", include(of_an_analysis)),
    path("<int:test_id>/", dashboard.page, name="test"),
    path("<int:test_id>/", include(of_an_analysis)),
    path("uploaded/<int:upload_id>/", dashboard.page, name="upload_results"),
    path("uploaded/<int:upload_id>/", include(of_an_analysis)),
    path("runs/<int:run_id>/", dashboard.page, name="run"),
    path("runs/<int:run_id>/discard/", records.discard, name="discard_run"),
    path("runs/<int:run_id>/", include(of_a_run)),
]
