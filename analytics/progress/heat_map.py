"""A class's share of right first answers in each concept at each level."""

from dataclasses import dataclass

import numpy as np

from assessments.practice.history import level_numbers
from psychometrics.confidence import Z_95

# A cell with fewer answers, or with those of fewer learners, is shown but not coloured, and leads nothing.
FEWEST_ANSWERS, FEWEST_LEARNERS = 10, 3
WORRYING_MISSES = 1 / 3
# The shares right at which the colour changes.
SHADES = (0.35, 0.5, 1 - WORRYING_MISSES, 0.8)


@dataclass(frozen=True)
class Cell:
    right: int
    answers: int
    learners: int

    @property
    def share(self) -> float:
        return self.right / self.answers

    @property
    def missed(self) -> int:
        return self.answers - self.right

    @property
    def is_thin(self) -> bool:
        return self.answers < FEWEST_ANSWERS or self.learners < FEWEST_LEARNERS

    @property
    def shade(self) -> int:
        return sum(self.share > bound for bound in SHADES)

    @property
    def missed_at_least(self) -> float:
        """The lower end of Wilson's interval for the share missed, so that 40 of 100 outranks 5 of 10."""
        spread = Z_95 * np.sqrt(self.missed * self.right / self.answers + Z_95**2 / 4)
        return (self.missed + Z_95**2 / 2 - spread) / (self.answers + Z_95**2)


@dataclass(frozen=True)
class Row:
    concept: int
    name: str
    cells: list[Cell]  # low, medium, high

    @property
    def easy(self) -> Cell:
        return self.cells[0]

    @property
    def is_worrying(self) -> bool:
        return not self.easy.is_thin and self.easy.missed >= WORRYING_MISSES * self.easy.answers


def heat_map(history: np.ndarray, names: dict[int, str]) -> list[Row]:
    """Led by the concepts in which easy questions are most surely missed."""
    concepts, row = np.unique(history["concept"], return_inverse=True)
    cell, size = 3 * row + level_numbers(history["difficulty"]), 3 * len(concepts)
    learners = np.unique(history["learner"] * size + cell) % max(size, 1)
    counts = [np.bincount(cells, minlength=size).tolist() for cells in (cell[history["correct"] == 1], cell, learners)]
    cells = [Cell(*values) for values in zip(*counts, strict=True)]
    rows = [Row(pk, names[pk], cells[3 * place : 3 * place + 3]) for place, pk in enumerate(concepts.tolist())]
    return sorted(rows, key=_urgency)


def _urgency(row: Row) -> tuple[bool, float, int]:
    answers = sum(cell.answers for cell in row.cells)
    return not row.is_worrying, 1 if row.easy.is_thin else -row.easy.missed_at_least, -answers
