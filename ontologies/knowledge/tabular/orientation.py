"""Whether a table has headings, and which way round it is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from tables import Row, Sheet
from tables.sheets import unique_headings

from . import cells, headings
from .mapping import Choices, Layout

SAMPLE = 60  # rows, and columns
CLEARLY = 0.1  # how much more alike cells must be along the rows than down the columns
SENTENCE = 7  # words


def arranged(sheet: Sheet, layout: Layout) -> Sheet:
    """With a row for each thing, and a heading for each column."""
    if layout == Layout():
        return sheet
    rows = [sheet.top, *sheet.rows]
    if layout.is_transposed:
        turned = zip(*(row.cells for row in rows), strict=True)
        rows = [Row(number, list(column)) for number, column in enumerate(turned, 1)]
    top, *body = rows if layout.has_headings else [Row(0, [""] * len(rows[0].cells)), *rows]
    if layout.is_transposed and headings.is_a("feature", top.cells[0]):  # it heads the headings, not the names
        top = Row(top.number, ["", *top.cells[1:]])
    return replace(sheet, header=unique_headings(top.cells, range(len(top.cells))), rows=body, top=top)


def layout_of(sheet: Sheet, choices: Choices) -> tuple[Layout, dict[str, str]]:
    """The layout as chosen or else as guessed, and the doubts about it."""
    doubts = {}
    if (is_transposed := choices.get("transposed")) is None and (is_transposed := _is_transposed(sheet)):
        names = ", ".join(f"“{heading}”" for heading in sheet.header[1:3])
        doubts["transposed"] = f"The table seems to lie on its side, so each column ({names}…) was taken for one thing."
    if (has_headings := choices.get("headings")) is None and not (
        has_headings := is_transposed or _has_headings(sheet)
    ):
        doubts["headings"] = (
            f"Row {sheet.top.number} looks like the rows below it, so it was not taken for headings. "
            "Questions read better if you add some."
        )
    return Layout(has_headings, is_transposed), doubts


def _has_headings(sheet: Sheet) -> bool:
    """Each column has a vote, if it can tell."""
    if any(headings.is_a(hint, top) for hint in ("name", "definition", "id") for top in sheet.top.cells if top != "No"):
        return True
    votes = 0
    for position, top in enumerate(sheet.top.cells):
        below = [cell for row in sheet.rows[: 10 * SAMPLE] if (cell := row.cells[position])]
        if not top or len(below) < 2:
            continue
        [(usual, count)] = Counter(map(_kind, below)).most_common(1)
        if top in below:
            votes -= 1
        elif usual != "words" and count >= 0.7 * len(below):
            is_year_above_figures = _is_year(top) and cells.share(map(_is_year, below)) < 0.5
            is_like = _kind(top) == usual or (usual == "sentence" and len(top.split()) > 4)
            votes += -1 if is_like and not is_year_above_figures else 1
        elif len(set(below)) <= len(below) / 3:
            votes += 1
    return votes >= 0


def _is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and "1000" < text < "2100"


def _is_transposed(sheet: Sheet) -> bool:
    side, top = [row.cells[0] for row in sheet.rows], sheet.top.cells[1:]
    if len(top) < 2 or len(side) < 2 or len(side) > SAMPLE or not _could_be_headings(side):
        return False
    if cells.share(top) < 1 or len(set(top)) < len(top):
        return False
    corner = sheet.top.cells[0]
    grid = [row.cells[1:SAMPLE] for row in sheet.rows]
    lead = _likeness(grid) - _likeness(zip(*grid, strict=True))
    has_units = _share_with_units(side) >= 0.3 and not _share_with_units(top)
    if headings.is_a("feature", corner) or has_units:
        return lead > -CLEARLY / 2
    return lead > (CLEARLY if not corner or headings.is_a("name", corner) else 2 * CLEARLY) and not _share_with_units(
        top
    )


def _could_be_headings(texts: list[str]) -> bool:
    return len(set(texts)) == len(texts) and cells.share(_kind(text) == "words" for text in texts) >= 0.8


def _share_with_units(texts: Sequence[str]) -> float:
    return cells.share(0 < len(headings.without_unit(text)[1]) <= 8 for text in texts)


def _likeness(lines: Iterable[Sequence[str]]) -> float:
    """How alike neighbours are along these lines, from 0 to 1: in kind above all, then in size and in value."""
    scores = [
        0.6 * (_kind(a) == _kind(b)) + 0.25 * min(len(a), len(b)) / max(len(a), len(b)) + 0.15 * (a == b)
        for line in lines
        for a, b in pairwise(filter(None, line))
    ]
    return fmean(scores) if scores else 0


def _kind(text: str) -> str:
    if found := cells.quantity(text, ".") or cells.quantity(text, ","):
        return f"number of {found.unit}"
    if cells.boolean(text) is not None:
        return "yes or no"
    if cells.moment(text) or cells.moment(text, day_first=False):
        return "date"
    if text.startswith("http"):
        return "link"
    return "sentence" if len(text.split()) >= SENTENCE else "words"
