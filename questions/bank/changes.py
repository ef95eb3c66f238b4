"""One rule for two people, or two tabs: an action is refused if what it relies on has changed since it was seen.

A page or a reply carries `as_of`, the number of the course's latest change, which is read before the questions are.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Course, Membership
from config.errors import ConflictError
from jobs.batching import USUAL_SIZE, Row, batches, taking_turns
from jobs.running import Run
from questions.models import Change, Question

Part = Change.Part
Questions = QuerySet[Question] | Collection[int]

MOST_TOLD = 5


class StaleError(ConflictError):
    def __init__(self, viewer: Membership, changes: Sequence[Change], advice: str = "") -> None:
        super().__init__(f"Meanwhile, {told(viewer, changes)}. {advice}".strip())
        self.question_ids = {change.question_id for change in changes}


def latest(course_id: int, **only: Any) -> int:
    return Change.objects.filter(course=course_id, **only).order_by("pk").values_list("pk", flat=True).last() or 0


def lock(course_id: int) -> None:
    """Until the transaction ends, no one else changes the course's questions. Take it before any other lock."""
    list(Course.objects.select_for_update(no_key=True).filter(pk=course_id).values_list("pk"))


def in_turns(
    course_id: int,
    rows: Sequence[Row],
    work: Callable[[Sequence[Row]], object],
    run: Run | None,
    size: int = USUAL_SIZE,
) -> None:
    """A batch to a transaction, in a request or a job. What `work` checks in its turn still holds when it writes."""
    done = 0
    for batch in run.batches("Saving", rows, size) if run else batches(rows, size):
        done += len(batch)
        so_far = f"It had done {done:,} of {len(rows):,}, and those stay done."
        with taking_turns(), run.owning(message=so_far) if run else nullcontext():
            lock(course_id)
            work(batch)


def note(
    question_ids: Iterable[int],
    part: str,
    what: str,
    by: Membership | None = None,
    before: Mapping[int, dict[str, Any]] | None = None,
) -> None:
    """Call this in the transaction that makes the change, before it does. `what` is as in "approved {}"."""
    # A question that a job has not yet published has been seen by no one.
    rows = list(Question.objects.filter(pk__in=question_ids).exclude(course=None).values_list("pk", "course"))
    for course_id in {course_id for _, course_id in rows}:
        lock(course_id)
    Change.objects.bulk_create(
        Change(course_id=course_id, question_id=pk, part=part, what=what, by=by, before=(before or {}).get(pk, {}))
        for pk, course_id in rows
    )


def since(as_of: int, questions: Questions, parts: Collection[str]) -> list[Change]:
    return list(Change.objects.filter(pk__gt=as_of, question__in=questions, part__in=parts).order_by("pk"))


def check(viewer: Membership, as_of: int, questions: Questions, parts: Collection[str]) -> None:
    if changes := since(as_of, questions, parts):
        raise StaleError(viewer, changes)


def check_unseen(caller: Membership, questions: Questions, part: str) -> None:
    """For a program that does not say what it has seen: it may not replace a colleague's last word."""
    later = Change.objects.filter(question=OuterRef("question"), part=part, pk__gt=OuterRef("pk"))
    last_words = Change.objects.filter(~Exists(later), question__in=questions, part=part, by__isnull=False)
    if changes := list(last_words.exclude(by=caller)):
        raise StaleError(caller, changes, "To replace that, send the `as_of` of a fresh reading.")


def told(viewer: Membership, changes: Sequence[Change]) -> str:
    deeds = [f"{'you' if change.by == viewer else change.by or 'Ontoquiz'} {change}" for change in changes[-MOST_TOLD:]]
    others = len(changes) - len(deeds)
    return "; ".join(deeds) + (f"; and there were {others:,} more changes" if others else "")
