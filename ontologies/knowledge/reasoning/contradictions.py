"""Facts that cannot all be true, with the entities that they involve."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pyroaring import BitMap

from ..literals import differ
from ..record import Contradiction
from ..terms import Literal
from ..triples import Triples
from ..vocabulary import OWL
from .axioms import Axioms
from .closure import Closure
from .equality import limited_values


def impossible_classes(axioms: Axioms, hierarchy: Closure) -> Iterator[Contradiction]:
    for cls, first, second in _in_disjoint_classes(axioms, hierarchy):
        if cls not in axioms.triples.terms.blanks:
            cause = "{0} can have no members: it is a kind of both {1} and {2}, which are disjoint."
            yield Contradiction(cause, [cls, first, second], [cls])
    for nothing in axioms.triples.numbers([OWL.Nothing]):
        for cls in hierarchy.members(nothing) - axioms.triples.terms.blanks - BitMap([nothing]):
            yield Contradiction("{0} can have no members: it is a kind of owl:Nothing.", [cls], [cls])


def impossible_facts(axioms: Axioms, facts: Closure) -> Iterator[Contradiction]:
    for entity, first, second in _in_disjoint_classes(axioms, facts):
        yield Contradiction("{0} is in both {1} and {2}, which are disjoint.", [entity, first, second], [entity])
    for nothing in axioms.triples.numbers([OWL.Nothing]):
        for entity in facts.members(nothing):
            yield Contradiction("{0} is in a class that can have no members.", [entity], [entity])
    yield from _too_many_values(axioms, facts)
    yield from _forbidden_links(axioms, facts)
    yield from _denied_links(axioms.triples, facts)


def merged_yet_different(stated: Triples, same_as: dict[int, int]) -> Iterator[Contradiction]:
    for group in Axioms(stated).different_individuals if same_as else ():
        first_names: dict[int, int] = {}
        for name in group:
            entity = same_as.get(name, name)
            if first_names.setdefault(entity, name) != name:
                cause = "{0} and {1} are declared different, yet other facts make them the same."
                yield Contradiction(cause, [first_names[entity], name], [entity])


def distinct(contradictions: Iterable[Contradiction]) -> list[Contradiction]:
    """The first cause found for each set of entities; the rest mostly restate it."""
    first: dict[frozenset[int], Contradiction] = {}
    for contradiction in contradictions:
        first.setdefault(frozenset(contradiction.entities), contradiction)
    return list(first.values())


def _in_disjoint_classes(axioms: Axioms, closure: Closure) -> Iterator[tuple[int, int, int]]:
    for group in axioms.disjoint_classes:
        seen = BitMap()
        for cls in dict.fromkeys(group):
            for entity in seen & closure.members(cls):
                yield entity, next(other for other in group if entity in closure.members(other)), cls
            seen |= closure.members(cls)


def _too_many_values(axioms: Axioms, facts: Closure) -> Iterator[Contradiction]:
    terms = axioms.triples.terms
    for entity, prop, values in limited_values(axioms, facts):
        literals = [(value, term) for value in values if isinstance(term := terms[value], Literal)]
        if other := next((value for value, term in literals[1:] if differ(term, literals[0][1])), None):
            cause = "{0} may have one value for {1}, but has both {2} and {3}."
            yield Contradiction(cause, [entity, prop, literals[0][0], other], [entity])
    for entity, prop, values in limited_values(axioms, facts, limit=0):
        yield Contradiction("{0} may not have {2} for {1}, but does.", [entity, prop, values[0]], [entity])


def _forbidden_links(axioms: Axioms, facts: Closure) -> Iterator[Contradiction]:
    for prop in axioms.triples.typed(OWL.IrreflexiveProperty, OWL.AsymmetricProperty):
        for subject, value in facts.links(prop).pairs:
            if subject == value:
                yield Contradiction("{0} is linked to itself by {1}, which forbids that.", [subject, prop], [subject])
    for prop in axioms.triples.typed(OWL.AsymmetricProperty):
        pairs = facts.links(prop).pairs
        for subject, value in sorted(set(pairs) & set(pairs.inverse())):
            if subject < value:
                cause = "{0} and {1} are linked both ways by {2}, which is asymmetric."
                yield Contradiction(cause, [subject, value, prop], [subject, value])
    for group in axioms.disjoint_properties:
        uses = Counter(pair for prop in set(group) for pair in facts.links(prop).pairs)
        for subject, value in sorted(pair for pair, count in uses.items() if count > 1):
            both = [prop for prop in group if value in facts.links(prop).steps().get(subject, ())][:2]
            cause = "{0} is linked to {1} by both {2} and {3}, which are disjoint."
            yield Contradiction(cause, [subject, value, *both], [subject, value])


def _denied_links(triples: Triples, facts: Closure) -> Iterator[Contradiction]:
    for denial, subject in triples.pairs(OWL.sourceIndividual):
        for prop in triples.values(denial, OWL.assertionProperty):
            for value in triples.values(denial, OWL.targetIndividual) | triples.values(denial, OWL.targetValue):
                if value in facts.links(prop).steps().get(subject, ()):
                    cause = "{0} is said both to have and not to have {2} for {1}."
                    yield Contradiction(cause, [subject, prop, value], [subject, value])
