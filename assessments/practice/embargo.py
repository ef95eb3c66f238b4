"""What must be kept from learners for the sake of the tests: keys, and any trace of results that are withheld."""

from collections.abc import Sequence
from functools import cached_property

from django.db.models import F, Q, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce

from accounts.models import Course, Membership
from assessments.disclosure.guard import guard_for_practice, guarded_slots
from assessments.models import Attempt, Test
from assessments.overdue import close_overdue
from questions.bank.clashes import GIVES_AWAY, REPEATS, Clashes
from questions.models import Version


def withheld_tests(course: Course) -> QuerySet[Test]:
    """Those whose results no learner may see now."""
    is_waiting = Q(results=Test.Results.AFTER_CLOSE) & ~Q(pk__in=course.tests.finished())
    return course.tests.filter(Q(results=Test.Results.NEVER) | is_waiting)


def sitting(learner: Membership) -> Attempt | None:
    """Their unfinished attempt. While there is one they are shown no key and no result."""
    close_overdue(learner.attempts.all())
    return learner.attempts.filter(closed_at=None).defer("layout").first()


def released_attempts(learner: Membership) -> QuerySet[Attempt]:
    """Those whose marks the learner can open: not while they sit another, nor before their closing answers."""
    if sitting(learner):
        return learner.attempts.none()
    unrated = learner.attempts.filter(test__asks_closing_questions=True, self_rating="", test__course__archived_at=None)
    return learner.attempts.exclude(test__in=withheld_tests(learner.course)).exclude(test__in=unrated.values("test"))


def released_difficulty(course: Course, item: str = "") -> Combinable:
    """The difficulty that learners may be shown, or served by. `item` is the path to it, as in "current__item__"."""
    if Attempt.objects.filter(test__in=withheld_tests(course), closed_at__isnull=False).exists():
        return Coalesce(f"{item}released__difficulty", f"{item}difficulty")
    return F(f"{item}difficulty")


class Screen:
    """Which questions practice may ask. Beyond what their texts state, the facts of generated ones are compared."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._guard = guard_for_practice(course)
        self._clashes = Clashes()

    def admits(self, version: Version) -> bool:
        hows = (self._clashes.between(version, other) for other in self._guarded)
        return self._guard.admits(version) and not any(how in (REPEATS, GIVES_AWAY) for how in hows)

    @cached_property
    def _guarded(self) -> Sequence[Version]:
        return list(with_ontology(Version.objects.filter(pk__in=guarded_slots(self._course).values("version"))))


def with_ontology(versions: QuerySet[Version]) -> QuerySet[Version]:
    return versions.select_related("ontology_version").defer("ontology_version__report")
