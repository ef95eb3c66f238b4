"""Which values are fit to ask about, and how they are written for people."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import Enum, auto

from ontologies.knowledge import Literal
from ontologies.knowledge.vocabulary import XSD

LONGEST_VALUE = 48
LARGEST_COUNT = 200
FEWEST_YEARS = 5

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905

_DATE = re.compile(
    r"(?!0000)(\d{4})-(?!02-3|(?:0[469]|11)-31)(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"
    r"(T[\d:.]+)?(Z|[+-]\d\d:\d\d)?"
)
_NUMBER = re.compile(r"[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d{1,2})?")
_CODE = re.compile(r"[\w./-]*\d[\w./-]*|[A-Z]{2,3}[-_][A-Z]{1,4}")  # "B12" or "US-GA"
_LINK = re.compile(r"://|^www\.|^mailto:|\w@\w|\.(png|jpe?g|gif|svg|pdf|html?)$", re.IGNORECASE)
_SENTENCE = re.compile(r"[A-Z]\w*( [a-z\d]\S*){3}.*[.!?]")
_PLACEHOLDER = re.compile(
    r"[\W_]*(|unknown.*|n\W?a|n\W?d|none|null|nil|nan|tb[ad]|other|misc\w*|un(specified|defined|named|identified|listed)"
    r"|not ?(known|available|applicable|specified|given|stated)|no ?(data|information)|x{3}[x\W]*"
    r"|desconocid[oa]|inconnue?|unbekannt)\W*",
    re.IGNORECASE,
)
_IDENTIFYING = re.compile(
    r"\b(ids?|identifier|uuid|code|key|isbn|issn|doi|ssn|sku|slug|abbreviation|abbrev|acronym|url|uri|link|\w*phone|fax"
    r"|tel[eé]fono|e?mail|address|direcci[oó]n|zip|postcode|password|version|index|xref|notation|serial|comment"
    r"|description|notes?|names?|(?<!job )titles?|sort ?(by|as)|labels?|synonyms?|modified|updated|remarks?|summary"
    r"|details?|abstract|message|image|picture|photo|logo|file|filename|hash|username|login|coordinates?|timestamp)\b"
    r"|\b(locator|regexp?|offset)\b|\b(page|line) (start|end)|\b(start|end) (page|line)|^(has )?(number|no)$"
)
_MEASURED = re.compile(
    r"\b(height|length|width|depth|weight|mass|area|volume|population|density|speed|rating|score|rank|duration|age|edad"
    r"|price|cost|salary|size|period|temperature|elevation|altitude|diameter|distance|capacity|lifespan|time|percent\w*"
    r"|average|max\w*|min\w*|total|amount|points|latitude|longitude|count|years|months|days|hours|minutes|seconds)\b"
)
_COUNTED = re.compile(r"\b(number|num|order|group|level|valence|generation|season|episode|chapter)\b|[^s]s$")
_NUMBERED = re.compile(r"^(has |in |is in )?period( number)?$")  # and not an orbital period
_DATED = re.compile(r"\b(year|date|born|died|año|année|jahr)\b|\b(birth|death|start|end)$|\w\w[^e]ed( in)?$")


class Sort(Enum):
    """The sorts of value that a learner can be expected to know."""

    BOOLEAN = auto()
    DATE = auto()
    YEAR = auto()
    COUNT = auto()
    TEXT = auto()


def sort_of(names: Sequence[str], sample: Sequence[Literal]) -> Sort | None:
    """The sort of a data property's values, given its names; None for identifiers, long texts and measurements."""

    def named(pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, names))

    sample = [literal for literal in sample if not is_placeholder(literal.text)]
    if not sample or named(_IDENTIFYING):
        return None
    if mostly(is_boolean, sample):
        return Sort.BOOLEAN
    if mostly(is_date, sample):
        return Sort.DATE
    is_dated = named(_DATED) or sample[0].datatype == XSD.gYear or (_look_like_years(sample) and not named(_MEASURED))
    if mostly(_is_year, sample) and is_dated:
        return Sort.YEAR
    if mostly(lambda literal: number(literal) is not None, sample):
        is_count = (named(_NUMBERED) or (named(_COUNTED) and not named(_MEASURED))) and all(map(_is_count, sample))
        return Sort.COUNT if is_count else None
    # Text that starts with a figure is a measurement with its unit, or an address.
    if mostly(lambda literal: literal.text[0].isdigit() or not is_short(literal), sample):
        return None
    return None if _are_codes(sample) and not any("formula" in name for name in names) else Sort.TEXT


