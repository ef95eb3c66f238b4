from django.urls import path
from django.views.generic import RedirectView

app_name = "ontologies"

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="workspace:course"), name="list"),
    path("upload/", RedirectView.as_view(pattern_name="workspace:course"), name="upload"),
]
