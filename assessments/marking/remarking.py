"""Changing how a question is marked, after learners have answered it. Responses are never touched."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db import transaction

from accounts.courses import audit
from accounts.models import Membership
from accounts.names import plain
from assessments.locking import lock
from assessments.marking import api as marking
from assessments.marking.overruled import follow_in_bank
from assessments.models import Attempt, Marking, Slot, Test
from assessments.signals import announce_results
from config.errors import InputError
from questions.bank import changes


@dataclass(frozen=True)
class Decision:
    accepted: frozenset[int]
    is_void: bool = False


@dataclass(frozen=True)
class Effect:
    attempt: Attempt
    before: marking.Score
    after: marking.Score


def current(slot: Slot) -> Decision:
    rule = _rule(slot)
    return Decision(rule.accepted, rule.is_void)


def _rule(slot: Slot) -> marking.Rule:
    return marking.rules(Slot.objects.filter(pk=slot.pk))[slot.pk]


def decide(slot: Slot, accepted: Iterable[int], is_void: bool) -> Decision:
    decision = Decision(frozenset(accepted), is_void)
    if not decision.accepted <= set(slot.version.option_ids):
        raise InputError("This question has no such option.")
    if not decision.accepted and not is_void:
        raise InputError("Accept at least one option, or void the question.")
    return decision


def preview(slot: Slot, decision: Decision) -> list[Effect]:
    """Every attempt whose mark, or whose maximum, would change."""
    attempts = slot.test.attempts.all()
    listed = list(attempts.select_related("learner__user").defer("layout"))
    rules = marking.rules(slot.test.slots.all())
    proposed = rules | {slot.pk: replace(rules[slot.pk], accepted=decision.accepted, is_void=decision.is_void)}
    before, after = marking.scores(attempts, rules), marking.scores(attempts, proposed)
    effects = [Effect(attempt, before[attempt.pk], after[attempt.pk]) for attempt in listed]
    return [
        effect
        for effect in sorted(effects, key=lambda effect: plain(str(effect.attempt.learner)))
        if (effect.before.marks, effect.before.out_of) != (effect.after.marks, effect.after.out_of)
    ]


@transaction.atomic
def remark(author: Membership, slot: Slot, decision: Decision, undoes: Marking | None = None) -> None:
    if not _lock(slot).attempts.exists():
        raise InputError("No one has started this test yet, so edit the question itself.")
    if decision == current(slot) and not undoes:
        return
    before = _rule(slot)
    slot.markings.create(accepted=sorted(decision.accepted), is_void=decision.is_void, by=author, undoes=undoes)
    verb = "Undid a re-marking of" if undoes else "Re-marked"
    audit(author, f"{verb} question {slot.position} of “{slot.test}”: {describe(slot, decision)}")
    follow_in_bank(author, slot.version, before, _rule(slot))
    announce_results(slot.test_id)


@transaction.atomic
def undo(author: Membership, slot: Slot, marking_id: int) -> None:
    """Go back to how it was marked before that re-marking, which must be the latest. The history only grows."""
    _lock(slot)
    standing = list(slot.markings.standing())
    if not standing or standing[-1].pk != marking_id:
        raise InputError("That re-marking has been undone or replaced already.")
    *earlier, latest = standing
    previous = decision_of(earlier[-1]) if earlier else Decision(frozenset([slot.version.key]))
    remark(author, slot, previous, undoes=latest)


def _lock(slot: Slot) -> Test:
    """The bank first, as everything that edits a question does."""
    changes.lock(slot.test.course_id)
    return lock(slot.test)


def decision_of(row: Marking) -> Decision:
    return Decision(frozenset(row.accepted), row.is_void)


def describe(slot: Slot, decision: Decision) -> str:
    if decision.is_void:
        return "void for everyone"
    texts = [f"“{option['text']}”" for option in slot.version.options if option["id"] in decision.accepted]
    return f"{' and '.join(texts)} {'is' if len(texts) == 1 else 'are'} right"