def is_askable(literal: Literal, sort: Sort) -> bool:
    if sort is Sort.BOOLEAN:
        # "False" would make a negative stem.
        return is_boolean(literal) and is_true(literal)
    if sort is Sort.TEXT:
        is_list = re.search(r"[,;|\n]|\s/\s", literal.text)
        return is_short(literal) and not is_list and not is_placeholder(literal.text) and number(literal) is None
    return {Sort.DATE: is_date, Sort.YEAR: _is_year, Sort.COUNT: _is_count}[sort](literal)


def written(literal: Literal, sort: Sort | None, in_english: bool = True) -> str:
    """A value as people write it: "19 September 2000", "1998", "44 BC", "12,500", "2" for 2.0."""
    if date := _DATE.fullmatch(literal.text):
        year, month, day = date.group(1, 2, 3)
        era = "AD " * (int(year) < 1000)
        return f"{int(day)} {MONTHS[int(month) - 1]} {era}{int(year)}" if in_english else f"{year}-{month}-{day}"
    if (value := number(literal)) is not None:
        if sort is Sort.YEAR and value < 0 and in_english:
            return f"{-int(value)} BC"
        grouped = in_english and sort is not Sort.YEAR and abs(value) >= 10_000
        return format(value.normalize(), ",f" if grouped else "f")
    return " ".join(literal.text.replace("_", " ").split())


def meaning(literal: Literal) -> str:
    """The same for values that differ only in spelling: 2 and 2.0, "Red" and "red", true and 1."""
    return str(is_true(literal)) if is_boolean(literal) else written(literal, None).casefold()


def number(literal: Literal) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text := literal.text.strip()) else None


def mostly(test: Callable[[Literal], bool], sample: Sequence[Literal]) -> bool:
    return 2 * sum(map(test, sample)) > len(sample)


def are_annotations(sample: Sequence[Literal]) -> bool:
    """Whether values are prose or links, which describe an entity without being facts about it."""
    return mostly(lambda literal: len(literal.text) > 2 * LONGEST_VALUE or bool(_LINK.search(literal.text)), sample)


def is_placeholder(text: str) -> bool:
    return len(text) < 24 and _PLACEHOLDER.fullmatch(text) is not None


def is_short(literal: Literal) -> bool:
    return (
        len(literal.text) <= LONGEST_VALUE and not _LINK.search(literal.text) and not _SENTENCE.fullmatch(literal.text)
    )


def is_date(literal: Literal) -> bool:
    return _DATE.fullmatch(literal.text) is not None


def first_of_a_month(text: str) -> str:
    """The month and day of a date that falls on the first, as "06-01"; otherwise ""."""
    date = _DATE.fullmatch(text)
    return f"{date[2]}-01" if date and date[3] == "01" else ""


def is_boolean(literal: Literal) -> bool:
    return literal.datatype == XSD.boolean or literal.text.lower() in ("true", "false", "yes", "no")


def is_true(literal: Literal) -> bool:
    return literal.text.strip().lower() in ("true", "1", "yes")


def _is_year(literal: Literal) -> bool:
    return re.fullmatch(r"[0-2]?\d{3}|-\d{1,4}", literal.text) is not None and int(literal.text) != 0


def _look_like_years(sample: Sequence[Literal]) -> bool:
    """Whatever a property is called, in whatever language, few other numbers all fall within the last centuries."""
    years = {literal.text for literal in sample}
    return len(years) >= FEWEST_YEARS and all(re.fullmatch(r"1[6-9]\d\d|20[0-4]\d", year) for year in years)


def _is_count(literal: Literal) -> bool:
    value = number(literal)
    return value is not None and 0 <= value <= LARGEST_COUNT and value == int(value)


def _are_codes(sample: Sequence[Literal]) -> bool:
    return mostly(lambda literal: _CODE.fullmatch(literal.text) is not None, sample)
