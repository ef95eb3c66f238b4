"""Tables out, as CSV or xlsx. A spreadsheet never takes users' text for a formula."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain

Cell = str | int | float | bool | datetime | None

FORMATS = ("csv", "xlsx")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_table(header: Sequence[str], rows: Iterable[Sequence[Cell]], file_format: str) -> bytes:
    """A datetime is written as its clock shows it, so convert it to the reader's time zone first."""
    grid = ([_plain(cell) for cell in row] for row in chain([header], rows))
    return {"csv": _csv, "xlsx": _xlsx}[file_format](grid)


def _plain(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return cell.replace(tzinfo=None, microsecond=0)
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _csv(grid: Iterable[list[Cell]]) -> bytes:
    """CSV cannot mark a cell as text, so an apostrophe goes before what would be a formula.

    The byte order mark tells Excel that the file is UTF-8.
    """
    text = io.StringIO()
    csv.writer(text).writerows([f"'{cell}" if _is_formula(cell) else cell for cell in row] for row in grid)
    return text.getvalue().encode("utf-8-sig")


def _is_formula(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lstrip(" \n").startswith(FORMULA_STARTS)


def _xlsx(grid: Iterable[list[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"

    def as_text(text: str) -> WriteOnlyCell:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", text))
        cell.data_type = "s"
        return cell

    for row in grid:
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
