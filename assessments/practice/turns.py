"""Serving a practice question and taking its answer. Both are safe to repeat."""

import random
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Membership
from assessments.models import Turn
from assessments.practice.choosing import Standing
from assessments.practice.embargo import Screen, sitting, with_ontology
from assessments.practice.opening import NO_CONCEPT, servable
from assessments.signals import practised
from config.errors import InputError
from questions.models import Item, Version

# If old turns stayed open to view, the ones that had vanished would list the questions of the coming test.
SHOWN_FOR = timedelta(hours=1)
LONGEST_SECONDS = 1800

PAUSED = "Practice is paused until you have finished the test that you are taking."
GONE = "That question is not available just now."

# The options' order must not be guessable.
_chance = random.SystemRandom()


def serve(learner: Membership, concept: int | None = None, level: str = "") -> Turn:
    """The next question in a concept, or in any: at a level, or adaptively. An unanswered one is resumed."""
    check_not_sitting(learner)
    asked = {"concept_id": None if concept == NO_CONCEPT else concept, "is_mixed": concept is None, "level": level}
    screen, waiting = Screen(learner.course), learner.turns.filter(answered_at=None, **asked)
    passed_over = []
    for turn in waiting.select_related("version"):
        if _is_on_offer(turn, screen):
            return turn
        passed_over.append(turn.pk)
    for version_id, reason in Standing(learner).in_order(concept, level, _chance):
        version = with_ontology(Version.objects.all()).get(pk=version_id)
        if screen.admits(version):
            return _open(learner, version, waiting.exclude(pk__in=passed_over), {**asked, "reason": reason})
    raise InputError("There is no question to practise there just now.")


def check_not_sitting(learner: Membership) -> None:
    if sitting(learner):
        raise InputError(PAUSED)


def check_visible(turn: Turn) -> None:
    """Asked every time, since the author may have put its question into a test after it was served."""
    check_not_sitting(turn.learner)
    is_old = turn.answered_at and timezone.now() - turn.answered_at > SHOWN_FOR
    if is_old or not _is_on_offer(turn, Screen(turn.learner.course)):
        raise InputError(GONE)


def answer(turn: Turn, position: int | None, seconds: float | None = None) -> None:
    """No position means "I don't know". The first answer stands. `seconds` is how long the page was in view."""
    check_visible(turn)
    if position is not None and not 0 <= position < len(turn.order):
        raise InputError("That choice is not on offer for this question.")
    learner, item, now = turn.learner, turn.version.item_id, timezone.now()
    elapsed = min((now - turn.served_at).total_seconds(), LONGEST_SECONDS)
    with transaction.atomic():
        _lock(learner)
        is_first = not (
            learner.turns.filter(version__item=item, answered_at__isnull=False).exists()
            or learner.attempts.filter(test__slots__version__item=item).exists()
        )
        is_saved = learner.turns.filter(pk=turn.pk, answered_at=None).update(
            answered_at=now,
            option=None if position is None else turn.order[position],
            seconds=elapsed if seconds is None else min(seconds, elapsed),
            is_first=is_first,
        )
        if is_saved and is_first:
            transaction.on_commit(partial(practised.send_robust, Turn, course_id=learner.course_id))


def _is_on_offer(turn: Turn, screen: Screen) -> bool:
    is_servable = servable(turn.learner.course).filter(pk=turn.version.question_id, current__item=turn.version.item_id)
    return is_servable.exists() and screen.admits(turn.version)


@transaction.atomic
def _open(learner: Membership, version: Version, waiting: QuerySet[Turn], fields: dict[str, object]) -> Turn:
    _lock(learner)
    if twin := waiting.first():
        return twin
    order = version.shuffled_option_ids(_chance)
    Item.objects.filter(pk=version.item_id, first_served_at=None).update(first_served_at=timezone.now())
    # The same question may be waiting in another tab, whose positions must go on meaning the same options.
    unanswered = learner.turns.filter(answered_at=None)
    return unanswered.update_or_create(
        learner=learner, version=version, defaults=fields, create_defaults={**fields, "order": order}
    )[0]


def _lock(learner: Membership) -> None:
    """A double click's two requests take turns."""
    Membership.objects.select_for_update(no_key=True).get(pk=learner.pk)
