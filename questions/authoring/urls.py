from django.urls import path

from questions.authoring.views import generating, wording

urlpatterns = [
    path("generate/", generating.generate, name="generate"),
    path("generate/topics/", generating.topics, name="topics"),
    path("wording/<int:ontology_id>/", wording.wording, name="wording"),
    path("wording/<int:ontology_id>/term/", wording.term, name="term"),
    path("<int:question_id>/parts/", wording.parts, name="parts"),
]
