from django.apps import AppConfig


class QuestionsConfig(AppConfig):
    name = "questions"

    def ready(self) -> None:
        from accounts.signals import invitation_accepted
        from ontologies.signals import source_deleting, version_ready
        from questions.authoring.checking import start_checking
        from questions.bank.deleting import let_go_of_source
        from questions.ratings.rounds import admit_invited

        version_ready.connect(start_checking)
        source_deleting.connect(let_go_of_source)
        invitation_accepted.connect(admit_invited)
