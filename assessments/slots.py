"""Which questions a test holds. Once anyone has started it, only cosmetic edits reach it."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from assessments.models import Slot, Test
from config.errors import InputError
from questions.models import Question, Version


def lock(test: Test) -> Test:
    """A fresh copy. Until the transaction ends, no attempt can start and no one else can change the test."""
    return Test.objects.select_for_update(no_key=True).get(pk=test.pk)


@transaction.atomic
def set_questions(test: Test, questions: Iterable[Question]) -> None:
    if lock(test).attempts.exists():
        raise InputError("Learners have started this test, so its questions can no longer change.")
    test.slots.all().delete()
    Slot.objects.bulk_create(
        Slot(test=test, version=question.version, position=position) for position, question in enumerate(questions, 1)
    )


@transaction.atomic
def follow_edit(version: Version, **_: Any) -> None:
    for slot in Slot.objects.filter(version__question=version.question_id).select_related("test", "version"):
        if slot.version.item_id == version.item_id or not lock(slot.test).attempts.exists():
            slot.version = version
            slot.save(update_fields=["version"])
