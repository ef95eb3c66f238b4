"""An attempt's life: it starts with everything frozen, and only the server closes it."""

import secrets
from functools import partial
from random import Random
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Membership
from assessments.assembly.slots import lock
from assessments.delivery import shown_questions
from assessments.delivery.timing import GRACE, deadline, end_now, extra_minutes, move_deadlines
from assessments.models import Attempt, Test
from assessments.signals import results_changed
from config.errors import InputError
from questions.models import Item


def start(test: Test, learner: Membership, *, declines_research: bool = False) -> Attempt:
    """Start an attempt, or return the one under way, so that a double click or a second device resumes."""
    latest = test.attempts.filter(learner=learner).order_by("number").last()
    if latest and latest.closed_at is None:
        return latest
    attempt = Attempt(test=test, learner=learner, declines_research=declines_research)
    attempt.number = latest.number + 1 if latest else 1
    try:
        if test.attempts.exists():
            _join_class(attempt)
        else:
            _be_first(attempt)
    except IntegrityError:
        return test.attempts.get(learner=learner, number=attempt.number)
    return attempt


@transaction.atomic
def _be_first(attempt: Attempt) -> None:
    """Under the lock, because this is what fixes the test's questions and freezes their predictions."""
    attempt.test = lock(attempt.test)
    _begin(attempt)
    unserved = Item.objects.filter(versions__slots__test=attempt.test, first_served_at=None)
    unserved.update(first_served_at=attempt.started_at)


def _join_class(attempt: Attempt) -> None:
    """One insert and no lock, because a whole class starts at once. A change of times that it missed is made good."""
    _begin(attempt)
    if not Test.objects.filter(pk=attempt.test_id, retimed_at=attempt.test.retimed_at).exists():
        with transaction.atomic():
            test = lock(attempt.test)
            if test.state == "closed":
                end_now(test.attempts.filter(pk=attempt.pk))
            else:
                move_deadlines(test, attempt.learner)
        attempt.refresh_from_db()


def _begin(attempt: Attempt) -> None:
    test = attempt.test
    if obstacle := obstacle_to_starting(test, attempt.number - 1):
        raise InputError(obstacle)
    attempt.layout, attempt.started_at = lay_out(test), timezone.now()
    attempt.deadline = deadline(test, attempt.started_at, extra_minutes(test, attempt.learner))
    attempt.save()


def obstacle_to_starting(test: Test, attempts_used: int) -> str:
    if test.state != "open":
        return "This test has closed." if test.state == "closed" else "This test is not open yet."
    return "You have used all your attempts." if attempts_used >= test.attempts_allowed else ""


def lay_out(test: Test) -> list[dict[str, Any]]:
    # The order must not be guessable from anything that a learner knows.
    chance, layout = Random(secrets.token_bytes()), []
    slots = dict(test.slots.values_list("pk", "version"))
    versions = shown_questions.versions(test.join_code, frozenset(slots.values()))
    for slot, version in slots.items():
        order = [option["id"] for option in versions[version].options]
        if test.shuffles_options and not versions[version].is_true_false:
            chance.shuffle(order)
        layout.append({"slot": slot, "version": version, "options": order})
    if test.shuffles_questions:
        chance.shuffle(layout)
    return layout


def taking_answers(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Those that could still be saved to, whether or not the sweep has closed the others yet."""
    return attempts.filter(closed_at=None, deadline__gte=timezone.now() - GRACE)


def close_overdue(attempts: QuerySet[Attempt]) -> None:
    """Called by the server's sweep, and by every page whose answer depends on it."""
    overdue = attempts.filter(closed_at=None, deadline__lt=timezone.now() - GRACE)
    for test_id in set(overdue.values_list("test", flat=True)):
        with transaction.atomic():
            overdue.filter(test=test_id).update(closed_at=F("deadline"), timed_out=True)
            announce_results(test_id)


def record_closing_answers(attempt: Attempt, self_rating: str, grade: float | None) -> None:
    """They are given once, before any result is shown, because a learner who has seen their mark rates that."""
    if attempt.is_running:
        raise InputError("Finish the test first.")
    if Attempt.objects.filter(pk=attempt.pk, self_rating="").update(self_rating=self_rating, grade=grade):
        announce_results(attempt.test_id)


def announce_results(test_id: int) -> None:
    # Robust, because a fault in an analysis must never look to a learner like a lost answer.
    transaction.on_commit(partial(results_changed.send_robust, Attempt, test_id=test_id))


def may_see_results(learner: Membership, test: Test) -> bool:
    """No key is shown while this learner could still answer anything, nor after closing while anyone can."""
    if test.results == Test.Results.NEVER or taking_answers(learner.attempts.all()).exists():
        return False
    if test.results == Test.Results.AT_ONCE:
        return True
    return test.state == "closed" and not taking_answers(test.attempts.all()).exists()


def may_see_marks(attempt: Attempt) -> bool:
    """For its own learner, whose closing answers come first."""
    return not attempt.owes_closing_answers and may_see_results(attempt.learner, attempt.test)
