"""A test on paper: in up to four forms, each with its own key."""

import hashlib
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from assessments.assembly.slots import around_fixed
from assessments.marking import api as marking
from assessments.models import Slot, Test
from questions.models import Question, Version

FORMS = ("A", "B", "C", "D")


class Printed(NamedTuple):
    slot: Slot
    options: list[dict[str, Any]]
    # The letters that count as right; none if the question has been voided.
    letters: list[str]
    explanation: str
    # Voided or rejected since. It keeps its number, so that papers already printed still match the key.
    is_withdrawn: bool


@dataclass(frozen=True)
class Booklet:
    form: str
    questions: list[Printed]

    @property
    def code(self) -> str:
        """On both the paper and its key, so that a key from before a change to the test is noticed."""
        layout = [(slot.version_id, [option["id"] for option in options]) for slot, options, *_ in self.questions]
        return f"{self.form}-{_digest(layout)[:4].upper()}"


def booklet(test: Test, form: str) -> Booklet:
    """The same each time. Form A keeps the author's order, and the others shuffle it."""
    slots = list(test.slots.select_related("version__item", "version__question__concept"))
    if form != FORMS[0]:
        shuffled = sorted(slots, key=lambda slot: _digest(test.join_code, form, slot.version.question_id))
        slots = around_fixed(slots, shuffled)
    rules = marking.rules(test.slots.all())
    questions = []
    for slot in slots:
        version, rule = slot.version, rules[slot.pk]
        options = _options(test, form, version)
        options = [option | {"letter": _letter(place)} for place, option in enumerate(options)]
        letters = [option["letter"] for option in options if option["id"] in rule.accepted and not rule.is_void]
        explanation = version.explanation if rule.upholds(version.key) else ""
        is_withdrawn = rule.is_void or version.question.status == Question.Status.REJECTED
        questions.append(Printed(slot, options, letters, explanation, is_withdrawn))
    return Booklet(form, questions)


def _options(test: Test, form: str, version: Version) -> list[dict[str, Any]]:
    if not test.shuffles_options:
        return version.options
    places = list(zip(version.options, version.fixed, strict=True))
    free = [option for option, is_fixed in places if not is_fixed]
    free.sort(key=lambda option: _digest(test.join_code, form, version.question_id, option["id"]))
    return [option if is_fixed else free.pop(0) for option, is_fixed in places]


def _letter(place: int) -> str:
    return ascii_uppercase[place % 26] * (place // 26 + 1)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
