"""The value in a cell: a measurement, a day or year, or yes or no. None means "not one"."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from tables import values

from .headings import is_word

MISSING = {
    "",
    "-",
    "--",
    "–",
    "—",
    "?",
    "n/a",
    "#n/a",
    "n.a.",
    "unknown",
    "unknown*",
    "none",
    "null",
    "nan",
    "tbd",
    "_",
    "__",
}
MISSING |= {"#div/0!", "#ref!", "#value!", "#name?", "#num!", "#null!"}  # a formula that failed
TICKS = {"1": True, "✓": True, "✔": True, "0": False, "✗": False, "✘": False}

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # as East Asian keyboards type ASCII
_DIGIT = re.compile(r"\d")
_FOOTNOTE = re.compile(r"(?:\s*(?:[*†‡´]|\[\w{1,3}\]))+$")
_QUANTITY = re.compile(
    r"(?P<currency>[$€£¥₹])? ?(?P<number>[+−-]?[.,]?\d(?:[\d.,'’]| (?=\d{3}))*(?:[eE][+-]?\d+)?)"
    r"(?: ?[×x] ?10\^?(?P<power>[+−⁻-]?[\d⁰¹²³⁴-⁹]{1,2}))?"
    r"(?: ?(?:±|\+/-) ?[\d.,]+)?"
    r" ?(?P<unit>(?:[^\W\d_]|[%°‰$€£])[^\s,;()]{0,11}(?: [^\W\d]{1,10}\d?)?)?"
)
_NOT_A_UNIT = re.compile(r"(st|nd|rd|th|bce?|ad|ce|[ap]m|and|or|to)\b.*|.*\d\d.*|.*\d[a-z].*", re.IGNORECASE)
_ROUGH = re.compile(r"(?:[~≈<>≤≥]|c\.|ca\.?|circa|about|approx\.?) ?\d.*|\d[\d.,]* ?(?:[-–—]|to) ?\d[\d.,]*\D{0,12}")
_ERA = re.compile(r"^A\.?D\.? ?| ?(?:(?P<before>B\.?C\.?(?:E\.?)?)|A\.?D\.?|C\.?E\.?)$", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(?:mon|tues|wednes|thurs|fri|satur|sun)day,? ", re.IGNORECASE)


class Quantity(NamedTuple):
    number: Decimal
    unit: str


class Moment(NamedTuple):
    year: int  # 44 BC is -44
    month: int = 0
    day: int = 0


def quantity(text: str, decimal_mark: str) -> Quantity | None:
    """A margin of error and a footnote's mark are dropped."""
    text = text if text.isascii() else text.translate(_FULL_WIDTH)
    found = _QUANTITY.fullmatch(_FOOTNOTE.sub("", text)) if len(text) < 80 and _DIGIT.search(text) else None
    if not found or _NOT_A_UNIT.fullmatch(found["unit"] or "") or re.fullmatch(r"\d{3}0'?s", text):
        return None
    number = values.number(re.sub(r"^0+(?=\d)", "", found["number"]).removesuffix("."), decimal_mark)
    if number is None:
        return None
    if found["power"]:
        number = number.scaleb(int(unicodedata.normalize("NFKC", found["power"]).replace("−", "-")))
    return Quantity(number, " ".join(filter(None, [found["currency"], found["unit"]])))


def same_unit(first: str, second: str) -> bool:
    """Case matters, as between mW and MW, but a plural does not."""
    return first == second or (min(len(first), len(second)) > 2 and first.rstrip("s") == second.rstrip("s"))


def commonest_unit(quantities: Iterable[Quantity | None]) -> str:
    return next((unit for unit, _ in Counter(found.unit for found in quantities if found).most_common(1)), "")


def is_rough(text: str) -> bool:
    """Whether it is a range or an estimate, which suits a column of numbers but cannot be compared."""
    return bool(_ROUGH.fullmatch(text))


def moment(text: str, day_first: bool = True) -> Moment | None:
    if len(text) > 40 or not _DIGIT.search(text):
        return None
    text = _WEEKDAY.sub("", _FOOTNOTE.sub("", text))
    era = _ERA.search(text)
    sign, text = -1 if era and era["before"] else 1, _ERA.sub("", text).replace(" of ", " ")
    if re.fullmatch(r"-?[1-9]\d{0,3}(\.0)?", text) or (era and re.fullmatch(r"[1-9]\d{0,2},?\d{3}", text)):
        return Moment(sign * int(text.removesuffix(".0").replace(",", "")))
    if (short := re.fullmatch(r"(.*[a-z].* )(\d{1,3})", text)) and (era or len(short[2]) == 3):
        text = short[1] + short[2].zfill(4)
    if day := values.calendar_date(text, day_first):
        return Moment(sign * day.year, day.month, day.day)
    if re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])", text):
        return Moment(sign * int(text[:4]), int(text[5:]))
    if re.fullmatch(r"[A-Za-z]+\.?,? \d{4}", text) and (day := values.calendar_date(f"1 {text}")):
        return Moment(sign * day.year, day.month)
    return None


def year(text: str) -> Moment | None:
    found = moment(text)
    return found if found and not found.month else None


def is_season(text: str) -> bool:
    """Such as "2004-05", which could also be a month."""
    return bool(re.fullmatch(r"\d{4}-\d\d", text)) and (int(text[:4]) + 1) % 100 == int(text[5:])


def has_era(text: str) -> bool:
    return bool(_ERA.search(text))


def boolean(text: str) -> bool | None:
    return TICKS.get(text, values.boolean(text.rstrip("*†‡")))


def key(name: str) -> str:
    """What is left of a name without its case and spacing."""
    return " ".join((name if name.isascii() else unicodedata.normalize("NFKC", name)).casefold().split())


def split_keys(cell: str) -> set[str]:
    """Those of its parts, were it a list."""
    return {key(part) for part in re.split("[;|,]", cell) if part}


def spellings(texts: Iterable[str]) -> list[list[str]]:
    """The groups of texts that differ only in case."""
    groups = defaultdict(list)
    for text in dict.fromkeys(texts):
        groups[key(text)].append(text)
    return [group for group in groups.values() if len(group) > 1]


def told_apart_by_case(texts: Iterable[str]) -> set[str]:
    """Those such as "Tt" and "TT", or "AaBb" and "Aabb". Between "Rocky" and "rocky" the difference is a slip."""
    return {text for group in spellings(texts) if not _is_slip(group) for text in group}


def _is_slip(group: list[str]) -> bool:
    runs = re.findall(r"[^\W\d_]+", group[0])
    longest = max(runs, key=len, default="")
    is_usual = all(text[1:].islower() or text.isupper() or text.istitle() for text in group)
    return len(longest) > 2 and (is_word(longest) or " " in group[0] or (is_usual and len(set(key(longest))) > 2))


def share(outcomes: Iterable[object]) -> float:
    """How many are true, from 0 to 1."""
    counts = Counter(map(bool, outcomes))
    return counts[True] / max(counts.total(), 1)
