"""Deciding on questions, one at a time or in bulk, in ways that can be undone."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Course, Membership
from config.errors import ConflictError, InputError
from jobs.batching import batches
from questions.bank import api as bank
from questions.bank import editing
from questions.models import Decision, Level, Question, Version

DECISIONS_KEPT = 200
# The tally says whether there are enough for a test, so it need not count a large bank to the end.
TALLY_LIMIT = 100

VERBS = {"approved": "Approved", "rejected": "Rejected", "draft": "Returned to draft"}


class Undone(NamedTuple):
    summary: str
    question_id: int | None


def next_in(queue: QuerySet[Question], after: int = 0) -> Question | None:
    """The queue is a ring: what was skipped comes round again."""
    return _first(queue.filter(pk__gt=after), "pk") or _first(queue, "pk")


def previous_in(queue: QuerySet[Question], before: int) -> Question | None:
    return _first(queue.filter(pk__lt=before), "-pk") or _first(queue, "-pk")


def tally(course: Course) -> dict[str, int]:
    """How many questions of each level could go into a test, up to `TALLY_LIMIT`."""
    return {level: bank.at_level(bank.usable(course), level)[:TALLY_LIMIT].count() for level in Level.values}


@transaction.atomic
def decide_on(author: Membership, question: Question, status: str, reason: str = "", *, based_on: int) -> str:
    """Only the version that the author saw can be approved."""
    this = author.course.questions.filter(pk=question.pk)
    if status == Question.Status.APPROVED:
        editing.check_unchanged(this.select_for_update().get().version, based_on)
    return decide(author, this, status, reason, question)


def decide(
    author: Membership, questions: QuerySet[Question], status: str, reason: str = "", in_view: Question | None = None
) -> str:
    """Returns what was done, in words; "" if there was nothing to do."""
    if status not in Question.Status.values or reason not in ("", *dict(Question.Reason.offered())):
        raise InputError("That is not a status or a reason that a question can have.")
    before = defaultdict(list)
    for pk, *state in questions.order_by("pk").values_list("pk", "status", "reject_reason"):
        before[tuple(state)].append(pk)
    ids = sorted(pk for group in before.values() for pk in group)
    if not ids:
        return ""
    summary = f"{VERBS[status]} " + (f"question {ids[0]}" if len(ids) == 1 else f"{len(ids):,} questions")
    if reason and status == Question.Status.REJECTED:
        summary += f" ({Question.Reason(reason).label.lower()})"
    states = [[*state, group] for state, group in before.items()]
    _record(author, summary=summary, question=in_view, status=status, before=states)
    for batch in batches(ids):
        bank.set_status(Question.objects.filter(pk__in=batch), status, reason)
    return summary


def record_edit(author: Membership, version: Version, verb: str = "Edited") -> str:
    summary = f"{verb} question {version.question_id}"
    _record(author, summary=summary, question_id=version.question_id, version=version)
    return summary


def last_decision(author: Membership) -> Decision | None:
    return author.decisions.defer("before").order_by("pk").last()


def undo(author: Membership, decision_id: int) -> Undone:
    """Whatever has been decided or edited since, by anyone, stays as it is."""
    decision = author.decisions.filter(pk=decision_id).first()
    if not decision:
        raise InputError("There is nothing to undo.")
    try:
        if decision.version:
            _undo_edit(author, decision.version)
        for status, reason, ids in decision.before:
            for batch in batches(ids):
                bank.set_status(Question.objects.filter(pk__in=batch, status=decision.status), status, reason)
    except ConflictError:
        decision.delete()
        raise InputError("The question has been edited again since, so that edit cannot be undone.") from None
    decision.delete()
    return Undone(decision.summary, decision.question_id)


def _undo_edit(author: Membership, version: Version) -> None:
    current = version.question.version
    # Undoing a later edit made a version of its own, which reads as this one does.
    based_on = current.number if editing.Content.of(current) == editing.Content.of(version) else version.number
    editing.restore(author, version.question.versions.get(number=version.number - 1), based_on=based_on)


def _record(author: Membership, **fields: Any) -> None:
    author.decisions.create(**fields)
    if forgotten := list(author.decisions.order_by("-pk").values_list("pk", flat=True)[DECISIONS_KEPT:]):
        author.decisions.filter(pk__in=forgotten).delete()


def _first(questions: QuerySet[Question], order: str) -> Question | None:
    return questions.select_related("current__item", "concept").order_by(order).first()
