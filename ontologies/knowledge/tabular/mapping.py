"""How a sheet's rows and columns become entities and facts."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any

from tables import Sheet, values


class Role(StrEnum):
    NAME = "name"
    CLASS = "class"
    ID = "id"
    LINK = "link"
    ENTITY = "entity"
    TEXT = "text"
    NUMBER = "number"
    NUMBER_COMMA = "number-comma"
    DATE = "date"
    DATE_MONTH_FIRST = "date-month-first"
    BOOLEAN = "boolean"
    NOTE = "note"
    SKIP = "skip"


ROLE_LABELS = {
    Role.NAME: "The row’s name",
    Role.CLASS: "The row’s class",
    Role.ID: "The row’s ID, for links",
    Role.LINK: "Links to other rows",
    Role.ENTITY: "Things of their own",
    Role.TEXT: "Text",
    Role.NUMBER: "Numbers, like 1,234.5",
    Role.NUMBER_COMMA: "Numbers, like 1.234,5",
    Role.DATE: "Dates, like 31/12/2024",
    Role.DATE_MONTH_FIRST: "Dates, like 12/31/2024",
    Role.BOOLEAN: "Yes or no",
    Role.NOTE: "A note, never asked about",
    Role.SKIP: "Leave out",
}
PARSERS: dict[Role, Callable[[str], Any]] = {
    Role.NUMBER: partial(values.number, decimal_mark="."),
    Role.NUMBER_COMMA: partial(values.number, decimal_mark=","),
    Role.DATE: partial(values.calendar_date, day_first=True),
    Role.DATE_MONTH_FIRST: partial(values.calendar_date, day_first=False),
    Role.BOOLEAN: values.boolean,
}
SEPARATORS = {"semicolons": ";", "bars": "|", "line breaks": "\n", "commas": ",", "slashes": "/"}
MISSING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "n.a.", "unknown", "null", "nan"}
MISSING |= {"#div/0!", "#ref!", "#value!", "#name?", "#num!", "#null!"}  # a formula that failed


@dataclass
class Column:
    role: Role
    separator: str = ""  # between several values in one cell
    doubt: str = ""  # why the guess needs a look

    @classmethod
    def from_json(cls, choice: dict[str, str]) -> "Column":
        return cls(Role(choice["role"]), SEPARATORS.get(choice["separator"], ""))

    def values(self, cell: str) -> list[str]:
        if self.role == Role.NAME:
            return [" ".join(cell.split())] if cell else []
        parts = cell.split(self.separator) if self.separator else [cell]
        if self.separator == "," and len(parts) > 1:
            parts[-1] = re.sub(r"^\s*and ", "", parts[-1])
        # "NA" can be North America or Namibia, but never a number or a date.
        return [
            text
            for part in parts
            if (text := " ".join(part.split())).lower() not in MISSING and not (text == "NA" and self.role in PARSERS)
        ]


@dataclass
class SheetMapping:
    class_name: str
    columns: dict[str, Column] = field(default_factory=dict)  # by heading
    skip: bool = False

    def headings(self, role: Role) -> list[str]:
        return [heading for heading, column in self.columns.items() if column.role == role]

    def as_json(self, sheet: Sheet) -> dict[str, Any]:
        """The form in which a mapping is stored with its upload."""
        names = {separator: name for name, separator in SEPARATORS.items()}
        columns = {
            heading: {"role": str(column.role), "separator": names.get(column.separator, "")}
            for heading, column in self.columns.items()
        }
        return {
            "file": sheet.file,
            "sheet": sheet.name,
            "class": self.class_name,
            "skip": self.skip,
            "columns": columns,
        }

    def with_choices(self, choices: dict[str, Any]) -> "SheetMapping":
        """Lay the author's choices, in the form of `as_json`, over this guess. Unknown headings are ignored."""
        chosen = {
            heading: Column.from_json(choice)
            for heading, choice in choices.get("columns", {}).items()
            if heading in self.columns
        }
        columns = self.columns | chosen
        if any(column.role == Role.NAME for column in chosen.values()):
            columns |= {heading: Column(Role.TEXT) for heading in self.headings(Role.NAME) if heading not in chosen}
        elif all(column.role != Role.NAME for column in columns.values()):
            columns |= {heading: self.columns[heading] for heading in self.headings(Role.NAME)}
        return SheetMapping(choices.get("class", self.class_name), columns, choices.get("skip", self.skip))


def choices_for(sheet: Sheet, mapping: list[dict[str, Any]]) -> dict[str, Any]:
    """The entry for this sheet. In a later version its file may be renamed, so most of the same columns will do."""

    def likeness(choices: dict[str, Any]) -> tuple[bool, bool, int]:
        shared = len(choices["columns"].keys() & sheet.header)
        return choices["sheet"] == sheet.name, choices["file"] == sheet.file, shared

    alike = [choices for choices in mapping if 2 * likeness(choices)[2] > len(sheet.header) and likeness(choices)[0]]
    return max(alike, key=likeness, default={})


def key(name: str) -> str:
    """Names that differ only in case or spacing are one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
