from django.urls import path

from ontologies.views import browser, ontology, uploads

app_name = "ontologies"

urlpatterns = [
    path("", ontology.ontologies, name="list"),
    path("upload/", uploads.upload, name="upload"),
    path("upload/<int:upload_id>/tables/", uploads.tables, name="tables"),
    path("<int:ontology_id>/", ontology.overview, name="ontology"),
    path("<int:ontology_id>/classes/", browser.classes, name="classes"),
    path("<int:ontology_id>/properties/", browser.properties, name="properties"),
    path("<int:ontology_id>/search/", browser.search, name="search"),
    path("<int:ontology_id>/entity/", browser.entity, name="entity"),
    path("<int:ontology_id>/entity/values/", browser.values, name="values"),
    path("<int:ontology_id>/versions/", ontology.versions, name="versions"),
    path("<int:ontology_id>/versions/new/", uploads.upload, name="new_version"),
    path("<int:ontology_id>/turtle/", ontology.turtle, name="turtle"),
    path("<int:ontology_id>/files/<int:source_id>/", ontology.source, name="source"),
    path("<int:ontology_id>/settings/", ontology.settings, name="settings"),
]
