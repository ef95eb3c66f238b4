"""How a sheet's rows and columns become things and facts."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

from tables import Sheet

from . import cells

Choices = dict[str, Any]  # the author's, for one sheet: all or part of what `SheetMapping.as_json` gives


class Role(StrEnum):
    NAME = "name"
    CLASS = "class"
    ID = "id"
    LINK = "link"
    ENTITY = "entity"
    TEXT = "text"
    DEFINITION = "definition"
    TRANSLATION = "translation"
    NUMBER = "number"
    NUMBER_COMMA = "number-comma"
    YEAR = "year"
    DATE = "date"
    DATE_MONTH_FIRST = "date-month-first"
    BOOLEAN = "boolean"
    NOTE = "note"
    SKIP = "skip"


class Repeats(StrEnum):
    """What rows with one name are."""

    NAMESAKES = "namesakes"
    SAME = "same"


ROLE_LABELS = {
    Role.CLASS: "What kind it is",
    Role.ENTITY: "Things that rows share",
    Role.LINK: "Names of other rows",
    Role.TEXT: "Short text",
    Role.DEFINITION: "A definition or description",
    Role.TRANSLATION: "The name in another language",
    Role.NUMBER: "Numbers, like 1,234.5",
    Role.NUMBER_COMMA: "Numbers, like 1.234,5",
    Role.YEAR: "Years",
    Role.DATE: "Dates, like 31/12/2024",
    Role.DATE_MONTH_FIRST: "Dates, like 12/31/2024",
    Role.BOOLEAN: "Yes or no",
    Role.ID: "The row’s ID, not asked about",
    Role.NOTE: "A note, not asked about",
    Role.SKIP: "Leave out",
}
PARSERS: dict[Role, Callable[[str], Any]] = {
    Role.NUMBER: partial(cells.quantity, decimal_mark="."),
    Role.NUMBER_COMMA: partial(cells.quantity, decimal_mark=","),
    Role.YEAR: cells.year,
    Role.DATE: partial(cells.moment, day_first=True),
    Role.DATE_MONTH_FIRST: partial(cells.moment, day_first=False),
    Role.BOOLEAN: cells.boolean,
}
NUMBERS = (Role.NUMBER, Role.NUMBER_COMMA)
DATES = (Role.YEAR, Role.DATE, Role.DATE_MONTH_FIRST)
SEPARATORS = {"semicolons": ";", "bars": "|", "line breaks": "\n", "commas": ",", "slashes": "/", "ands": " and "}


class Layout(NamedTuple):
    has_headings: bool = True
    is_transposed: bool = False  # each column is a thing, and the headings run down the side
    fills_down: bool = False  # in the first column, an empty cell repeats the one above

    @classmethod
    def from_json(cls, choices: Choices) -> "Layout":
        return cls(choices.get("headings", True), choices.get("transposed", False), choices.get("fill", False))


@dataclass
class Column:
    role: Role
    separator: str = ""  # between several values in one cell
    doubt: str = ""  # why the guess needs a look
    reason: str = ""  # why it is not asked about

    @classmethod
    def from_json(cls, choice: dict[str, str]) -> "Column":
        return cls(Role(choice["role"]), SEPARATORS.get(choice.get("separator", ""), ""))

    def as_json(self) -> dict[str, str]:
        names = {separator: name for name, separator in SEPARATORS.items()}
        return {"role": str(self.role), "separator": names.get(self.separator, "")}

    def values(self, cell: str) -> list[str]:
        if self.role == Role.NAME:
            return [" ".join(cell.split())] if cell else []
        if cell.lower() in cells.MISSING:
            return []
        if self.separator == ",":  # not those in brackets
            parts = re.split(r",(?![^()]*\))(?:\s*and )?", cell)
        elif self.separator == " and ":
            parts = re.split(",? and | & ", cell)
        else:
            parts = cell.split(self.separator) if self.separator else [cell]
        return [text for part in parts if (text := " ".join(part.split())).lower() not in cells.MISSING]

    def all_values(self, column: Iterable[str]) -> list[str]:
        return [text for cell in column for text in self.values(cell)]


@dataclass
class SheetMapping:
    sheet: Sheet  # turned, if need be, so that each row is a thing and each column has a heading
    layout: Layout
    class_name: str = ""
    has_noun: bool = False  # whether the class's name says what a row is
    repeats: Repeats = Repeats.NAMESAKES
    columns: dict[str, Column] = field(default_factory=dict)  # by heading
    skip: bool = False
    choices: Choices = field(default_factory=dict)  # what of all this the author said
    doubts: dict[str, str] = field(default_factory=dict)  # by the choice that would settle each

    def headings(self, *roles: Role) -> list[str]:
        return [heading for heading, column in self.columns.items() if column.role in roles]

    def as_json(self) -> Choices:
        """The form in which a mapping is stored with its upload."""
        return {
            "file": self.sheet.file,
            "sheet": self.sheet.name,
            "encoding": self.sheet.encoding,
            "headings": self.layout.has_headings,
            "transposed": self.layout.is_transposed,
            "fill": self.layout.fills_down,
            "class": self.class_name,
            "noun": self.has_noun,
            "names": self.headings(Role.NAME),
            "repeats": str(self.repeats),
            "skip": self.skip,
            "columns": {heading: column.as_json() for heading, column in self.columns.items()},
        }
