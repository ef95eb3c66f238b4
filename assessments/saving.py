"""Saving answers as they are given. This is the hot path of an exam.

The browser knows questions and options by their positions in the attempt, and nothing else.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from assessments.attempts import announce_results
from assessments.models import Attempt, Response
from assessments.timing import GRACE
from config.errors import InputError

LONGEST_REASON = 500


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
            and 0 <= change.sequence < 2**53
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
    if not changes and not submit:
        attempt = Attempt.objects.get(pk=attempt_id)
        return state_of(attempt)
    arrived = timezone.now()
    with transaction.atomic():
        attempt = Attempt.objects.select_for_update(of=["self"]).get(pk=attempt_id)
        responses = _responses_of(attempt)
        if attempt.closed_at is None and arrived <= attempt.deadline + GRACE:
            _apply(attempt, responses, changes, arrived)
            if submit:
                _submit(attempt, responses, arrived)
    return _state(attempt, responses)


def state_of(attempt: Attempt) -> dict[str, Any]:
    return _state(attempt, _responses_of(attempt))


def _responses_of(attempt: Attempt) -> dict[int, Response]:
    return {response.slot_id: response for response in Response.objects.filter(attempt_id=attempt.pk)}


def _apply(attempt: Attempt, responses: dict[int, Response], changes: list[Change], now: datetime) -> None:
    changed = {}
    for change in changes:
        if not 0 <= change.position < len(attempt.layout):
            raise InputError(f"There is no question at position {change.position}.")
        place = attempt.layout[change.position]
        slot = place["slot"]
        response = changed[slot] = responses.setdefault(slot, Response(attempt_id=attempt.pk, slot_id=slot))
        if change.choice is not None and change.sequence > response.sequence:
            response.kind, response.option = _read_choice(attempt, place["options"], change.choice)
            response.reason = _storable(change.reason) if response.kind == Response.Kind.INVALID else ""
            response.sequence, response.saved_at = change.sequence, now
        if change.flagged is not None:
            response.is_flagged = change.flagged
        elapsed = (now - attempt.started_at).total_seconds()
        response.seconds = max(response.seconds, min(change.seconds, elapsed))
    for response in changed.values():
        response.save()


def _read_choice(attempt: Attempt, options: list[int], choice: int | str) -> tuple[str, int | None]:
    if isinstance(choice, int) and 0 <= choice < len(options):
        return Response.Kind.OPTION, options[choice]
    if choice == Response.Kind.SKIP and attempt.test.offers_skip:
        return Response.Kind.SKIP, None
    if choice == Response.Kind.INVALID and attempt.test.offers_invalid:
        return Response.Kind.INVALID, None
    raise InputError("That choice is not on offer for this question.")


def _storable(reason: str) -> str:
    """A pasted NUL or half an emoji would otherwise fail the save, and every retry of it."""
    return reason[:LONGEST_REASON].replace("\0", "").encode(errors="replace").decode()


def _submit(attempt: Attempt, responses: dict[int, Response], now: datetime) -> None:
    """An attempt with an unanswered question stays open, and keeps what was just saved."""
    if sum(bool(response.kind) for response in responses.values()) == len(attempt.layout):
        attempt.closed_at = min(now, attempt.deadline)
        attempt.save(update_fields=["closed_at"])
        announce_results(attempt.test_id)


def _state(attempt: Attempt, responses: dict[int, Response]) -> dict[str, Any]:
    now = timezone.now()
    return {
        "now": round(now.timestamp() * 1000),
        "deadline": round(attempt.deadline.timestamp() * 1000),
        "closed": attempt.closed_at is not None or now > attempt.deadline + GRACE,
        "answers": [_answer(place["options"], responses.get(place["slot"])) for place in attempt.layout],
    }


def _answer(options: list[int], response: Response | None) -> dict[str, Any] | None:
    if response is None:
        return None
    return {
        "choice": options.index(response.option) if response.option is not None else response.kind or None,
        "sequence": response.sequence,
        "reason": response.reason,
        "flagged": response.is_flagged,
        "seconds": response.seconds,
    }
