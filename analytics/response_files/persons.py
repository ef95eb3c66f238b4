"""A table of persons: their groups, self-ratings and grades."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analytics.items.settings import MOST_GROUPS
from analytics.response_files import cells
from analytics.response_files.cells import fault, tidied
from analytics.response_files.identity import id_headings, identify
from analytics.response_files.names import IDENTITY, bare, heading_of, is_total, match, required_heading, some
from config.errors import InputError
from psychometrics.group_settings import LEVELS
from tables.columns import Column, Columns, coded

LONGEST_GROUP = 100
HIGHEST_GRADE = 10
SELF_RATINGS = {"": "", **{name[:length]: name for name in LEVELS for length in (1, 3, 6)}}


class Person(NamedTuple):
    group: str = ""
    self_rating: str = ""
    grade: float | None = None


class Persons(NamedTuple):
    found: list[Person]  # for each person who responded
    missing: list[str]  # those of them who are not in the table
    unmatched: list[tuple[int, str]]  # the row and id of each person in the table who did not respond


def group_heading(columns: Columns, chosen: str = "") -> str | None:
    return required_heading(columns, chosen) if chosen else heading_of(columns, "group")


def read_persons(columns: Columns, ids: Sequence[str], group: str | None, *, groups_only: bool = False) -> Persons:
    """By id or, if the responses have none, row by row. It may be the file of responses itself."""
    if not group and not any(heading_of(columns, role) for role in ("self_rating", "grade")):
        return Persons([Person()] * len(ids), [], [])
    own, count = _ids(columns, ids), len(columns.numbers)
    groups = _groups(columns, group) if group else [""] * count
    if groups_only:
        rows = list(map(Person, groups))
    else:
        rows = list(map(Person, groups, _self_ratings(columns), _grades(columns)))
    if not any(ids) and count == len(ids):
        return Persons(rows, [], [])
    if not any(own) or not any(ids):
        raise InputError(f"{columns.place}: it and the responses each need a column headed “person”, to match them by.")
    by_id = _by_id(columns, own, rows)
    names = list(by_id)
    positions = match(ids, names)
    if set(positions) == {None}:
        raise InputError(f"{columns.place}: its persons are {some(names)}, but those who responded are {some(ids)}.")
    used = set(positions)
    return Persons(
        [Person() if at is None else by_id[names[at]][1] for at in positions],
        [name for name, at in zip(ids, positions, strict=True) if at is None],
        [(by_id[name][0], name) for at, name in enumerate(names) if at not in used],
    )


def read_backgrounds(columns: Columns, ids: Sequence[str]) -> list[dict[str, str]]:
    """For each of `ids`, what it has in every column that could group the persons."""
    own = coded(_ids(columns, ids))
    by_row = not any(ids) and len(ids) == len(own.codes)
    codes = np.arange(len(ids)) if by_row else own.codes
    positions = range(len(ids)) if by_row else match(ids, own.values)
    found: list[dict[str, str]] = [{} for _ in ids]
    for heading, column in columns.by_heading.items():
        if bare(heading) in IDENTITY or is_total(heading) or len(column.values) > 5 * MOST_GROUPS:
            continue
        column = _in_one_spelling(column)
        filled = np.flatnonzero(np.array([bool(value) for value in column.values])[column.codes])
        pairs = np.unique(codes[filled] * np.int64(len(column.values)) + column.codes[filled])
        values = {pair // len(column.values): column.values[pair % len(column.values)] for pair in pairs.tolist()}
        # A column in which nearly everyone differs would name them.
        if len(values) == len(pairs) and 2 <= len(set(values.values())) <= min(MOST_GROUPS, max(2, len(values) / 2)):
            for name, position, background in zip(ids, positions, found, strict=True):
                if position in values and (name or by_row):
                    background[heading[:LONGEST_GROUP]] = values[position]
    return found


def without_other_grades(columns: Columns) -> Columns:
    """Among responses, “Grade” is as often a letter, a percentage or a school year as a grade from 0 to 10."""
    try:
        _grades(columns)
    except InputError:
        grade = heading_of(columns, "grade")
        return replace(columns, by_heading={name: one for name, one in columns.by_heading.items() if name != grade})
    return columns


def _ids(columns: Columns, wanted: Sequence[str]) -> list[str]:
    """Of a table's several kinds of id, the one that the responses use."""
    known = set(wanted) - {""}
    named = [columns.by_heading[heading] for heading in id_headings(columns.by_heading)]
    candidates = [*named, identify(columns).ids]
    return max(candidates, key=lambda ids: (len(known.intersection(ids.values)), any(ids.values))).cells()


def _by_id(columns: Columns, ids: list[str], rows: list[Person]) -> dict[str, tuple[int, Person]]:
    """A long file repeats what it says of a person, or says it once and leaves the other rows empty."""
    found: dict[str, tuple[int, Person]] = {}
    for name, number, person in zip(ids, columns.numbers.tolist(), rows, strict=True):
        if not name:
            continue
        first, known = found.setdefault(name, (number, person))
        if known == Person():
            found[name] = number, person
        elif person not in (known, Person()):
            raise InputError(f"{columns.place}: rows {first} and {number} say different things about “{name[:40]}”.")
    return found


def _groups(columns: Columns, heading: str) -> list[str]:
    column = _in_one_spelling(columns.by_heading[heading])
    if len(set(column.values) - {""}) > MOST_GROUPS:
        raise InputError(
            f"{columns.place}, column “{heading}”: there are over {MOST_GROUPS} groups, which is the limit."
        )
    return column.cells()


def _in_one_spelling(column: Column) -> Column:
    column = column.map(tidied)
    spelling = {value.casefold(): value[:LONGEST_GROUP] for value in reversed(column.values)}
    return column.map(lambda value: spelling[value.casefold()])


def _self_ratings(columns: Columns) -> list[str]:
    if (heading := heading_of(columns, "self_rating")) is None:
        return [""] * len(columns.numbers)
    column = columns.by_heading[heading]
    for value in column.values:
        if tidied(value).casefold() not in SELF_RATINGS:
            raise fault(columns, heading, value, "is not a self-rating. Write high, medium or low.")
    return column.map(lambda value: SELF_RATINGS[tidied(value).casefold()]).cells()


def _grades(columns: Columns) -> list[float | None]:
    if (heading := heading_of(columns, "grade")) is None:
        return [None] * len(columns.numbers)
    return [None if np.isnan(grade) else grade for grade in cells.numbers(columns, heading, 0, HIGHEST_GRADE).tolist()]
