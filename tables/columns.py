"""A table by column, with each distinct cell held once: for files of a million rows and few different values."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from config.errors import InputError

from .encodings import decode
from .reading import MOST_MEGABYTES, check_size, is_workbook, read_sheets, unzipped
from .sheets import Sheet
from .writing import INNER_GUARD

__all__ = ["MOST_MEGABYTES", "Column", "Columns", "coded", "read_all_columns", "read_columns"]

BULK_FROM = 500_000  # bytes
SAMPLE_LINES = 200
CHUNK = 50_000  # characters: few enough that their cells stay in the processor's cache

_QUOTED = re.compile(r'"([^"]*)"')


class Column(NamedTuple):
    codes: np.ndarray  # for each row, a position in `values`
    values: list[str]  # distinct, in order of first appearance

    def map(self, change: Callable[[str], str]) -> "Column":
        changed = coded(list(map(change, self.values)))
        return Column(changed.codes[self.codes], changed.values)

    def cells(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]

    def at(self, row: int) -> str:
        return self.values[self.codes[row]]

    def only(self, rows: np.ndarray) -> "Column":
        used, first, codes = np.unique(self.codes[rows], return_index=True, return_inverse=True)
        order = np.argsort(first)
        return Column(np.argsort(order).astype(np.int32)[codes], [self.values[code] for code in used[order].tolist()])


@dataclass(frozen=True, eq=False)
class Columns:
    place: str
    numbers: np.ndarray  # of the rows, as the spreadsheet shows them
    by_heading: dict[str, Column]

    def only(self, rows: np.ndarray) -> "Columns":
        """The rows at these positions."""
        kept = {heading: column.only(rows) for heading, column in self.by_heading.items()}
        return Columns(self.place, self.numbers[rows], kept)


def coded(cells: Sequence[str]) -> Column:
    codes: defaultdict[str, int] = defaultdict(count().__next__)
    return Column(_codes(cells, codes), list(codes))


def read_columns(file: str, data: bytes) -> Columns:
    """The same table as `read_sheets` finds. A workbook must have only one."""
    sheets = read_all_columns(file, data)
    if len(sheets) > 1:
        names = ", ".join(f"“{name}”" for name in sheets)
        raise InputError(f"{file}: several sheets have something in them ({names}). Save each as a file of its own.")
    return next(iter(sheets.values()))


def read_all_columns(file: str, data: bytes) -> dict[str, Columns]:
    """By the name of each sheet, which is empty for a text file."""
    data = unzipped(data)
    check_size(file, len(data))
    if len(data) >= BULK_FROM and not is_workbook(data) and (columns := _in_bulk(file, decode(file, data))):
        return {"": columns}
    return {sheet.name: _by_column(sheet) for sheet in read_sheets(file, data)}


def _by_column(sheet: Sheet) -> Columns:
    numbers = np.array([row.number for row in sheet.rows], dtype=int)
    cells = zip(*(row.cells for row in sheet.rows), strict=True) if sheet.rows else [()] * len(sheet.header)
    return Columns(sheet.place, numbers, dict(zip(sheet.header, map(coded, cells), strict=True)))


def _codes(cells: Sequence[str], codes: defaultdict[str, int]) -> np.ndarray:
    return np.fromiter(map(codes.__getitem__, cells), np.int32, len(cells))


def _in_bulk(file: str, text: str) -> Columns | None:
    """Tidy the two ends as any table is, then split the body all at once. None if any row needs more care than that."""
    text = text.replace("\r\n", "\n").rstrip("\n")
    *head, rest = text.split("\n", SAMPLE_LINES)
    sample = [*head, *rest.rsplit("\n", SAMPLE_LINES)[-SAMPLE_LINES:]]
    try:
        [sheet] = read_sheets(file, "\n".join(sample).encode("utf-8-sig"))
    except InputError:
        return None
    if not sheet.rows or sheet.rows[-1].number != len(sample) or sheet.rows[0].number > len(head):
        return None
    first = sheet.rows[0].number
    columns = _split(text.split("\n", first - 1)[-1], sheet)
    if columns is None or sheet.header[0] in columns[0].values or _has_empty_row(columns):
        return None
    return Columns(file, first + np.arange(len(columns[0].codes)), dict(zip(sheet.header, columns, strict=True)))


def _split(body: str, sheet: Sheet) -> list[Column] | None:
    width, separator = len(sheet.header), sheet.separator
    known: list[defaultdict[str, int]] = [defaultdict(count().__next__) for _ in range(width)]
    parts: list[list[np.ndarray]] = [[] for _ in range(width)]
    for chunk in _chunks(body):
        # Each line's end becomes a cell, so a row of another width shows as an end out of place.
        cells = chunk.replace("\n", f"{separator}\n{separator}").split(separator)
        ends = chunk.count("\n")
        if len(cells) != (ends + 1) * (width + 1) - 1 or cells[width :: width + 1].count("\n") != ends:
            return None
        for position in range(width):
            parts[position].append(_codes(cells[position :: width + 1], known[position]))
    columns = [_trimmed(Column(np.concatenate(part), list(codes))) for part, codes in zip(parts, known, strict=True)]
    return None if None in columns else list(filter(None, columns))


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while (end := text.find("\n", start + CHUNK)) != -1:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def _trimmed(column: Column) -> Column | None:
    """None if a cell has anything odder than spaces and quotation marks around it."""
    text = "".join(column.values)
    if '"' in text or " " in text:
        column = column.map(lambda cell: (found[1] if (found := _QUOTED.fullmatch(cell.strip())) else cell).strip())
        text = "".join(column.values)
    if INNER_GUARD.search(text):
        return None
    return column if text.isprintable() and '"' not in text and unicodedata.is_normalized("NFC", text) else None


def _has_empty_row(columns: list[Column]) -> bool:
    if not all("" in column.values for column in columns):
        return False
    return bool(np.all([column.codes == column.values.index("") for column in columns], axis=0).any())
