"""Entities in order of a number or a date, for questions that compare them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import TypeGuard

from pyroaring import BitMap

from ontologies.knowledge import Literal, Term
from ontologies.knowledge.triples import NOTHING
from ontologies.knowledge.vocabulary import XSD
from questions.difficulty.facts import Facet

from ..source import literals
from ..source.properties import Properties

# The key leads by this share of the larger number, or of the dates' range.
NUMBER_LEAD, DATE_LEAD = 1 / 10, 1 / 20
KNOWN_BY_HEART, WELL_BEHIND = 15, 1 / 3


class Scale:
    def __init__(self, steps: Sequence[Facet], properties: Properties, is_least: bool) -> None:
        self.steps = steps
        self._views = properties.views
        self._is_dated = properties.sort(steps[-1].predicate) in literals.DATED
        # A minus before a length or a period tells a direction, which would turn the comparison round.
        self._is_a_size = (properties.superlatives(steps[-1].predicate) or ("highest",))[0] in ("longest", "largest")
        self._is_a_column = steps[-1].predicate in properties.columns
        self._sign = -1 if is_least else 1

    def value(self, entity: int) -> int | None:
        """The one value that the steps lead to."""
        for facet in self.steps:
            if len(found := facet.targets.get(entity, NOTHING)) != 1:
                return None
            entity = found[0]
        return entity

    def beats(self, key: int, other: int) -> bool:
        own, theirs = self.sizes.get(key), self.sizes.get(other)
        if own is None or theirs is None or self._unit(key) != self._unit(other):
            return False
        lead = self._date_lead if self._is_dated else NUMBER_LEAD * max(abs(own), abs(theirs))
        return own - theirs >= lead and own > theirs

    def behind(self, key: int) -> BitMap:
        """A first cut for `beats`. No one knows the order of a long list by heart, so there they are well behind."""
        sizes, entities = self._in_order
        gap = int(WELL_BEHIND * len(sizes)) if len(sizes) > KNOWN_BY_HEART else 0
        return BitMap(entities[: max(0, bisect_right(sizes, self.sizes[key]) - gap)])

    @cached_property
    def sizes(self) -> dict[int, float]:
        """Turned so that more always wins."""
        values = ((entity, self.value(entity)) for entity in self.steps[0].users)
        terms = ((entity, self._views.term(value)) for entity, value in values if value is not None)
        sizes = ((entity, literals.magnitude(term)) for entity, term in terms if self._is_comparable(term))
        return {
            entity: self._sign * size
            for entity, size in sizes
            if size is not None and (size >= 0 or self._is_dated or not self._is_a_size)
        }

    @cached_property
    def _in_order(self) -> tuple[list[float], list[int]]:
        entities = sorted(self.sizes, key=self.sizes.__getitem__)
        return [self.sizes[entity] for entity in entities], entities

    @cached_property
    def _date_lead(self) -> float:
        sizes = self._in_order[0]
        span = sizes[-1] - sizes[0]
        return max(DATE_LEAD * span, span > 2)  # and so another year, unless all is within two

    def _is_comparable(self, term: Term) -> TypeGuard[Literal]:
        """In a table's column of numbers, a text is a range or has another unit."""
        return isinstance(term, Literal) and not (self._is_a_column and term.datatype == XSD.string)

    def _unit(self, entity: int) -> str:
        """A datatype of the source's own may be a unit."""
        datatype = self._views.literal(self.value(entity) or 0).datatype
        return "" if datatype.startswith(XSD.base) else datatype
