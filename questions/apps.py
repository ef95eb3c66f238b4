from django.apps import AppConfig


class QuestionsConfig(AppConfig):
    name = "questions"

    def ready(self) -> None:
        from ontologies.signals import version_ready
        from questions.authoring.checking import start_checking

        version_ready.connect(start_checking)
