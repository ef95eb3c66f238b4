"""A table with a row for each person and a column for each question."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse

import numpy as np

from analytics.items.table import RIGHT, WRONG, make_rows
from analytics.response_files import cells
from analytics.response_files.answers import Answers, Usage, declined
from analytics.response_files.cells import NOT_SEEN, are_scores, fault, outcome_of, points_in, tidied
from analytics.response_files.credit import Credit
from analytics.response_files.identity import ROW_NAMES, about_persons, identify, oldest_first, with_row_names
from analytics.response_files.keys import Key
from analytics.response_files.layout import Layout, UnclearError
from analytics.response_files.margins import Margins, find_margins
from analytics.response_files.names import NOT_ITEMS, bare, is_total, match, some
from config.errors import InputError
from config.phrases import counted
from tables.columns import Column, Columns, coded

YES_OR_NO = {"yes", "no", "y", "n", "true", "false"}

_WORTH = re.compile(
    r"(.{1,200}?) ?(?:/ ?([\d.,]+)|[(\[](?:out of |/)([\d.,]+)[)\]]|[(\[]([\d.,]+) ?(?:pts?|points?|marks?)[)\]])"
)
_NUMBERED = re.compile(r"\D{0,12}\d[\w.]*")


def read_wide(margins: Margins, layout: Layout, are_choices: bool | None) -> Answers:
    columns = margins.body
    who = identify(columns, layout.person, {*layout.questions, *layout.ignored})
    others = [heading for heading in columns.by_heading if heading not in (*who.headings, ROW_NAMES)]
    headings = [one for one in others if one in layout.questions or not (one in layout.ignored or _is_personal(one))]
    _check_headings(columns, headings)
    keys = _keys(columns, headings, margins.cells.get("key", {}))
    possible = _points_possible(headings, margins.cells.get("possible", {}))
    if keys:
        headings, are_choices = [one for one in headings if one in keys or one in layout.questions], True
    elif are_choices is None:
        likely = _like_the_rest(columns, headings, layout)
        are_choices = 2 * sum(_are_marks(columns.by_heading[one], one in possible) for one in likely) < len(likely)
    credit = Credit(layout.right_from)
    if are_choices:
        choices = _joined([columns.by_heading[heading] for heading in headings])
        outcome = declined(choices)
    else:
        headings, choices = _scored_headings(columns, _like_the_rest(columns, headings, layout), possible, layout), None
        outcome = np.column_stack([_outcomes(columns, one, possible.get(one), credit) for one in headings]).ravel()

    width, seen, order = (
        len(headings),
        np.flatnonzero(outcome != NOT_SEEN).astype(np.int32),
        np.arange(len(columns.numbers)),
    )
    notes = [*who.notes, f"{counted(width, 'column is a question', 'columns are questions')}: {some(headings)}."]
    if len(who.ids.values) < len(order):
        order, basis = oldest_first(columns)
        seen = seen[np.argsort(np.argsort(order)[seen // width], kind="stable")]
        notes.append(f"Some persons have several rows, which are put in order by {basis}.")
    if aside := list(filterfalse(set(headings).__contains__, others)):
        notes.append(f"Not read as questions: {some(aside)}.")
    about = about_persons(columns, who.ids, aside)
    if len(who.ids.values) < len(order):
        about = about.only(order[np.unique(who.ids.codes[order], return_index=True)[1]])
    names, row = _names(headings), seen // width
    return Answers(
        columns.place,
        who.ids.values,
        names,
        make_rows(who.ids.codes.take(row), seen - row * width, outcome.take(seen)),
        choices and Column(choices.codes[seen], choices.values),
        np.full(len(seen), np.nan),
        about,
        Usage(person=who.headings, questions=headings, others=aside, has_partial_credit=bool(credit.partial)),
        notes=[*notes, *credit.notes()],
        keys={name: keys[heading] for name, heading in zip(names, headings, strict=True) if heading in keys},
    )


def with_seconds(answers: Answers, columns: Columns) -> Answers:
    """From a wide table of times, with the same persons and items."""
    columns = find_margins(with_row_names(columns), Layout()).body
    person, ids, _ = identify(columns)
    headings = [heading for heading in columns.by_heading if heading not in person]
    at_person = match(answers.persons, ids.values) if person else range(len(answers.persons))
    at_item = match(answers.items, _names(headings))
    if (not person and len(ids.values) != len(answers.persons)) or {None} in (set(at_person), set(at_item)):
        raise InputError(f"{columns.place}: it must have the same persons and questions as {answers.place}.")
    # The last row and column stay unknown, for those who are not in the table.
    grid = np.full((len(ids.values) + 1, len(headings) + 1), np.nan)
    for column in at_item:
        if column is not None:
            grid[ids.codes[::-1], column] = cells.numbers(columns, headings[column], lowest=0)[::-1]
    row, place = (np.array([-1 if at is None else at for at in found]) for found in (at_person, at_item))
    rows = answers.rows.copy()
    rows["seconds"] = grid[row[rows["person"]], place[rows["item"]]]
    return replace(answers, rows=rows)


def _is_personal(heading: str) -> bool:
    return bare(heading) in NOT_ITEMS or is_total(heading)


def _check_headings(columns: Columns, headings: list[str]) -> None:
    if not headings or (len(columns.by_heading) == 1 and _is_text(columns.by_heading[headings[0]])):
        raise UnclearError(
            f"{columns.place}: no column holds responses. A wide table has a column for each question, separated by"
            " commas, semicolons or tabs; a long one has the columns person, item, and correct or choice."
        )
    if all(outcome_of(heading.split(" (")[0]) is not None for heading in headings) and len(headings) > 2:
        raise InputError(f"{columns.place}: the first row holds responses. Add a row of headings above it.")
    known = set(headings)
    if twice := [heading[:-4] for heading in headings if heading.endswith(" (2)") and heading[:-4] in known]:
        raise InputError(f"{columns.place}: two columns are headed {some(twice[:1])}. Give each question its own id.")


def _names(headings: list[str]) -> list[str]:
    """Without what each is worth, if that leaves them distinct."""
    names = [found[1] if (found := _worth(heading)) else heading for heading in headings]
    return names if len(set(names)) == len(names) else headings


def _worth(heading: str) -> re.Match[str] | None:
    """In 3/4 or 2024/25, the stroke is part of the id."""
    return None if re.search(r"\d/\d+$", heading) else _WORTH.fullmatch(heading)


def _points_possible(headings: list[str], row: Mapping[str, str]) -> dict[str, float]:
    written = {one: row.get(one) or ((found := _worth(one)) and found[found.lastindex or 0]) or "" for one in headings}
    return {heading: points for heading, cell in written.items() if (points := points_in(cell)) is not None}


def _keys(columns: Columns, headings: list[str], row: Mapping[str, str]) -> dict[str, Key]:
    """None if the cells under the row of keys are marked already."""
    keys = {heading: Key(row[heading]) for heading in headings if row.get(heading)}
    written = {key.right for key in keys.values()}
    are_marked = all(are_scores(columns.by_heading[heading]) for heading in keys)
    return {} if are_marked and (written == {"1"} or None in map(outcome_of, written)) else keys


def _like_the_rest(columns: Columns, headings: list[str], layout: Layout) -> list[str]:
    """Without a word such as “major” among numbered questions, or a column of yes and no among ones and zeros."""
    numbered = {one for one, name in zip(headings, _names(headings), strict=True) if _NUMBERED.fullmatch(name)}
    in_words = {heading for heading in headings if _is_yes_or_no(columns.by_heading[heading])}
    odd = in_words - numbered if 2 * len(in_words) < len(headings) else set()
    columns_of_words = (columns.by_heading[heading] for heading in headings if heading not in numbered)
    if len(numbered) >= 3 and len(numbered) > sum(len(one.values) > 1 and are_scores(one) for one in columns_of_words):
        odd |= {heading for heading in headings if not re.search(r"[\d?]", heading)}
    return [heading for heading in headings if heading in layout.questions or heading not in odd]


def _is_yes_or_no(column: Column) -> bool:
    return are_scores(column) and set() < {value.casefold() for value in column.values if tidied(value)} <= YES_OR_NO


def _is_text(column: Column) -> bool:
    filled = [value for value in column.values if tidied(value)]
    return bool(filled) and all(outcome_of(value) is None and points_in(value) is None for value in filled)


def _only_mark(column: Column) -> float:
    """What a right answer earns in a column of that and 0, or else 0. Less than 1 is more likely partial credit."""
    marks = {points_in(value) for value in column.values if outcome_of(value) in (None, WRONG, RIGHT)}
    mark = max(filter(None, marks), default=0)
    return mark if marks == {0, mark} and mark >= 1 else 0


def _are_marks(column: Column, has_maximum: bool) -> bool:
    return are_scores(column) or (has_maximum and not _is_text(column)) or bool(_only_mark(column))


def _scored_headings(columns: Columns, headings: list[str], possible: Mapping[str, float], layout: Layout) -> list[str]:
    """A column with hardly a score in it is about something else. One with a stray value is a fault, found later."""
    odd = [one for one in headings if not _are_marks(columns.by_heading[one], one in possible)]
    if 2 * len(odd) > len(headings):
        value = next(value for value in columns.by_heading[odd[0]].values if outcome_of(value) is None)
        cause = "is not 0 or 1. If the cells are the options chosen, give a key as well."
        raise fault(columns, odd[0], value, cause + f" {cells.ABOUT_MARKS}" * (points_in(value) is not None))
    aside = {heading for heading, points in possible.items() if points <= 0}
    for heading in odd:
        column = columns.by_heading[heading]
        if _is_text(column) or (_is_of_another_kind(column) and not _NUMBERED.fullmatch(heading)):
            aside.add(heading)
    kept = [heading for heading in headings if heading in layout.questions or heading not in aside]
    _check_headings(columns, kept)
    return kept


def _is_of_another_kind(column: Column) -> bool:
    """Mostly not scores, or letters of which one happens to be a score, as F is beside M."""
    filled = {value: outcome_of(value) is None for value in column.values if tidied(value)}
    counts = dict(zip(column.values, np.bincount(column.codes).tolist(), strict=True))
    strays = sum(counts[value] for value, is_stray in filled.items() if is_stray)
    return 2 * strays > sum(map(counts.__getitem__, filled)) or all(len(one) == 1 and one.isalpha() for one in filled)


def _outcomes(columns: Columns, heading: str, possible: float | None, credit: Credit) -> np.ndarray:
    column = columns.by_heading[heading]
    if not (possible := possible or _only_mark(column)):
        return cells.outcomes(columns, heading)
    found = []
    for value, count in zip(column.values, np.bincount(column.codes).tolist(), strict=True):
        if (points := points_in(value)) is not None and points > possible:
            raise fault(columns, heading, value, f"is more than the {possible:g} that the question is worth.")
        found.append(outcome_of(value) if points is None else credit.outcome(heading, points, possible, count))
        if found[-1] is None:
            raise fault(columns, heading, value, "is not a mark.")
    return np.array(found, dtype=np.int8)[column.codes]


def _joined(columns: Sequence[Column]) -> Column:
    """Row after row."""
    values = coded([tidied(value) for column in columns for value in column.values])
    starts = np.cumsum([0, *(len(column.values) for column in columns)])
    codes = np.column_stack([column.codes + start for column, start in zip(columns, starts, strict=False)])
    return Column(values.codes[codes.ravel()], values.values)
