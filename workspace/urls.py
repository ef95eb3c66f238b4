from django.urls import path

from workspace import views

app_name = "workspace"

urlpatterns = [
    path("", views.courses, name="courses"),
    path("healthz", views.health, name="health"),
    path("demo/", views.demo, name="demo"),
    path("courses/new/", views.new_course, name="new_course"),
    path("courses/<int:course_id>/", views.course, name="course"),
]
