from django.urls import path

from questions.assistant.views import asking, correcting, notes, opinions, templates

app_name = "assistant"

urlpatterns = [
    path("", asking.consultations, name="list"),
    path("<int:consultation_id>/", asking.consultation, name="consultation"),
    path("<int:consultation_id>/templates/", templates.decide, name="decide_templates"),
    path("templates/<int:ontology_id>/", templates.begin, name="begin_templates"),
    path("opinion/", opinions.begin, name="begin_opinion"),
    path("opinion/<int:opinion_id>/", opinions.clear_flag, name="clear_flag"),
    path("notes/", notes.begin, name="begin_notes"),
    path("correct/<int:ontology_id>/", correcting.correct, name="correct"),
]
