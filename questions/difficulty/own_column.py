"""An author's own column of difficulty or familiarity, read as logits."""

import re
from collections.abc import Mapping
from contextlib import suppress
from math import isfinite

from .ranking import Percentiles, difficulty_from_rank

_AROUND = r"(?:(?:has|my|estimated|expected|question|item) )?(?:{})(?: (?:level|rating|score))?(?: \W*\d+\D+\d+\W*)?"
_OF_DIFFICULTY = re.compile(
    _AROUND.format("(?:level of )?difficulty|obscurity|difficulté|dificultad|dificuldade|difficoltà|schwierigkeit")
)
_OF_FAMILIARITY = re.compile(
    _AROUND.format("familiarity|fame|(?:how )?well known|notoriété|familiaridad|bekanntheit|bekendheid")
)

# How far the ends of a rating scale lie from its middle.
END = 1.5
MOST_STEPS = 10
# Words that say how hard it is, whatever the heading; and words that say how much of what the heading names.
_HARDNESS = {
    -1: "easy, simple, basic, beginner, familiar, famous, well known, common, facile, fácil, leicht, makkelijk",
    0: "medium, moderate, average, intermediate, normal, middle, moyen, medio, media, médio, mittel, gemiddeld",
    1: "hard, difficult, advanced, expert, unfamiliar, obscure, rare, difficile, difícil, schwer, moeilijk",
}
_AMOUNT = {-1: "low, no, false", 1: "high, yes, true"}
VERY = 4 / 3


def direction(heading: str) -> int:
    """1 for a column of difficulty, −1 for one of familiarity, and 0 for any other."""
    words = _plain(heading)
    return 1 if _OF_DIFFICULTY.fullmatch(words) else -1 if _OF_FAMILIARITY.fullmatch(words) else 0


def logits(cells: Mapping[int, str], sign: int) -> dict[int, float]:
    """By row, for the cells that can be read. `sign` is the heading's `direction`."""
    known = {word: step for step, words in _HARDNESS.items() for word in words.split(", ")}
    known |= {word: sign * step for step, words in _AMOUNT.items() for word in words.split(", ")}
    found, numbers = {}, {}
    for row, cell in cells.items():
        text = _plain(cell)
        if (word := text.removeprefix("very ")) in known:
            found[row] = END * known[word] * (1 if word == text else VERY)
        with suppress(ValueError):
            if isfinite(number := float(cell.rstrip(" %"))):
                numbers[row] = sign * number
    return found | _scaled(numbers)


def _scaled(numbers: Mapping[int, float]) -> dict[int, float]:
    """A few whole numbers are the steps of a rating scale. Any others count by their order alone."""
    values = set(numbers.values())
    if len(values) < 2:
        return {}
    low, high = min(values), max(values)
    if high - low <= MOST_STEPS and all(value.is_integer() for value in values):
        return {row: END * (2 * (value - low) / (high - low) - 1) for row, value in numbers.items()}
    percentiles = Percentiles(numbers.values())
    return {row: difficulty_from_rank(percentiles.of(value)) for row, value in numbers.items()}


def _plain(text: str) -> str:
    return " ".join(re.sub("[_-]", " ", text).lower().split())
