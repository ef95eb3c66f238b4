from django.urls import path

from questions.views import bank, generating, question, rating, wording

app_name = "questions"

urlpatterns = [
    path("", bank.bank, name="bank"),
    path("about/", bank.about_entity, name="about_entity"),
    path("generate/", generating.generate, name="generate"),
    path("generate/topics/", generating.topics, name="topics"),
    path("rate/", rating.rate, name="rate"),
    path("wording/<int:ontology_id>/", wording.wording, name="wording"),
    path("wording/<int:ontology_id>/term/", wording.term, name="term"),
    path("<int:question_id>/", question.question, name="question"),
    path("<int:question_id>/edit/", question.edit, name="edit"),
    path("<int:question_id>/flaws/", question.live_flaws, name="live_flaws"),
]
