"""When a test opens and closes, and how long each learner has."""

from collections import Counter
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Membership
from assessments.assembly.slots import lock
from assessments.models import GRACE, Attempt, ExtraTime, Test
from config.errors import InputError
from questions.bank.api import usable


def extra_minutes(test: Test, learner: Membership) -> int:
    return _minutes_of(learner.pk, _extra_times(test))


def deadline(test: Test, started_at: datetime, extra: int) -> datetime:
    end = started_at + timedelta(minutes=test.minutes)
    return min(end, test.closes_at or end) + timedelta(minutes=extra)


def check_ready(test: Test) -> None:
    """Refuse to put a question before learners that the author has since turned down."""
    if not test.slots.exists():
        raise InputError("This test has no questions yet.")
    unfit = test.slots.exclude(version__question__in=usable(test.course)).values_list("position", flat=True)
    if unfit and not test.attempts.exists():
        numbers = ", ".join(map(str, unfit))
        raise InputError(f"Replace these questions first, as they are flagged or no longer approved: number {numbers}.")


@transaction.atomic
def open_now(author: Membership, test: Test) -> None:
    test, now = lock(test), timezone.now()
    check_ready(test)
    test.opens_at = min(test.opens_at or now, now)
    if test.closes_at and test.closes_at <= now:
        test.closes_at = None
    test.save(update_fields=["opens_at", "closes_at"])
    audit(author, f"Opened “{test}”")


@transaction.atomic
def close_now(author: Membership, test: Test) -> None:
    """Time is up for everyone, whatever extra time they had."""
    test, now = lock(test), timezone.now()
    if test.opens_at is None:
        raise InputError("This test has not been opened.")
    test.closes_at, test.retimed_at = min(test.closes_at or now, now), now
    test.save(update_fields=["closes_at", "retimed_at"])
    end_now(test.attempts.all())
    audit(author, f"Closed “{test}”")


def end_now(attempts: QuerySet[Attempt]) -> None:
    now = timezone.now()
    attempts.filter(closed_at=None, deadline__gt=now).update(deadline=now)


@transaction.atomic
def give_extra_time(author: Membership, test: Test, learner: Membership | None, minutes: int) -> None:
    """Set, rather than add, so that a double click gives it once. Zero takes it away."""
    test = lock(test)
    test.extra_times.filter(learner=learner).delete()
    if minutes:
        ExtraTime.objects.create(test=test, learner=learner, minutes=minutes)
    retime(test, learner)
    audit(author, f"Set the extra time in “{test}” to {minutes} minutes{'' if learner else ' for everyone'}", learner)


def retime(test: Test, learner: Membership | None = None) -> None:
    """Call it under the test's lock, after changing its times."""
    Test.objects.filter(pk=test.pk).update(retimed_at=timezone.now())
    move_deadlines(test, learner)


def move_deadlines(test: Test, learner: Membership | None = None) -> None:
    """Bring the unfinished attempts into line with the test's times. None is moved into the past."""
    now, extra = timezone.now(), _extra_times(test)
    unfinished = test.attempts.filter(closed_at=None, deadline__gte=now - GRACE).only("started_at", "learner", "test")
    attempts = list(unfinished.filter(learner=learner) if learner else unfinished)
    for attempt in attempts:
        attempt.deadline = max(now, deadline(test, attempt.started_at, _minutes_of(attempt.learner_id, extra)))
    Attempt.objects.bulk_update(attempts, ["deadline"], batch_size=250)


def _extra_times(test: Test) -> Counter[int | None]:
    return Counter(dict(test.extra_times.values_list("learner", "minutes")))


def _minutes_of(learner_id: int, extra: Counter[int | None]) -> int:
    return extra[None] + extra[learner_id]
