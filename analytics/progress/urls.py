from django.urls import path

from analytics.progress import views

app_name = "progress"

urlpatterns = [
    path("", views.concepts, name="concepts"),
    path("mine/", views.mine, name="mine"),
    path("learners/", views.learners, name="learners"),
    path("learners/<int:member_id>/", views.learner, name="learner"),
    path("my-learners/", views.coached, name="coached"),
    path("coaches/", views.coaches, name="coaches"),
    path("coaches/<int:member_id>/", views.coach, name="coach"),
]
