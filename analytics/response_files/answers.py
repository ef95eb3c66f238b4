"""A file of responses, wide or long, as one entry for each person's first response to each item."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from analytics.items.table import SKIP, make_rows
from analytics.response_files import cells
from analytics.response_files.cells import DECLINED, NOT_SEEN, fault, outcome_of, tidied
from analytics.response_files.names import KNOWN_HEADINGS, NOT_ITEMS, bare, heading_of, match, some
from config.errors import InputError
from config.phrases import counted
from tables.columns import Column, Columns, coded

MOST_ITEMS, MOST_RESPONSES = 20_000, 10_000_000
LONGEST_ID = 150
UNSCORED = -2
NO_ID = {"", "NA", "#N/A"}
ROW_NAMES = "Column 1"  # the heading that `tables` gives to R's unheaded first column


@dataclass(frozen=True, eq=False)
class Answers:
    place: str
    persons: list[str]  # their ids, with "" for a row that has none
    items: list[str]
    rows: np.ndarray  # of `table.ROW`, oldest first; an outcome is `UNSCORED` where only the choice is known
    choices: Column | None  # what each row chose, as it was written
    times: np.ndarray  # Unix times, or NaN
    concepts: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def only(self, kept: np.ndarray) -> "Answers":
        """The rows at these positions."""
        choices = self.choices and Column(self.choices.codes[kept], self.choices.values)
        return replace(self, rows=self.rows.take(kept), choices=choices, times=self.times[kept])


def read_answers(columns: Columns, *, are_choices: bool | None, ignored: Collection[str] = ()) -> Answers:
    """`are_choices` says whether the cells are options chosen rather than scores; None leaves it to the cells."""
    if not len(columns.numbers):
        raise InputError(f"{columns.place}: there are no rows under the headings.")
    columns = _with_row_names(columns)
    answers = (_long if heading_of(columns, "item") else _wide)(columns, are_choices, (*ignored, ROW_NAMES))
    if not len(answers.rows):
        raise InputError(f"{columns.place}: there are no responses in it.")
    if len(answers.items) > MOST_ITEMS or len(answers.rows) > MOST_RESPONSES:
        raise InputError(f"{columns.place}: the limits are {MOST_ITEMS:,} questions and {MOST_RESPONSES:,} responses.")
    return _first_only(answers)


def with_seconds(answers: Answers, columns: Columns) -> Answers:
    """From a wide table of times, with the same persons and items."""
    columns = _with_row_names(columns)
    person = person_heading(columns)
    ids, headings = _ids(columns, person), [heading for heading in columns.by_heading if heading != person]
    at_person = match(answers.persons, ids.values) if person else range(len(answers.persons))
    at_item = match(answers.items, headings)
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


def person_heading(columns: Columns) -> str | None:
    """A known heading, or else a first column in which every row differs and that cannot be scores or options."""
    if heading := heading_of(columns, "person"):
        return heading
    heading, first = next(iter(columns.by_heading.items()))
    is_distinct = len(first.values) == len(first.codes)
    are_answers = all(outcome_of(value) is not None or len(value) == 1 for value in first.values)
    return heading if heading == ROW_NAMES or (is_distinct and (len(first.values) > 5 or not are_answers)) else None


def _with_row_names(columns: Columns) -> Columns:
    """R's write.table gives the row names no heading at all, so every heading stands one place too far left."""
    *headings, last = columns.by_heading
    first = columns.by_heading[next(iter(columns.by_heading))]
    is_shifted = last == f"Column {len(headings) + 1}" and headings and len(first.values) == len(first.codes) > 2
    if not is_shifted or ROW_NAMES in headings or "" in columns.by_heading[last].values:
        return columns
    return replace(columns, by_heading=dict(zip([ROW_NAMES, *headings], columns.by_heading.values(), strict=True)))


