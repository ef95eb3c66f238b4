"""What every file of responses is read into: one entry for each person's first response to each item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from analytics.response_files.cells import DECLINED, NOT_SEEN
from analytics.response_files.keys import Key
from config.phrases import counted
from tables.columns import Column, Columns

UNSCORED = -2


class Wording(NamedTuple):
    """As much of a question as the file gives."""

    stem: str = ""
    options: Sequence[str] = ()
    key: str = ""


@dataclass(frozen=True)
class Usage:
    """Which rows and columns were read as what."""

    tool: str = ""  # that wrote the file, if it was recognised
    person: Sequence[str] = ()  # the headings that tell persons apart
    questions: Sequence[str] = ()  # headings, or the ids of an export's questions
    others: Sequence[str] = ()  # headings
    rows: Mapping[int, tuple[str, str]] = field(default_factory=dict)  # by number: a role other than person, and label
    has_partial_credit: bool = False
    has_versions: bool = False


@dataclass(frozen=True, eq=False)
class Answers:
    place: str
    persons: list[str]  # their ids, with "" for a row that has none
    items: list[str]
    rows: np.ndarray  # of `table.ROW`, oldest first; an outcome is `UNSCORED` where only the choice is known
    choices: Column | None  # what each row chose, as it was written
    times: np.ndarray  # Unix times, or NaN
    about: Columns  # what else the file says of the persons, as a table of persons
    usage: Usage
    concepts: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    wordings: dict[str, Wording] = field(default_factory=dict)
    keys: dict[str, Key] = field(default_factory=dict)  # from the file itself, for the rows that are `UNSCORED`

    def only(self, kept: np.ndarray) -> "Answers":
        """The rows at these positions."""
        choices = self.choices and Column(self.choices.codes[kept], self.choices.values)
        return replace(self, rows=self.rows.take(kept), choices=choices, times=self.times[kept])

    def only_items(self, names: list[str]) -> "Answers":
        position = {name: number for number, name in enumerate(names)}
        renumbered = np.array([position.get(name, -1) for name in self.items])
        kept = self.only(np.flatnonzero(renumbered[self.rows["item"]] >= 0))
        kept.rows["item"] = renumbered[kept.rows["item"]]
        return replace(kept, items=names)

    def noting(self, *notes: str) -> "Answers":
        return replace(self, notes=[*self.notes, *notes])

    def unmarked(self) -> list[str]:
        """The items that need a key."""
        counts = np.bincount(self.rows["item"][self.rows["outcome"] == UNSCORED], minlength=len(self.items))
        return [name for name, count in zip(self.items, counts, strict=True) if count and name not in self.keys]

    def first_only(self) -> "Answers":
        """Without any person's further responses to an item."""
        pairs = self.rows["person"].astype(np.int64) * len(self.items) + self.rows["item"]
        if (pairs[1:] > pairs[:-1]).all():
            return self
        first = np.unique(pairs, return_index=True)[1]
        if not (repeats := len(pairs) - len(first)):
            return self
        return self.only(np.sort(first)).noting(
            f"Left out: {counted(repeats, 'repeated response')}. Only a person’s first response to a question counts."
        )


def declined(choices: Column) -> np.ndarray:
    """The outcomes, as far as the choices alone tell them."""
    meanings = [DECLINED.get(value.casefold(), UNSCORED) if value else NOT_SEEN for value in choices.values]
    return np.array(meanings, dtype=np.int8)[choices.codes]
