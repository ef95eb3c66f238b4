"""The axioms of an ontology, gathered from the triples that spell them."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from pyroaring import BitMap

from ..terms import Literal
from ..triples import Pair, Triples, reachable, union
from ..vocabulary import OWL, RDF, RDFS


class Restriction(NamedTuple):
    cls: int
    prop: int
    filler: int | None  # a class or a value; None stands for anything at all


Group = tuple[int, list[int]]


class Axioms:
    def __init__(self, triples: Triples) -> None:
        self.triples = triples
        self.anything = triples.numbers([OWL.Thing, RDFS.Resource, RDFS.Literal])

    def _both_ways(self, predicate_iri: str) -> list[Pair]:
        pairs = self.triples.pairs(predicate_iri)
        return [*pairs, *pairs.inverse()]

    def _lists(self, predicate_iri: str) -> list[Group]:
        return [
            (owner, items) for owner, head in self.triples.pairs(predicate_iri) if (items := self.triples.items(head))
        ]

    def _restriction(self, cls: int, filler: int | None) -> list[Restriction]:
        filler = None if filler is not None and filler in self.anything else filler
        return [Restriction(cls, prop, filler) for prop in self.triples.values(cls, OWL.onProperty)]

    def _restrictions(self, predicate_iri: str) -> list[Restriction]:
        return [found for cls, filler in self.triples.pairs(predicate_iri) for found in self._restriction(cls, filler)]

    def _counted(self, names: str, least: int, most: float) -> list[Restriction]:
        """Cardinality restrictions of the named kinds, with a number in the given range."""
        found = []
        for kind in OWL.each(names):
            for cls, value in self.triples.pairs(kind):
                count = self.triples.terms[value]
                if isinstance(count, Literal) and count.text.strip().isdecimal() and least <= float(count.text) <= most:
                    fillers = self.triples.values(cls, OWL.onClass) | self.triples.values(cls, OWL.onDataRange)
                    found += self._restriction(cls, min(fillers, default=None))
        return found

    def _all_different(self, pair_iri: str, group_iri: str) -> list[list[int]]:
        groups = self.triples.typed(group_iri)
        listed = self._lists(OWL.members) + self._lists(OWL.distinctMembers)
        return [list(pair) for pair in self.triples.pairs(pair_iri)] + [
            items for owner, items in listed if owner in groups
        ]

    # Classes

    @cached_property
    def intersections(self) -> list[Group]:
        return self._lists(OWL.intersectionOf)

    @cached_property
    def unions(self) -> list[Group]:
        return self._lists(OWL.unionOf) + self._lists(OWL.disjointUnionOf)

    @cached_property
    def enumerations(self) -> list[Group]:
        return self._lists(OWL.oneOf)

    @cached_property
    def told_subclasses(self) -> list[Pair]:
        return [*self.triples.pairs(RDFS.subClassOf), *self._both_ways(OWL.equivalentClass)]

    @cached_property
    def subclasses(self) -> list[Pair]:
        return [
            *self.told_subclasses,
            *((cls, part) for cls, parts in self.intersections for part in parts),
            *((part, cls) for cls, parts in self.unions for part in parts),
        ]

    @cached_property
    def some(self) -> list[Restriction]:
        """Having such a value is both needed and enough."""
        return self._restrictions(OWL.someValuesFrom) + self._counted("minCardinality minQualifiedCardinality", 1, 1)

    @cached_property
    def at_least_one(self) -> list[Restriction]:
        kinds = "minCardinality minQualifiedCardinality cardinality qualifiedCardinality"
        return self._restrictions(OWL.someValuesFrom) + self._counted(kinds, 1, float("inf"))

    def at_most(self, count: int) -> list[Restriction]:
        return self._counted("maxCardinality maxQualifiedCardinality cardinality qualifiedCardinality", count, count)

    @cached_property
    def only(self) -> list[Restriction]:
        return self._restrictions(OWL.allValuesFrom)

    @cached_property
    def has_value(self) -> list[Restriction]:
        return self._restrictions(OWL.hasValue)

    @cached_property
    def keys(self) -> list[Group]:
        return self._lists(OWL.hasKey)

    @cached_property
    def disjoint_classes(self) -> list[list[int]]:
        return [
            *self._all_different(OWL.disjointWith, OWL.AllDisjointClasses),
            *(list(pair) for pair in self.triples.pairs(OWL.complementOf)),
            *(parts for _, parts in self._lists(OWL.disjointUnionOf)),
        ]

    @cached_property
    def consequential(self) -> BitMap:
        """The class expressions whose members something follows for. Most only ever stand as a parent."""
        parts: defaultdict[int, list[int]] = defaultdict(list)
        for cls, operands in self.intersections + self.unions:
            parts[cls] += operands
        for cls, _, filler in self.some:
            parts[cls] += [] if filler is None else [filler]
        roots = BitMap([child for child, _ in self.told_subclasses])
        roots |= BitMap([cls for group in self.disjoint_classes for cls in group])
        roots |= BitMap(self.triples.pairs(OWL.onClass).objects)
        roots |= BitMap([*parts, *(cls for cls, _, _ in self.has_value)]) - self.triples.terms.blanks
        return roots | union(reachable(root, parts) for root in roots if root in parts)

    # Properties

    @cached_property
    def subproperties(self) -> list[Pair]:
        return [*self.triples.pairs(RDFS.subPropertyOf), *self._both_ways(OWL.equivalentProperty)]

    @cached_property
    def inverses(self) -> list[Pair]:
        return [*self._both_ways(OWL.inverseOf), *((prop, prop) for prop in self.triples.typed(OWL.SymmetricProperty))]

    @cached_property
    def chains(self) -> list[Group]:
        return self._lists(OWL.propertyChainAxiom)

    @cached_property
    def disjoint_properties(self) -> list[list[int]]:
        return self._all_different(OWL.propertyDisjointWith, OWL.AllDisjointProperties)

    # Individuals

    @cached_property
    def memberships(self) -> list[tuple[int, BitMap]]:
        stated = self.triples.subjects(self.triples.number(RDF.type))
        return [*stated.items(), *((cls, BitMap(items)) for cls, items in self.enumerations)]

    @cached_property
    def different_individuals(self) -> list[list[int]]:
        return self._all_different(OWL.differentFrom, OWL.AllDifferent)
