from django.urls import path

from jobs import views

app_name = "jobs"

urlpatterns = [
    path("<int:job_id>/", views.job, name="job"),
    path("<int:job_id>/file/", views.file, name="file"),
]
