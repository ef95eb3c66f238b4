"""The ways to see a source as entities and conditions: by its individuals, its classes or its values."""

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

SAMPLED_VALUES = 60

_NO_TYPES = Facet("type", NO_PROPERTY, {}, {})


class Views:
    """Each view is built when it is first needed."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.values = cache(self._values)
        self.kinds = cache(self._kinds)
        self.facet = cache(self._facet)
        self.by_year = cache(self._by_year)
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
                links += _both_ways(predicate, *self._links(predicate, entities, entities), entities)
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
    def headings(self) -> BitMap:
        """The concepts that have narrower ones."""
        return union(self._broader.values())

    @cached_property
    def concepts(self) -> BitMap:
        """The concepts of SKOS schemes."""
        return BitMap(self._broader) | self.headings

    def _values(self, facet: Facet, owners: Facts) -> Facts:
        """One data property's values as entities, linked to by whatever has them."""
        link = Facet("in", facet.predicate, facet.holders, facet.targets)
        return Facts("values", facet.ends, _NO_TYPES, [link], self._classes, self._properties, [link.targets], owners)

    def _kinds(self, owners: Facts) -> Facts:
        """The classes of a view's entities as entities, linked to by their members."""
        link = Facet("in", NO_PROPERTY, owners.typing.holders, owners.typing.targets)
        typing = self.classes.typing
        return Facts(owners.about, link.users, typing, [link], owners.classes, self._properties, [], owners)

    def _facet(self, facts: Facts, predicate: int, backwards: bool, with_blanks: bool) -> Facet | None:
        """Any property in either direction: also one that only describes, and through nodes that have no name."""
        index, pairs = self.index, self.index.relation(predicate)
        is_value = bool(pairs) and pairs.objects[0] in index.terms.literals
        kind = "in" if backwards else "value" if is_value or predicate in index.data_properties else "out"
        blanks = index.terms.blanks if with_blanks else NOTHING
        known = facts.facet(kind, predicate)
        if known and not (blanks.intersect(BitMap(pairs.subjects)) or blanks.intersect(BitMap(pairs.objects))):
            return known
        nodes = facts.entities | blanks
        ends = index.terms.literals if kind == "value" else nodes | index.named
        forward, backward = self._links(predicate, nodes, ends)
        if backwards:
            forward, backward = backward, forward
        return Facet(kind, predicate, forward, backward) if forward else known

    def reported(self, predicate: int) -> Facet:
        """A property's facts that are only reported, as `rdf:Statement` reports them."""
        index, targets = self.index, defaultdict[int, BitMap](BitMap)
        for statement in index.holders(RDF.predicate, predicate):
            for subject in index.values(statement, RDF.subject):
                targets[subject] |= index.values(statement, RDF.object)
        return Facet("out", predicate, dict(targets), _inverted(targets))

    def _by_year(self, facet: Facet) -> Facet | None:
        """A facet of dates, restated by their years."""
        if facet.kind != "value" or not literals.mostly(literals.is_date, self.sample(facet.holders)):
            return None
        by_year: dict[int, BitMap] = defaultdict(BitMap)
        for value, holders in facet.holders.items():
            if literals.is_date(literal := self.literal(value)):
                by_year[self.year(int(literal.text[:4]))] |= holders
        return Facet("value", facet.predicate, _inverted(by_year), dict(by_year), by_year=True)

    def _links(self, predicate: int, subjects: BitMap, values: BitMap) -> tuple[Links, Links]:
        index = self.index
        return _within(index.objects(predicate), subjects, values), _within(index.subjects(predicate), values, subjects)

    def _value_facets(self, predicate: int) -> list[Facet]:
        sample = self.sample(self.index.relation(predicate).objects)
        if not sample or literals.are_annotations(sample):
            return []
        facet = Facet("value", predicate, *self._links(predicate, self.index.individuals, self.index.terms.literals))
        return list(filter(None, [facet, self.by_year(facet)])) if facet.targets else []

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
