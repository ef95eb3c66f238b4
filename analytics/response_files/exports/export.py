"""What each tool's reader gives, and the helpers that they share."""

import html
import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from analytics.response_files.answers import Wording
from analytics.response_files.names import some
from tables.columns import Columns

_BREAK = re.compile(r"</?(p|div|br|li|ul|ol)\b[^<>]*>", re.IGNORECASE)
_STYLE = re.compile(r"</?(span|b|i|u|em|strong|font|sub|sup|code|pre|a)(\s[^<>]*=[^<>]*)?>", re.IGNORECASE)


class Response(NamedTuple):
    """A question that a person never saw has none."""

    row: int  # a position in the table
    question: str
    points: float | None  # None if it has not been marked
    possible: float | None = None  # None for the most that anyone got
    answer: str | None = None  # empty if it was left blank, and None if the file does not say
    key: str = ""
    seconds: float = math.nan


@dataclass(frozen=True)
class Export:
    tool: str
    responses: list[Response]
    headings: Collection[str]  # of the columns that are not about the person
    wordings: Mapping[str, Wording] = field(default_factory=dict)
    left_out: Mapping[int, str] = field(default_factory=dict)  # rows, by position, and what they are
    person: str = ""  # the heading that names people best, if it is not the usual one
    started: str | None = None  # the heading that orders attempts, if it is not a usual one
    version: str | None = None  # the heading of the paper's version
    is_long: bool = False  # a row is a response, not an attempt
    is_marked: bool = True  # or else it has only the answers
    totals: Mapping[int, float] = field(default_factory=dict)  # by row, as shares; for one that is not marked
    no_id: str = ""  # what stands for a missing id, if not a blank
    notes: Sequence[str] = ()


def numbered(columns: Columns, parts: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """By each question's number, the headings of its parts. Each part's pattern has # for the number."""
    patterns = {part: re.compile(pattern.replace("#", r"(\d+)"), re.IGNORECASE) for part, pattern in parts.items()}
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for heading in columns.by_heading:
        for part, pattern in patterns.items():
            if named := pattern.fullmatch(heading):
                found[named[named.lastindex or 0]][part] = heading
    return found


def all_headings(questions: Mapping[str, Mapping[str, str]]) -> set[str]:
    return {heading for parts in questions.values() for heading in parts.values()}


def cells_of(columns: Columns, *headings: str | None) -> list[tuple[str, ...]]:
    """Row by row. A column that is not there is empty."""
    empty = [""] * len(columns.numbers)
    found = (columns.by_heading[one].cells() if one and one in columns.by_heading else empty for one in headings)
    return list(zip(*found, strict=True))


def without_count(heading: str) -> str:
    """Without the “(2)” that `tables` adds to a heading that is repeated."""
    return re.sub(r" \(\d+\)$", "", heading)


@lru_cache(maxsize=4096)
def without_html(text: str) -> str:
    """A text that is nothing but a tag is one, as in a quiz on HTML."""
    return " ".join(html.unescape(_STYLE.sub("", _BREAK.sub(" ", text))).split()) or text


def name_by_text(asked: Sequence[tuple[Hashable, str, Hashable]]) -> list[str]:
    """An id for each attempt, place and text: where questions are drawn or shuffled, a place is not a question.

    A place whose text is new nearly every time holds one question with varying numbers, and keeps its own id.
    """
    overall = Counter(text for _, _, text in asked)
    texts = defaultdict(list)
    for _, place, text in asked:
        texts[place].append(text)
    varying = {
        place for place, own in texts.items() if len(own) > 4 and sum(overall[one] == 1 for one in own) > 0.7 * len(own)
    }
    if all(place in varying or len(set(own)) == 1 for place, own in texts.items()):
        return [f"Q{place}" for _, place, _ in asked]
    seen: Counter[Hashable] = Counter()
    numbers: dict[Hashable, int] = {}
    names = []
    for attempt, place, text in asked:
        seen[attempt, text] += 1
        question = place if place in varying else (text, seen[attempt, text])
        names.append(f"Q{numbers.setdefault(question, len(numbers) + 1)}")
    return names


def on_varying(names: Sequence[str], asked: Sequence[tuple[Hashable, str, Hashable]]) -> list[str]:
    """A note on the questions to which `name_by_text` gave several texts."""
    texts = Counter(name for name, _ in dict.fromkeys(zip(names, (text for _, _, text in asked), strict=True)))
    varying = [name for name, count in texts.items() if count > 1]
    return [f"Each is analysed as one question, though nearly everyone got another text: {some(varying)}."] * bool(
        varying
    )
