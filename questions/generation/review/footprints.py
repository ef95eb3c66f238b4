"""Whether two generated questions can stand in one test, by their source's facts."""

from collections.abc import Iterator, Sequence

from ontologies.knowledge import Index
from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import NO_PROPERTY, AnyCondition, Condition, Facts, Via

from ..batches.repeats import Fact, fact_of
from ..filling.draft import Draft
from ..template import EXCEPT


class Footprint:
    """The facts that a question asks for, and those that reading it tells."""

    def __init__(self, draft: Draft, index: Index) -> None:
        options = draft.options if draft.form == EXCEPT else [draft.key]
        self._facts = {fact for option in options for fact in _facts(draft, draft.facts, draft.asked, option)}
        if draft.by:
            self._facts = {(-2, draft.by[-1].predicate, *sorted([draft.key, other])) for other in draft.distractors}
            self._facts.add((draft.key, draft.by[-1].predicate, -1))
        plain = [condition for condition in draft.asked if isinstance(condition, Condition)]
        self._asked_types = {
            (option, target) if facet.kind == "type" else (target, option)
            for facet, target in plain
            for option in options
            if facet.predicate == NO_PROPERTY
        }
        self._told_types = {
            (entity, cls)
            for entity, told in _told_types(draft, plain, index)
            for cls in (told, *draft.facts.classes.above(told))
        }

    def repeats(self, other: "Footprint") -> bool:
        return not self._facts.isdisjoint(other._facts)

    def gives_away(self, other: "Footprint") -> bool:
        """“Which river…?” tells that each option is a river, which answers “Which of these is a river?”."""
        return not self._told_types.isdisjoint(other._asked_types)


def _facts(draft: Draft, facts: Facts, conditions: Sequence[AnyCondition], entity: int) -> Iterator[Fact]:
    """Every link on the way from an option to what the stem tells."""
    for condition in conditions:
        if isinstance(condition, Via):
            for between in (condition.facet.targets.get(entity, NOTHING) & condition.neighbours)[:3]:
                yield fact_of(draft._replace(facts=facts), Condition(condition.facet, between), entity)
                yield from _facts(draft, condition.beyond, condition.conditions, between)
        else:
            yield fact_of(draft._replace(facts=facts), condition, entity)


def _told_types(draft: Draft, conditions: Sequence[Condition], index: Index) -> Iterator[tuple[int, int]]:
    if draft.naming:
        yield from ((option, draft.naming.target) for option in draft.options)
    for facet, target in conditions:
        if facet.kind == "type":
            yield draft.as_scored[0], target
        elif facet.kind != "value":
            # Whoever "directed" a film is a director.
            ends = index.ranges(facet.predicate) if facet.kind == "out" else index.domains(facet.predicate)
            yield from ((target, cls) for cls in ends & index.classes)
