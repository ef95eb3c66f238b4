"""Measures of a column's cells, from which its part in the table is guessed."""

import re
from collections import Counter
from functools import cached_property
from statistics import fmean

from . import cells, headings
from .cells import share
from .mapping import Column, Role

MOST = 0.8
LONG_TEXT = 70  # characters, on average
SAMPLE = 200  # values

_NOISE = {
    "It holds links to web pages.": r"(https?://|www\.)\S+.*",
    "It holds names of files.": r"(?i).+\.(jpe?g|png|gif|svg|webp|pdf|mp[34]|wav|ogg|html?)",
    "It holds e-mail addresses.": r"\S+@\S+\.\w+",
    "It holds colour codes.": r"#[\dA-Fa-f]{3,8}|(?i:rgba?)\(.*\)",
    "It holds data meant for a program.": r"\[[\d\s.,-]*\]|\{.*:.*\}|[\da-f-]{24,}",
    "It holds time stamps.": r"\d{4}-\d\d-\d\d[T ](?!00:00)\d\d:\d\d.*",
    "It holds coordinates.": r"-?\d+\.\d{3,}, ?-?\d+\.\d{3,}",
}


class Profile:
    def __init__(self, heading: str, column: list[str]) -> None:
        self.heading = heading
        self.cells = column
        self.texts = Column(Role.TEXT).all_values(column)
        self.sample = self.texts[:: len(self.texts) // SAMPLE + 1]

    @cached_property
    def keys(self) -> Counter[str]:
        return Counter(text if text in self.twins else cells.key(text) for text in self.texts)

    @cached_property
    def parts(self) -> set[str]:
        return set() if self.is_figures or self.is_sentences else cells.split_keys(";".join(self.sample))

    @cached_property
    def twins(self) -> set[str]:
        return cells.told_apart_by_case(self.texts)

    @property
    def filled(self) -> float:
        return len(self.texts) / max(len(self.cells), 1)

    @property
    def variety(self) -> float:
        """The share of its values that are different."""
        return len(self.keys) / max(len(self.texts), 1)

    @property
    def coverage(self) -> float:
        """The share of the rows that it could name."""
        return self.filled * self.variety

    @cached_property
    def length(self) -> float:
        return fmean(map(len, self.sample or [""]))

    @cached_property
    def word_count(self) -> float:
        return fmean(len(text.split()) for text in self.sample or [""])

    @cached_property
    def is_sentences(self) -> bool:
        has_stops = share(text.endswith((".", "?")) for text in self.sample) >= 0.5
        return (self.length > LONG_TEXT or self.word_count >= (4 if has_stops else 8)) and not self.is_notation

    @cached_property
    def is_notation(self) -> bool:
        return share(any(map(str.isdigit, word)) for text in self.sample for word in text.split()) > 0.5

    @cached_property
    def is_figures(self) -> bool:
        """Numbers, dates, or yes and no."""

        def is_figure(text: str) -> bool:
            if text.isalpha():
                return cells.boolean(text) is not None
            read = cells.quantity(text, ".") or cells.moment(text) or cells.is_rough(text)
            return bool(read) or not any(map(str.isalpha, text)) or cells.boolean(text) is not None

        return share(map(is_figure, self.sample)) > 0.5 and not self.is_signs

    @cached_property
    def is_signs(self) -> bool:
        return share(not any(map(str.isalnum, text)) for text in self.sample) > 0.5 and self.variety > 0.5

    @cached_property
    def is_dates(self) -> bool:
        moments = [(text, cells.moment(text) or cells.moment(text, day_first=False)) for text in self.sample]
        if share(found or cells.is_rough(text) for text, found in moments) < MOST or self._is_seasons:
            return False
        if share(found and (found.month or cells.has_era(text)) for text, found in moments) >= 0.1:
            return True
        years = [found.year for _, found in moments if found]
        if not years or max(years) > 2200 or headings.mentions("measure", self.heading):
            return False
        if headings.mentions("year", self.heading) and not {"years", "per", "rate"} & set(headings.words(self.heading)):
            return max(map(abs, years)) > 400
        is_recent = share(year >= 1450 for year in years) >= MOST
        is_likely = 1000 <= min(years) <= max(years) <= 2100 and (is_recent or headings.is_unnamed(self.heading))
        return is_likely and not headings.without_unit(self.heading)[1]

    @property
    def _is_seasons(self) -> bool:
        return all(map(cells.is_season, self.sample))

    @cached_property
    def is_symbols(self) -> bool:
        """Short, and not words."""
        if self.is_figures:
            return False
        if headings.ends_in("symbol", self.heading) or (self.twins and self.length < 7):
            return self.word_count < 2
        return self.length <= 3.2 and share(len(text) > 2 and headings.is_word(text) for text in self.sample) < 0.5

    @cached_property
    def is_codes(self) -> bool:
        """All of one length, with digits: "J01GB06", "004"."""
        if not self.sample or self.variety < MOST or headings.ends_in("symbol", self.heading):
            return False
        [(length, count)] = Counter(map(len, self.sample)).most_common(1)
        if count < 0.9 * len(self.sample) or len(self.sample) < 4:
            return False
        if all(map(str.isdecimal, self.sample)):
            return length > 2 and any(text.startswith("0") for text in self.sample) and not self.is_dates
        is_coded = share(re.fullmatch(r"(?=(.*\d){2})[A-Za-z\d_.:-]+", text) for text in self.sample) >= MOST
        return length >= 4 and is_coded and not self.is_figures

    @cached_property
    def is_counter(self) -> bool:
        """Whether it only numbers the rows."""
        return any(self.cells == list(map(str, range(start, start + len(self.cells)))) for start in (0, 1))

    @cached_property
    def noise(self) -> str:
        """Why no one would ask about it, if so."""
        for reason, pattern in _NOISE.items():
            if share(map(re.compile(pattern).fullmatch, self.sample)) >= MOST:
                return reason
        hexadecimal = [text for text in self.sample if re.fullmatch(r"[\dA-Fa-f]{6}", text)]
        if len(hexadecimal) >= MOST * len(self.sample) and share(not text.isdecimal() for text in hexadecimal) > 0.5:
            return "It holds colour codes."
        return ""
