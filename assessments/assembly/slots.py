"""Which questions a test holds, and in what order. Once anyone has started it, only cosmetic edits reach it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from assessments.assembly.variety import in_order
from assessments.locking import lock
from assessments.marking.overruled import askable
from assessments.models import Slot, Test
from config.errors import InputError
from questions.models import Question, Version

ORDERS: dict[str, Callable[[Slot], Any]] = {
    "difficulty": lambda slot: slot.version.item.difficulty,
    "concept": lambda slot: (str(slot.version.question.concept or ""), slot.version.item.difficulty),
}


def with_content(test: Test) -> list[Slot]:
    found = test.slots.select_related("version__item", "version__question__concept", "version__ontology_version")
    return list(found.defer("version__ontology_version__report"))


def question_ids(test: Test) -> list[int]:
    return list(test.slots.values_list("version__question", flat=True))


@transaction.atomic
def set_questions(test: Test, questions: Iterable[Question]) -> None:
    _lock_unstarted(test)
    test.slots.all().delete()
    _number([Slot(test=test, version=question.version) for question in questions])


@transaction.atomic
def refill(test: Test, held: list[int], kept: Sequence[Question], drawn: Sequence[Question]) -> None:
    """The kept questions stay in their places, and the drawn ones take the others'. `held` is what the test had."""
    _lock_unstarted(test, held)
    staying = {question.pk: question for question in kept}
    ordered = in_order(drawn, [staying.get(question) for question in question_ids(test)])
    fresh = (Slot(test=test, version=new.version) for new in ordered)
    places = zip(test.slots.all(), question_ids(test), strict=True)
    arranged = [slot if question in staying else next(fresh, None) for slot, question in places]
    test.slots.exclude(version__question__in=staying).delete()
    _number([*filter(None, arranged), *fresh])


@transaction.atomic
def place(test: Test, held: list[int], question: Question, instead_of: Slot | None) -> None:
    _lock_unstarted(test, held)
    if instead_of:
        test.slots.filter(pk=instead_of.pk).update(version=question.version, is_pinned=True)
    else:
        test.slots.create(version=question.version, position=len(held) + 1, is_pinned=True)


@transaction.atomic
def remove(slot: Slot) -> None:
    _lock_unstarted(slot.test)
    slot.test.slots.filter(pk=slot.pk).delete()
    _number(list(slot.test.slots.all()))


def fix(slot: Slot, is_fixed: bool) -> None:
    """A question that keeps its place is also kept when the rest are drawn again."""
    with transaction.atomic():
        _lock_unstarted(slot.test)
        Slot.objects.filter(pk=slot.pk).update(is_fixed=is_fixed, is_pinned=is_fixed or slot.is_pinned)


def pin(slot: Slot, is_pinned: bool) -> None:
    Slot.objects.filter(pk=slot.pk).update(is_pinned=is_pinned)


@transaction.atomic
def move(slot: Slot, position: int) -> None:
    _lock_unstarted(slot.test)
    arranged = list(slot.test.slots.all())
    if slot in arranged:
        arranged.insert(max(position - 1, 0), arranged.pop(arranged.index(slot)))
        _number(arranged)


@transaction.atomic
def sort(test: Test, order: str) -> None:
    _lock_unstarted(test)
    held = with_content(test)
    _number(around_fixed(held, sorted(held, key=ORDERS[order])))


def around_fixed(held: Sequence[Slot], reordered: Iterable[Slot]) -> list[Slot]:
    """In the new order, but for those that keep their places."""
    movable = (slot for slot in reordered if not slot.is_fixed)
    return [slot if slot.is_fixed else next(movable) for slot in held]


def unfit(test: Test) -> QuerySet[Slot]:
    """Those whose questions have since been turned down, flagged or overruled by a re-marking."""
    return test.slots.exclude(version__question__in=askable(test.course))


def check_ready(test: Test) -> None:
    """Refuse to put such a question before learners. Once they have started, it takes a re-marking."""
    if not test.slots.exists():
        raise InputError("This test has no questions yet.")
    if not test.attempts.exists() and (positions := unfit(test).values_list("position", flat=True)):
        raise InputError(
            "Replace or correct these questions first, as they are flagged, re-marked in another test or no longer"
            f" approved: number {', '.join(map(str, positions))}."
        )


@transaction.atomic
def follow_edit(version: Version, **_: Any) -> None:
    """A test that learners have started follows only a cosmetic edit, and only one that an author made."""
    for slot in Slot.objects.filter(version__question=version.question_id).select_related("test", "version"):
        if (version.editor_id and slot.version.item_id == version.item_id) or not lock(slot.test).attempts.exists():
            slot.version = version
            slot.save(update_fields=["version"])


def _lock_unstarted(test: Test, held: list[int] | None = None) -> None:
    if lock(test).attempts.exists():
        raise InputError("Learners have started this test, so its questions can no longer change.")
    if held is not None and set(held) != set(question_ids(test)):
        raise InputError("Someone else has just changed this test’s questions. Look at them, and try again.")


def _number(arranged: list[Slot]) -> None:
    moved = [slot for position, slot in enumerate(arranged, 1) if slot.pk and slot.position != position]
    for position, slot in enumerate(arranged, 1):
        slot.position = position
    Slot.objects.bulk_update(moved, ["position"])
    Slot.objects.bulk_create(slot for slot in arranged if not slot.pk)


@transaction.atomic
def delete_test(test: Test) -> None:
    if lock(test).attempts.exists():
        raise InputError("Learners have started this test, so it cannot be deleted.")
    test.delete()
