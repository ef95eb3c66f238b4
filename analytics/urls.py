from django.urls import path

from analytics.views import dashboard

app_name = "analytics"

urlpatterns = [
    path("", dashboard.results, name="list"),
    path("<int:test_id>/", dashboard.dashboard, name="test"),
    path("<int:test_id>/news/", dashboard.news, name="news"),
    path("<int:test_id>/refresh/", dashboard.refresh, name="refresh"),
    path("<int:test_id>/settings/", dashboard.settings, name="settings"),
    path("<int:test_id>/runs/<int:run_id>/", dashboard.kept_run, name="run"),
    path("<int:test_id>/runs/<int:run_id>/keep/", dashboard.keep, name="keep"),
]
