"""The kinds of column that tables share. Each is given a function from a row to its value."""

from collections.abc import Callable
from functools import partial
from typing import Any

from analytics.items.findings import KINDS
from analytics.items.number_formats import UNKNOWN, decimal, in_logits, percent
from analytics.reporting.blocks import Badge, Cell, Column
from analytics.reporting.report import Question
from psychometrics.scale import on_scale

Getter = Callable[[Any], Any]
Writer = Callable[[Any], str]

BADGE_TONES = {"danger": "bad", "warning": "warn", "": ""}
INTERVAL = ("", "low", "high")


def text(title: str, get: Getter, **options: Any) -> Column:
    return Column(title, lambda row: Cell(get(row) or UNKNOWN, (get(row),)), is_number=False, **options)


def number(title: str, get: Getter, write: Writer = decimal, **options: Any) -> Column:
    def cell(row: Any) -> Cell:
        value = get(row)
        return Cell(write(value), (value,))

    return Column(title, cell, **options)


count = partial(number, write=partial(decimal, places=0))
tenths = partial(number, write=partial(decimal, places=1))
share = partial(number, write=percent)


def estimate(title: str, get: Getter, write: Writer = decimal, **options: Any) -> Column:
    return Column(title, lambda row: interval_cell(get(row), write), parts=INTERVAL, **options)


def interval_cell(found: Any, write: Writer = decimal) -> Cell:
    if not found:
        return Cell(UNKNOWN, (None, None, None))
    value, low, high = found["value"], found["low"], found["high"]
    return Cell(write(value), (value, low, high), "" if low is None else f"{write(low)} to {write(high)}")


def with_error(title: str, get: Getter, get_error: Getter, **options: Any) -> Column:
    def cell(row: Any) -> Cell:
        value, error = get(row), get_error(row)
        return Cell(decimal(value), (value, error), "" if error is None else f"SE {decimal(error)}")

    return Column(title, cell, parts=("", "SE"), **options)


def difficulty(title: str, get: Getter, **options: Any) -> Column:
    """From an interval in logits."""

    def cell(row: Any) -> Cell:
        if not (found := get(row)):
            return Cell(UNKNOWN, (None,) * 4)
        shown = on_scale(found["value"])
        return Cell(decimal(shown, 1), (found["value"], found["low"], found["high"], shown), in_logits(found))

    return Column(title, cell, parts=("(logits)", "low", "high", "(1 to 5)"), **options)


def level(title: str, get: Getter, otherwise: str, **options: Any) -> Column:
    def cell(row: Any) -> Cell:
        if name := get(row):
            return Cell("", (name,), badges=[Badge(name.capitalize(), name)])
        return Cell(otherwise, (None,), style="muted")

    return Column(title, cell, is_number=False, **options)


def question(get: Callable[[Any], Question] = lambda row: row) -> Column:
    def cell(row: Any) -> Cell:
        found = get(row)
        about, badges = found.about, [Badge("Void")] if found.about["is_void"] else []
        return Cell("", (found.name, about["external_id"], about["stem"]), badges=badges, question=found)

    return Column("Question", cell, is_number=False, parts=("", "id", "stem"))


def findings() -> Column:
    def cell(row: Question) -> Cell:
        codes = row.item["flags"]
        badges = [Badge(KINDS[code].title, BADGE_TONES[KINDS[code].tone]) for code in codes]
        return Cell("", (" ".join(codes),), badges=badges)

    return Column("Findings", cell, is_number=False)


def of_item(*keys: str) -> Getter:
    """A value in a question's item analysis, or None if anything on the way to it is."""

    def get(row: Question) -> Any:
        value: Any = row.item
        for key in keys:
            value = value and value[key]
        return value

    return get
