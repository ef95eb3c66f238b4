from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.refreshing import request_refresh
        from assessments.signals import results_changed

        results_changed.connect(request_refresh)
