from django.apps import AppConfig


class AssistantConfig(AppConfig):
    name = "questions.assistant"

    def ready(self) -> None:
        from ontologies.signals import version_ready
        from questions.assistant.kinds.notes import note_source
        from questions.assistant.notes.quotations import mark_lists_partial

        version_ready.connect(mark_lists_partial)
        version_ready.connect(note_source)
