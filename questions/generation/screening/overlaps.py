"""Values that differ in the ontology, but are too close in meaning to rule each other out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import Facet

from ..distractors.candidates import Candidates
from ..words import dictionary
from ..words.english import are_words, is_demonym, root
from ..words.lists import word_list
from ..words.patterns import word_table
from .strays import are_categories, values_of

# Two categories are confused if this share of the things in one, and this many, are named for the other.
NAMED_FOR_ANOTHER, FEWEST_NAMED = 0.01, 2
LONG_NAME = 6

_ISH = re.compile(r"(?<=red)dish$|ish$")
_WORD = re.compile(r"[^\W\d_]+")


class Overlaps:
    def __init__(self, candidates: Candidates, said: Sequence[Sequence[str]]) -> None:
        """`said` are the groups of names that the author says overlap."""
        self.candidates = candidates
        self._groups = defaultdict(set)
        for number, group in enumerate(said):
            for name in group:
                self._groups[name.casefold()].add(number)
        self._named_for = cache(self._find_named_for)

    def are_one(self, one: int, other: int) -> bool:
        """Whether two names may be of one thing: "GameOver Zeus" and "ZeuS GameOver"."""
        first, second = self.candidates.text(one), self.candidates.text(other)
        if self.candidates.captions.is_symbol(one):
            return first == second
        return _bag(first) == _bag(second) or _differ_by_a_slip(first, second) or self._are_said_to(first, second)

    def overlap(self, facet: Facet, one: int, other: int) -> bool:
        """Whether two values of a property may be said of the same thing."""
        first, second = self.candidates.text(one), self.candidates.text(other)
        if self.candidates.captions.is_symbol(one):
            return first == second
        if not _senses(first).isdisjoint(_senses(second)) or self._are_said_to(first, second):
            return True
        if _is_within(first, second) or _is_within(second, first) or _differ_by_a_slip(first, second):
            return True
        if facet.kind != "value" and self.candidates.facts.about != "values":
            # "Democrate" is "Democratic", but Austria is not Australia.
            return _is_respelt(first, second) and dictionary.is_known(first) != dictionary.is_known(second)
        return (
            _is_respelt(first, second) or self._is_confused(facet, one, other) or self._is_confused(facet, other, one)
        )

    def _are_said_to(self, first: str, second: str) -> bool:
        groups = self._groups.get(first.casefold())
        return bool(groups and groups.intersection(self._groups.get(second.casefold(), ())))

    def _is_confused(self, facet: Facet, filed: int, named: int) -> bool:
        """Whether things filed under one value are often named for another: "Thai Palace", under "Asian"."""
        words, users = _roots(self.candidates.text(named)), values_of(facet).get(filed, NOTHING)
        if not words or not (named_for := self._named_for(facet)):
            return False
        both = BitMap.intersection(users, *(named_for.get(word, NOTHING) for word in words))
        return len(both) >= max(FEWEST_NAMED, NAMED_FOR_ANOTHER * len(users))

    def _find_named_for(self, facet: Facet) -> dict[str, BitMap]:
        """The property's users by the words in their names, where each is filed under just one of some categories."""
        candidates = self.candidates
        found: dict[str, BitMap] = defaultdict(BitMap)
        if candidates.lists.is_partial(facet) or not are_categories(facet, candidates):
            return found
        for user in facet.holders if facet.kind == "in" else facet.targets:
            for word in _roots(candidates.captions.names.of(user) or ""):
                found[word].add(user)
        return found


def _is_within(nation: str, region: str) -> bool:
    """Whether the one may be part of the other: "Thai" and "Asian"."""
    return (
        region.lower() in word_list("of-many-nations")
        and nation.lower() not in word_list("of-many-nations")
        and is_demonym(nation)
    )


def _is_respelt(one: str, other: str) -> bool:
    has_its_start = one[:3].lower() in other.lower()  # which is quick to tell
    return has_its_start and _roots(one) == _roots(other) != frozenset() and not re.search(r"\d", one + other)


def _differ_by_a_slip(one: str, other: str) -> bool:
    """ "Emilia" and "Emiglia". A changed letter is another matter, as in "sulfate" and "sulfite"."""
    if abs(len(one) - len(other)) != 1 or len(one) < LONG_NAME or one[0] != other[0] or one[-1] != other[-1]:
        return False
    shorter, longer = sorted((one, other), key=len)
    return any(letter.islower() and longer[:at] + longer[at + 1 :] == shorter for at, letter in enumerate(longer))


@lru_cache(maxsize=20_000)
def _bag(name: str) -> list[str]:
    return sorted(word.removesuffix("s") for word in re.findall(r"[\w+#]+", name.casefold()))


@lru_cache(maxsize=20_000)
def _roots(name: str) -> frozenset[str]:
    return frozenset(map(root, _WORD.findall(name.lower())))


@lru_cache(maxsize=20_000)
def _senses(name: str) -> frozenset[str]:
    """The groups of near-synonyms that a name draws on."""
    words, groups = _WORD.findall(name.lower()), word_table("near-synonyms")
    parts = [" ".join(words)]
    if words and parts[0] not in groups and words[-1] in groups and are_words(name):
        parts = [_ISH.sub("", word) for word in words[-2:]]  # "reddish brown"
    return frozenset([group for part in parts for group, *_ in groups.get(part, ())])
