from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.difficulty.requests import notice_changes, notice_edit, notice_practice, notice_questions
        from analytics.runs.refreshing import request_refresh
        from assessments.signals import practised, results_changed
        from questions.signals import items_changed, question_edited, questions_added

        results_changed.connect(request_refresh)
        practised.connect(notice_practice)
        questions_added.connect(notice_questions)
        question_edited.connect(notice_edit)
        items_changed.connect(notice_changes)
