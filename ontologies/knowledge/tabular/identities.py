"""Which cells stand for the same thing, and its IRI.

IRIs are made from names, so a thing keeps its own when rows, sheets or files move or are renamed. Stored questions
and wordings hold them, so the way that they are made must not change.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from tables import Row

from ..index import Index
from ..terms import Literal
from ..vocabulary import RDFS, TABLE_BASE
from . import cells, headings
from .cells import key


def slug(name: str) -> str:
    return re.sub(r"[^\w+]+", "_", key(name).replace("#", "_sharp")).strip("_") or "_"


def digest(texts: Iterable[str]) -> str:
    """Digits alone, so that it is never taken for a name."""
    return f"{int(hashlib.sha256(chr(0).join(texts).encode()).hexdigest(), 16) % 10**15:015}"


class Iris:
    """Gives each thing an IRI of its own. Where two would have the same, the later gets a number."""

    def __init__(self) -> None:
        self._given: dict[tuple[Hashable, ...], str] = {}
        self._wanted: Counter[str] = Counter()
        self._taken: set[str] = set()

    def of(self, space: str, ending: str, *identity: Hashable) -> tuple[str, bool]:
        """The IRI, and whether it is new."""
        known_as = (space, ending, *identity)
        if known_as in self._given:
            return self._given[known_as], False
        iri = plain = f"{TABLE_BASE}{space}/{ending}"
        while iri in self._taken:
            self._wanted[plain] += 1
            iri = f"{plain}-{self._wanted[plain] + 1}"
        self._taken.add(iri)
        self._given[known_as] = iri
        return iri, True


class Spelling:
    """How the values of one column are told apart: by case too, where that matters."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.twins = cells.told_apart_by_case(texts)

    def key(self, text: str) -> str:
        return text if text in self.twins else key(text).removesuffix(".")

    def ending(self, text: str) -> str:
        return f"{slug(text)}-{digest([text])[:6]}" if text in self.twins else slug(text)


class Vocabulary(NamedTuple):
    heading: str
    keys: set[str]
    is_common_nouns: bool  # "Severe pain", as against "Le Mans"

    @classmethod
    def of(cls, heading: str, texts: Iterable[str]) -> "Vocabulary":
        distinct = set(texts)
        lower_case = cells.share(text.split()[-1].islower() for text in distinct if " " in text or text.islower())
        return cls(heading, set(map(key, distinct)), lower_case > 0.6)


def related_columns(columns: Sequence[Vocabulary]) -> list[int]:
    """A group for each column. A word means one thing within a group, but Windsor the house is not Windsor the town."""
    groups = list(range(len(columns)))
    for (i, first), (j, second) in combinations(enumerate(columns), 2):
        if groups[i] != groups[j] and _are_related(first, second):
            groups = [groups[i] if group == groups[j] else group for group in groups]
    return groups


def _are_related(first: Vocabulary, second: Vocabulary) -> bool:
    shared = first.keys & second.keys
    if not shared or (first.is_common_nouns and second.is_common_nouns):
        return bool(shared)
    ours, theirs = ([word for word in headings.words(c.heading) if word.isalpha()] or [""] for c in (first, second))
    is_headed_alike = ours[-1].endswith(theirs[-1]) or theirs[-1].endswith(ours[-1])
    is_headed_alike |= ours[0] == theirs[0] and "of" in ours and "of" in theirs
    is_no_chance = sum(" " in name for name in shared) > 1 or len(shared) > 5
    return is_headed_alike or is_no_chance or 2 * len(shared) > max(min(len(first.keys), len(second.keys)), 2)


def namesake_endings(ending: str, rows: Sequence[Row], positions: Sequence[int]) -> list[str]:
    """For rows with one name: what tells each from the others, whatever their order."""
    for position in positions:
        marks = [slug(row.cells[position])[:40] for row in rows]
        if len(set(marks)) == len(marks):
            return [f"{ending}-{mark}" for mark in marks]
    return [f"{ending}-{digest(row.cells[position] for position in positions)}" for row in rows]


class Earlier:
    """The rows of the version before, so that namesakes keep their IRIs even when they come, go or are corrected."""

    def __init__(self, index: Index | None) -> None:
        self.index = index
        self._named: defaultdict[str, list[int]] = defaultdict(list)
        for thing, label in index.told.pairs(RDFS.label) if index else ():
            if index and str(index.terms[thing]).startswith(f"{TABLE_BASE}thing/"):
                self._named[key(self._text(label))].append(thing)

    def endings(self, name: str, cls: str, rows: Sequence[Row], fresh: list[str]) -> list[str]:
        """Each row takes the ending of the earlier thing that shares most values with it. The rest get `fresh` ones."""
        if not self.index or (number := self.index.number(cls)) is None:
            return fresh
        things = [thing for thing in self._named.get(key(name), ()) if number in self.index.types(thing)]
        ending = {thing: str(self.index.terms[thing]).rpartition("/")[2] for thing in things}
        if len(things) == len(rows) == 1:
            return [ending[things[0]]]
        values = {thing: self._values(thing) for thing in things}
        written = [{*map(key, row.cells), *cells.split_keys(";".join(row.cells))} for row in rows]
        matches = [
            (-len(values[thing] & texts), fresh[position], thing, position)
            for thing in things
            for position, texts in enumerate(written)
        ]
        kept: dict[int, str] = {}
        for unlikeness, _, thing, position in sorted(matches):
            if unlikeness and position not in kept and ending[thing] not in kept.values():
                kept[position] = ending[thing]
        spare = [f"{one}-new" if one in ending.values() else one for one in fresh]
        return [kept.get(position, one) for position, one in enumerate(spare)]

    def _values(self, thing: int) -> set[str]:
        assert self.index
        properties = self.index.object_properties | self.index.data_properties
        return {key(self._text(value)) for prop in properties for value in self.index.objects(prop).get(thing, ())}

    def _text(self, number: int) -> str:
        assert self.index
        term = self.index.terms[min(self.index.values(number, RDFS.label), default=number)]
        return term.text if isinstance(term, Literal) else ""
