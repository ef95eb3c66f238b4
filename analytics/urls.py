from django.urls import path

from analytics import views

app_name = "analytics"

urlpatterns = [
    path("", views.results, name="list"),
    path("<int:test_id>/", views.dashboard, name="test"),
    path("<int:test_id>/news/", views.news, name="news"),
    path("<int:test_id>/refresh/", views.refresh, name="refresh"),
    path("<int:test_id>/settings/", views.settings, name="settings"),
    path("<int:test_id>/runs/<int:run_id>/", views.kept_run, name="run"),
    path("<int:test_id>/runs/<int:run_id>/keep/", views.keep, name="keep"),
]
