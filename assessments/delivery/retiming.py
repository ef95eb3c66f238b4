"""What every change to a test's times has to keep in step: deadlines, late starts and the keys."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, QuerySet, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from assessments.locking import lock
from assessments.models import Attempt, ExtraTime, Test


def lock_to_retime(test: Test) -> Test:
    """A fresh copy, under the lock. Every change to a test's rules, times or allowances begins here."""
    test = lock(test)
    test.keys_were_out, test.retimed_at = keys_have_been_out(test), timezone.now()
    test.save(update_fields=["keys_were_out", "retimed_at"])
    return test


def keys_have_been_out(test: Test) -> bool:
    """Whether any learner could have seen them, now or earlier."""
    are_shown = test.results == Test.Results.AT_ONCE or (test.results == Test.Results.AFTER_CLOSE and test.is_finished)
    return (test.keys_were_out and test.attempts.exists()) or (are_shown and test.attempts.over().exists())


def follow_new_times(before: Test, test: Test) -> None:
    """Deadlines move by as much as the times did, so each keeps whatever was added to it."""
    if test.closes_at != before.closes_at:
        set_late_starts(test, test.extra_times.all())
    unfinished = test.attempts.taking_answers()
    is_extra = Exists(test.extra_attempts.filter(learner=OuterRef("learner"), number=OuterRef("number")))
    move_deadlines(unfinished.filter(is_extra), timedelta(minutes=test.minutes - before.minutes))
    move_deadlines(unfinished.filter(~is_extra), _usual_end(test) - _usual_end(before))


def _usual_end(test: Test) -> Combinable:
    end = F("started_at") + timedelta(minutes=test.minutes)
    return Least(end, Value(test.closes_at)) if test.closes_at else end


def move_deadlines(attempts: QuerySet[Attempt], by: timedelta | Combinable) -> int:
    """None is moved into the past, as answers may be on their way."""
    return attempts.update(deadline=Greatest(F("deadline") + by, Least("deadline", Value(timezone.now()))))


def set_late_starts(test: Test, extra_times: QuerySet[ExtraTime]) -> None:
    for_all = sum(test.extra_times.filter(learner=None).values_list("minutes", flat=True))
    for rows, more in (extra_times.filter(learner=None), 0), (extra_times.exclude(learner=None), for_all):
        for minutes in set(rows.values_list("minutes", flat=True)):
            start_by = test.closes_at and test.closes_at + timedelta(minutes=minutes + more)
            rows.filter(minutes=minutes).update(start_by=start_by)
