"""Which classes are worth asking about, and what their names and places in the hierarchy say of them."""

from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, union
from ontologies.knowledge.vocabulary import SKOS

from ..words import english
from .glosses import Glosses, roots
from .kinds import Kinds
from .rivals import Rivals

# Where terms have this many parents on average, they are filed loosely, and a small heading holds chance finds.
TANGLED = 1.3
FEWEST_IN_A_TANGLE = 5


class Headings:
    def __init__(self, kinds: Kinds, rivals: Rivals) -> None:
        self.kinds = kinds
        self.rivals = rivals
        self.facts = kinds.facts
        self.captions = kinds.captions
        self.views = kinds.captions.views
        self.glosses = Glosses(kinds.captions)
        self.is_askable = cache(self._is_askable)
        self.own_words = cache(self._own_words)

    @cached_property
    def is_tangled(self) -> bool:
        parents, defined = self.views.parents.values(), self.rivals.defined
        return sum(found.difference_cardinality(defined) for found in parents) > TANGLED * len(parents)

    def over(self, things: BitMap) -> str:
        """What to call individuals that have no class, but are all filed under one heading; otherwise ""."""
        filing = self.captions.peers.filing
        shared = BitMap.intersection(*map(filing.headings, things)) if filing.properties and things else ()
        widest = max(filter(self.kinds.is_meaningful, shared), key=lambda cls: len(filing.members[cls]), default=None)
        return "" if widest is None else self.captions.noun(widest) or ""

    def below(self, cls: int | None, depth: int) -> BitMap:
        """A class's children, or its grandchildren, and so on. The children of None are the top classes."""
        found = self._tops if cls is None else self.views.children.get(cls, NOTHING)
        return found if depth == 1 else union(self.below(child, depth - 1) for child in found)

    def is_firm(self, cls: int) -> bool:
        """Whether a class is a division of its parent, and not a tag or one particular thing, as BASIC is."""
        is_filled = len(self.facts.members(cls)) >= (FEWEST_IN_A_TANGLE if self.is_tangled else 1)
        return is_filled and not self.glosses.form(cls).is_a_name and not self.rivals.cuts_across(cls)

    def reads_well(self, term: int) -> bool:
        """Whether a name is clear away from its place in the tree, as "white", for white wine, is not."""
        name = (self.captions.name(term) or "").lower()
        is_cut_short = self.facts.members(term) and (name in english.COLOURS or english.describes(name))
        return not self.kinds.is_vague(term) and not (is_cut_short and not self.glosses.is_of_qualities)

    def may_go_together(self, term: int, other: int) -> bool:
        """Whether either of two terms is described in the other's words, or is said to be related to it."""
        return self._is_mentioned(term, other) or self._is_mentioned(other, term)

    def _is_askable(self, cls: int) -> bool:
        if not self.kinds.is_meaningful(cls) or self.kinds.says_little(cls) or not self.rivals.outsiders(cls):
            return False
        if self.facts.about != "classes":
            return True
        # All that is known to lie outside "cheesy pizza" is no pizza at all.
        return cls not in self.rivals.defined and self.is_firm(cls) and self.reads_well(cls)

    def _own_words(self, cls: int) -> frozenset[str]:
        """The roots that tell a class from those above it: "cheese" in "cheese topping"."""
        name, first_word = self.glosses.name, (self.captions.name(cls) or "").partition(" ")[0]
        return name(cls).difference(*map(name, self.facts.types(cls))) or roots(first_word)

    def _is_mentioned(self, term: int, by: int) -> bool:
        if term in self.captions.index.values(by, SKOS.related):
            return True
        return bool(words := self.own_words(term)) and words <= self.glosses.said(by)

    @cached_property
    def _tops(self) -> BitMap:
        return BitMap(self.views.children) - self.facts.typing.users
