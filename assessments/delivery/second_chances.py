"""Helping one learner whose attempt has closed, or who missed the test."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.courses import audit, class_of
from accounts.models import Membership
from assessments.delivery import late_answers
from assessments.delivery.retiming import lock_to_retime
from assessments.models import Attempt, ExtraAttempt, Test
from assessments.signals import announce_results
from config.errors import ConflictError, InputError

USUAL_WAIT = timedelta(days=1)


@transaction.atomic
def reopen(author: Membership, attempt: Attempt, minutes: int) -> None:
    """Its answers stay, and its learner has so many minutes from now."""
    test = lock_to_retime(attempt.test)
    theirs = test.attempts.filter(learner=attempt.learner)
    if not class_of(test.course).filter(pk=attempt.learner_id).exists():
        raise InputError(f"{attempt.learner} is no longer a learner in this course.")
    if theirs.filter(number__gt=attempt.number).exists():
        raise ConflictError(f"{attempt.learner} has started a later attempt, and only the latest can be reopened.")
    if theirs.running().exists():
        raise ConflictError(f"The attempt of {attempt.learner} is under way. Give them extra time instead.")
    resume(test, theirs.filter(pk=attempt.pk), timezone.now() + timedelta(minutes=minutes))
    keys = ", after the keys were out" if test.keys_were_out else ""
    audit(author, f"Reopened attempt {attempt.number} at “{test}” for {minutes} minutes{keys}", attempt.learner)


def resume(test: Test, attempts: QuerySet[Attempt], until: datetime) -> int:
    # Their learners could now give these answers again, so there is nothing left to decide.
    late_answers.make_count(test.waiting_answers.filter(attempt__in=attempts))
    if reopened := attempts.update(closed_at=None, timed_out=False, deadline=until):
        announce_results(test.pk)
    return reopened


@transaction.atomic
def allow_another_attempt(
    author: Membership, test: Test, learner: Membership, start_by: datetime | None = None
) -> ExtraAttempt:
    """The learner's next one, which may be their first. Allowing it twice only changes `start_by`."""
    test, now = lock_to_retime(test), timezone.now()
    if test.opens_at is None:
        raise InputError("This test has not been opened.")
    earliest = max(now, test.opens_at)
    if start_by and start_by <= earliest:
        raise InputError("The time to start by must be in the future, and after the test opens.")
    number = test.attempts.filter(learner=learner).count() + 1
    extra, _ = test.extra_attempts.update_or_create(
        learner=learner, number=number, defaults={"start_by": start_by or earliest + USUAL_WAIT}
    )
    keys = ", after the keys were out" if test.keys_were_out else ""
    audit(author, f"Allowed attempt {number} at “{test}”{keys}", learner)
    return extra


@transaction.atomic
def withdraw_another_attempt(author: Membership, test: Test, learner: Membership) -> bool:
    """Whether there was one that had not been started."""
    test = lock_to_retime(test)
    withdrawn, _ = test.extra_attempts.usable().filter(learner=learner).delete()
    if withdrawn:
        audit(author, f"Withdrew an allowed attempt at “{test}”", learner)
    return bool(withdrawn)
