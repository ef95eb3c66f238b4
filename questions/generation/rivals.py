"""Which entities are known to lie outside a class."""

from functools import cache, cached_property
from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge import Index
from ontologies.knowledge.triples import NOTHING, union
from ontologies.knowledge.vocabulary import OWL
from questions.difficulty.facts import Facts

# Subclasses divide a class if hardly any of its members are in two of them.
MOST_IN_TWO = 0.1
TANGLED = 0.25
# Where they do not, a class must be this large to show what its members have nothing in common with.
FEWEST_TO_COMPARE = 4


class Family(NamedTuple):
    """The members of the classes below one class, or of all classes."""

    branches: list[BitMap]  # of the direct subclasses
    everyone: BitMap
    in_two: BitMap  # those in two branches or more

    @property
    def is_divided(self) -> bool:
        return len(self.in_two) <= MOST_IN_TWO * len(self.everyone)

    def is_tangled_with(self, members: BitMap) -> bool:
        """Whether the branches are mere tags, as "functional" and "scripting" are, and exclude nothing."""
        cuts_across = 2 * members.intersection_cardinality(self.in_two) > len(members)
        return cuts_across or len(self.in_two) > TANGLED * len(self.everyone)


class Rivals:
    def __init__(self, index: Index, facts: Facts) -> None:
        self.index = index
        self.facts = facts
        self.outsiders = cache(self._outsiders)
        self.disjoint_members = cache(self._disjoint_members)
        self._recorded_outside = cache(self._find_recorded_outside)
        self._family = cache(self._find_family)

    @cached_property
    def defined(self) -> BitMap:
        """Classes that take their members from a definition. Whatever lacks the facts to meet it may still do so."""
        index = self.index
        formulas = union(BitMap(index.pairs(iri).subjects) for iri in OWL.each("intersectionOf unionOf complementOf"))
        formulas |= BitMap(index.pairs(OWL.onProperty).subjects)
        pairs = index.pairs(OWL.equivalentClass)
        named = BitMap([cls for cls, other in pairs + pairs.inverse() if other in formulas])
        return (formulas | named) & index.classes

    @cached_property
    def open_classes(self) -> BitMap:
        return self.defined | (self.index.undecided & self.index.classes)

    def rival(self, cls: int, entity: int) -> int | None:
        """The entity's broadest class that keeps it out of `cls`, a disjoint one if any; or else its narrowest."""
        members, own = self.facts.members, self.facts.types(entity)
        apart = (own & self.index.disjoint(cls)) or [c for c in own if not members(c).intersect(members(cls))]
        if apart:
            return max(apart, key=lambda other: (other not in self.defined, len(members(other))))
        return min(own, key=lambda other: len(members(other)), default=None)

    def _outsiders(self, cls: int) -> BitMap:
        """Whatever is outside a class is outside its subclasses too."""
        if cls in self.index.undecided:
            return NOTHING
        found = [self.disjoint_members(cls)]
        if cls not in self.defined:
            found += map(self._recorded_outside, (cls, *self.facts.classes.above(cls)))
        return union(found) - self.facts.members(cls)

    def _find_recorded_outside(self, cls: int) -> BitMap:
        """The members of those classes beside this one, or beside an ancestor, that share no member with it."""
        members = self.facts.members(cls)
        if not members or cls in self.open_classes:
            return NOTHING
        found = []
        for parent in (None, *self.facts.classes.above(cls)):
            family = self._family(parent)
            if family.is_divided:
                found += [branch for branch in family.branches if not branch.intersect(members)]
            elif len(members) >= FEWEST_TO_COMPARE and (parent is None or not family.is_tangled_with(members)):
                found.append(family.everyone - union(b for b in family.branches if b.intersect(members)))
        return union(found)

    def _disjoint_members(self, cls: int) -> BitMap:
        # Two disjoint classes that share a member are a mistake in the ontology, and prove nothing.
        members = self.facts.members
        disjoint = BitMap([other for other in self.index.disjoint(cls) if not members(other).intersect(members(cls))])
        return disjoint if self.facts.about == "classes" else union(map(members, disjoint))

    def _find_family(self, parent: int | None) -> Family:
        facts = self.facts
        classes = self._populated if parent is None else facts.classes.below(parent) & self._populated
        branches = [facts.members(cls) for cls in classes if not facts.classes.above(cls).intersect(classes)]
        everyone, in_two = BitMap(), BitMap()
        for branch in branches:
            in_two |= everyone & branch
            everyone |= branch
        return Family(branches, everyone, in_two)

    @cached_property
    def _populated(self) -> BitMap:
        return BitMap(self.facts.typing.holders) - self.defined