def _ids(columns: Columns, heading: str | None) -> Column:
    """Each row without an id is a person of its own."""
    if heading is None:
        return Column(np.arange(len(columns.numbers)), [""] * len(columns.numbers))
    codes, values = columns.by_heading[heading].map(lambda name: "" if name in NO_ID else name)
    if len(longest := max(values, key=len)) > LONGEST_ID:
        raise fault(columns, heading, longest, f"is too long for an id, which may have {LONGEST_ID} characters.")
    if "" not in values:
        return Column(codes, values)
    is_blank = codes == values.index("")
    others = np.flatnonzero(is_blank)[1:]
    codes = codes.copy()
    codes[others] = len(values) + np.arange(len(others))
    return Column(codes, values + [""] * len(others))


def _wide(columns: Columns, are_choices: bool | None, ignored: Collection[str]) -> Answers:
    person = person_heading(columns)
    others = [heading for heading in columns.by_heading if heading not in (person, *ignored)]
    items = [heading for heading in others if bare(heading) not in NOT_ITEMS]
    if not items or (len(columns.by_heading) == 1 and _is_text(columns.by_heading[items[0]])):
        raise InputError(
            f"{columns.place}: no column holds responses. A wide table has a column for each question, separated by"
            " commas, semicolons or tabs; a long one has the columns person, item, and correct or choice."
        )
    if all(outcome_of(heading.split(" (")[0]) is not None for heading in items) and len(items) > 2:
        raise InputError(f"{columns.place}: the first row holds responses. Add a row of headings above it.")
    if twice := [heading[:-4] for heading in items if heading.endswith(" (2)") and heading[:-4] in items]:
        raise InputError(f"{columns.place}: two columns are headed {some(twice[:1])}. Give each question its own id.")
    if are_choices is None:
        are_choices = 2 * sum(_are_scores(columns.by_heading[heading]) for heading in items) < len(items)
    if are_choices:
        choices = _joined([columns.by_heading[heading] for heading in items])
        outcome = _declined(choices)
    else:
        items, choices = _scored_headings(columns, items), None
        outcome = np.column_stack([cells.outcomes(columns, heading) for heading in items]).ravel()
    ids, seen = _ids(columns, person), np.flatnonzero(outcome != NOT_SEEN)
    rows = make_rows(ids.codes[seen // len(items)], seen % len(items), outcome[seen])
    aside = [heading for heading in others if heading not in set(items)] if len(items) < len(others) else []
    notes = [f"Not read as questions: {some(aside)}."] if aside else []
    choices = choices and Column(choices.codes[seen], choices.values)
    return Answers(columns.place, ids.values, items, rows, choices, np.full(len(rows), np.nan), notes=notes)


def _are_scores(column: Column) -> bool:
    return all(outcome_of(value) is not None for value in column.values)


def _is_text(column: Column) -> bool:
    filled = [value for value in column.values if tidied(value)]
    return bool(filled) and all(outcome_of(value) is None for value in filled)


def _scored_headings(columns: Columns, headings: list[str]) -> list[str]:
    """A column with no score in it at all is about something else. One with a stray value is a fault, found later."""
    odd = [heading for heading in headings if not _are_scores(columns.by_heading[heading])]
    if 2 * len(odd) > len(headings):
        value = next(value for value in columns.by_heading[odd[0]].values if outcome_of(value) is None)
        raise fault(columns, odd[0], value, "is not 0 or 1. If the cells are the options chosen, give a key as well.")
    return [heading for heading in headings if not _is_text(columns.by_heading[heading])]


def _joined(columns: Sequence[Column]) -> Column:
    """Row after row."""
    values = coded([tidied(value) for column in columns for value in column.values])
    starts = np.cumsum([0, *(len(column.values) for column in columns)])
    codes = np.column_stack([column.codes + start for column, start in zip(columns, starts, strict=False)])
    return Column(values.codes[codes.ravel()], values.values)


def _declined(choices: Column) -> np.ndarray:
    meanings = [DECLINED.get(value.casefold(), UNSCORED) if value else NOT_SEEN for value in choices.values]
    return np.array(meanings, dtype=np.int8)[choices.codes]


def _long(columns: Columns, are_choices: bool | None, ignored: Collection[str]) -> Answers:
    person, item = (_filled(columns, role) for role in ("person", "item"))
    outcome, choices = _long_outcomes(columns, are_choices)
    known = {}
    if heading := heading_of(columns, "seconds"):
        known["seconds"] = cells.numbers(columns, heading, lowest=0)
    if heading := heading_of(columns, "proficiency"):
        known["proficiency"] = _proficiencies(columns, heading)
    rows = make_rows(person.codes, item.codes, outcome, **known)
    kept, times = np.flatnonzero(outcome != NOT_SEEN), np.full(len(rows), np.nan)
    if heading := heading_of(columns, "time"):
        order, times = cells.moments(columns, heading)
        kept = kept[np.argsort(order[kept], kind="stable")]
    concepts = _concepts(columns, item)
    unknown = [name for name in columns.by_heading if bare(name) not in KNOWN_HEADINGS and name not in ignored]
    notes = [f"Columns that were not read: {some(unknown)}."] if unknown else []
    return Answers(columns.place, person.values, item.values, rows, choices, times, concepts, notes).only(kept)


def _filled(columns: Columns, role: str) -> Column:
    if (heading := heading_of(columns, role)) is None:
        raise InputError(f"{columns.place}: no column is headed “{role}”. The headings are {some(columns.by_heading)}.")
    for missing in NO_ID & set(columns.by_heading[heading].values):
        raise fault(columns, heading, missing, f"stands where every row needs its {role}.")
    return _ids(columns, heading)


def _long_outcomes(columns: Columns, are_choices: bool | None) -> tuple[np.ndarray, Column | None]:
    correct, choice = heading_of(columns, "correct"), heading_of(columns, "choice")
    if correct and not choice and are_choices and not _are_scores(columns.by_heading[correct]):
        correct, choice = None, correct
    if choice and not correct and not are_choices and _are_scores(columns.by_heading[choice]):
        correct, choice = choice, None
    if not choice:
        if not correct:
            found = some(columns.by_heading)
            raise InputError(f"{columns.place}: no column is headed “correct” or “choice”. The headings are {found}.")
        return _scores(columns, correct), None
    choices = columns.by_heading[choice].map(tidied)
    outcome = _declined(choices)
    if correct and not are_choices:
        outcome = np.where(outcome >= SKIP, outcome, _scores(columns, correct))
    return outcome, choices


def _scores(columns: Columns, heading: str) -> np.ndarray:
    """Ontoquiz's own export keeps `correct` numeric for R, and has SKIP and INVALID in `outcome`."""
    scores = cells.outcomes(columns, heading)
    if "outcome" not in columns.by_heading:
        return scores
    declined = _declined(columns.by_heading["outcome"])
    return np.where(declined >= SKIP, declined, scores)


def _proficiencies(columns: Columns, heading: str) -> np.ndarray:
    values = cells.numbers(columns, heading, -1e6, 1e6)
    if not np.isnan(values).all() and not 1 <= (middle := np.nanmedian(values)) <= 5:
        raise InputError(
            f"{columns.place}, column “{heading}”: a proficiency is on a scale from 1 to 5, but the median here is"
            f" {middle:g}. If these are logits, add 3."
        )
    return values


def _concepts(columns: Columns, item: Column) -> dict[str, str]:
    """Each item's first."""
    if (heading := heading_of(columns, "concept")) is None:
        return {}
    concept = columns.by_heading[heading].map(tidied)
    named = np.flatnonzero(np.array([bool(value) for value in concept.values])[concept.codes])
    items, first = np.unique(item.codes[named], return_index=True)
    return {
        item.values[one]: concept.values[code] for one, code in zip(items, concept.codes[named[first]], strict=True)
    }


def _first_only(answers: Answers) -> Answers:
    pairs = answers.rows["person"].astype(np.int64) * len(answers.items) + answers.rows["item"]
    first = np.unique(pairs, return_index=True)[1]
    if not (repeats := len(pairs) - len(first)):
        return answers
    note = f"Left out: {counted(repeats, 'repeated response')}. Only a person’s first response to a question counts."
    return replace(answers.only(np.sort(first)), notes=[*answers.notes, note])
