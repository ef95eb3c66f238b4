from django.urls import path

from workspace.health import health
from workspace.views import home, managing

app_name = "workspace"

urlpatterns = [
    path("", home.courses, name="courses"),
    path("healthz", health, name="health"),
    path("demo/", home.demo, name="demo"),
    path("courses/new/", home.new_course, name="new_course"),
    path("courses/<int:course_id>/", home.course, name="course"),
    path("courses/<int:course_id>/manage/", managing.manage, name="manage"),
    path("courses/<int:course_id>/my-data/", managing.own_data, name="own_data"),
    path("courses/<int:course_id>/people/<int:member_id>/data/", managing.persons_data, name="persons_data"),
    path("courses/<int:course_id>/people/<int:member_id>/erase/", managing.erase, name="erase"),
]
