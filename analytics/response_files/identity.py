"""Which column tells a table's persons apart, and which of a person's rows came first."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from analytics.response_files import cells
from analytics.response_files.cells import fault, outcome_of, points_in
from analytics.response_files.layout import NOBODY
from analytics.response_files.names import HEADINGS, NOT_ITEMS, bare, heading_of, is_total, required_heading, some
from config.errors import InputError
from config.phrases import counted
from tables.columns import Column, Columns, coded

LONGEST_ID = 150
NO_ID = {"", "NA", "#N/A"}
ANONYMOUS = {*NO_ID, "-", "anonymous", "Anonymous"}
ROW_NAMES = "Column 1"  # the heading that `tables` gives to R's unheaded first column
# These may as well head a school subject or a quiz's name.
VAGUE = {"id", "subject", "name"}

_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


class Identity(NamedTuple):
    headings: list[str]
    ids: Column  # each row without an id is a person of its own, with the id ""
    notes: list[str]


def id_headings(headings: Iterable[str]) -> list[str]:
    """Those that name a person, the likeliest first."""
    names = HEADINGS["person"].split()
    return sorted((heading for heading in headings if bare(heading) in names), key=lambda one: names.index(bare(one)))


def identify(columns: Columns, chosen: str = "", excluded: Collection[str] = ()) -> Identity:
    if chosen:
        headings = [] if chosen == NOBODY else [required_heading(columns, chosen)]
    else:
        others = {heading: column for heading, column in columns.by_heading.items() if heading not in excluded}
        headings = _person_headings(replace(columns, by_heading=others))
    count = len(columns.numbers)
    if not headings:
        return Identity([], Column(np.arange(count), [""] * count), ["Each row is a person of its own, without an id."])
    for heading in headings:
        check_lengths(columns, heading)
    parts = [columns.by_heading[heading].map(lambda name: "" if name in ANONYMOUS else name) for heading in headings]
    if len(parts) > 1:
        parts = [coded([" ".join(names).strip()[:LONGEST_ID] for names in zip(*map(Column.cells, parts), strict=True)])]
    notes = [f"Persons are told apart by {some(headings)}."]
    codes, values = one_spelling(parts[0], notes)
    if "" in values:
        blanks = np.flatnonzero(codes == values.index(""))[1:]
        codes = codes.copy()
        codes[blanks] = len(values) + np.arange(len(blanks))
        values = values + [""] * len(blanks)
    return Identity(headings, Column(codes, values), notes)


def _person_headings(columns: Columns) -> list[str]:
    """A heading says what a column may be, and its cells whether it is. A first and a last name serve together."""
    by_heading = columns.by_heading
    named = [heading for heading in id_headings(by_heading) if _tells_apart(heading, by_heading[heading])]
    addresses = [heading for heading, column in by_heading.items() if _are_addresses(column)]
    if named and not (addresses and bare(named[0]) in ("id", "name") and _is_weak(by_heading[named[0]])):
        return named[:1]
    if addresses:
        return addresses[:1]
    if names := [heading for role in ("first_name", "last_name") if (heading := heading_of(columns, role))]:
        return names
    if ROW_NAMES in by_heading and _tells_apart(ROW_NAMES, by_heading[ROW_NAMES]):
        return [ROW_NAMES]
    # In another language: the first column that varies and, where that repeats as surnames do, the next.
    varying = [heading for heading, column in by_heading.items() if len(column.values) > 1 or len(column.codes) == 1]
    found = list(takewhile(lambda heading: _could_be_ids(heading, by_heading[heading]), varying[:2]))
    first = by_heading[found[0]] if found else None
    are_surnames = first and len(first.values) < len(first.codes) and not re.search(r"\d", "".join(first.values))
    return found if are_surnames else found[:1]


def _tells_apart(heading: str, column: Column) -> bool:
    blanks = [column.values.index(value) for value in ANONYMOUS.intersection(column.values)]
    filled, distinct = len(column.codes) - int(np.isin(column.codes, blanks).sum()), len(column.values) - len(blanks)
    if 2 * filled < len(column.codes):
        return False
    return filled <= 2 or distinct > (filled / 4 if bare(heading) in VAGUE or heading == ROW_NAMES else 1)


def _are_addresses(column: Column) -> bool:
    filled = (value for value in column.values if value not in ANONYMOUS)
    return len(column.values) > 2 and all(map(_ADDRESS.fullmatch, filled)) and _tells_apart("", column)


def _counts_rows(column: Column) -> bool:
    return all(value == str(number) for number, value in enumerate(column.values, 1))


def _is_weak(column: Column) -> bool:
    """Numbers of submissions, of which a person may have several, or names, which two people may share."""
    return _counts_rows(column) or any(" " in value for value in column.values)


def _could_be_ids(heading: str, column: Column) -> bool:
    if bare(heading) in NOT_ITEMS or is_total(heading):
        return False
    distinct, rows = len(column.values), len(column.codes)
    if distinct == rows:
        return distinct > 5 or not all(outcome_of(value) is not None or len(value) == 1 for value in column.values)
    are_long = all(len(value) > 3 or points_in(value) is None for value in column.values)
    return are_long and distinct > max(6, rows / 4)


def check_lengths(columns: Columns, heading: str) -> None:
    if len(longest := max(columns.by_heading[heading].values, key=len)) > LONGEST_ID:
        raise fault(columns, heading, longest, f"is too long for an id, which may have {LONGEST_ID} characters.")


def one_spelling(ids: Column, notes: list[str], unless_together: Column | None = None) -> Column:
    """“Q1” and “q1” are one id, unless the same persons have both. Codes such as aB3 and Ab3 stay apart."""
    if len(set(map(str.lower, ids.values))) == len(ids.values):
        return ids
    spellings = defaultdict(list)
    for code, value in enumerate(ids.values):
        if "@" in value or value.islower() or value.isupper() or value.istitle():
            spellings[value.lower()].append(code)
    first = {}
    for usual, *others in spellings.values():
        for code in others:
            if unless_together:
                of_usual, of_other = (np.unique(unless_together.codes[ids.codes == one]) for one in (usual, code))
                if 2 * len(np.intersect1d(of_usual, of_other)) > min(len(of_usual), len(of_other)) > 1:
                    continue
            first[ids.values[code]] = ids.values[usual]
    if first:
        notes.append(f"Read as the same as an id that differs only in capitals: {counted(len(first), 'id')}.")
    return ids.map(lambda value: first.get(value, value))


def oldest_first(columns: Columns, started: str | None = None) -> tuple[np.ndarray, str]:
    """The positions of the rows, and what ordered them."""
    for heading in filter(None, [heading_of(columns, "attempt"), started or heading_of(columns, "started")]):
        with suppress(InputError):
            return np.argsort(cells.moments(columns, heading)[0], kind="stable"), f"“{heading}”"
    return np.arange(len(columns.numbers)), "their place in the file"


def about_persons(columns: Columns, ids: Column, headings: Sequence[str]) -> Columns:
    """A table of persons, made of some columns of the responses."""
    others = {heading: columns.by_heading[heading] for heading in headings if bare(heading) != "person"}
    return replace(columns, by_heading={"person": ids, **others})


def with_row_names(columns: Columns) -> Columns:
    """R's write.table gives the row names no heading at all, so every heading stands one place too far left."""
    *headings, last = columns.by_heading
    first = columns.by_heading[next(iter(columns.by_heading))]
    is_shifted = last == f"Column {len(headings) + 1}" and headings and len(first.values) == len(first.codes) > 2
    if not is_shifted or ROW_NAMES in headings or "" in columns.by_heading[last].values:
        return columns
    return replace(columns, by_heading=dict(zip([ROW_NAMES, *headings], columns.by_heading.values(), strict=True)))
