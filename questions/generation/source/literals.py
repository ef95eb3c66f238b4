"""What a value is, and how it is written for people."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import Enum, auto

from ontologies.knowledge import Literal
from ontologies.knowledge.vocabulary import XSD

from ..words.patterns import any_of

LONGEST_VALUE = 48

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905

_DATE = re.compile(
    r"(?!0000)(\d{4})-(?!02-3|(?:0[469]|11)-31)(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"
    r"(T[\d:.]+)?(Z|[+-]\d\d:\d\d)?"
)
_MOMENT = re.compile(r"(-?\d{1,6})(?:-(\d\d)(?:-(\d\d))?)?([TZ+].*)?")
_NUMBER = re.compile(r"[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d{1,2})?")
_LINK = re.compile(r"://|^www\.|^mailto:|\w@\w|\.(png|jpe?g|gif|svg|pdf|html?)$", re.IGNORECASE)


class Sort(Enum):
    """The sorts of value that a data property may hold."""

    BOOLEAN = auto()
    DATE = auto()
    YEAR = auto()
    COUNT = auto()  # a small whole number, which a learner may know
    MEASURE = auto()  # any other number, which is fit only to compare
    TEXT = auto()
    PROSE = auto()  # a definition or a description
    NOTE = auto()  # a code, a link or a remark


DATED = (Sort.DATE, Sort.YEAR)
ORDERED = (*DATED, Sort.COUNT, Sort.MEASURE)


def fits(literal: Literal, sort: Sort) -> bool:
    """Whether a value is of its property's sort, and says something."""
    if sort in ORDERED:
        return is_date(literal) if sort is Sort.DATE else is_year(literal) if sort is Sort.YEAR else is_number(literal)
    return is_boolean(literal) if sort is Sort.BOOLEAN else not (is_placeholder(literal.text) or is_link(literal))


def written(literal: Literal, sort: Sort | None, in_english: bool = True) -> str:
    """A value as people write it: "19 September 2000", "1998", "44 BC", "12,500", "2" for 2.0."""
    if date := _DATE.fullmatch(literal.text):
        year, month, day = date.group(1, 2, 3)
        era = "AD " * (int(year) < 1000)
        return f"{int(day)} {MONTHS[int(month) - 1]} {era}{int(year)}" if in_english else f"{year}-{month}-{day}"
    if (value := number(literal)) is not None:
        if sort in DATED and value < 0 and in_english:
            return f"{-int(value)} BC"
        grouped = in_english and sort not in DATED and abs(value) >= 10_000
        return format(value.normalize(), ",f" if grouped else "f")
    return " ".join(literal.text.replace("_", " ").split())


def meaning(literal: Literal) -> str:
    """The same for values that differ only in spelling: 2 and 2.0, "Red" and "red", true and 1."""
    return str(is_true(literal)).lower() if is_boolean(literal) else written(literal, None).casefold()


def number(literal: Literal) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text := literal.text.strip()) else None


def magnitude(literal: Literal) -> float | None:
    """A number, or a date as a year and its fraction."""
    if (value := number(literal)) is not None:
        return float(value)
    moment = _MOMENT.fullmatch(literal.text)
    return int(moment[1]) + (int(moment[2] or 1) - 1) / 12 + (int(moment[3] or 1) - 1) / 372 if moment else None


def mostly(test: Callable[[Literal], bool], sample: Sequence[Literal]) -> bool:
    return 2 * sum(map(test, sample)) > len(sample)


def are_annotations(sample: Sequence[Literal]) -> bool:
    """Whether values are prose or links, which describe an entity without being facts about it."""
    return mostly(lambda literal: len(literal.text) > 2 * LONGEST_VALUE or is_link(literal), sample)


def is_placeholder(text: str) -> bool:
    if len(text) > 24:
        return False
    words = text.lower().strip(" .,?-–—_()[]")
    return (
        not words or text == "-1" or words.startswith("unknown") or any_of("placeholders").fullmatch(words) is not None
    )


def is_link(literal: Literal) -> bool:
    return _LINK.search(literal.text) is not None


def is_number(literal: Literal) -> bool:
    return _NUMBER.fullmatch(literal.text.strip()) is not None


def is_date(literal: Literal) -> bool:
    return _DATE.fullmatch(literal.text) is not None


def first_of_a_month(text: str) -> str:
    """The month and day of a date that falls on the first, as "06-01"; otherwise ""."""
    date = _DATE.fullmatch(text)
    return f"{date[2]}-01" if date and date[3] == "01" else ""


def is_year(literal: Literal) -> bool:
    return re.fullmatch(r"[0-2]?\d{1,3}|-\d{1,4}", literal.text) is not None and int(literal.text) != 0


def is_boolean(literal: Literal) -> bool:
    return literal.datatype == XSD.boolean or literal.text.lower() in ("true", "false", "yes", "no")


def is_true(literal: Literal) -> bool:
    return literal.text.strip().lower() in ("true", "1", "yes")
