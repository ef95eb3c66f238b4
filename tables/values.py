"""Numbers, dates and yes-or-no answers, as people in different countries write them. None means "not one"."""

import re
import unicodedata
from datetime import date
from decimal import Decimal

_MONTHS = "january february march april may june july august september october november december"
MONTHS = {name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)}
BOOLEANS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}

_NUMBER = r"[+-]?(?:(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{0} '’]\d{{3}})+)(?:[{1}]\d+)?|[{1}]\d+)(?:[eE][+-]?\d\d?)?"
_NUMBERS = {".": re.compile(_NUMBER.format(",", "."), re.ASCII), ",": re.compile(_NUMBER.format(".", ","), re.ASCII)}
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_MIDNIGHT = re.compile(r"[T ]0?0:00(:00(\.0+)?)?Z?$| 12:00(:00)? AM$")


def number(text: str, decimal_mark: str = ".") -> Decimal | None:
    """A code with leading zeros, such as 007, is not a number."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return Decimal(text.translate(_PLAIN[decimal_mark])) if _NUMBERS[decimal_mark].fullmatch(text) else None


def calendar_date(text: str, day_first: bool = True) -> date | None:
    """`day_first` matters only where the month is a number and the year comes last. The year needs four digits."""
    parts = re.split(r"[\s,./-]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", _MIDNIGHT.sub("", text).lower()))
    if len(parts) != 3:
        return None
    if len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[1] in MONTHS or (day_first and parts[0] not in MONTHS):
        day, month, year = parts
    else:
        month, day, year = parts
    try:
        return date(int(year), MONTHS.get(month) or int(month), int(day)) if len(year) == 4 else None
    except (ValueError, OverflowError):
        return None


def boolean(text: str) -> bool | None:
    return BOOLEANS.get(text.lower())
