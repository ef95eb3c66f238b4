"""Tables out, as CSV or xlsx. A spreadsheet never takes users' text for a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, islice

Cell = str | int | float | bool | datetime | None

FORMATS = ("csv", "xlsx")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# A spreadsheet that expects semicolons or tabs starts a cell at each, and at each new line, whatever is in quotes.
_INNER_FORMULA = re.compile(r"""[;\t\r\n](?='*+[ "]*+[=@+-])""")
INNER_GUARD = re.compile(r"""([;\t\r\n])'(?='*+[ "]*+[=@+-])""")  # which the reader takes out again


def write_table(header: Sequence[str], rows: Iterable[Sequence[Cell]], file_format: str) -> bytes:
    """A datetime is written as its clock shows it, so convert it to the reader's time zone first."""
    return {"csv": _csv, "xlsx": _xlsx}[file_format](chain([header], rows))


def _plain(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return cell.replace(tzinfo=None, microsecond=0)
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _csv(grid: Iterator[Sequence[Cell]]) -> bytes:
    """CSV cannot mark a cell as text, so an apostrophe goes before what would be a formula.

    The byte order mark tells Excel that the file is UTF-8.
    """
    text = io.StringIO()
    while rows := list(islice(grid, 500)):
        # A table of responses has millions of cells, but few values to look at.
        changed = {cell: safe for cell in set(chain(*rows)) if (safe := _for_csv(cell)) is not cell}
        csv.writer(text).writerows([[changed.get(cell, cell) for cell in row] for row in rows] if changed else rows)
    return text.getvalue().encode("utf-8-sig")


def _for_csv(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return _plain(cell)
    guarded = _INNER_FORMULA.sub(r"\g<0>'", cell)
    return f"'{guarded}" if cell.lstrip(" \n").startswith(FORMULA_STARTS) else guarded


def _xlsx(grid: Iterator[Sequence[Cell]]) -> bytes:
    return write_workbook({"Sheet": grid})


def write_workbook(grids: Mapping[str, Iterable[Sequence[Cell]]]) -> bytes:
    """A sheet for each, under its name."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)

    def as_text(text: str) -> object:
        """Making a cell is slow, and needed only for what openpyxl would take for a formula or an error."""
        text = ILLEGAL_CHARACTERS_RE.sub("", text)
        if not text.startswith(("=", "#")):
            return text
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    for name, grid in grids.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for row in grid:
            sheet.append([as_text(cell) if isinstance(cell, str) else _plain(cell) for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
