"""The same scores by SPARQL: as published (a query for each quantity, on rdflib), and tuned (on pyoxigraph).

Both get the reasoned facts ready-made, and neither is charged for loading them.
"""

from collections.abc import Callable, Iterator
from functools import cache
from math import log1p
from statistics import fmean

import pyoxigraph
import rdflib

from questions.difficulty.facts import Condition as OurCondition
from questions.difficulty.facts import Facts
from questions.generation.filling.draft import Draft

Rows = list[tuple[str, ...]]
# A condition's direction, predicate and target, the last two as IRIs in angle brackets.
Condition = tuple[str, str, str]

TYPE, BELOW, IS, LINK, ENTITY = "<x:type>", "<x:below>", "<x:is>", "<x:Link>", "<x:Entity>"


def node(number: int) -> str:
    return f"<x:{number}>"


def triples(facts: Facts) -> Iterator[str]:
    for entity in facts.entities:
        yield f"{node(entity)} {IS} {ENTITY} ."
    for facet in facts.facets:
        if facet.kind == "in" or facet.by_year:
            continue
        predicate = TYPE if facet.kind == "type" else node(facet.predicate)
        yield from (f"{node(x)} {predicate} {node(y)} ." for x, targets in facet.targets.items() for y in targets)
        if facet.kind == "out":
            yield f"{predicate} {IS} {LINK} ."
        names, hierarchy = (
            (facet.holders, facts.classes) if facet.kind == "type" else ([facet.predicate], facts.properties)
        )
        yield from (f"{node(name)} {BELOW} {node(above)} ." for name in names for above in hierarchy.above(name))


def on_rdflib(facts: Facts) -> Callable[[str], Rows]:
    graph = rdflib.Graph().parse(data="\n".join(triples(facts)), format="nt")
    return lambda query: [tuple(map(str, row)) for row in graph.query(query)]


def on_oxigraph(facts: Facts) -> Callable[[str], Rows]:
    store = pyoxigraph.Store()
    store.bulk_load("\n".join(triples(facts)), pyoxigraph.RdfFormat.N_TRIPLES)
    store.optimize()
    return lambda query: [tuple(term.value for term in row) for row in store.query(query)]


def condition_of(condition: OurCondition) -> Condition:
    facet, target = condition
    return "in" if facet.kind == "in" else "out", TYPE if facet.kind == "type" else node(facet.predicate), node(target)


def pattern(condition: Condition, variable: str = "?x") -> str:
    kind, predicate, target = condition
    return f"{target} {predicate} {variable} ." if kind == "in" else f"{variable} {predicate} {target} ."


class Published:
    """Fills in a template for every quantity in the equations, whenever it is needed."""

    def __init__(self, ask: Callable[[str], Rows]) -> None:
        self.ask = ask

    def score(self, draft: Draft) -> tuple[float, float, float, float]:
        """Expert, beginner, similarity and obscurity."""
        stem = frozenset(map(condition_of, draft.stem))
        key, distractors = node(draft.key), [node(entity) for entity in draft.distractors]
        sizes = {condition: self.size(frozenset([condition])) for condition in stem}
        expert = sum(log1p(size) / self.popularity(condition) for condition, size in sizes.items())
        beginner = sum(self.depth_ratio(condition, key) / (1 + log1p(size)) for condition, size in sizes.items())
        fame = self.connectivity(key) / 2 + sum(log1p(self.connectivity(entity)) for entity in distractors)
        return expert, beginner, fmean(self.sim(stem, key, entity) for entity in distractors), 1 / (fame or 0.25)

    def count(self, body: str) -> int:
        return int(self.ask(f"SELECT (COUNT(*) AS ?n) WHERE {{ {body} }}")[0][0])

    def size(self, conditions: frozenset[Condition]) -> int:
        return self.count(" ".join(map(pattern, sorted(conditions))) or f"?x {IS} {ENTITY}")

    def popularity(self, condition: Condition) -> float:
        links = f"{pattern(condition)} ?y ?p ?x . FILTER EXISTS {{ ?p {IS} {LINK} }}"
        outside = self.count(f"SELECT DISTINCT ?x ?y {{ {links} FILTER NOT EXISTS {{ {pattern(condition, '?y')} }} }}")
        return (outside or 0.5) / self.size(frozenset([condition]))

    def profile(self, entity: str) -> frozenset[Condition]:
        outward = self.ask(f"SELECT ?p ?o {{ {entity} ?p ?o FILTER (?p NOT IN ({IS}, {BELOW})) }}")
        inward = self.ask(f"SELECT ?p ?s {{ ?s ?p {entity} FILTER EXISTS {{ ?p {IS} {LINK} }} }}")
        found = [("out", outward), ("in", inward)]
        return frozenset((kind, f"<{predicate}>", f"<{other}>") for kind, rows in found for predicate, other in rows)

    def above(self, name: str) -> set[str]:
        return {f"<{other}>" for (other,) in self.ask(f"SELECT ?a {{ {name} {BELOW} ?a }}")}

    def depth_ratio(self, condition: Condition, key: str) -> float:
        place = 2 if condition[1] == TYPE else 1
        names = {c[place] for c in self.profile(key) if (c[1] == TYPE) == (condition[1] == TYPE)}
        above = {name: self.above(name) for name in names}

        def up(name: str) -> int:
            return 1 + max(map(up, above[name] & names), default=0)

        def down(name: str) -> int:
            return max((1 + down(other) for other in names if name in above[other]), default=0)

        return up(condition[place]) / (up(condition[place]) + down(condition[place]))

    def sim(self, stem: frozenset[Condition], key: str, distractor: str) -> float:
        keys, theirs = self.profile(key), self.profile(distractor)
        general = (self.like(keys, 1) + self.like(theirs, 1)) / 2 / self.like(keys & theirs, 2)
        return self.size(stem) / self.size(stem & theirs) + general**2

    def like(self, conditions: frozenset[Condition], fewest: int) -> int:
        """The size of a space that is known to hold at least `fewest` entities."""
        return self.size(conditions)

    def connectivity(self, entity: str) -> int:
        other_kind = f"?y {TYPE} ?c FILTER NOT EXISTS {{ {entity} {TYPE} ?c }}"
        not_below = f"FILTER EXISTS {{ {entity} {TYPE} ?own FILTER NOT EXISTS {{ ?c {BELOW} ?own }} }}"
        links = f"?y ?p {entity} . FILTER EXISTS {{ ?p {IS} {LINK} }} FILTER (?y != {entity})"
        return self.count(f"SELECT DISTINCT ?y {{ {links} {other_kind} {not_below} }}")


class Tuned(Published):
    """Remembers every answer, puts the rarest condition first, and stops as soon as a space can shrink no more."""

    def __init__(self, ask: Callable[[str], Rows]) -> None:
        super().__init__(cache(ask))
        for name in ("size", "popularity", "profile", "above", "like", "connectivity"):
            setattr(self, name, cache(getattr(self, name)))

    def size(self, conditions: frozenset[Condition]) -> int:
        if len(conditions) < 2:
            return super().size(conditions)
        rarest, *others = self._rarest_first(conditions)
        return self.count(pattern(rarest) + "".join(f" FILTER EXISTS {{ {pattern(other)} }}" for other in others))

    def like(self, conditions: frozenset[Condition], fewest: int) -> int:
        if any(self.size(frozenset([condition])) == fewest for condition in conditions):
            return fewest
        return self.size(conditions)

    def _rarest_first(self, conditions: frozenset[Condition]) -> list[Condition]:
        return sorted(conditions, key=lambda condition: (self.size(frozenset([condition])), condition))
