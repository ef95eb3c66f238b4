"""What an author has lately decided or edited, and undoing it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from accounts.models import Membership
from config.errors import ConflictError, InputError
from jobs import api as jobs
from jobs.batching import USUAL_SIZE
from jobs.models import Job, Queue
from jobs.running import Run
from questions.bank import api as bank
from questions.bank import changes, deleting, editing
from questions.bank.changes import Part, StaleError, in_turns
from questions.bank.content import Content
from questions.models import Change, Decision, Question, Version

DECISIONS_KEPT = 200
# More batches of questions than this are left to a job, so that a request stays well under a second.
BATCHES_AT_ONCE = 4
# Undoing is twice the work of deciding, and a turn should take under 50 ms.
UNDONE_AT_A_TIME = 200


def record(author: Membership, summary: str, **fields: Any) -> Decision:
    decision = author.decisions.create(summary=summary, **fields)
    for old in author.decisions.order_by("-pk")[DECISIONS_KEPT:]:
        _forget(old)
    return decision


def _forget(decision: Decision) -> None:
    """Letting go of all the changes of a large one at once would hold up learners' saves."""
    ids = list(decision.changes.values_list("pk", flat=True))
    in_turns(decision.by.course_id, ids, lambda batch: Change.objects.filter(pk__in=batch).update(decision=None), None)
    decision.delete()


def record_edit(author: Membership, version: Version, verb: str = "Edited") -> None:
    decision = record(
        author, f"{verb} question {version.question_id}", question_id=version.question_id, version=version
    )
    made = Change.objects.filter(question=version.question_id, part=Part.TEXT, before__number=version.number - 1)
    made.update(decision=decision)


def last_decision(author: Membership) -> Decision | None:
    return author.decisions.order_by("pk").last()


def find(author: Membership, decision_id: int) -> Decision:
    if decision := author.decisions.filter(pk=decision_id).first():
        return decision
    raise InputError("There is nothing to undo: it may have been undone already.")


def undo_or_start(decision: Decision, next_url: str) -> str | Job:
    author = decision.by
    if decision.changes.count() <= BATCHES_AT_ONCE * USUAL_SIZE:
        return undo(decision)
    title = f"Undoing “{decision}”"
    return jobs.start(
        undo_many, author.course, title, by=author, queue=Queue.HEAVY, next_url=next_url, decision_id=decision.pk
    )


def undo_many(run: Run, decision_id: int) -> None:
    assert run.job.requested_by
    message = undo(find(run.job.requested_by, decision_id), run)
    with run.publishing(message):
        pass


def undo(decision: Decision, run: Run | None = None) -> str:
    """Returns what was done, in words. Whatever anyone has decided since stays as it is, and is named."""
    author, made = decision.by, decision.changes.filter(is_undone=False)
    ids = list(made.order_by("pk").values_list("pk", flat=True))
    overruling: list[Change] = []

    def undo_batch(batch: Sequence[int]) -> None:
        mine = list(Change.objects.filter(pk__in=batch, is_undone=False))
        later = _later_than(mine, [Part.STATUS, Part.TEXT] if decision.version else [Part.STATUS])
        overruling.extend(later)
        overruled = {change.question_id for change in later}
        _revert(decision, [change for change in mine if change.question_id not in overruled])

    try:
        in_turns(author.course_id, ids, undo_batch, run, UNDONE_AT_A_TIME)
        is_undone = decision.changes.filter(is_undone=True).exists()
    except ConflictError:
        _forget(decision)
        raise
    _forget(decision)
    summary = decision.summary[0].lower() + decision.summary[1:]
    if is_undone:
        kept = f" Later decisions stand: {changes.told(author, overruling)}." if overruling else ""
        return f"Undone: {summary}.{kept}"
    refusal = f"“{decision}” can no longer be undone."
    raise StaleError(author, overruling, refusal) if overruling else InputError(refusal)


def _later_than(mine: Sequence[Change], parts: list[Part]) -> list[Change]:
    made = {change.question_id: change.pk for change in mine}
    since = changes.since(min(made.values(), default=0), made, parts)
    return [change for change in since if change.pk > made[change.question_id] and not change.is_undone]


def _revert(decision: Decision, made: list[Change]) -> None:
    author, start = decision.by, changes.latest(decision.by.course_id)
    if decision.version and made:
        _undo_edit(author, decision.version)
    states = defaultdict(list)
    for change in made:
        if change.part == Part.STATUS:
            states[change.before["status"], change.before["reason"]].append(change.question_id)
    for (status, reason), ids in states.items():
        bank.set_status(Question.objects.filter(pk__in=ids), status, reason, author)
    _unfreeze([change for change in made if not change.before["is_frozen"]])
    Change.objects.filter(pk__in=[change.pk for change in made]).update(is_undone=True)
    Change.objects.filter(course=author.course_id, pk__gt=start).update(is_undone=True)


def _unfreeze(undone: list[Change]) -> None:
    """A draft that no one had touched follows its wording again, unless someone has edited or used it since."""
    decided = [change for change in undone if change.part == Part.STATUS]
    edited = {change.question_id for change in _later_than(decided, [Part.TEXT]) if change.by_id}
    untouched = Question.objects.filter(pk__in={change.question_id for change in undone} - edited)
    Version.objects.filter(current_of__in=deleting.unused(untouched)).update(is_frozen=False)


def _undo_edit(author: Membership, version: Version) -> None:
    current = Version.objects.get(current_of=version.question_id)
    # Undoing a later edit made a version of its own, which reads as this one does.
    based_on = current.number if Content.of(current) == Content.of(version) else version.number
    editing.restore(author, version.question.versions.get(number=version.number - 1), based_on=based_on)
