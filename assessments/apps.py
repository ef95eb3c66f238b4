from django.apps import AppConfig


class AssessmentsConfig(AppConfig):
    name = "assessments"

    def ready(self) -> None:
        from assessments.assembly.slots import follow_edit
        from questions.signals import question_edited

        question_edited.connect(follow_edit)
