from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.learning.requests import request_calibration
        from analytics.refreshing import request_refresh
        from assessments.signals import practised, results_changed

        results_changed.connect(request_refresh)
        practised.connect(request_calibration)
