"""Reading experts' ratings from a table: one rating in each row, or one rater in each column."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from config.errors import InputError
from tables import Row, Sheet, read_one_sheet
from tables.headings import bare, no_such_column
from tables.values import number

MOST_MEGABYTES = 5
MOST_RATINGS = 50_000
MOST_RATERS = 200
LONGEST_NAME = 150

# In order of preference, without case, spaces or punctuation.
HEADINGS = {
    "question": "questionid itemid id questionnumber number no question item",
    "rater": "rater expert judge reviewer raterid expertid ratername expertname name username",
    "rating": "rating expertrating difficulty difficultyrating score value",
    "comment": "comment comments remark remarks note notes",
}
# Beside the raters' own columns, these describe the question.
NOT_RATERS = "stem text questiontext options key answer concept topic tags mean average median sd total level"
MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "?")


class Given(NamedTuple):
    row: int
    question: str
    rater: str
    value: int
    comment: str = ""


def read_ratings(file: str, data: bytes, rater: str = "") -> list[Given]:
    """`rater` names whoever filled in a table that has one column of ratings and does not say."""
    sheet = read_one_sheet(file, data, "table of ratings", MOST_MEGABYTES)
    found: dict[tuple[str, str], Given] = {}
    for given in _ratings(sheet, rater):
        first = found.setdefault((given.question, given.rater.casefold()), given)
        if first.value != given.value:
            raise InputError(
                f"{sheet.place}, row {given.row}: {given.rater} rates question {given.question} as {given.value} "
                f"here, and as {first.value} in row {first.row}."
            )
    if not found:
        raise InputError(f"{sheet.place}: there are no ratings under the headings.")
    if len(found) > MOST_RATINGS or len({name for _, name in found}) > MOST_RATERS:
        raise InputError(f"{sheet.place}: the limits are {MOST_RATINGS:,} ratings and {MOST_RATERS} raters in a table.")
    return list(found.values())


def _ratings(sheet: Sheet, rater: str) -> Iterator[Given]:
    columns = {meaning: _column(sheet, meaning) for meaning in HEADINGS}
    if (question := columns["question"]) is None:
        raise no_such_column(sheet, "“question” or “id”")
    if (rating := columns["rating"]) is None:
        if columns["rater"] is not None:
            raise InputError(f"{sheet.place}: a column names the raters, but none is headed “rating”.")
        yield from _by_column(sheet, question)
        return
    if columns["rater"] is None and not rater:
        raise InputError(f"{sheet.place}: no column is headed “rater”. Add one, or say whose ratings these are.")
    for row in sheet.rows:
        name = rater if columns["rater"] is None else row.cells[columns["rater"]]
        comment = "" if columns["comment"] is None else row.cells[columns["comment"]]
        yield from _given(sheet, row, question, name, rating, comment)


def _by_column(sheet: Sheet, question: int) -> Iterator[Given]:
    others = " ".join([*HEADINGS.values(), NOT_RATERS]).split()
    for column, heading in enumerate(sheet.header):
        if _plain(heading) in others:
            continue
        if re.fullmatch(r"Column \d+", heading):
            raise InputError(f"{sheet.place}: {heading.lower()} has no heading. Head it with its rater’s name.")
        for row in sheet.rows:
            yield from _given(sheet, row, question, heading, column)


def _given(sheet: Sheet, row: Row, question: int, rater: str, column: int, comment: str = "") -> Iterator[Given]:
    cell, place = row.cells[column], f"{sheet.place}, row {row.number}"
    if cell.casefold() in MISSING:
        return
    value = number(cell) or number(cell, ",")
    if value not in (1, 2, 3, 4, 5):
        heading = sheet.header[column]
        raise InputError(f"{place}, column “{heading}”: “{cell[:40]}” is not a whole number from 1 to 5.")
    if not row.cells[question] or not rater:
        raise InputError(f"{place}: the {'question' if rater else 'rater'} is missing.")
    if len(name := " ".join(rater.split())) > LONGEST_NAME:
        raise InputError(f"{place}: a rater’s name can be {LONGEST_NAME} characters at most.")
    yield Given(row.number, row.cells[question], name, int(value), comment)


def _column(sheet: Sheet, meaning: str) -> int | None:
    plain = list(map(_plain, sheet.header))
    return next((plain.index(heading) for heading in HEADINGS[meaning].split() if heading in plain), None)


def _plain(heading: str) -> str:
    """A note in brackets, as in "Rating (1-5)", is no part of it."""
    return bare(re.sub(r"\(.*\)", "", heading))
