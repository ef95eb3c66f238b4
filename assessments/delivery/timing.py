"""Opening and closing a test, and giving extra time."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.courses import audit, class_of
from accounts.models import Membership
from assessments.assembly.slots import check_ready
from assessments.delivery.allowances import allowance
from assessments.delivery.retiming import lock_to_retime, move_deadlines, set_late_starts
from assessments.delivery.second_chances import resume
from assessments.models import Attempt, Test
from assessments.overdue import close_overdue
from config.errors import InputError


@transaction.atomic
def open_now(author: Membership, test: Test) -> None:
    test, now = lock_to_retime(test), timezone.now()
    check_ready(test)
    test.opens_at = min(test.opens_at or now, now)
    if test.closes_at and test.closes_at <= now:
        test.closes_at = None
        set_late_starts(test, test.extra_times.all())
    test.save(update_fields=["opens_at", "closes_at"])
    audit(author, f"Opened “{test}”")


@transaction.atomic
def close_now(author: Membership, test: Test) -> None:
    """Time is up for everyone, whatever extra time they had."""
    test, now = lock_to_retime(test), timezone.now()
    if test.opens_at is None:
        raise InputError("This test has not been opened.")
    test.closes_at = min(test.closes_at or now, now)
    test.save(update_fields=["closes_at"])
    test.extra_times.update(start_by=None)
    test.attempts.running().update(deadline=now)
    audit(author, f"Closed “{test}”")


@dataclass(frozen=True)
class Reach:
    """What extra time did to the attempts that had started."""

    moved: int
    reopened: int
    # Their learners could have seen the keys, so only the author may decide to reopen them.
    left_closed: int


@transaction.atomic
def give_extra_time(author: Membership, test: Test, learner: Membership | None, minutes: int) -> Reach:
    """Set, rather than add, so that a double click gives it once. Zero takes it away."""
    close_overdue(test.attempts.all())
    test = lock_to_retime(test)
    given = test.extra_times.filter(learner=learner)
    more = timedelta(minutes=minutes - sum(given.values_list("minutes", flat=True)))
    given.delete()
    if minutes:
        test.extra_times.create(learner=learner, minutes=minutes)
    set_late_starts(test, given if learner else test.extra_times.all())
    attempts = test.attempts.filter(learner=learner) if learner else test.attempts.all()
    reach = _extend(test, attempts, more)
    if more > timedelta() and not (reach.moved or reach.reopened or _may_start(test, learner)):
        why = "they could have seen the keys" if reach.left_closed else "no attempt is under way or still to come"
        raise InputError(
            f"Extra time would not help {learner or 'anyone'}: {why}. "
            "Choose a learner, and reopen their attempt or allow another."
        )
    audit(author, f"Set the extra time in “{test}” to {minutes} minutes{'' if learner else ' for everyone'}", learner)
    return reach


def _extend(test: Test, attempts: QuerySet[Attempt], more: timedelta) -> Reach:
    """Whoever would still be writing, had it been given in time, gets all of it from now."""
    now = timezone.now()
    later = test.attempts.filter(learner=OuterRef("learner"), number__gt=OuterRef("number"))
    just_missed = attempts.filter(
        ~Exists(later), deadline__lte=now, deadline__gt=now - more, learner__in=class_of(test.course)
    )
    timed_out = just_missed.filter(timed_out=True)
    unaware = timed_out.filter(test__asks_closing_questions=True, self_rating="") if test.keys_were_out else timed_out
    moved = move_deadlines(attempts.filter(closed_at=None, deadline__gt=now), more)
    moved += just_missed.filter(closed_at=None).update(deadline=now + more)
    return Reach(moved, resume(test, unaware, now + more), timed_out.count())


def _may_start(test: Test, learner: Membership | None) -> bool:
    if not learner:
        return not test.is_finished
    coming = allowance(test, learner.pk, test.attempts.filter(learner=learner).count() + 1)
    return test.state in ("draft", "scheduled") or not coming.obstacle
