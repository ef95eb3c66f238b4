"""Building a test from a blueprint. The choosing is done before any transaction, since it can take a moment."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from django.db import transaction

from accounts.models import Course
from assessments.assembly import slots
from assessments.assembly.blueprints import MOST_QUESTIONS, Blueprint, Shortage
from assessments.assembly.drawing import draw, with_content
from assessments.assembly.variety import in_order
from assessments.marking.overruled import askable
from assessments.models import Quota, Slot, Test
from config.errors import InputError
from questions.bank.clashes import Clashes
from questions.models import Question


class ShortageError(InputError):
    def __init__(self, shortages: Sequence[Shortage]) -> None:
        super().__init__(f"The blueprint cannot be met: there are only {' and '.join(map(str, shortages))}.")
        self.shortages = shortages


class Clash(NamedTuple):
    slot: Slot
    how: str
    other: Slot


def build_test(course: Course, title: str, minutes: int, counts: Mapping[str, int], seed: int | None = None) -> Test:
    """`counts` says how many questions of each level, in any concept."""
    quotas = [Quota(level=level, count=count) for level, count in counts.items() if count]
    return build(Blueprint(course, quotas), title, minutes, seed=seed)


def build(
    blueprint: Blueprint, title: str, minutes: int, *, may_be_short: bool = False, seed: int | None = None
) -> Test:
    questions = draw(blueprint, seed=seed)
    if not may_be_short and (short := blueprint.shortages(questions)):
        raise ShortageError(short)
    with transaction.atomic():
        test = Test.objects.create(course=blueprint.course, title=title, minutes=minutes)
        _store(test, blueprint)
        slots.set_questions(test, in_order(questions))
    return test


def change_blueprint(test: Test, blueprint: Blueprint) -> None:
    """The pinned questions stay, and so do as many of the others as still count towards it."""
    held, pinned = slots.question_ids(test), _pinned(test)
    others = [question for question in _sound(test, blueprint) if question not in pinned]
    counting = {question for taken in blueprint.deal([*pinned, *others]) for question in taken}
    kept = [*pinned, *(question for question in others if question in counting)]
    drawn = draw(blueprint, kept)
    with transaction.atomic():
        slots.refill(test, held, kept, drawn)
        _store(test, blueprint)


def fill(test: Test) -> int:
    """Fill the gaps, and replace what is no longer approved. Returns how many questions were drawn."""
    held, blueprint = slots.question_ids(test), Blueprint.of(test)
    kept = _sound(test, blueprint)
    drawn = draw(blueprint, kept)
    slots.refill(test, held, kept, drawn)
    return len(drawn)


def draw_again(test: Test) -> None:
    """Everything but the pinned questions."""
    held, kept = slots.question_ids(test), _pinned(test)
    slots.refill(test, held, kept, draw(Blueprint.of(test), kept))


def put(test: Test, question: Question, instead_of: Slot | None = None) -> None:
    """The author's own choice, which is pinned: in a slot, or at the end."""
    held = slots.question_ids(test)
    if not Blueprint.of(test).pool().filter(pk=question.pk).exists():
        raise InputError(f"{question} is not among the approved questions that this test may use.")
    if question.pk in held:
        raise InputError(f"{question} is in the test already.")
    if not instead_of and len(held) >= MOST_QUESTIONS:
        raise InputError(f"A test holds at most {MOST_QUESTIONS} questions.")
    if obstacle := obstacles(test, [question], instead_of)[0]:
        raise InputError(f"{question} cannot go in: it {obstacle}.")
    slots.place(test, held, question, instead_of)


def obstacles(test: Test, questions: Sequence[Question], instead_of: Slot | None = None) -> list[str]:
    """For each question, how it clashes with one in the test; "" if it does not."""
    clashes = Clashes()
    others = [slot for slot in slots.with_content(test) if slot != instead_of]
    found = []
    for question in questions:
        hows = ((clashes.between(question.version, slot.version), slot.position) for slot in others)
        found.append(next((f"{how} number {position}" for how, position in hows if how), ""))
    return found


def shortages(test: Test) -> list[Shortage]:
    """A question that is no longer approved does not count."""
    blueprint = Blueprint.of(test)
    return blueprint.shortages(_sound(test, blueprint))


def clashes_in(test_slots: Sequence[Slot]) -> list[Clash]:
    """Assembly lets none in, but an edit can make one afterwards."""
    clashes = Clashes()
    pairs = combinations(test_slots, 2)
    return [Clash(one, how, other) for one, other in pairs if (how := clashes.between(one.version, other.version))]


def _pinned(test: Test) -> list[Question]:
    """A pin does not keep a question that can no longer be asked."""
    pinned = test.slots.filter(is_pinned=True, version__question__in=askable(test.course))
    return with_content(pinned.values_list("version__question", flat=True))


def _sound(test: Test, blueprint: Blueprint) -> list[Question]:
    sound = test.slots.filter(version__question__in=blueprint.sound())
    return with_content(sound.values_list("version__question", flat=True))


def _store(test: Test, blueprint: Blueprint) -> None:
    test.valid_only, test.uses_practice = blueprint.valid_only, blueprint.uses_practice
    test.save(update_fields=["valid_only", "uses_practice"])
    test.quotas.all().delete()
    Quota.objects.bulk_create(
        Quota(test=test, concept=quota.concept, level=quota.level, count=quota.count) for quota in blueprint.quotas
    )
