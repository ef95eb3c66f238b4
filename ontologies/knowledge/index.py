"""The reasoned ontology, arranged for look-ups by term number."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, wraps

from pyroaring import BitMap

from .reasoning.axioms import Axioms
from .record import Inferred, Stated
from .terms import Term
from .triples import NOTHING, Triples, joined, renamed, union
from .vocabulary import ANNOTATIONS, BUILT_IN, LAYOUT_TERMS, OWL, RDF, RDFS

CLASS_AXIOMS = (RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith)
CLASS_VALUED = (RDF.type, RDFS.domain, RDFS.range, OWL.someValuesFrom, OWL.allValuesFrom, OWL.onClass)
LINKING_KINDS = OWL.each("ObjectProperty TransitiveProperty SymmetricProperty AsymmetricProperty")


LookUp = Callable[["Index", int], BitMap]


def _remembered(look_up: LookUp) -> LookUp:
    """Unlike `functools.cache`, it does not keep a large index alive once that is no longer used."""

    @wraps(look_up)
    def remembering(index: "Index", number: int) -> BitMap:
        found = index._found[look_up.__name__]
        if number not in found:
            found[number] = look_up(index, number)
        return found[number]

    return remembering


class Index(Triples):
    """Immutable. Sets are bitmaps of term numbers, shared between callers, and must not be changed."""

    def __init__(self, stated: Stated, inferred: Inferred) -> None:
        self.stated = stated
        self.inferred = inferred
        self.told = Triples(stated.terms, renamed(stated.relations, inferred.same_as))
        super().__init__(stated.terms, joined(self.told.relations, inferred.relations))
        self._axioms = Axioms(self.told)
        self._found: defaultdict[str, dict[int, BitMap]] = defaultdict(dict)
        self.undecided = BitMap(inferred.undecided)
        self.contradictory = (
            BitMap([e for found in inferred.contradictions for e in found.entities]) - self.terms.literals
        )

    def number(self, term: Term) -> int | None:
        number = self.terms.numbers.get(term)
        return number if number is None else self.inferred.same_as.get(number, number)

    def aliases(self, number: int) -> Sequence[str]:
        return self._aliases.get(number, ())

    def is_stated(self, subject: int, predicate: int, value: int) -> bool:
        return value in self.told.objects(predicate).get(subject, NOTHING)

    # What each name is

    @cached_property
    def named(self) -> BitMap:
        """The ontology's own IRIs: no literal, blank node, alias or built-in vocabulary."""
        others = self.terms.literals | self.terms.starting_with(("_:", *BUILT_IN)) | BitMap(self.inferred.same_as)
        return BitMap(range(len(self.terms))) - others

    @cached_property
    def layout_terms(self) -> BitMap:
        """The annotations that say how a table was read. They are no part of what it says."""
        return self.numbers(LAYOUT_TERMS)

    @cached_property
    def headers(self) -> BitMap:
        """The IRIs that name an ontology itself."""
        return self.typed(OWL.Ontology) | BitMap(self.pairs(OWL.imports).subjects)

    @cached_property
    def classes(self) -> BitMap:
        used = [BitMap(self.pairs(iri).objects) for iri in CLASS_AXIOMS + CLASS_VALUED]
        used += [BitMap(self.pairs(iri).subjects) for iri in CLASS_AXIOMS]
        used += map(BitMap, self._axioms.disjoint_classes)
        used += [BitMap([cls, *parts]) for cls, parts in self._axioms.unions + self._axioms.intersections]
        datatypes = self.typed(RDFS.Datatype) | union(
            self.values(prop, RDFS.range) for prop in self.typed(OWL.DatatypeProperty)
        )
        return (self.typed(OWL.Class, RDFS.Class) | (union(used) - datatypes)) & self.named

    @cached_property
    def declared_properties(self) -> BitMap:
        kinds = OWL.each("DatatypeProperty AnnotationProperty FunctionalProperty InverseFunctionalProperty")
        return self.typed(RDF.Property, *kinds, *LINKING_KINDS) & self.named

    @cached_property
    def properties(self) -> BitMap:
        described = [BitMap(self.pairs(iri).subjects) for iri in (RDFS.domain, RDFS.range, RDFS.subPropertyOf)]
        mentioned = [BitMap(self.pairs(iri).objects) for iri in (OWL.onProperty, OWL.inverseOf, RDFS.subPropertyOf)]
        return union([self.declared_properties, BitMap(self.relations), *described, *mentioned]) & self.named

    @cached_property
    def annotation_properties(self) -> BitMap:
        factual = self.typed(OWL.DatatypeProperty, *LINKING_KINDS)
        declared = self.typed(OWL.AnnotationProperty) - factual
        found = self.numbers(ANNOTATIONS) | (declared - self._misdeclared(declared))
        schema = (self.classes - self._members) | self.properties | self.headers | self.typed(OWL.Axiom)
        for prop in self.properties - factual - found:
            if (pairs := self.relation(prop)) and BitMap(pairs.subjects) <= schema:
                found.add(prop)
        return found & self.properties

    @cached_property
    def data_properties(self) -> BitMap:
        return BitMap(filter(self._takes_literals, self.properties - self.annotation_properties))

    @cached_property
    def object_properties(self) -> BitMap:
        return self.properties - self.annotation_properties - self.data_properties

    @cached_property
    def individuals(self) -> BitMap:
        used = [BitMap(self.relation(prop).subjects) for prop in self.object_properties | self.data_properties]
        used += [BitMap(self.relation(prop).objects) for prop in self.object_properties]
        return ((self._members | (union(used) - self.classes)) & self.named) - self.properties - self.headers

    @cached_property
    def deprecated(self) -> BitMap:
        flags = self.pairs(OWL.deprecated)
        marked = [term for term, flag in flags if getattr(self.terms[flag], "text", "") in ("true", "1")]
        return BitMap(marked) | self.typed(OWL.DeprecatedClass, OWL.DeprecatedProperty)

    # Classes

    def members(self, cls: int) -> BitMap:
        return self.holders(RDF.type, cls) & self.individuals

    @_remembered
    def types(self, individual: int) -> BitMap:
        return self.values(individual, RDF.type) & self.classes

    def superclasses(self, cls: int) -> BitMap:
        return (self.values(cls, RDFS.subClassOf) & self.classes) | BitMap([cls])

    def subclasses(self, cls: int) -> BitMap:
        return (self.holders(RDFS.subClassOf, cls) & self.classes) | BitMap([cls])

    def disjoint(self, cls: int) -> BitMap:
        above = self.values(cls, RDFS.subClassOf) | BitMap([cls])
        others = union(group - BitMap([parent]) for parent in above for group in self._disjoint_groups.get(parent, ()))
        return union(map(self.subclasses, others)) & self.classes

    # Properties

    @_remembered
    def superproperties(self, prop: int) -> BitMap:
        return (self.values(prop, RDFS.subPropertyOf) & self.named) | BitMap([prop])

    @_remembered
    def subproperties(self, prop: int) -> BitMap:
        return (self.holders(RDFS.subPropertyOf, prop) & self.named) | BitMap([prop])

    @_remembered
    def inverses(self, prop: int) -> BitMap:
        """A symmetric property is among its own inverses."""
        equals = self.superproperties(prop) & self.subproperties(prop)
        declared = union(self.values(p, OWL.inverseOf) | self.holders(OWL.inverseOf, p) for p in equals)
        declared |= equals & self.symmetric
        return union(self.superproperties(p) & self.subproperties(p) for p in declared) & self.named

    @_remembered
    def domains(self, prop: int) -> BitMap:
        return self._ends(prop, RDFS.domain, RDFS.range)

    @_remembered
    def ranges(self, prop: int) -> BitMap:
        return self._ends(prop, RDFS.range, RDFS.domain)

    @cached_property
    def functional(self) -> BitMap:
        return self._single_valued(OWL.FunctionalProperty, OWL.InverseFunctionalProperty)

    @cached_property
    def inverse_functional(self) -> BitMap:
        return self._single_valued(OWL.InverseFunctionalProperty, OWL.FunctionalProperty)

    @cached_property
    def transitive(self) -> BitMap:
        declared = self.typed(OWL.TransitiveProperty)
        return declared | union(map(self.inverses, declared))

    @cached_property
    def symmetric(self) -> BitMap:
        return self.typed(OWL.SymmetricProperty)

    def _ends(self, prop: int, own: str, opposite: str) -> BitMap:
        above = self.superproperties(prop)
        inverses = union(self.superproperties(inverse) for parent in above for inverse in self.inverses(parent))
        ends = union([*(self.values(p, own) for p in above), *(self.values(p, opposite) for p in inverses)])
        return ends - self.numbers([OWL.Thing, RDFS.Resource])

    def _single_valued(self, own: str, opposite: str) -> BitMap:
        found = self.typed(own) | union(map(self.inverses, self.typed(opposite)))
        return union(map(self.subproperties, found))

    def _misdeclared(self, annotations: BitMap) -> BitMap:
        """Protégé declares any unknown property as an annotation. Where these make most links, they hold the facts."""
        members = self._members

        def links(properties: BitMap) -> int:
            pairs = (pair for prop in properties for pair in self.relation(prop))
            return sum(subject in members and value in members for subject, value in pairs)

        of_members = BitMap([prop for prop in annotations if BitMap(self.relation(prop).subjects) <= members])
        made = links(of_members & self.properties)
        return of_members if made and made > links(self.properties - annotations) else NOTHING

    def _takes_literals(self, prop: int) -> bool:
        """Use outweighs a declaration, which real files often get wrong or leave out."""
        if values := BitMap(self.relation(prop).objects):
            return 2 * values.intersection_cardinality(self.terms.literals) > len(values)
        datatyped = any(str(self.terms[cls]).startswith(BUILT_IN) for cls in self.ranges(prop))
        return datatyped or prop in self.holders(RDF.type, self.number(OWL.DatatypeProperty))

    @cached_property
    def _members(self) -> BitMap:
        by_class = self.subjects(self.number(RDF.type))
        kinds = self.classes | self.terms.blanks | self.numbers([OWL.NamedIndividual, OWL.Thing])
        return union(members for cls, members in by_class.items() if cls in kinds)

    @cached_property
    def _aliases(self) -> dict[int, list[str]]:
        aliases = defaultdict(list)
        for alias, entity in sorted(self.inferred.same_as.items()):
            if alias not in self.terms.blanks:
                aliases[entity].append(str(self.terms[alias]))
        return aliases

    @cached_property
    def _disjoint_groups(self) -> dict[int, list[BitMap]]:
        groups = defaultdict(list)
        for group in map(BitMap, self._axioms.disjoint_classes):
            for cls in group:
                groups[cls].append(group)
        return groups
