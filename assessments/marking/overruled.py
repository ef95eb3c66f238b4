"""A re-marking shows that a question's own key cannot be trusted, in this test or anywhere else."""

from contextlib import suppress
from dataclasses import replace

from django.db.models import QuerySet

from accounts.models import Course, Membership
from assessments.marking.api import Rule, rules
from assessments.models import Slot
from config.errors import InputError
from questions.bank import api as bank
from questions.bank import editing
from questions.bank.editing import Content
from questions.models import Question, Version


def overruled_items(course: Course) -> dict[int, Rule]:
    """Those that a test voided, or marks by another key than their own, each with how it marks them."""
    slots = Slot.objects.filter(test__course=course, markings__isnull=False)
    keys = dict(slots.values_list("pk", "version__key"))
    return {rule.item_id: rule for slot, rule in rules(slots).items() if not rule.upholds(keys.get(slot, 0))}


def askable(course: Course) -> QuerySet[Question]:
    """Approved, not flagged, and with a key that no re-marking has overruled."""
    return bank.usable(course).exclude(current__item__in=list(overruled_items(course)))


def follow_in_bank(author: Membership, marked: Version, before: Rule, after: Rule) -> None:
    """Give the bank's question the key that is now right, or take that back. A rewritten one is left alone."""
    versions = Version.objects.filter(question=marked.question_id).order_by("number")
    current, original = versions.get(current_of=marked.question_id), versions.filter(item=marked.item_id).last()
    assert original
    if current.item_id != marked.item_id:
        if current.key != before.only_key or _wording(current) != _wording(original):
            return
        if after.only_key in (None, original.key):
            editing.restore(author, original, based_on=current.number)
    if after.only_key not in (None, original.key, current.key):
        # The explanation argues for the old key.
        content = replace(Content.of(current), answer=current.option_ids.index(after.only_key), explanation="")
        # The marks must not wait for a question that the editor would refuse. It then stays overruled.
        with suppress(InputError):
            editing.edit(author, current.question, content, based_on=current.number, cosmetic=False)


def _wording(version: Version) -> tuple[str, list[str], list[int]]:
    return version.stem, version.texts, version.option_ids
