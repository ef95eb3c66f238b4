from django.urls import include, path

COURSE = "courses/<int:course_id>/"

handler500 = "config.faults.server_error"

urlpatterns = [
    path("", include("workspace.urls")),
    path("", include("accounts.urls")),
    path("", include("assessments.urls")),
    path("images/", include("questions.bank.image_urls")),
    path("api/", include("workspace.api.urls")),
    path(COURSE + "jobs/", include("jobs.urls")),
    path(COURSE + "ontologies/", include("ontologies.urls")),
    path(COURSE + "questions/", include("questions.urls")),
    path(COURSE + "practice/", include("assessments.practice.urls")),
    path(COURSE + "progress/", include("analytics.progress.urls")),
    path(COURSE + "results/", include("analytics.urls")),
]
