"""Responses as the item analysis takes them, whether they come from a file or from the database."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

WRONG, RIGHT, SKIP, INVALID = range(4)
NO_OPTION = -1

# `option` is a position in the item's options. A missing time or proficiency (which is on 1 to 5) is NaN.
ROW = np.dtype(
    [("person", "i4"), ("item", "i4"), ("outcome", "i1"), ("option", "i2"), ("seconds", "f8"), ("proficiency", "f4")]
)


class Item(NamedTuple):
    name: str
    concept: str = ""
    options: Sequence[str] = ()  # none where only right and wrong are known
    keys: Sequence[int] = ()  # the positions of the options that count as right
    rating: float | None = None  # the author's, 1 to 5


@dataclass(frozen=True, eq=False)
class ResponseTable:
    items: Sequence[Item]  # with distinct names
    persons: int
    rows: np.ndarray  # of `ROW`: at most one for each person and item
    groups: Sequence[str] = ()  # one for each person, empty where unknown; or none at all

    def of_items(self, positions: Sequence[int]) -> Self:
        renumbered = np.full(len(self.items), -1)
        renumbered[list(positions)] = np.arange(len(positions))
        rows = self.rows[renumbered[self.rows["item"]] >= 0]
        rows["item"] = renumbered[rows["item"]]
        return replace(self, items=[self.items[position] for position in positions], rows=rows)


def make_rows(person: np.ndarray, item: np.ndarray, outcome: np.ndarray, **known: np.ndarray) -> np.ndarray:
    """`known` may give `option`, `seconds` and `proficiency`."""
    rows = np.empty(len(person), ROW)
    unknown = {"option": NO_OPTION, "seconds": np.nan, "proficiency": np.nan}
    for field, values in {"person": person, "item": item, "outcome": outcome, **unknown, **known}.items():
        rows[field] = values
    return rows
