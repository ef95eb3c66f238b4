"""A table without the clutter around it: titles, empty rows and columns, repeated headers, totals, footnotes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from config.errors import InputError

MOST_CELLS = 5_000_000
ROWS_TO_FIND_HEADER = 50

_TOTAL = re.compile(r"(grand )?totals?:?|sum|average", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\x1a")) | dict.fromkeys(map(ord, "\u00a0\u202f"), " ")


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """Every row has one trimmed cell for each heading, and the headings are all different."""

    file: str
    name: str  # empty for a text file
    header: list[str]
    rows: list[Row]
    separator: str = ""  # empty for a workbook
    top: Row = field(default=Row(0, []), compare=False)  # the headings as they were typed, which may be no headings
    encoding: str = field(default="", compare=False)  # of a text file that is not Unicode, so that it may be wrong
    accented: bytes = field(default=b"", compare=False)  # some words of such a file, by which to tell

    @property
    def place(self) -> str:
        return f"{self.file}, sheet “{self.name}”" if self.name else self.file

    def column(self, heading: str) -> list[str]:
        position = self.header.index(heading)
        return [row.cells[position] for row in self.rows]


def tidy(file: str, name: str, grid: Iterable[Sequence[str]], separator: str = "") -> Sheet | None:
    """The table in a grid of cells, or None if the grid is empty."""
    rows = _filled_rows(file, grid)
    if not rows:
        return None
    header, *body = rows[_header_position(rows) :]
    body = _without_total(_without_footnotes([row for row in body if row.cells != header.cells]))
    used = sorted({position for row in [header, *body] for position, cell in enumerate(row.cells) if cell})
    return Sheet(
        file,
        name,
        unique_headings(_select(header.cells, used), used),
        [Row(row.number, _select(row.cells, used)) for row in body],
        separator,
        Row(header.number, _select(header.cells, used)),
    )


def _filled_rows(file: str, grid: Iterable[Sequence[str]]) -> list[Row]:
    rows, width = [], 0
    for number, raw in enumerate(grid, start=1):
        cells = [_clean(cell) if cell else "" for cell in raw] if any(raw) else []
        while cells and not cells[-1]:
            cells.pop()
        if cells and cells != ["```"]:  # which ends a table copied from a chat
            rows.append(Row(number, cells))
            width = max(width, len(cells))
        if len(rows) * width > MOST_CELLS:
            raise InputError(f"{file}, row {number}: the table has more than {MOST_CELLS:,} cells, which is the limit.")
    return rows


def _clean(cell: str) -> str:
    cell = cell if cell.isascii() and cell.isprintable() else unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    return cell.replace("\r\n", "\n").replace("\r", "\n").strip()


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _header_position(rows: list[Row]) -> int:
    """A title fills few of the table's columns, or fewer than the row after the gap below it."""
    top = rows[:ROWS_TO_FIND_HEADER]
    width = max(map(_filled, top))
    for position, (row, following) in enumerate(pairwise(top)):
        is_set_apart = following.number > row.number + 1 and _filled(row) < _filled(following)
        if 2 * _filled(row) > width and not is_set_apart and not row.cells[0].startswith("# "):
            return position
    return max(range(len(top)), key=lambda position: _filled(top[position]))


def _without_footnotes(rows: list[Row]) -> list[Row]:
    """Drop lone cells that follow a gap at the very end, such as "Source: …"."""
    end = len(rows)
    while end and _filled(rows[end - 1]) == 1:
        end -= 1
    gaps = (position for position in range(end, len(rows)) if rows[position].number > rows[position - 1].number + 1)
    return rows[: next(gaps, len(rows))] if end else rows


def _without_total(rows: list[Row]) -> list[Row]:
    """Drop a last row that says "Total" and has nothing else but numbers."""
    words = [cell for cell in rows[-1].cells if any(map(str.isalpha, cell))] if rows else []
    return rows[:-1] if len(words) == 1 and _TOTAL.fullmatch(words[0]) else rows


def _select(cells: list[str], positions: list[int]) -> list[str]:
    if len(cells) == len(positions) == positions[-1] + 1:
        return cells
    return [cells[position] if position < len(cells) else "" for position in positions]


def unique_headings(cells: list[str], positions: Iterable[int]) -> list[str]:
    headings: list[str] = []
    taken: Counter[str] = Counter()
    for cell, position in zip(cells, positions, strict=True):
        heading = " ".join(cell.split()) or f"Column {position + 1}"
        while taken[heading]:
            taken[heading] += 1
            heading = f"{heading} ({taken[heading]})"
        taken[heading] += 1
        headings.append(heading)
    return headings
