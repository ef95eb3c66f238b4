"""Saving answers as they are given. This is the hot path of an exam.

The browser knows questions and options by their positions in the attempt, and nothing else.
"""

from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Any

from django.db import connection
from django.utils import timezone

from assessments.delivery import late_answers, queries
from assessments.models import GRACE, Attempt, LateAnswer, Response
from assessments.signals import announce_results
from config.errors import InputError

LONGEST_REASON = 500

# One statement that commits by itself, so SQLite's only write lock is never held while Python runs.
# An answer replaces only one with a lower sequence, and nothing is written once the attempt has closed.
UPSERT = """
    INSERT INTO assessments_response AS stored
        (slot_id, kind, "option", reason, sequence, seconds, attempt_id, is_flagged, saved_at)
    SELECT given.*, id, COALESCE(%s, FALSE), %s
    FROM (VALUES {rows}) AS given, assessments_attempt WHERE id = %s AND closed_at IS NULL
    ON CONFLICT (attempt_id, slot_id) DO UPDATE SET
        is_flagged = COALESCE(%s, stored.is_flagged),
        seconds = CASE WHEN excluded.seconds > stored.seconds THEN excluded.seconds ELSE stored.seconds END,
""" + ", ".join(
    f'"{column}" = CASE WHEN excluded.sequence > stored.sequence THEN excluded."{column}" ELSE stored."{column}" END'
    for column in ("kind", "option", "reason", "sequence", "saved_at")
)
ROW = "(%s, %s, CAST(%s AS smallint), %s, %s, %s)"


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


@dataclass
class _Row:
    """All the changes to one question."""

    slot_id: int
    kind: str = ""
    option: int | None = None
    reason: str = ""
    sequence: int = 0
    seconds: float = 0.0


def save(attempt_id: int, changes: list[Change], *, submit: bool = False) -> dict[str, Any]:
    """Apply the changes, or keep late answers for the author, and return the attempt's state. Safe to repeat."""
    attempt, now = queries.attempt_to_save(attempt_id), timezone.now()
    if not attempt:
        raise Attempt.DoesNotExist
    rows = _rows(attempt, changes, now)
    flags = {attempt.layout[each.position]["slot"]: each.flagged for each in changes if each.flagged is not None}
    if not attempt.is_over and _write(attempt, rows, flags, now):
        if submit:
            _submit(attempt, now)
    elif answers := [LateAnswer(**vars(row)) for row in rows if row.kind]:
        late_answers.keep(attempt, answers)
    return state_of(attempt)


def _rows(attempt: Attempt, changes: list[Change], now: datetime) -> list[_Row]:
    """A bad change is found before any is written."""
    elapsed = (min(now, attempt.deadline + GRACE) - attempt.started_at).total_seconds()
    rows: dict[int, _Row] = {}
    for change in changes:
        if not 0 <= change.position < len(attempt.layout):
            raise InputError(f"There is no question at position {change.position}.")
        place = attempt.layout[change.position]
        row = rows.setdefault(change.position, _Row(place["slot"]))
        if change.choice is not None and change.sequence > row.sequence:
            row.kind, row.option = _read_choice(attempt, place["options"], change.choice)
            row.reason = _storable(change.reason) if row.kind == Response.Kind.INVALID else ""
            row.sequence = change.sequence
        row.seconds = max(row.seconds, float(min(change.seconds, elapsed)))
    # In one order, so that two tabs cannot lock each other's rows.
    return [rows[position] for position in sorted(rows)]


def _write(attempt: Attempt, rows: list[_Row], flags: dict[int, bool], now: datetime) -> bool:
    """False if the attempt has closed since it was read. Unless a flag changes, it is one flush to the disk."""
    saved_at = connection.ops.adapt_datetimefield_value(now)
    with connection.cursor() as cursor:
        for flag in {flags.get(row.slot_id) for row in rows}:
            alike = [vars(row).values() for row in rows if flags.get(row.slot_id) is flag]
            statement = UPSERT.format(rows=", ".join([ROW] * len(alike)))
            cursor.execute(statement, [flag, saved_at, *chain.from_iterable(alike), attempt.pk, flag])
            if not cursor.rowcount:
                attempt.refresh_from_db()
                return False
    return True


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
    return sum(bool(kind) for kind, *_ in queries.responses(attempt).values())


def state_of(attempt: Attempt) -> dict[str, Any]:
    responses = queries.responses(attempt)
    return {
        "now": round(timezone.now().timestamp() * 1000),
        "deadline": round(attempt.deadline.timestamp() * 1000),
        "closed": attempt.is_over,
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
