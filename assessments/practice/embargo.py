"""What must be kept from learners for the sake of the tests: keys, and any trace of results that are withheld."""

from collections.abc import Sequence
from functools import cached_property

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Course, Membership
from assessments.delivery.attempts import close_overdue
from assessments.delivery.timing import GRACE
from assessments.models import Attempt, Slot, Test
from questions.bank.clashes import GIVES_AWAY, REPEATS, Clashes
from questions.models import Version


def finished_tests(course: Course) -> QuerySet[Test]:
    """Those that have closed, and that no one is still sitting."""
    now = timezone.now()
    running = Attempt.objects.filter(test=OuterRef("pk"), closed_at=None, deadline__gte=now - GRACE)
    return course.tests.filter(~Exists(running), opens_at__isnull=False, closes_at__lte=now)


def withheld_tests(course: Course) -> QuerySet[Test]:
    """Those whose results no learner may see now."""
    is_waiting = Q(results=Test.Results.AFTER_CLOSE) & ~Q(pk__in=finished_tests(course))
    return course.tests.filter(Q(results=Test.Results.NEVER) | is_waiting)


def sitting(learner: Membership) -> Attempt | None:
    """Their unfinished attempt. While there is one they are shown no key and no result."""
    close_overdue(learner.attempts.all())
    return learner.attempts.filter(closed_at=None).defer("layout").first()


def released_attempts(learner: Membership) -> QuerySet[Attempt]:
    """Those whose marks the learner can open: not while they sit another, nor before their closing answers."""
    if sitting(learner):
        return learner.attempts.none()
    unrated = learner.attempts.filter(test__asks_closing_questions=True, self_rating="")
    return learner.attempts.exclude(test__in=withheld_tests(learner.course)).exclude(test__in=unrated.values("test"))


def released_difficulty(course: Course, item: str = "") -> Combinable:
    """The difficulty that learners may be shown, or served by. `item` is the path to it, as in "current__item__"."""
    if Attempt.objects.filter(test__in=withheld_tests(course), closed_at__isnull=False).exists():
        return Coalesce(f"{item}released__difficulty", f"{item}difficulty")
    return F(f"{item}difficulty")


def guarded_slots(course: Course) -> QuerySet[Slot]:
    """Those of tests that are drafts, scheduled, open or withheld."""
    released = finished_tests(course).exclude(results=Test.Results.NEVER)
    return Slot.objects.filter(test__course=course).exclude(test__in=released)


class Guard:
    """A question can also betray another's key: by asking for the same fact, or by stating it."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._clashes = Clashes()

    def admits(self, version: Version) -> bool:
        return not any(self._clashes.between(version, other) in (REPEATS, GIVES_AWAY) for other in self._guarded)

    @cached_property
    def _guarded(self) -> Sequence[Version]:
        return list(with_ontology(Version.objects.filter(pk__in=guarded_slots(self._course).values("version"))))


def with_ontology(versions: QuerySet[Version]) -> QuerySet[Version]:
    return versions.select_related("ontology_version").defer("ontology_version__report")
