"""An attempt's life: it starts with everything frozen, and only the server closes it."""

import secrets
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Membership
from assessments.delivery import queries, shown_questions
from assessments.delivery.allowances import allowance
from assessments.locking import lock
from assessments.models import Attempt, Test
from assessments.signals import announce_results
from config.errors import InputError
from questions.models import Item, Version


def start(test: Test, learner: Membership, *, declines_research: bool = False) -> Attempt:
    """Start an attempt, or return the one under way, so that a double click or a second device resumes."""
    latest = queries.latest_attempt(test, learner)
    if latest and not latest.is_over:
        return latest
    new = Attempt(test=test, learner=learner, number=latest.number + 1 if latest else 1)
    new.declines_research = declines_research
    return _join_class(new) if queries.is_started(test) else _be_first(new)


@transaction.atomic
def _be_first(new: Attempt) -> Attempt:
    """Under the lock, because this is what fixes the test's questions and freezes their predictions."""
    new.test = lock(new.test)
    attempt = _begin(new)
    unserved = Item.objects.filter(versions__slots__test=attempt.test, first_served_at=None)
    unserved.update(first_served_at=attempt.started_at)
    return attempt


def _join_class(new: Attempt) -> Attempt:
    """One insert and no lock, because a whole class starts at once. A change of times that it missed is made good."""
    attempt = _begin(new)
    if queries.was_retimed(attempt.test):
        with transaction.atomic():
            allowed, now = allowance(lock(attempt.test), attempt.learner_id, attempt.number), timezone.now()
            attempt.deadline = now if allowed.obstacle else max(now, allowed.deadline(attempt.started_at))
            attempt.save(update_fields=["deadline"])
    return attempt


def _begin(new: Attempt) -> Attempt:
    """Returns the stored attempt, which after a double click is that of the other click."""
    allowed = allowance(new.test, new.learner_id, new.number)
    if allowed.obstacle:
        raise InputError(allowed.obstacle)
    new.layout, new.started_at = lay_out(new.test), timezone.now()
    new.deadline = allowed.deadline(new.started_at)
    queries.insert(new)
    attempt = queries.latest_attempt(new.test, new.learner)
    assert attempt
    return attempt


def lay_out(test: Test) -> list[dict[str, Any]]:
    # The order must not be guessable from anything that a learner knows.
    chance = Random(secrets.token_bytes())
    slots = queries.slots(test)
    versions = shown_questions.versions(test.join_code, frozenset(version for _, version, _ in slots))

    def place(slot: int, version: Version) -> dict[str, Any]:
        order = version.shuffled_option_ids(chance) if test.shuffles_options else version.option_ids
        return {"slot": slot, "version": version.pk, "options": order}

    layout = [place(slot, versions[version]) for slot, version, _ in slots]
    movable = [position for position, (_, _, is_fixed) in enumerate(slots) if test.shuffles_questions and not is_fixed]
    moves = dict(zip(movable, chance.sample(movable, len(movable)), strict=True))
    return [layout[moves.get(position, position)] for position in range(len(layout))]


def record_closing_answers(attempt: Attempt, self_rating: str, grade: float | None = None) -> None:
    """They are given once, before any result is shown, because a learner who has seen their mark rates that."""
    if attempt.is_running:
        raise InputError("Finish the test first.")
    if Attempt.objects.filter(pk=attempt.pk, self_rating="").update(self_rating=self_rating, grade=grade):
        announce_results(attempt.test_id)


def may_see_results(learner: Membership, test: Test) -> bool:
    """No key is shown while this learner could still answer anything, nor after closing while anyone can."""
    if test.results == Test.Results.NEVER or learner.attempts.taking_answers().exists():
        return False
    if test.results == Test.Results.AT_ONCE:
        return True
    return test.is_finished


def may_see_marks(attempt: Attempt) -> bool:
    """For its own learner, whose closing answers come first."""
    return not attempt.owes_closing_answers and may_see_results(attempt.learner, attempt.test)
