"""The keys that a class has been shown, or will be before it sits a new test."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Course
from assessments.disclosure import texts
from assessments.models import Attempt, Slot, Test, Turn
from questions.models import Question, Version

# Of the questions that a class has been shown, the newest so many are read.
MOST_READ = 2000


def unpractised(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Those whose keys practice neither shows nor has shown."""
    practised = Turn.objects.filter(version__item=OuterRef("current__item"), answered_at__isnull=False)
    return questions.filter(~Exists(practised), is_for_practice=False)


def unexposed(course: Course, questions: QuerySet[Question]) -> QuerySet[Question]:
    """Those whose keys neither practice nor a test's results show."""
    return unpractised(questions).exclude(pk__in=exposing_slots(course).values("version__question"))


def exposing_slots(course: Course) -> QuerySet[Slot]:
    """Those of tests that someone has started, and that show their keys at some time."""
    started = course.tests.filter(Exists(Attempt.objects.filter(test=OuterRef("pk"))))
    return Slot.objects.filter(test__in=started.exclude(results=Test.Results.NEVER, keys_were_out=False))


def shown_statements(course: Course, before: datetime | None = None) -> list[list[texts.Words]]:
    """For each question whose key the class has been shown, all that it says."""
    before = before or timezone.now()
    practised = Turn.objects.filter(version=OuterRef("pk"), answered_at__lte=before)
    tested = exposing_slots(course).filter(test__opens_at__lte=before)
    is_shown = Q(pk__in=tested.values("version")) | Exists(practised)
    shown = Version.objects.filter(is_shown, question__course=course).only(*texts.FIELDS).order_by("-pk")
    return [texts.all_statements(version) for version in shown[:MOST_READ]]


def stated_answers(course: Course, versions: Sequence[Version], shown: list[list[texts.Words]]) -> set[int]:
    """The ids of the questions whose answers are among the `shown_statements`."""
    if not (shown and versions):
        return set()
    answers = texts.answers_of(course.pk, versions)
    stated: set[int] = set()
    for told in shown:
        stated.update(answers.stated_in(told, but_for=stated))
    return stated


def known_answers(course: Course, versions: Sequence[Version], before: datetime | None = None) -> set[int]:
    """The ids of the questions whose answers the class has been shown, there or in another question's text."""
    return stated_answers(course, versions, shown_statements(course, before))
