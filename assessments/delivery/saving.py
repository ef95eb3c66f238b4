"""Saving answers as they are given. This is the hot path of an exam.

The browser knows questions and options by their positions in the attempt, and nothing else.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import connection
from django.utils import timezone

from assessments.models import GRACE, Attempt, Response
from assessments.signals import announce_results
from config.errors import InputError

LONGEST_REASON = 500

# One statement that commits by itself, so SQLite's only write lock is never held while Python runs.
# An answer replaces only one with a lower sequence, and nothing is written once the attempt has closed.
UPSERT = """
    INSERT INTO assessments_response AS stored
        (attempt_id, slot_id, kind, "option", reason, sequence, is_flagged, seconds, saved_at)
    SELECT id, %(slot)s, %(kind)s, %(option)s, %(reason)s, %(sequence)s,
        COALESCE(%(flagged)s, FALSE), %(seconds)s, %(now)s
    FROM assessments_attempt WHERE id = %(attempt)s AND closed_at IS NULL
    ON CONFLICT (attempt_id, slot_id) DO UPDATE SET
        is_flagged = COALESCE(%(flagged)s, stored.is_flagged),
        seconds = CASE WHEN excluded.seconds > stored.seconds THEN excluded.seconds ELSE stored.seconds END,
""" + ", ".join(
    f'"{column}" = CASE WHEN excluded.sequence > stored.sequence THEN excluded."{column}" ELSE stored."{column}" END'
    for column in ("kind", "option", "reason", "sequence", "saved_at")
)


@dataclass(frozen=True)
class Change:
    """News about one question. What is None stays as it was, so a stale tab's stopwatch cannot undo an answer."""

    position: int
    # An option's position, "skip" or "invalid". It replaces only an answer with a lower sequence.
    choice: int | str | None = None
    sequence: int = 0
    reason: str = ""
    flagged: bool | None = None
    # All the time spent on the question so far, so that sending it twice adds nothing.
    seconds: float = 0

    @classmethod
    def from_json(cls, fields: Any) -> "Change":
        try:
            change = cls(**fields)
        except TypeError as error:
            raise InputError("A change must have a position, and no unknown field.") from error
        is_sound = (
            type(change.position) is int
            and type(change.choice) in (int, str, type(None))
            and type(change.sequence) is int
            and (0 if change.choice is None else 1) <= change.sequence < 2**53
            and type(change.reason) is str
            and type(change.flagged) in (bool, type(None))
            and type(change.seconds) in (int, float)
            and 0 <= change.seconds < 2**31
        )
        if not is_sound:
            raise InputError("A field of a change has the wrong type, or is out of range.")
        return change


def save(attempt_id: int, changes: list[Change], *, submit: bool = False) -> dict[str, Any]:
    """Apply the changes unless it is too late, and return the attempt's state. Safe to repeat."""
    attempt, now = Attempt.objects.get(pk=attempt_id), timezone.now()
    if attempt.closed_at is None and now <= attempt.deadline + GRACE:
        with connection.cursor() as cursor:
            for row in _rows(attempt, changes, now):
                cursor.execute(UPSERT, row)
        if submit:
            _submit(attempt, now)
    return state_of(attempt)


def _rows(attempt: Attempt, changes: list[Change], now: datetime) -> list[dict[str, Any]]:
    """One for each question that the changes touch. A bad change is found before any is written."""
    shared = {"attempt": attempt.pk, "now": connection.ops.adapt_datetimefield_value(now)}
    blank = {"kind": "", "option": None, "reason": "", "sequence": 0, "flagged": None, "seconds": 0.0}
    elapsed = (now - attempt.started_at).total_seconds()
    rows: dict[int, dict[str, Any]] = {}
    for change in changes:
        if not 0 <= change.position < len(attempt.layout):
            raise InputError(f"There is no question at position {change.position}.")
        place = attempt.layout[change.position]
        row = rows.setdefault(change.position, {**shared, **blank, "slot": place["slot"]})
        if change.choice is not None and change.sequence > row["sequence"]:
            kind, option = _read_choice(attempt, place["options"], change.choice)
            reason = _storable(change.reason) if kind == Response.Kind.INVALID else ""
            row.update(kind=kind, option=option, reason=reason, sequence=change.sequence)
        if change.flagged is not None:
            row["flagged"] = change.flagged
        row["seconds"] = max(row["seconds"], min(change.seconds, elapsed))
    return list(rows.values())


def _read_choice(attempt: Attempt, options: list[int], choice: int | str) -> tuple[str, int | None]:
    if isinstance(choice, int) and 0 <= choice < len(options):
        return Response.Kind.OPTION.value, options[choice]
    if choice == Response.Kind.SKIP and attempt.test.offers_skip:
        return Response.Kind.SKIP.value, None
    if choice == Response.Kind.INVALID and attempt.test.offers_invalid:
        return Response.Kind.INVALID.value, None
    raise InputError("That choice is not on offer for this question.")


def _storable(reason: str) -> str:
    """A pasted NUL or half an emoji would otherwise fail the save, and every retry of it."""
    return reason[:LONGEST_REASON].replace("\0", "").encode(errors="replace").decode()


def _submit(attempt: Attempt, now: datetime) -> None:
    """An attempt with an unanswered question stays open, and keeps what was just saved."""
    if count_answered(attempt) == len(attempt.layout):
        attempt.closed_at = min(now, attempt.deadline)
        if Attempt.objects.filter(pk=attempt.pk, closed_at=None).update(closed_at=attempt.closed_at):
            announce_results(attempt.test_id)


def count_answered(attempt: Attempt) -> int:
    return Response.objects.filter(attempt_id=attempt.pk, kind__gt="").count()


def state_of(attempt: Attempt) -> dict[str, Any]:
    fields = ("slot", "kind", "option", "sequence", "reason", "is_flagged", "seconds")
    responses = {row[0]: row[1:] for row in Response.objects.filter(attempt_id=attempt.pk).values_list(*fields)}
    now = timezone.now()
    return {
        "now": round(now.timestamp() * 1000),
        "deadline": round(attempt.deadline.timestamp() * 1000),
        "closed": attempt.closed_at is not None or now > attempt.deadline + GRACE,
        "answers": [
            _answer(place["options"], *responses[place["slot"]]) if place["slot"] in responses else None
            for place in attempt.layout
        ],
    }


def _answer(
    options: list[int], kind: str, option: int | None, sequence: int, reason: str, flagged: bool, seconds: float
) -> dict[str, Any]:
    choice = options.index(option) if option is not None else kind or None
    return {"choice": choice, "sequence": sequence, "reason": reason, "flagged": flagged, "seconds": seconds}
