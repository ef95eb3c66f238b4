"""Guessing which tags were left off which things: a language's features, a film's genres, a drug's uses."""

from functools import cache
from math import ceil

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, union
from questions.difficulty.facts import Facet, Facts

# Where more than this share of the things with one tag have another, the rest may well have it too.
MOST_ALIKE = 0.15
# A tag that this share of all things have is the likeliest to have been left off the rest.
POPULAR = 1 / 3
# A class says something of its members if it is no more than this share of their kind.
NARROW = 1 / 3
# Among fewer things than this, it may be chance that two tags never meet.
MANY_THINGS = 100


class Tagging:
    """One property's links. The tags are at whichever end has the fewer."""

    def __init__(self, facet: Facet, facts: Facts) -> None:
        self._facts = facts
        self._asks_for_things = len(facet.holders) <= len(facet.targets)
        ends = (facet.targets, facet.holders)
        self._tags, self._things = ends if self._asks_for_things else reversed(ends)
        self._links = sum(map(len, self._tags.values()))
        self._is_small = len(self._tags) < MANY_THINGS
        self._companions = cache(self._find_companions)
        self._classmates = cache(self._find_classmates)

    def may_link_anything(self, target: int) -> bool:
        return self._is_popular(target) if self._asks_for_things else self._is_an_all_rounder(target)

    def may_link(self, entity: int, target: int) -> bool:
        thing, tag = (entity, target) if self._asks_for_things else (target, entity)
        if self._is_popular(tag) or self._is_an_all_rounder(thing):
            return True
        own = self._tags.get(thing, NOTHING)
        return self._companions(tag).intersect(own) or self._is_usual(tag, self._classmates(thing))

    def go_together(self, entity: int, target: int) -> bool:
        """Whether some list has the tag beside one of the thing's own."""
        thing, tag = (entity, target) if self._asks_for_things else (target, entity)
        return any(self._tags[other].intersect(self._tags.get(thing, NOTHING)) for other in self._things.get(tag, ()))

    def _is_popular(self, tag: int) -> bool:
        count = len(self._things.get(tag, NOTHING))
        return count > POPULAR * len(self._tags) or (self._is_small and count > ceil(self._links / len(self._things)))

    def _is_an_all_rounder(self, thing: int) -> bool:
        return self._is_small and len(self._tags.get(thing, NOTHING)) > ceil(self._links / len(self._tags))

    def _is_usual(self, tag: int, group: BitMap) -> bool:
        tagged = self._things.get(tag, NOTHING).intersection_cardinality(group)
        return tagged > (0 if self._is_small else MOST_ALIKE * len(group))

    def _find_companions(self, tag: int) -> BitMap:
        """The tags that suggest this one: those that it often goes with, and those of its kind."""
        met = union(self._tags[thing] for thing in self._things.get(tag, NOTHING))
        return BitMap([other for other in met if self._is_usual(tag, self._things[other])]) | self._classmates(tag)

    def _find_classmates(self, entity: int) -> BitMap:
        classes = [self._facts.members(cls) for cls in self._facts.types(entity)]
        broadest = max([len(self._tags if entity in self._tags else self._things), *map(len, classes)])
        return union(members for members in classes if len(members) <= NARROW * broadest)
