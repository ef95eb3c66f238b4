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
IN_ORDER = 6  # cells, which are seldom in order by chance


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
    body = _filled_down(body) if layout.fills_down else body
    return replace(sheet, header=unique_headings(top.cells, range(len(top.cells))), rows=body, top=top)


def _filled_down(rows: list[Row]) -> list[Row]:
    above = ""
    return [Row(row.number, [above := row.cells[0] or above, *row.cells[1:]]) for row in rows]


def without_na(sheet: Sheet) -> Sheet:
    """Statistics programs write "NA" for nothing. Among other such codes it is North America or Namibia."""
    positions = set()
    for position, heading in enumerate(sheet.header):
        written = set(sheet.column(heading))
        if "NA" in written and sum(len(text) == 2 and text.isalpha() and text.isupper() for text in written) == 1:
            positions.add(position)
    if not positions:
        return sheet
    blanked = (
        [("" if cell == "NA" and n in positions else cell) for n, cell in enumerate(r.cells)] for r in sheet.rows
    )
    return replace(sheet, rows=[Row(row.number, texts) for row, texts in zip(sheet.rows, blanked, strict=True)])


def layout_of(sheet: Sheet, choices: Choices) -> tuple[Layout, dict[str, str]]:
    """The layout as chosen or else as guessed, and the doubts about it."""
    doubts = {}
    is_transposed = choices["transposed"] if "transposed" in choices else _is_transposed(sheet)
    if is_transposed:
        names = ", ".join(f"“{heading}”" for heading in sheet.header[1:3])
        doubts["transposed"] = f"The table seems to lie on its side, so each column ({names}…) was taken for one thing."
    votes = 1 if is_transposed or "headings" in choices else _votes_for_headings(sheet)
    if votes < 0:
        doubts["headings"] = (
            f"Row {sheet.top.number} looks like the rows below it, so it was not taken for headings. "
            "Questions read better if you add some."
        )
    elif not votes:
        doubts["headings"] = f"Row {sheet.top.number} was taken for headings, but it could be a row like the others."
    layout = Layout(choices.get("headings", votes >= 0), is_transposed)
    turned = arranged(sheet, layout)
    if fills_down := choices.get("fill", _has_groups(turned)):
        doubts["fill"] = f"Each empty cell under “{turned.header[0]}” was taken to repeat the one above it."
    return layout._replace(fills_down=fills_down), {name: text for name, text in doubts.items() if name not in choices}


def _has_groups(sheet: Sheet) -> bool:
    """Whether the first column names each group of rows once, as merged cells do when they are saved as text."""
    first = sheet.column(sheet.header[0])
    named = list(filter(None, first))
    if len(sheet.header) < 2 or not 1 < len(named) == len(set(named)) <= 0.6 * len(first) or not first[0]:
        return False
    return cells.share(sheet.column(sheet.header[1])) > 0.9 and not headings.ends_in("id", sheet.header[0])


def _votes_for_headings(sheet: Sheet) -> int:
    """Each column has a vote for or against, if it can tell."""
    tops = [top for top in sheet.top.cells if top.lower() != "no"]
    if any(headings.is_a(hint, top) for hint in ("name", "definition", "id") for top in tops):
        return 1
    votes = sum(
        _vote(top, [cell for row in sheet.rows[:SAMPLE] if (cell := row.cells[position])])
        for position, top in enumerate(sheet.top.cells)
    )
    return votes or int(not all(sheet.top.cells) or any(map(headings.is_usual, tops)) or _are_all_words(tops))


def _are_all_words(tops: list[str]) -> bool:
    return len(tops) > 2 and all(headings.is_word(word) for top in tops for word in headings.words(top)[-1:])


def _vote(top: str, below: list[str]) -> int:
    if not top or len(below) < 2:
        return 0
    [(usual, count)] = Counter(map(_kind, below)).most_common(1)
    if top in below:
        return -1
    if (length := fmean(len(cell.split()) for cell in below)) > 4 and usual in ("words", "sentence"):
        return -1 if len(top.split()) > max(3, length / 4) else 1
    if usual != "words" and count >= 0.7 * len(below):
        is_year_above_figures = _is_year(top) and cells.share(map(_is_year, below)) < 0.5
        return -1 if _kind(top) == usual and not is_year_above_figures else 1
    if len(below) >= IN_ORDER and top < below[0] and not headings.is_word(top) and _is_sorted(below[:IN_ORDER]):
        return -1  # It is the first name of an alphabetical list.
    is_capitalised_alone = top[0].isupper() != (cells.share(cell[0].isupper() for cell in below) > 0.5)
    return int(len(set(below)) <= len(below) / 2 or is_capitalised_alone)


def _is_sorted(texts: list[str]) -> bool:
    return texts == sorted(set(texts))


def _is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and "1000" < text < "2100"


def _is_transposed(sheet: Sheet) -> bool:
    side, top = [row.cells[0] for row in sheet.rows], sheet.top.cells[1:]
    if len(top) < 3 or len(side) < 2 or len(side) > SAMPLE or not _could_be_headings(side):
        return False
    if cells.share(top) < 1 or len(set(top)) < len(top) or cells.share(map(headings.is_usual, top)) > 0.25:
        return False
    corner = sheet.top.cells[0]
    grid = [row.cells[1:SAMPLE] for row in sheet.rows]
    lead = _likeness(grid) - _likeness(zip(*grid, strict=True))
    has_units = _share_with_units(side) >= 0.3 and not _share_with_units(top)
    if headings.is_a("feature", corner):
        return lead > -CLEARLY / 2
    if has_units and cells.share(cells.quantity(cell, ".") for row in grid for cell in row) > 0.5:
        return lead > 0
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
