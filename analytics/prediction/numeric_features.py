"""A question's qualities as rows of numbers. NaN is a quality that it does not have."""

import math
import re
from statistics import fmean

from analytics.prediction.examples import Example
from questions.difficulty import difficulty_from_rank

SCORES = ("expert", "beginner", "average", "similarity", "obscurity", "choice_set", "predicted")
SMALLEST_SCORE = 1e-6

_WORD = re.compile(r"\w+")
_NEGATION = re.compile(r"\b(not|except|never|least|false|incorrect)\b|n['’]t\b", re.IGNORECASE)
_ABOVE = re.compile(r"\b(all|none|both|neither) of (the above|these|them)\b", re.IGNORECASE)


def lengths(example: Example) -> list[float]:
    stem, key = math.log1p(len(example.stem)), math.log1p(len(example.key))
    wrong = [math.log1p(len(option)) for option in example.distractors]
    words = _WORD.findall(example.stem) or [""]
    return [stem, key, fmean(wrong), key - fmean(wrong), key > max(wrong), fmean(map(len, words))]


def kind(example: Example) -> list[float]:
    """The type of question, and the cues that let a learner guess."""
    stem, key, wrong = _words(example.stem), _words(example.key), list(map(_words, example.distractors))
    return [
        1 / len(example.options),
        sorted(option.casefold() for option in example.options) == ["false", "true"],
        example.key.casefold() == "true",
        "__" in example.stem,
        bool(_NEGATION.search(example.stem)),
        bool(_ABOVE.search(example.key)),
        any(map(_ABOVE.search, example.distractors)),
        _share_not_letters(example.stem),
        _share_not_letters("".join(example.options)),
        _overlap(stem, key) - fmean(_overlap(stem, option) for option in wrong),
        fmean(_overlap(key, option) for option in wrong),
    ]


def rank(example: Example) -> list[float]:
    return [math.nan if example.rank is None else difficulty_from_rank(example.rank)]


def scores(example: Example) -> list[float]:
    logs = (math.log(max(example.scores.get(name, math.nan), SMALLEST_SCORE)) for name in SCORES)
    return [*logs, len(example.pattern) or math.nan]


def rating(example: Example) -> list[float]:
    return [math.nan if example.rating is None else example.rating]


def assistant_rating(example: Example) -> list[float]:
    return [math.nan if example.assistant_rating is None else example.assistant_rating]


def clue(name: str, example: Example) -> list[float]:
    return [(example.clues or {}).get(name, math.nan)]


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(len(one | other), 1)


def _share_not_letters(text: str) -> float:
    """Numbers, formulas and code, as against prose."""
    packed = "".join(text.split())
    return 1 - sum(map(str.isalpha, packed)) / max(len(packed), 1)
