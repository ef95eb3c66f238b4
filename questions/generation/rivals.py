"""Which entities are known to lie outside a class."""

from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge import Index
from ontologies.knowledge.triples import NOTHING, union
from ontologies.knowledge.vocabulary import OWL
from questions.difficulty.facts import Facts

# Subclasses divide a class if hardly any of its members are in two of them.
MOST_IN_TWO = 0.1
# Otherwise two subclasses exclude each other only if chance would have given them this many members in common.
FEWEST_EXPECTED = 3


class Rivals:
    def __init__(self, index: Index, facts: Facts) -> None:
        self.index = index
        self.facts = facts
        self.outsiders = cache(self._outsiders)
        self.disjoint_members = cache(self._disjoint_members)
        self._branches = cache(self._find_branches)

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
        """The class of the entity that keeps it out of `cls`: a disjoint one if there is any, and the broadest."""
        members = self.facts.members
        own = self.facts.types(entity)
        found = (own & self.index.disjoint(cls)) or [
            other for other in own if not members(other).intersect(members(cls))
        ]
        return max(found, key=lambda other: (other not in self.defined, len(members(other))), default=None)

    def _outsiders(self, cls: int) -> BitMap:
        if cls in self.index.undecided:
            return NOTHING
        found = [self.disjoint_members(cls)]
        members = self.facts.members(cls)
        if not self.defined.intersect(self.facts.classes.below(cls)) and cls not in self.defined:
            for parent in (None, *self.facts.classes.above(cls)):
                branches, population, is_divided = self._branches(parent)
                fewest = 0 if is_divided else FEWEST_EXPECTED * population / max(len(members), 1)
                found += [branch for branch in branches if len(branch) >= fewest and not branch.intersect(members)]
        return union(found) - members

    def _disjoint_members(self, cls: int) -> BitMap:
        disjoint = self.index.disjoint(cls)
        if self.facts.about == "classes":
            return disjoint
        # Two disjoint classes that share a member are a mistake in the ontology, and prove nothing.
        members = self.facts.members(cls)
        return union(others for others in map(self.facts.members, disjoint) if not others.intersect(members))

    def _find_branches(self, parent: int | None) -> tuple[list[BitMap], int, bool]:
        """The members of each direct subclass (or top class), how many they are in all, and whether they divide."""
        facts, above = self.facts, self.facts.classes.above
        populated = self._populated if parent is None else facts.classes.below(parent) & self._populated
        children = [cls for cls in populated if not above(cls).intersect(populated)]
        branches = [facts.members(cls) for cls in children]
        seen, twice = BitMap(), BitMap()
        for branch in branches:
            twice |= seen & branch
            seen |= branch
        return branches, len(seen), len(twice) <= MOST_IN_TWO * len(seen)

    @cached_property
    def _populated(self) -> BitMap:
        return BitMap(self.facts.typing.holders) - self.defined
