from django.urls import path
from django.views.generic import RedirectView

app_name = "questions"

urlpatterns = [
    path(name, RedirectView.as_view(url="/"), name=name) for name in ("bank", "generate", "rate", "about_entity")
]
urlpatterns += [path("<int:question_id>/", RedirectView.as_view(url="/"), name="question")]
