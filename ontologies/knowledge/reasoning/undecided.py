"""Classes and properties that may have members which no rule can find. Absence from them proves nothing."""

from collections import defaultdict
from collections.abc import Mapping

from pyroaring import BitMap

from ..triples import NOTHING, Triples, union
from ..vocabulary import OWL, SWRL, XSD
from .axioms import Axioms

BEYOND_RULES = OWL.each(
    "unionOf disjointUnionOf complementOf allValuesFrom hasSelf withRestrictions datatypeComplementOf "
    "cardinality minCardinality maxCardinality qualifiedCardinality minQualifiedCardinality maxQualifiedCardinality"
)


def undecided(axioms: Axioms, ancestors: Mapping[int, BitMap]) -> BitMap:
    triples = axioms.triples
    seeds = union(BitMap(triples.pairs(iri).subjects) for iri in BEYOND_RULES) - BitMap([r.cls for r in axioms.some])
    seeds |= BitMap(
        [cls for cls, _, filler in axioms.some if filler and str(triples.terms[filler]).startswith(XSD.base)]
    )
    found = (seeds & (axioms.consequential | (seeds - triples.terms.blanks))) | triples.typed(OWL.ReflexiveProperty)
    found |= _concluded_by_swrl(triples)
    dependents = _dependents(axioms)
    while True:
        size = len(found)
        found |= BitMap([dependent for term in found for dependent in dependents.get(term, ())])
        found |= _unsure_ancestors(axioms, ancestors, found)
        if len(found) == size:
            return found - triples.terms.blanks


def _concluded_by_swrl(triples: Triples) -> BitMap:
    atoms = [atom for head in triples.pairs(SWRL.head).objects for atom in triples.items(head)]
    return union(triples.values(atom, iri) for atom in atoms for iri in (SWRL.classPredicate, SWRL.propertyPredicate))


def _dependents(axioms: Axioms) -> dict[int, list[int]]:
    """For each class or property, those whose members are worked out from its own."""
    steps = [*axioms.subproperties, *axioms.inverses]
    steps += [(step, prop) for prop, path in axioms.chains for step in path]
    steps += [(part, cls) for cls, parts in axioms.intersections if cls in axioms.consequential for part in parts]
    for cls, prop, filler in axioms.some:
        if cls in axioms.consequential:
            steps += [(source, cls) for source in (prop, filler) if source is not None]
    dependents = defaultdict(list)
    for source, dependent in steps:
        dependents[source].append(dependent)
    return dependents


def _unsure_ancestors(axioms: Axioms, ancestors: Mapping[int, BitMap], found: BitMap) -> BitMap:
    """A missed member of a class is missed in its ancestors too, unless it had to be in them already.

    A vegetarian pizza that the rules miss is still a known pizza, so "pizza" stays decided.
    """
    sources = found & axioms.consequential & axioms.triples.terms.blanks
    sources |= found & BitMap([cls for cls, _ in axioms.intersections + axioms.unions])
    known: defaultdict[int, BitMap] = defaultdict(BitMap)
    for cls, parts in axioms.intersections:
        known[cls] |= union(ancestors.get(part, NOTHING) for part in parts if part not in found)
    for cls, parts in axioms.unions:
        known[cls] |= BitMap.intersection(*(ancestors.get(part, NOTHING) for part in parts * 2))
    unsure = BitMap()
    for cls in sources:
        above = ancestors.get(cls, NOTHING)
        equals = BitMap([other for other in above if cls in ancestors.get(other, NOTHING)])
        unsure |= ((above - known[cls]) | equals) - axioms.triples.terms.blanks
        unsure |= BitMap([prop for r, prop, _ in axioms.has_value if r in above and r not in known[cls]])
    return unsure
