"""What lies within what. Napa is in California, so neither rules the other out, and they overlap as options."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge import Index
from ontologies.knowledge.names import Names
from ontologies.knowledge.triples import NOTHING, reachable, union
from ontologies.knowledge.vocabulary import OWL, SKOS
from questions.difficulty.facts import Facet, Facts, Hierarchy

from ..words.patterns import any_of


class Containment:
    def __init__(self, index: Index, facts: Facts, names: Names) -> None:
        self._english_names = names if names.language == "en" else Names(index)
        self.index = index
        self.facts = facts
        self.orders = cache(self._orders)

    def _orders(self, facet: Facet) -> list[Hierarchy]:
        """The orders to mind when this facet is asked: wholes and parts, and its own if it is transitive."""
        index, orders = self.index, [self._wholes] if self._wholes else []
        if facet.kind in ("out", "in"):
            for predicate in (index.superproperties(facet.predicate) & index.transitive) - index.symmetric:
                if not self._directions.keys() & {predicate, *index.inverses(predicate)}:
                    orders.append(_order([self._links(predicate, "out")], [self._links(predicate, "in")]))
        return orders

    @cached_property
    def _directions(self) -> dict[int, bool]:
        """The properties whose names speak of containing, and whether each leads from the part to the whole."""
        names = self._english_names
        named = {predicate: (names.of(predicate) or "").lower() for predicate in self.index.object_properties}
        found = {p: False for p, name in named.items() if any_of("downward-relations").match(name)}
        found |= {p: True for p, name in named.items() if any_of("upward-relations").search(name) or name[:3] == "in "}
        for iri, is_upward in ((SKOS.broader, True), (SKOS.narrower, False)):
            if (predicate := self.index.number(iri)) is not None:
                found[predicate] = is_upward
        return found

    @cached_property
    def _wholes(self) -> Hierarchy | None:
        up = [self._links(p, "out" if is_upward else "in") for p, is_upward in self._directions.items()]
        down = [self._links(p, "in" if is_upward else "out") for p, is_upward in self._directions.items()]
        if self.facts.about == "classes":
            equivalent = self.index.number(OWL.equivalentClass)
            equals = [self.index.objects(equivalent), self.index.subjects(equivalent)]
            up += [self.facts.typing.targets, *equals]
            down += [self.facts.typing.holders, *equals]
        return _order(up, down) if any(up) else None

    def _links(self, predicate: int, kind: str) -> Mapping[int, BitMap]:
        if self.facts.about != "classes":
            return self.index.objects(predicate) if kind == "out" else self.index.subjects(predicate)
        if (forward := self.facts.facet("out", predicate)) is None:
            return {}
        return forward.targets if kind == "out" else forward.holders


def _order(up: Iterable[Mapping[int, BitMap]], down: Iterable[Mapping[int, BitMap]]) -> Hierarchy:
    upward, downward = _merged(up), _merged(down)
    return Hierarchy(cache(lambda entity: _beyond(entity, upward)), cache(lambda entity: _beyond(entity, downward)))


def _beyond(entity: int, steps: Mapping[int, BitMap]) -> BitMap:
    return reachable(entity, steps) - BitMap([entity]) if entity in steps else NOTHING


def _merged(mappings: Iterable[Mapping[int, BitMap]]) -> Mapping[int, BitMap]:
    merged = defaultdict(list)
    for links in mappings:
        for source, targets in links.items():
            merged[source].append(targets)
    return {source: found[0] if len(found) == 1 else union(found) for source, found in merged.items()}
