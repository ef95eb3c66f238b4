from django.urls import path
from django.views.generic import RedirectView

app_name = "analytics"

urlpatterns = [
    path("", RedirectView.as_view(url="/"), name="list"),
    path("<int:test_id>/", RedirectView.as_view(url="/"), name="test"),
]
