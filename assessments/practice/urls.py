from django.urls import path

from assessments.practice import views

app_name = "practice"

urlpatterns = [
    path("", views.home, name="home"),
    path("next/", views.next_question, name="next"),
    path("<int:turn_id>/", views.turn, name="turn"),
    path("questions/", views.opened, name="opened"),
]
