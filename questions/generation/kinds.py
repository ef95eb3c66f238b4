"""What kind of thing an entity is: where its distractors should come from, and what a stem should call them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, union
from ontologies.knowledge.vocabulary import RDF
from questions.difficulty.facts import Condition, Facet, Facts

from . import english
from .captions import Captions

# A subclass that holds nearly all of its parent adds nothing to a stem: "colour film", for "film".
NEARLY_ALL = 0.9
ENOUGH_CANDIDATES = 4
FEW_MEMBERS = 60
WIDEST = 8
# The share of a class's relatives that must be known to lie outside it.
FEWEST_OUTSIDE = 1 / 3

_SAYS_NOTHING = re.compile(
    r"(\w+ )*(thing|entity|partition)|(domain )?(object|item|concept|resource|individual|class|root|top|term|topic)"
    r"|(named|other|misc\w*|unclassified|obsolete|deprecated)\b.*|type|category|value|instance|agent|continuant"
)
_FRAGMENT = re.compile(r"^has | (to|of|towards?|from|with|into)$|\(\w+_")


class Kinds:
    def __init__(self, facts: Facts, captions: Captions, barred: BitMap, defined: BitMap) -> None:
        self.facts = facts
        self.captions = captions
        self._barred = barred
        self._defined = defined
        self.is_meaningful = cache(self._is_meaningful)
        self.nameable = cache(self._nameable)
        self._can_name = cache(self._is_common_noun)
        self._home = cache(self._find_home)
        self._ladder = cache(self._find_ladder)
        self._held_in = cache(self._find_held_in)
        self._peers = cache(self._find_peers)
        self._habits = cache(self._find_habits)
        self._narrowest = cache(self._find_narrowest)

    @cached_property
    def named_entities(self) -> BitMap:
        """The entities that have a class to be called by."""
        return union(members for cls, members in self.facts.typing.holders.items() if self._can_name(cls))

    def home(self, facet: Facet, entity: int) -> int | None:
        """The entity's class that best matches the facet's users: "film" for `directedBy`."""
        return self._home(facet, self.nameable(entity))

    def ladder(self, lead: Condition, key: int, candidates: BitMap) -> list[BitMap]:
        """Entities of the key's kind: from those in all of its classes to those in the broadest that will do."""
        classes = tuple(self.facts.types(key))
        if lead.facet.kind != "type":
            return self._ladder(self.home(lead.facet, key), classes)
        wider = self._wider(lead.target, classes)
        # In a large hierarchy, what shares only a vast class with the key is no match for it.
        most = max(FEW_MEMBERS, WIDEST * len(lead.space)) if self.facts.about == "classes" else len(self.facts.entities)
        for fewest in (ENOUGH_CANDIDATES, 1):
            for cls in wider:
                members = self.facts.members(cls)
                if len(members) <= most and self._has_rivals(members, lead, candidates, fewest):
                    return self._ladder(cls, classes)
        if wider and lead.target not in self.captions.views.concepts:
            return []
        return [kind for kind in self._cousins(lead, classes) if self._has_rivals(kind, lead, candidates, 1)]

    def _cousins(self, lead: Condition, classes: tuple[int, ...]) -> list[BitMap]:
        """A concept may be filed in several places, and its like is then in the others, nearest first."""
        concepts, members = self.captions.views.concepts, self.facts.members
        others = [members(cls) for cls in classes if lead.target in concepts and not members(cls) <= lead.space]
        if all(lead.space <= kind for kind in others):
            return [self._peers(lead.target), *([concepts] if lead.target in concepts else [])]
        return sorted([kind for kind in others if len(kind) <= max(FEW_MEMBERS, len(concepts) / 4)], key=len)

    def _has_rivals(self, kind: BitMap, lead: Condition, candidates: BitMap, fewest: int) -> bool:
        """In a tangled hierarchy, the few that are known to lie outside a class are strays, and nothing like it."""
        rest = kind.difference_cardinality(lead.space) if self.facts.about == "classes" else 0
        return kind.intersection_cardinality(candidates) >= max(fewest, FEWEST_OUTSIDE * rest)

    def of_like_depth(self, key: int) -> BitMap:
        """The classes with no subclass, if the key is one; otherwise those with some."""
        return self._branches if key in self._branches else self.facts.entities - self._branches

    @cached_property
    def _branches(self) -> BitMap:
        return BitMap(self.facts.typing.holders)

    def says_little(self, cls: int) -> bool:
        """Whether a class holds nearly all of one above it."""
        return any(self._is_mere_variety(cls, parent) for parent in self.facts.classes.above(cls))

    def answers_for_peers(self, facet: Facet, target: int) -> Iterator[BitMap]:
        """The answers for others of the target's kind, nearest first: the running times of other sorts."""
        few = (cls for cls in self.nameable(target) if len(self.facts.members(cls)) < len(facet.holders) * NEARLY_ALL)
        return (self._held_in(facet, cls) for cls in few)

    def _find_held_in(self, facet: Facet, cls: int) -> BitMap:
        return union(facet.holders[member] for member in self.facts.members(cls) if member in facet.holders)

    def naming_class(self, facet: Facet, options: Iterable[int], key: int, avoid: str) -> int | None:
        """The narrowest class worth naming that the options share, other than one called `avoid`."""
        if (home := self.home(facet, key)) is None:
            return None
        shared = BitMap.intersection(*map(self.facts.types, options))
        return self._narrowest(home, tuple([cls for cls in self.nameable(key) if cls in shared]), avoid)

    def noun_for(self, entity: int) -> str:
        """What to call an entity: "river"; "" if it has no class to be called by."""
        classes = self.nameable(entity)
        return (self.captions.noun(self._narrowest(classes[-1], classes, "")) or "") if classes else ""

    def _is_meaningful(self, cls: int) -> bool:
        noun = self.captions.noun(cls)
        if not noun or cls in self._barred or _SAYS_NOTHING.fullmatch(noun.lower()):
            return False
        # "Increased tolerance to" and "has number of" are halves of a sentence.
        return self.facts.about != "classes" or not _FRAGMENT.search(noun)

    def _nameable(self, entity: int) -> tuple[int, ...]:
        """The classes that a stem could call the entity by, smallest first."""
        classes = [cls for cls in self.facts.types(entity) if self._can_name(cls)]
        plain = [cls for cls in classes if cls not in self._defined] or classes
        # A class that only a domain or a range puts it in is a role, such as "ancestor", and no name for it.
        stated = self.captions.index.told.values(entity, RDF.type) if self.facts.about == "individuals" else NOTHING
        own = [cls for cls in plain if cls in stated or self.facts.classes.below(cls).intersect(stated)]
        return tuple(sorted(own or plain, key=self._breadth))

    def _is_common_noun(self, cls: int) -> bool:
        return self.is_meaningful(cls) and not english.describes(self.captions.noun(cls) or "")

    def _breadth(self, cls: int) -> tuple[int, int]:
        return len(self.facts.members(cls)), -len(self.facts.classes.above(cls))

    def _find_home(self, facet: Facet, classes: tuple[int, ...]) -> int | None:
        return max(classes, key=lambda cls: self.facts.members(cls).jaccard_index(facet.users), default=None)

    def _wider(self, cls: int, classes: tuple[int, ...]) -> list[int]:
        """The key's classes that hold all of `cls` and more, smallest first, as far as its like may be sought."""
        members = self.facts.members
        wider = sorted([c for c in classes if members(cls) < members(c) and self.is_meaningful(c)], key=self._breadth)
        # All that is known to lie outside "meaty pizza" is no pizza at all.
        return wider[: 1 if cls in self._defined else 2]

    def _find_peers(self, cls: int) -> BitMap:
        """With no class to tell, things are of one kind if much the same properties describe them."""
        facts, own = self.facts, self._habits(cls)
        if facts.about == "classes":
            # Top classes are all peers, and so are those under a root that says nothing.
            return min(map(facts.members, facts.classes.above(cls)), key=len, default=facts.entities)
        alike = (c for c in facts.typing.holders if 2 * len(own & self._habits(c)) >= len(own | self._habits(c)))
        return union(map(facts.members, alike))

    def _find_habits(self, cls: int) -> frozenset[Facet]:
        """The facets that describe most of a class's members."""
        members = self.facts.members(cls)
        return frozenset(f for f in self.facts.links if 2 * f.users.intersection_cardinality(members) > len(members))

    def _find_ladder(self, broadest: int | None, classes: tuple[int, ...]) -> list[BitMap]:
        facts = self.facts
        if broadest is None and not classes:
            return [facts.entities - facts.typing.users]
        # With no class to go by, the like of the key is whatever has the same classes, meaningless or none.
        rungs = [facts.entities if broadest is None else facts.members(broadest)]
        for cls in sorted(classes, key=self._breadth, reverse=True):
            if len(narrower := rungs[-1] & facts.members(cls)) < len(rungs[-1]):
                rungs.append(narrower)
        return rungs[-1:] if broadest is None else rungs[::-1]

    def _find_narrowest(self, home: int, shared: tuple[int, ...], avoid: str) -> int:
        hierarchy, members = self.facts.classes, self.facts.members
        chosen = home
        for cls in reversed(shared):
            if cls in hierarchy.below(chosen) and len(members(cls)) < NEARLY_ALL * len(members(chosen)):
                chosen = cls
        for cls in shared:
            if cls in hierarchy.above(chosen) and self._is_mere_variety(chosen, cls):
                chosen = cls
        if english.head_of(self.captions.noun(chosen) or "") != avoid:
            return chosen
        # "Which city is the capital", if there is such a class; otherwise the phrase itself names the home class.
        broader = next((cls for cls in shared if cls in hierarchy.above(home)), home)
        is_plain = self.facts.about == "individuals" and " " not in (self.captions.noun(broader) or "")
        return broader if is_plain else home

    def _is_mere_variety(self, cls: int, parent: int) -> bool:
        noun, parent_noun = self.captions.noun(cls) or "", self.captions.noun(parent) or ""
        is_most = len(self.facts.members(cls)) >= NEARLY_ALL * len(self.facts.members(parent))
        return is_most and noun.endswith(f" {parent_noun}")
