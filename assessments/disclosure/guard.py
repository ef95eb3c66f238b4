"""Keeping the keys of tests that are still to be released out of whatever else a learner is shown."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache

from django.db.models import QuerySet

from accounts.models import Course, Membership
from assessments.disclosure import texts
from assessments.disclosure.statements import Words, statements
from assessments.models import Attempt, Slot, Test
from questions.models import Version

HELD_BACK = "This question is held back for now, as it would give away an answer in another test."


def guarded_slots(course: Course) -> QuerySet[Slot]:
    """Those of tests that are drafts, scheduled, open or withheld."""
    released = course.tests.finished().exclude(results=Test.Results.NEVER)
    return Slot.objects.filter(test__course=course).exclude(test__in=released)


def guard_for_practice(course: Course) -> "Guard":
    return _guard_of(course, guarded_slots(course))


def guard_for_review(learner: Membership, test: Test) -> "Guard":
    """Nothing is kept back for the sake of the test itself, nor of another whose keys this learner has been given."""
    given = Attempt.objects.filter(learner=learner, closed_at__isnull=False, test__results=Test.Results.AT_ONCE)
    return _guard_of(
        learner.course, guarded_slots(learner.course).exclude(test=test).exclude(test__in=given.values("test"))
    )


def _guard_of(course: Course, slots: QuerySet[Slot]) -> "Guard":
    return _guard(course.pk, frozenset(slots.order_by().values_list("version", "test__join_code")))


@lru_cache(maxsize=16)
def _guard(course_id: int, guarded: frozenset[tuple[int, str]]) -> "Guard":
    """Once for a whole class, as an approved version never changes. The codes tell apart tests whose ids coincide."""
    versions = Version.objects.only(*texts.FIELDS).in_bulk({version for version, _ in guarded})
    return Guard(course_id, versions.values())


class Guard:
    def __init__(self, course_id: int, guarded: Iterable[Version]) -> None:
        guarded = list(guarded)
        self._questions = {version.question_id for version in guarded}
        self._answers = texts.answers_of(course_id, guarded) if guarded else None

    def admits(self, version: Version) -> bool:
        """Whether its stem, its options and its key may be shown."""
        if not self._answers:
            return True
        return version.question_id not in self._questions and not self._telling(texts.question_statements(version))

    def shown(self, version: Version) -> Version:
        """As a learner may see it with its key: without the statements that give an answer away. Never save it."""
        if not self._answers:
            return version
        if not self.admits(version):
            return Version(stem=HELD_BACK, options=[], key=version.key, question_id=version.question_id)
        shown = copy(version)
        shown.explanation = self._cleared(version.explanation, version, texts.explanation_statements(version))
        shown.options = [
            option | {"feedback": self._cleared(feedback, version, texts.feedback_statements(version, option))}
            if (feedback := option.get("feedback"))
            else option
            for option in version.options
        ]
        return shown

    def _cleared(self, text: str, version: Version, told: list[Words]) -> str:
        """No gap is marked, as that would hint at what a test asks. Formatted text cannot be cut, so it all goes."""
        if not (telling := self._telling(told)):
            return text
        pieces = statements(text)
        if len(pieces) != len(told) or texts.as_plain(text, version).split() != text.split():
            return ""
        return "".join(piece for place, piece in enumerate(pieces) if place not in telling).strip()

    def _telling(self, told: list[Words]) -> set[int]:
        assert self._answers
        return set().union(*self._answers.stated_in(told).values())
