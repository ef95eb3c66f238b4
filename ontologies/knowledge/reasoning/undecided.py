"""Classes and properties that may have members which no rule can find. Absence from them proves nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from pyroaring import BitMap

from ..triples import NOTHING, Pair, Relation, union
from ..vocabulary import BUILT_IN, OWL, RDFS, SWRL, XSD
from .axioms import Axioms

BEYOND_RULES = OWL.each(
    "unionOf disjointUnionOf complementOf allValuesFrom hasSelf withRestrictions datatypeComplementOf "
    "cardinality minCardinality maxCardinality qualifiedCardinality minQualifiedCardinality maxQualifiedCardinality"
)


def undecided(axioms: Axioms, ancestors: Mapping[int, BitMap]) -> BitMap:
    """Follow a missed member to wherever else it would be missed.

    A vegetarian pizza that the rules miss is still a known pizza, so "pizza" stays decided: each step carries
    the classes that the missed member is known to be in.
    """
    required = _required_classes(axioms, ancestors)
    wider, linked = Relation.of(_wider_classes(axioms)).grouped(), Relation.of(_through_links(axioms)).grouped()
    known_in = {term: required[term] for term in _beyond_rules(axioms)}
    waiting = list(known_in)
    while waiting:
        term = waiting.pop()
        steps = [(cls, known_in[term] | required[cls]) for cls in wider.get(term, NOTHING) - known_in[term]]
        for other, known in steps + [(other, required[other]) for other in linked.get(term, ())]:
            if other not in known_in or not known_in[other] <= known:
                known_in[other] = known & known_in.get(other, known)
                waiting.append(other)
    terms = axioms.triples.terms
    return BitMap([term for term in known_in if not str(terms[term]).startswith(("_:", *BUILT_IN))])


def _beyond_rules(axioms: Axioms) -> BitMap:
    triples, terms = axioms.triples, axioms.triples.terms
    classes = union(BitMap(triples.pairs(iri).subjects) for iri in BEYOND_RULES)
    classes -= BitMap([restriction.cls for restriction in axioms.some])
    classes |= BitMap([cls for cls, _, filler in axioms.some if filler and str(terms[filler]).startswith(XSD.base)])
    atoms = [atom for head in triples.pairs(SWRL.head).objects for atom in triples.items(head)]
    concluded = [triples.values(atom, iri) for atom in atoms for iri in (SWRL.classPredicate, SWRL.propertyPredicate)]
    return union([classes - (terms.blanks - axioms.consequential), triples.typed(OWL.ReflexiveProperty), *concluded])


def _wider_classes(axioms: Axioms) -> Iterator[Pair]:
    yield from axioms.told_subclasses
    for cls, parts in axioms.intersections + axioms.unions:
        yield from ((part, cls) for part in parts if cls in axioms.consequential)


def _through_links(axioms: Axioms) -> Iterator[Pair]:
    yield from axioms.subproperties + axioms.inverses
    yield from ((step, prop) for prop, path in axioms.chains for step in path)
    for cls, prop, filler in axioms.some:
        yield from ((source, cls) for source in (prop, filler) if source is not None and cls in axioms.consequential)
    functional = axioms.triples.typed(OWL.FunctionalProperty)
    for cls, prop, _ in axioms.has_value:
        if cls in axioms.consequential:
            yield prop, cls
        elif prop not in functional:  # if it is, a missed value means that none is on record, which misleads no one
            yield cls, prop


def _required_classes(axioms: Axioms, ancestors: Mapping[int, BitMap]) -> defaultdict[int, BitMap]:
    """What a thing must be already, to meet each class's definition."""
    required: defaultdict[int, BitMap] = defaultdict(BitMap)
    for cls, parts in axioms.intersections:
        required[cls] |= union(ancestors.get(part, NOTHING) for part in parts)
    for cls, parts in axioms.unions:
        required[cls] |= BitMap.intersection(*(ancestors.get(part, NOTHING) for part in parts * 2))
    for cls, prop, _ in axioms.at_least_one + axioms.has_value:
        required[cls] |= union(ancestors.get(domain, NOTHING) for domain in axioms.triples.values(prop, RDFS.domain))
    for cls, classes in required.items():  # a definition cannot vouch for the class that it defines
        classes -= BitMap([other for other in classes if cls in ancestors.get(other, NOTHING)])
    return required
