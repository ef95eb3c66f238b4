"""A table with a row for each response."""

import numpy as np

from analytics.items.table import SKIP, make_rows
from analytics.response_files import cells
from analytics.response_files.answers import Answers, Usage, declined
from analytics.response_files.cells import NOT_SEEN, are_scores, fault, tidied
from analytics.response_files.identity import NO_ID, ROW_NAMES, about_persons, check_lengths, id_headings, one_spelling
from analytics.response_files.layout import Layout
from analytics.response_files.names import KNOWN_HEADINGS, bare, heading_of, required_heading, some
from config.errors import InputError
from tables.columns import Column, Columns


def read_long(columns: Columns, layout: Layout, are_choices: bool | None) -> Answers:
    who = required_heading(columns, layout.person) if layout.person else _person_heading(columns)
    person = _filled(columns, who, "person")
    item = _filled(columns, heading_of(columns, "item"), "item")
    notes = [f"Read as a row for each response, with the person in “{who}”."]
    person, item = one_spelling(person, notes), one_spelling(item, notes, unless_together=person)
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
    unknown = [name for name in columns.by_heading if bare(name) not in KNOWN_HEADINGS and name not in (who, ROW_NAMES)]
    if unread := [name for name in unknown if name not in layout.ignored]:
        notes.append(f"Columns that were not read: {some(unread)}.")
    personal = [heading for role in ("group", "self_rating", "grade") if (heading := heading_of(columns, role))]
    set_aside = [heading for heading in layout.ignored if heading in columns.by_heading]
    about = about_persons(columns, person, [*personal, *unknown, *set_aside])
    usage = Usage(person=[who or ""], others=[name for name in columns.by_heading if name != who])
    answers = Answers(columns.place, person.values, item.values, rows, choices, times, about, usage, concepts, notes)
    return answers.only(kept)


def _person_heading(columns: Columns) -> str | None:
    """A column such as “subject” may say the same in every row, beside the one that tells people apart."""
    named = id_headings(columns.by_heading)
    return max(named, key=lambda heading: len(columns.by_heading[heading].values) > 1, default=None)


def _filled(columns: Columns, heading: str | None, role: str) -> Column:
    if heading is None:
        raise InputError(f"{columns.place}: no column is headed “{role}”. The headings are {some(columns.by_heading)}.")
    for missing in NO_ID & set(columns.by_heading[heading].values):
        raise fault(columns, heading, missing, f"stands where every row needs its {role}.")
    check_lengths(columns, heading)
    return columns.by_heading[heading]


def _long_outcomes(columns: Columns, are_choices: bool | None) -> tuple[np.ndarray, Column | None]:
    correct, choice = heading_of(columns, "correct"), heading_of(columns, "choice")
    if correct and not choice and are_choices and not are_scores(columns.by_heading[correct]):
        correct, choice = None, correct
    if choice and not correct and not are_choices and are_scores(columns.by_heading[choice]):
        correct, choice = choice, None
    if not choice:
        if not correct:
            found = some(columns.by_heading)
            raise InputError(f"{columns.place}: no column is headed “correct” or “choice”. The headings are {found}.")
        return _scores(columns, correct), None
    choices = columns.by_heading[choice].map(tidied)
    outcome = declined(choices)
    if correct and not are_choices:
        outcome = np.where(outcome >= SKIP, outcome, _scores(columns, correct))
    return outcome, choices


def _scores(columns: Columns, heading: str) -> np.ndarray:
    """Ontoquiz's own export keeps `correct` numeric for R, and has SKIP and INVALID in `outcome`."""
    scores = cells.outcomes(columns, heading, "Marks other than 1 need a table with a column for each question.")
    if "outcome" not in columns.by_heading:
        return scores
    outcomes = declined(columns.by_heading["outcome"])
    return np.where(outcomes >= SKIP, outcomes, scores)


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
