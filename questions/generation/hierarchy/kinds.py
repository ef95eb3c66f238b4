"""What kind of thing an entity is: where its distractors should come from, and what a stem should call them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, spread, union
from ontologies.knowledge.vocabulary import RDF
from questions.difficulty.facts import Facet, Facts

from ..naming.captions import Captions
from ..words import english
from ..words.lists import word_list
from ..words.patterns import any_of

# A subclass that holds nearly all of its parent adds nothing to a stem: "colour film", for "film".
NEARLY_ALL = 0.9
MOST = 0.8
SAMPLED = 30

_IDLE = re.compile(r"(named|other|misc\w*|unclassified|obsolete|deprecated)\b", re.IGNORECASE)
_FRAGMENT = re.compile(r"^has | (to|of|towards?|from|with|into)$|\(\w+_")


class Kinds:
    def __init__(self, facts: Facts, captions: Captions, barred: BitMap, defined: BitMap) -> None:
        self.facts = facts
        self.captions = captions
        self._barred = barred
        self._defined = defined
        self.is_meaningful = cache(self._is_meaningful)
        self.nameable = cache(self._nameable)
        self._nameable_among = cache(self._find_nameable)
        self._can_name = cache(self._is_common_noun)
        self._home = cache(self._find_home)
        self._held_in = cache(self._find_held_in)

    def home(self, facet: Facet, entity: int) -> int | None:
        """The entity's class that best matches the facet's users: "film" for `directedBy`."""
        return self._home(facet, self.nameable(entity))

    def is_vague(self, cls: int) -> bool:
        noun = (self.captions.noun(cls) or "").lower()
        is_loose = any_of("vague-classes").search(noun) or re.search(r"[,(/]|^(type|quality) of ", noun)
        return not self.is_meaningful(cls) or bool(is_loose) or noun in word_list("abstract-classes")

    def are_in_line(self, one: int, other: int) -> bool:
        """Whether one class lies below the other."""
        return one in self.facts.classes.above(other) or other in self.facts.classes.above(one)

    def lowest(self, classes: BitMap) -> BitMap:
        """Those with none of the others below them."""
        return classes - union(map(self.facts.classes.above, classes))

    def says_little(self, cls: int) -> bool:
        """Whether a class holds nearly all of one above it."""
        return any(self._is_mere_variety(cls, parent) for parent in self.facts.classes.above(cls))

    def answers_for_peers(self, facet: Facet, target: int) -> Iterator[BitMap]:
        """The answers for others of the target's kind, nearest first: the running times of other sorts."""
        few = (cls for cls in self.nameable(target) if len(self.facts.members(cls)) < len(facet.holders) * NEARLY_ALL)
        return (self._held_in(facet, cls) for cls in few)

    def _find_held_in(self, facet: Facet, cls: int) -> BitMap:
        return union(facet.holders[member] for member in self.facts.members(cls) if member in facet.holders)

    def class_of(self, entities: BitMap) -> int | None:
        """The class that most of these are in and that has the fewest others, or the plainer one above it."""
        sample = spread(entities, SAMPLED)
        counts = Counter(cls for entity in sample for cls in self.nameable(entity))
        usual = [cls for cls, count in counts.items() if count >= MOST * len(sample)]
        best = max(usual, key=lambda cls: self.facts.members(cls).jaccard_index(entities), default=None)
        plainer = (cls for cls in usual if best is not None and self._is_mere_variety(best, cls))
        return next(plainer, best)

    def _is_meaningful(self, cls: int) -> bool:
        noun = self.captions.noun(cls)
        if not noun or cls in self._barred or any_of("empty-classes").fullmatch(noun.lower()) or _IDLE.match(noun):
            return False
        # "Increased tolerance to" and "has number of" are halves of a sentence.
        return self.facts.about != "classes" or not _FRAGMENT.search(noun)

    def _nameable(self, entity: int) -> tuple[int, ...]:
        """The classes that a stem could call the entity by, smallest first."""
        stated = self.captions.index.told.values(entity, RDF.type) if self.facts.about == "individuals" else NOTHING
        return self._nameable_among(tuple(self.facts.types(entity)), frozenset(stated))

    def _find_nameable(self, types: tuple[int, ...], stated: frozenset[int]) -> tuple[int, ...]:
        classes = [cls for cls in types if self._can_name(cls)]
        plain = [cls for cls in classes if cls not in self._defined] or classes
        # A class that only a domain or a range puts it in is a role, such as "ancestor", and no name for it.
        own = [cls for cls in plain if cls in stated or self.facts.classes.below(cls).intersect(BitMap(stated))]
        return tuple(sorted(own or plain, key=self.breadth))

    def _is_common_noun(self, cls: int) -> bool:
        noun = self.captions.noun(cls) or ""
        if not self.is_meaningful(cls) or english.describes(noun) or re.search(r"^no |\bnon\b", noun.lower()):
            return False
        return self.facts.about != "classes" or not self.is_vague(cls)

    def breadth(self, cls: int) -> tuple[int, int]:
        return len(self.facts.members(cls)), -len(self.facts.classes.above(cls))

    def _find_home(self, facet: Facet, classes: tuple[int, ...]) -> int | None:
        return max(classes, key=lambda cls: self.facts.members(cls).jaccard_index(facet.users), default=None)

    def _is_mere_variety(self, cls: int, parent: int) -> bool:
        noun, parent_noun = self.captions.noun(cls) or "", self.captions.noun(parent) or ""
        is_most = len(self.facts.members(cls)) >= NEARLY_ALL * len(self.facts.members(parent))
        return is_most and noun.endswith(f" {parent_noun}")
