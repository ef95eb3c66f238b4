import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from questions.bank import editing
from questions.bank.content import Content
from questions.models import Change, Version
from questions.vetting import decisions
from tests.factories import make_author, make_question


@pytest.mark.django_db(transaction=True)
def test_stored_decisions_can_be_undone_and_stored_feedback_has_gone_with_its_key():
    author = make_author()
    rekeyed, reworded = (make_question(author.course, options=["A", "B"]) for _ in range(2))
    for question, answer in ((rekeyed, 1), (reworded, 0)):
        editing.edit(author, question, Content("Edited?", ["A", "B"], answer), based_on=1, cosmetic=False)
    Version.objects.update(options=[{"id": 1, "text": "A", "feedback": "Right"}, {"id": 2, "text": "B"}])
    Change.objects.all().delete()
    edited = reworded.versions.latest("number").pk
    try:
        earlier = MigrationExecutor(connection).migrate([("questions", "0003_changes")]).apps
        stored = earlier.get_model("questions", "Decision").objects
        stored.create(by_id=author.pk, summary="Edited", version_id=edited)
        stored.create(by_id=author.pk, summary="Approved", status="approved", before=[["draft", "", [reworded.pk]]])
    finally:
        # Even after a failure: the tests that follow use this database.
        call_command("migrate", verbosity=0)

    feedback = [[version.feedback[0] for version in one.versions.order_by("number")] for one in (rekeyed, reworded)]
    assert feedback == [["Right", ""], ["Right", "Right"]]
    for _ in range(2):
        decisions.undo(decisions.last_decision(author))
    reworded.refresh_from_db()
    assert reworded.status == "draft" and reworded.version.stem != "Edited?"
