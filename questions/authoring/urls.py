from django.urls import path

from questions.authoring.views import generating, templates, what_to_ask, wording

urlpatterns = [
    path("ask/<int:ontology_id>/", what_to_ask.what_to_ask, name="what_to_ask"),
    path("ask/<int:ontology_id>/templates/", what_to_ask.templates, name="templates"),
    path("ask/<int:ontology_id>/examples/", what_to_ask.examples, name="examples"),
    path("ask/<int:ontology_id>/columns/", what_to_ask.columns, name="columns"),
    path("ask/<int:ontology_id>/progress/", what_to_ask.progress, name="drafts_progress"),
    path("ask/<int:ontology_id>/template/", templates.template, name="template"),
    path("ask/<int:ontology_id>/template/new/", templates.new_template, name="new_template"),
    path("generate/", generating.generate, name="generate"),
    path("generate/topics/", generating.topics, name="topics"),
    path("wording/<int:ontology_id>/", wording.wording, name="wording"),
    path("wording/<int:ontology_id>/term/", wording.term, name="term"),
    path("<int:question_id>/parts/", wording.parts, name="parts"),
]
