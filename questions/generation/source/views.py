"""The three ways to see an ontology as entities and conditions: by its individuals, its classes or its values."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from itertools import islice

from pyroaring import BitMap

from ontologies.knowledge import Index, Literal, Term
from ontologies.knowledge.names import name_properties
from ontologies.knowledge.triples import NOTHING, reachable, union
from ontologies.knowledge.vocabulary import OWL, RDF, RDFS, SKOS, XSD
from questions.difficulty.facts import NO_PROPERTY, Facet, Facts, Hierarchy

from . import literals

Links = Mapping[int, BitMap]

SAMPLED_VALUES = 200


class Views:
    """Each view is built when it is first needed."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.values = cache(self._values)
        self._classes = _strict(index.superclasses, index.subclasses)
        self._properties = _strict(index.superproperties, index.subproperties)

    def term(self, number: int) -> Term:
        """A term of the index, or a year: those are numbered after the index's own."""
        terms = self.index.terms
        return terms[number] if number < len(terms) else Literal(f"{number - len(terms):04}", XSD.gYear)

    def year(self, year: int) -> int:
        return len(self.index.terms) + year

    def literal(self, number: int) -> Literal:
        term = self.term(number)
        assert isinstance(term, Literal)
        return term

    def sample(self, values: Iterable[int]) -> list[Literal]:
        """The first few values, which are enough to tell what sort a property holds."""
        terms = map(self.term, islice(values, SAMPLED_VALUES))
        return [term for term in terms if isinstance(term, Literal)]

    @cached_property
    def individuals(self) -> Facts:
        index, entities = self.index, self.index.individuals
        members = _within(index.subjects(index.number(RDF.type)), index.classes, entities)
        links: list[Facet] = []
        for predicate in index.object_properties:
            if not self._arranges_concepts(predicate):
                links += _both_ways(predicate, *self._links(predicate, entities), entities)
        incoming = [facet.targets for facet in links if facet.kind == "in"]
        for predicate in index.data_properties - BitMap(name_properties(index)):
            links += self._value_facets(predicate)
        typing = Facet("type", NO_PROPERTY, _inverted(members), members)
        return Facts("individuals", entities, typing, links, self._classes, self._properties, incoming)

    @cached_property
    def classes(self) -> Facts:
        """Classes and SKOS concepts as entities: an ancestor is a type, and an inherited restriction a link."""
        entities, ancestors = self.index.classes | self.concepts, self._ancestors
        descendants = _inverted(ancestors)
        links = [
            facet
            for predicate, fillers in sorted(self._restrictions().items())
            for facet in _both_ways(predicate, fillers, _inverted(fillers), entities)
        ]
        incoming = [self.children, *(facet.targets for facet in links if facet.kind == "in")]
        hierarchy = Hierarchy(lambda cls: ancestors.get(cls, NOTHING), lambda cls: descendants.get(cls, NOTHING))
        typing = Facet("type", NO_PROPERTY, ancestors, descendants)
        return Facts("classes", entities, typing, links, hierarchy, self._properties, incoming)

    @cached_property
    def parents(self) -> Links:
        """What lies directly above each class and concept."""
        ancestors = self._ancestors
        return {e: above - union(ancestors.get(a, NOTHING) for a in above) for e, above in ancestors.items()}

    @cached_property
    def children(self) -> Links:
        return _inverted(self.parents)

    @cached_property
    def _ancestors(self) -> Links:
        ancestors = {cls: self._classes.above(cls) for cls in self.index.classes}
        if self.concepts:
            # A file may mix the two, so one walk follows both.
            terms = self.index.classes | self.concepts
            steps = {term: ancestors.get(term, NOTHING) | self._broader.get(term, NOTHING) for term in terms}
            reach = {term: reachable(term, steps) for term in terms}
            ancestors = {term: BitMap([a for a in above if term not in reach[a]]) for term, above in reach.items()}
        return {entity: above for entity, above in ancestors.items() if above}

    @cached_property
    def concepts(self) -> BitMap:
        """The concepts of SKOS schemes."""
        return BitMap(self._broader) | union(self._broader.values())

    def _values(self, facet: Facet) -> Facts:
        """One data property's short values as entities, linked to by whatever has them."""
        entities = BitMap([value for value in facet.holders if literals.is_short(self.literal(value))])
        owners = _within(facet.holders, entities, facet.users)
        link = Facet("in", facet.predicate, owners, _within(facet.targets, facet.users, entities))
        typing = Facet("type", NO_PROPERTY, {}, {})
        return Facts("values", entities, typing, [link], self._classes, self._properties, [owners])

    def _links(self, predicate: int, values: BitMap) -> tuple[Links, Links]:
        index = self.index
        return (
            _within(index.objects(predicate), index.individuals, values),
            _within(index.subjects(predicate), values, index.individuals),
        )

    def _value_facets(self, predicate: int) -> list[Facet]:
        sample = self.sample(self.index.relation(predicate).objects)
        if not sample or literals.are_annotations(sample):
            return []
        values, owners = self._links(predicate, self.index.terms.literals)
        facets = [Facet("value", predicate, values, owners)] if values else []
        if values and literals.mostly(literals.is_date, sample):
            by_year: dict[int, BitMap] = defaultdict(BitMap)
            for value, holders in owners.items():
                if literals.is_date(literal := self.literal(value)):
                    by_year[self.year(int(literal.text[:4]))] |= holders
            facets.append(Facet("value", predicate, _inverted(by_year), dict(by_year), by_year=True))
        return facets

    def _arranges_concepts(self, predicate: int) -> bool:
        iri = str(self.index.terms[predicate])
        return iri.startswith(SKOS.base) and iri != SKOS.related

    @cached_property
    def _broader(self) -> Links:
        broader: dict[int, BitMap] = defaultdict(BitMap)
        for child, parent in self.index.pairs(SKOS.broader) + self.index.pairs(SKOS.narrower).inverse():
            if child in self.index.named and parent in self.index.named:
                broader[child].add(parent)
        return dict(broader)

    def _restrictions(self) -> dict[int, dict[int, BitMap]]:
        """For each property, the named fillers of each class's own and inherited `some` and `value` restrictions."""
        index = self.index
        found: dict[int, dict[int, BitMap]] = defaultdict(lambda: defaultdict(BitMap))
        for restriction, filler in index.pairs(OWL.someValuesFrom) + index.pairs(OWL.hasValue):
            if filler in index.named:
                properties = union(map(index.superproperties, index.values(restriction, OWL.onProperty) & index.named))
                for cls in index.holders(RDFS.subClassOf, restriction) & index.classes:
                    for predicate in properties:
                        found[predicate][cls].add(filler)
        return {predicate: dict(fillers) for predicate, fillers in found.items()}


def _strict(above: Callable[[int], BitMap], below: Callable[[int], BitMap]) -> Hierarchy:
    return Hierarchy(cache(lambda name: above(name) - below(name)), cache(lambda name: below(name) - above(name)))


def _both_ways(predicate: int, forward: Links, backward: Links, entities: BitMap) -> list[Facet]:
    facets = [
        Facet("out", predicate, forward, backward),
        Facet("in", predicate, _within(backward, entities, entities), _within(forward, entities, entities)),
    ]
    return [facet for facet in facets if facet.targets]


def _within(links: Links, sources: BitMap, targets: BitMap) -> Links:
    """The links that lead from `sources` to `targets`. Mostly that is all of them, and nothing is copied."""
    if BitMap(links) <= sources and union(links.values()) <= targets:
        return links
    return {source: kept for source, found in links.items() if source in sources and (kept := found & targets)}


def _inverted(links: Links) -> dict[int, BitMap]:
    sources = defaultdict(list)
    for source, targets in links.items():
        for target in targets:
            sources[target].append(source)
    return {target: BitMap(found, optimize=False) for target, found in sources.items()}
