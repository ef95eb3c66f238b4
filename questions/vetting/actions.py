"""What an author does to one question or to very many, on a page or through the API."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import QuerySet

from accounts.models import Membership
from config.errors import ConflictError, InputError
from config.phrases import counted
from jobs import api as jobs
from jobs.batching import USUAL_SIZE
from jobs.models import Job, Queue
from jobs.running import Run
from questions.bank import api as bank
from questions.bank import changes, deleting, labelling
from questions.bank.changes import Part, StaleError, in_turns
from questions.formats.record import one_line
from questions.models import Change, Question
from questions.vetting import decisions

Status = Question.Status

# For each action: how it is told, and the parts of a question that it relies on having been seen.
_KINDS: dict[str, tuple[str, Sequence[str]]] = {
    Status.APPROVED: ("Approved {}", [Part.TEXT, Part.STATUS, Part.DOUBTS]),
    Status.REJECTED: ("Rejected {}", [Part.TEXT, Part.STATUS]),
    Status.DRAFT: ("Returned {} to draft", [Part.STATUS]),
    "open": ("Opened {} for practice", [Part.TEXT]),
    "close": ("Closed {} for practice", []),
    "tag": ("Tagged {}", []),
    "untag": ("Untagged {}", []),
    "concept": ("Set the concept of {}", [Part.CONCEPT]),
    "delete": ("Deleted {}", Part.values),
}
DELETED_AT_A_TIME = 100


@dataclass(frozen=True)
class Action:
    name: str
    # The reason for rejecting, the tags as they are typed, or the concept.
    detail: str = ""

    def __post_init__(self) -> None:
        reasons = ("", *dict(Question.Reason.offered()))
        if self.name not in _KINDS or (self.name in Status.values and self.detail not in reasons):
            raise InputError("That is not something that can be done to a question.")
        if self.name in ("tag", "untag") and not labelling.checked_tags(labelling.tag_names(self.detail)):
            raise InputError("Type a tag first.")
        if self.name == "concept":
            labelling.checked_concept(self.detail)

    @classmethod
    def typed(cls, name: str, detail: str = "") -> "Action":
        return cls(name, one_line(detail))

    @property
    def relies_on(self) -> Sequence[str]:
        return _KINDS[self.name][1]

    @property
    def batch_size(self) -> int:
        if self.name == "tag":
            return USUAL_SIZE // len(labelling.tag_names(self.detail))
        return DELETED_AT_A_TIME if self.name == "delete" else USUAL_SIZE

    def summary(self, count: int, only: int | None = None) -> str:
        is_named = only and count == 1 and self.name in (*Status.values, "delete")
        told = _KINDS[self.name][0].format(f"question {only}" if is_named else counted(count, "question"))
        has_reason = self.name == Status.REJECTED and self.detail
        return f"{told} ({Question.Reason(self.detail).label.lower()})" if has_reason else told

    def apply(self, author: Membership, questions: QuerySet[Question]) -> int:
        """Returns how many it reached."""
        match self.name:
            case "open" | "close":
                return bank.set_for_practice(author, questions, self.name == "open")
            case "tag":
                return labelling.add_tags(author.course, questions, labelling.tag_names(self.detail), author)
            case "untag":
                return labelling.remove_tags(author.course, questions, labelling.tag_names(self.detail), author)
            case "concept":
                return labelling.set_concept(author.course, questions, self.detail, author)
            case "delete":
                return deleting.delete_unused(author, questions)
        return bank.set_status(questions, self.name, self.detail, author)


def perform_or_start(
    author: Membership,
    action: Action,
    questions: QuerySet[Question],
    as_of: int,
    next_url: str = "",
    in_view: int | None = None,
) -> str | Job:
    """What was done, in words; or the job that will do it, if it is too much for a request."""
    ids = bank.ids_of(questions)
    if len(ids) <= decisions.BATCHES_AT_ONCE * action.batch_size:
        return perform(author, action, questions, as_of, in_view)
    changes.check(author, as_of, questions, action.relies_on)
    title = f"{'Deleting' if action.name == 'delete' else 'Changing'} {counted(len(ids), 'question')}"
    arguments: dict[str, Any] = {"action": asdict(action), "ids": ids, "as_of": as_of, "in_view": in_view}
    return jobs.start(perform_many, author.course, title, by=author, queue=Queue.HEAVY, next_url=next_url, **arguments)


def perform(
    author: Membership, action: Action, questions: QuerySet[Question], as_of: int, in_view: int | None = None
) -> str:
    """If any of the questions has changed since `as_of`, in a way that bears on the action, nothing is done."""
    changes.check(author, as_of, questions, action.relies_on)
    return _perform(author, action, bank.ids_of(questions), as_of, in_view, None)


def perform_many(run: Run, action: dict[str, str], ids: list[int], as_of: int, in_view: int | None) -> None:
    assert run.job.requested_by
    message = _perform(run.job.requested_by, Action(**action), ids, as_of, in_view, run)
    with run.publishing(message):
        pass


def _perform(
    author: Membership, action: Action, ids: list[int], as_of: int, in_view: int | None, run: Run | None
) -> str:
    """A question that someone changes while the batches are under way is left as they made it."""
    count, decision, only = 0, None, ids[0] if len(ids) == 1 else None
    overtaking: list[Change] = []

    def perform_batch(batch: Sequence[int]) -> None:
        nonlocal count, decision
        later, start = changes.since(as_of, batch, action.relies_on), changes.latest(author.course_id)
        overtaking.extend(later)
        fresh = set(batch) - {change.question_id for change in later}
        count += action.apply(author, Question.objects.filter(pk__in=fresh))
        if action.name in Status.values and fresh:
            decision = decision or decisions.record(
                author, "", question=Question.objects.filter(pk=in_view or 0).first()
            )
            author.decisions.filter(pk=decision.pk).update(summary=action.summary(count, only))
            Change.objects.filter(course=author.course_id, pk__gt=start).update(decision=decision)

    in_turns(author.course_id, ids, perform_batch, run, action.batch_size)
    if overtaking and not count:
        raise StaleError(author, overtaking)
    notes = [f"{action.summary(count, only)}."]
    if overtaking:
        notes.append(f"Some were left alone, as meanwhile {changes.told(author, overtaking)}.")
    used = len(ids) - count - len({change.question_id for change in overtaking})
    if action.name == "delete" and used:
        kept = f"{counted(used, 'question has', 'questions have')} been used in {deleting.WHAT_USES}"
        if not count:
            raise ConflictError(f"{kept}, and so can be rejected but not deleted.")
        notes.append(f"{kept}, and so must stay.")
    return " ".join(notes)
