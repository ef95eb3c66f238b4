"""The questions of a quiz file, as examples."""

import math
from typing import Any

from analytics.prediction.examples import Example, Measured
from questions.difficulty.guessing import OF_THE_SOURCE
from questions.formats.record import Record
from questions.formats.text.richtext import to_text

# Of one answer. Learners differ, so even a very easy or hard question is informative for some of them.
SMALLEST_INFORMATION = 0.03


def example_of(record: Record) -> Example:
    extra = record.extra
    expert, rank = _number(extra.get("expert_rating")), _number(extra.get("rank"))
    scores = {name: _number(score) for name, score in _object(extra.get("scores")).items()}
    clues = {name: _number(_object(extra.get("clues")).get(name)) for name in OF_THE_SOURCE}
    return Example(
        to_text(record.stem),
        [to_text(option, inline=True) for option in record.options],
        record.answer,
        identity=record.id,
        concept=record.concept,
        tags=record.tags,
        rating=expert if record.rating is None else record.rating,
        # A file does not say whose its ratings are.
        expert_rating=record.rating if expert is None else expert,
        rank=rank,
        scores={name: score for name, score in scores.items() if score is not None},
        pattern=pattern_of(extra.get("source")),
        clues={name: clue for name, clue in clues.items() if clue is not None} if "clues" in extra else None,
    )


def measured_of(record: Record) -> Measured:
    """Its precision is from `difficulty_sd`, or else from `n`, the number of answers. With neither it is exact."""
    assert record.difficulty is not None
    sd, answers = record.difficulty_sd or 0.0, _number(record.extra.get("n")) or 0
    if not sd and answers >= 1:
        right = 1 / (1 + math.exp(record.difficulty))
        sd = (answers * max(right * (1 - right), SMALLEST_INFORMATION)) ** -0.5
    return Measured(example_of(record), record.difficulty, sd)


def pattern_of(source: Any) -> list[str]:
    """The kinds of a generated question's conditions."""
    conditions = _object(source).get("conditions")
    return [str(_object(one).get("kind")) for one in conditions] if isinstance(conditions, list) else []


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _number(value: Any) -> float | None:
    return float(value) if isinstance(value, int | float) and abs(value) < 1e12 else None
