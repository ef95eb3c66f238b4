"""What the cells of a column mean. Each distinct cell is read once."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, time
from functools import lru_cache

import numpy as np

from analytics.items.table import INVALID, RIGHT, SKIP, WRONG
from config.errors import InputError
from tables.columns import Column, Columns
from tables.values import calendar_date, number

NOT_SEEN = -1
# In these cases only: Na is sodium, and None may be an option.
MISSING = frozenset(["", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", ".", "-", "–", "—"])
DECLINED = {"skip": SKIP, "skipped": SKIP, "invalid": INVALID}
SCORES = {
    **dict.fromkeys(["1", "true", "t", "yes", "y", "correct", "right", "wahr", "vrai", "verdadero"], RIGHT),
    **dict.fromkeys(["0", "false", "f", "no", "n", "incorrect", "wrong", "falsch", "faux", "falso"], WRONG),
    **DECLINED,
}
ABOUT_MARKS = "If the cells are marks, add a row named “Points possible”, or head the column like “Q1 (2 pts)”."
EARLIEST_UNIX_TIME, LATEST_UNIX_TIME = 1e8, 1e10

_WHOLE = re.compile(r"(-?\d+)[.,]0+")
_POINTS = re.compile(r"'?(-?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d\d?)?)")
_DURATION = re.compile(r"(?:(\d+):)?(\d+):(\d\d(?:\.\d+)?)")
_CLOCK = re.compile(r"[T, ]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([AP]M)?(?: (?:GMT|UTC)\S*)?$", re.IGNORECASE)


def tidied(cell: str) -> str:
    """Empty if it is missing, and 3 for 3.0."""
    return "" if cell in MISSING else whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell


def outcome_of(cell: str) -> int | None:
    """None if the cell is not a score."""
    return SCORES.get(text.casefold()) if (text := tidied(cell)) else NOT_SEEN


def are_scores(column: Column) -> bool:
    return all(outcome_of(value) is not None for value in column.values)


@lru_cache(maxsize=4096)
def points_in(cell: str) -> float | None:
    """None if the cell is not a number."""
    return float(found[1].replace(",", ".")) if (found := _POINTS.fullmatch(cell)) else None


def fault(columns: Columns, heading: str, value: str, cause: str) -> InputError:
    """At the first row that holds the value."""
    column = columns.by_heading[heading]
    row = columns.numbers[np.argmax(column.codes == column.values.index(value))]
    shown = f"“{value[:40]}”" if value else "an empty cell"
    return InputError(f"{columns.place}, row {row}, column “{heading}”: {shown} {cause}")


def outcomes(columns: Columns, heading: str, about_marks: str = ABOUT_MARKS) -> np.ndarray:
    column = columns.by_heading[heading]
    found = [outcome_of(value) for value in column.values]
    if None in found:
        cause = "is not a score. Write 1 or 0, TRUE or FALSE, SKIP or INVALID, or nothing for a question not seen."
        cause += f" {about_marks}" * (points_in(column.values[found.index(None)]) is not None)
        raise fault(columns, heading, column.values[found.index(None)], cause)
    return np.array(found, dtype=np.int8)[column.codes]


def numbers(columns: Columns, heading: str, lowest: float = -np.inf, highest: float = np.inf) -> np.ndarray:
    """NaN where missing. A comma is a decimal mark if it can be: 12,500 seconds is no time to answer in."""
    column = columns.by_heading[heading]
    try:
        values = np.array([np.nan if value in MISSING else float(value) for value in column.values])
    except ValueError:
        values = np.array([_number(columns, heading, value) for value in column.values])
    if (is_odd := np.isinf(values) | (values < lowest) | (values > highest)).any():
        cause = f"is not from {lowest:g} to {highest:g}." if highest < np.inf else "is out of range."
        raise fault(columns, heading, column.values[is_odd.argmax()], cause)
    return values[column.codes]


def _number(columns: Columns, heading: str, value: str) -> float:
    if value in MISSING:
        return np.nan
    with suppress(ValueError):
        return float(value.replace(",", "."))
    if clock := _DURATION.fullmatch(value):
        return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3])
    for mark in ".,":
        if (found := number(value, mark)) is not None:
            return float(found)
    raise fault(columns, heading, value, "is not a number.")


def moments(columns: Columns, heading: str) -> tuple[np.ndarray, np.ndarray]:
    """What orders the rows, and their Unix times where those can be told. Both are NaN where a cell is missing."""
    column = columns.by_heading[heading]
    with suppress(InputError):
        order = numbers(columns, heading)
        seconds = np.where(order > LATEST_UNIX_TIME, order / 1000, order)
        return order, np.where((seconds > EARLIEST_UNIX_TIME) & (seconds < LATEST_UNIX_TIME), seconds, np.nan)
    readings = [_read_all(column.values, read) for read in (_iso, _dated(True), _dated(False))]
    whole = [reading for reading in readings if len(reading) == len(column.values)]
    if not whole:
        value = column.values[max(map(len, readings))]
        raise fault(columns, heading, value, "is not a time. Write it as 2024-03-31 14:05:00.")
    first, last = np.array(whole[0]), np.array(whole[-1])
    if whole[0] is readings[0] or np.array_equal(first, last, equal_nan=True):
        return first[column.codes], first[column.codes]
    if not np.array_equal(first.argsort(kind="stable"), last.argsort(kind="stable")):
        value = column.values[np.argmax(np.abs(first - last) > 0)]
        raise fault(columns, heading, value, "could have the day or the month first. Write it as 2024-03-31 14:05:00.")
    return first[column.codes], np.full(len(column.codes), np.nan)


def _read_all(values: list[str], read: Callable[[str], datetime]) -> list[float]:
    """As far as the first that cannot be read. A time without a zone is taken as UTC."""
    found: list[float] = []
    with suppress(ValueError):
        for value in values:
            moment = None if value in MISSING else read(value)
            found.append(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if moment else np.nan)
    return found


def _iso(value: str) -> datetime:
    return datetime.fromisoformat(value.removesuffix(" UTC"))


def _dated(day_first: bool) -> Callable[[str], datetime]:
    def read(value: str) -> datetime:
        clock = _CLOCK.search(value)
        day = calendar_date(value[: clock.start()] if clock else value, day_first)
        if day is None:
            raise ValueError(value)
        hour, minute, second = (int(part or 0) for part in clock.groups()[:3]) if clock else (0, 0, 0)
        if clock and clock[4]:
            hour = hour % 12 + 12 * (clock[4].upper() == "PM")
        return datetime.combine(day, time(hour, minute, second))

    return read
