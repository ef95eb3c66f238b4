"""The rows of a table that are not persons: its key, the points possible, and means or totals."""

import re
from typing import NamedTuple

import numpy as np

from analytics.response_files.cells import outcome_of, points_in, tidied
from analytics.response_files.layout import Layout
from analytics.response_files.names import IDENTITY, bare
from config.errors import InputError
from tables.columns import Column, Columns

LABELS = {
    "key": r"((the|answer|ans|master|scoring) ?|(version|form)( [a-f])? )?keys?( (version |form )?[a-f]| version)?"
    r"|correct( (answer|option|response)s?)?|right answers?|answers?|solutions?",
    "possible": r"(points|marks|pts) (possible|available)|possible( (points|marks))?|out of|weights?|points|marks"
    r"|(max|maximum|full) (points?|pts|marks?|score)|maximum",
    "ignored": r"((class|overall|group|item|grand) )?(means?|averages?|avg|totals?)( score)?|median|sum|sd|variance"
    r"|(std|st|standard) ?dev(iation)?|p|p values?|difficulty|facility|discrimination|minimum"
    r"|(n|number|total|percent|percentage|proportion) (correct|right)",
}
# These are first names too, so they need a summary beside them.
NAMES_TOO = {"max", "min"}
SAID = {"key": "holds the key", "possible": "holds the points possible", "ignored": "is not a person"}

_LABEL = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in LABELS.items()))
_LONGEST_LABEL = 25


class Margins(NamedTuple):
    body: Columns
    roles: dict[int, tuple[str, str]]  # by the number of each other row: its role and its label
    cells: dict[str, dict[str, str]]  # by role, then heading

    @property
    def notes(self) -> list[str]:
        return [
            f"Row {number}{f' (“{label[:40]}”)' * bool(label)} {SAID[role]}."
            for number, (role, label) in self.roles.items()
        ]


def find_margins(columns: Columns, layout: Layout, *, is_long: bool = False) -> Margins:
    found = {} if is_long else _labelled(columns)
    if not is_long:
        _add_summaries(columns, found)
    for number, role in layout.rows.items():
        if not len(rows := np.flatnonzero(columns.numbers == number)):
            raise InputError(f"{columns.place}: row {number} is not among the rows under the headings.")
        row = int(rows[0])
        found[row] = role, found[row][1] if row in found else ""
    found = {row: found[row] for row in sorted(found) if found[row][0] != "person"}
    if not found:
        return Margins(columns, {}, {})
    cells: dict[str, dict[str, str]] = {}
    for row, (role, _) in found.items():
        own = {heading: tidied(column.at(row)) for heading, column in columns.by_heading.items()}
        if role == "key" and role in cells:
            numbers = " and ".join(str(columns.numbers[at]) for at, one in found.items() if one[0] == "key")
            raise InputError(f"{columns.place}: rows {numbers} each hold a key. Give each version a file of its own.")
        cells.setdefault(role, own)
    body = columns.only(np.delete(np.arange(len(columns.numbers)), list(found)))
    return Margins(body, {int(columns.numbers[row]): one for row, one in found.items()}, cells)


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", cell.lower().replace("%", "percent ")))


def _role(cell: str) -> str | None:
    """P1 and Total 2 are ids, but Key 2 is the second version's key."""
    if len(cell) > _LONGEST_LABEL or ((cell[-1:].isdigit() or cell[:1].isdigit()) and "key " not in cell.lower()):
        return None
    return found.lastgroup if (found := _LABEL.fullmatch(_words(cell))) else None


def _naming_columns(columns: Columns) -> list[Column]:
    """Where a row's label may stand."""
    first, *others = columns.by_heading
    return [columns.by_heading[heading] for heading in (first, *(one for one in others if bare(one) in IDENTITY))]


def _labelled(columns: Columns) -> dict[int, tuple[str, str]]:
    """Someone whose surname is Key has a first name or an address beside it, and an answer is given many times."""
    naming, found = _naming_columns(columns), {}
    for column in naming:
        for code, value in enumerate(column.values):
            if not (role := _role(value)) or outcome_of(value) is not None:
                continue
            rows = np.flatnonzero(column.codes == code).tolist()
            if len(value) == 1 and rows[0] < len(column.codes) - len(LABELS):
                continue
            for row in rows if len(rows) <= 2 else ():
                beside = (other.at(row) for other in naming)
                if all(_role(cell) or not _words(tidied(cell)) for cell in beside):
                    found[row] = role, value
    return found


def _add_summaries(columns: Columns, found: dict[int, tuple[str, str]]) -> None:
    """At the foot, under any label or none."""
    first, row = next(iter(columns.by_heading.values())), len(columns.numbers) - 1
    while row > 2:
        if row not in found:
            is_beside = row - 1 in found or row + 1 in found or _words(first.at(row - 1)) in NAMES_TOO
            if not (_words(first.at(row)) in NAMES_TOO and is_beside) and not _sums_up(columns, row, found):
                return
            found[row] = "ignored", first.at(row) if points_in(first.at(row)) is None else ""
        row -= 1


def _sums_up(columns: Columns, row: int, margins: dict[int, tuple[str, str]]) -> bool:
    """Whether most of its numbers are their columns' means, or most their sums, and like no one's own."""
    above = np.delete(np.arange(row), [at for at in margins if at < row])
    agree, unseen, numeric = np.zeros(3), np.zeros(3), 0
    for column in columns.by_heading.values():
        cell = column.at(row)
        if (value := points_in(cell.removesuffix("%"))) is None or len(column.values) > 50:
            continue
        numeric += 1
        counts = np.bincount(column.codes[above], minlength=len(column.values))
        points = np.array([points_in(one) for one in column.values], dtype=float)
        if count := counts[~np.isnan(points)].sum():
            total, decimals = np.nansum(points * counts), len(re.sub(r"^\d*[.,]?|%", "", cell))
            # A whole number near the mean is as likely someone's answer.
            rounding = 0.51 / 10 ** np.array([max(1, decimals), decimals, decimals])
            fits = np.abs(value - np.array([total / count, 100 * total / count, total])) <= rounding
            agree += fits
            unseen += fits * (not counts[column.codes[row]])
    return len(above) > 2 and bool(((agree >= max(2, 0.6 * numeric)) & (unseen >= np.maximum(2, agree / 2))).any())
