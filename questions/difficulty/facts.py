"""What questions are made of and scored on: entities, and the conditions that they satisfy."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, union

KINDS = ("type", "out", "in", "value")
NEARLY_ALL = 0.8
NO_PROPERTY = 2**32 - 1  # no term has this number, and a bitmap can be asked for it


@dataclass(eq=False)
class Facet:
    """One way to describe entities: by class, or by one property in one direction."""

    kind: str
    predicate: int
    targets: Mapping[int, BitMap] = field(repr=False)  # entity -> the classes, entities or values that describe it
    holders: Mapping[int, BitMap] = field(repr=False)  # the reverse
    by_year: bool = False  # restates a facet of dates

    @cached_property
    def users(self) -> BitMap:
        return BitMap(self.targets)

    @cached_property
    def ends(self) -> BitMap:
        return BitMap(self.holders)

    @cached_property
    def has_one_target(self) -> bool:
        """Whether nearly every user has just one."""
        return _nearly_all_single(self.targets)

    @cached_property
    def has_one_holder(self) -> bool:
        return _nearly_all_single(self.holders)

    def targets_of(self, entities: BitMap) -> BitMap:
        return self.ends if self.users <= entities else union(self.targets[user] for user in entities & self.users)

    def holders_of(self, targets: BitMap) -> BitMap:
        return self.users if self.ends <= targets else union(self.holders[end] for end in targets & self.ends)


def _nearly_all_single(links: Mapping[int, BitMap]) -> bool:
    return list(map(len, links.values())).count(1) >= NEARLY_ALL * len(links)


class Condition(NamedTuple):
    facet: Facet
    target: int

    @property
    def space(self) -> BitMap:
        """The entities that satisfy the condition."""
        return self.facet.holders.get(self.target, NOTHING)


@dataclass(frozen=True)
class Via:
    """Holds for an entity that has a neighbour, by this facet, which satisfies further conditions."""

    facet: Facet
    conditions: tuple["AnyCondition", ...]
    beyond: "Facts"  # where the neighbours are the entities

    @cached_property
    def neighbours(self) -> BitMap:
        return self.beyond.space(self.conditions) & self.facet.ends

    @cached_property
    def space(self) -> BitMap:
        return self.facet.holders_of(self.neighbours)


AnyCondition = Condition | Via


class Hierarchy(NamedTuple):
    """What lies strictly above and below a class or a property; its equivalents are in neither."""

    above: Callable[[int], BitMap]
    below: Callable[[int], BitMap]


@dataclass(eq=False)
class Facts:
    """An ontology seen with one sort of thing as its entities: `individuals`, `classes` or `values`."""

    about: str
    entities: BitMap
    typing: Facet
    links: list[Facet]
    classes: Hierarchy
    properties: Hierarchy
    incoming: list[Mapping[int, BitMap]]  # each maps an entity to some of those that link to it
    owners: "Facts | None" = None  # where the entities are the values or the classes of others, those others

    def __post_init__(self) -> None:
        self._profiles: dict[int, dict[Facet, BitMap]] = {}
        self._linkers: dict[int, BitMap] = {}

    @property
    def facets(self) -> list[Facet]:
        return [self.typing, *self.links]

    def facet(self, kind: str, predicate: int | None) -> Facet | None:
        """A property in one direction. Of a date's two facets, this is the one by day."""
        return self._by_property.get((kind, predicate))

    @cached_property
    def _by_property(self) -> dict[tuple[str, int | None], Facet]:
        return {(facet.kind, facet.predicate): facet for facet in self.links if not facet.by_year}

    def types(self, entity: int) -> BitMap:
        return self.typing.targets.get(entity, NOTHING)

    def members(self, cls: int) -> BitMap:
        return self.typing.holders.get(cls, NOTHING)

    def space(self, conditions: Iterable[AnyCondition]) -> BitMap:
        spaces = [condition.space for condition in conditions]
        return BitMap.intersection(*spaces) if len(spaces) > 1 else spaces[0] if spaces else self.entities

    def profile(self, entity: int) -> dict[Facet, BitMap]:
        """Every condition that the entity satisfies, as targets by facet."""
        if (profile := self._profiles.get(entity)) is None:
            profile = {facet: facet.targets[entity] for facet in self._facets_by_entity.get(entity, ())}
            self._profiles[entity] = profile
        return profile

    def linkers(self, entity: int) -> BitMap:
        """The other entities that link to this one."""
        if (linkers := self._linkers.get(entity)) is None:
            linkers = self._linkers[entity] = union(links[entity] for links in self.incoming if entity in links)
            linkers.discard(entity)
        return linkers

    @cached_property
    def _facets_by_entity(self) -> dict[int, list[Facet]]:
        found = defaultdict(list)
        for facet in self.facets:
            for entity in facet.targets:
                found[entity].append(facet)
        return found

    @cached_property
    def linked(self) -> BitMap:
        """The entities that something links to."""
        return union(map(BitMap, self.incoming))

    @cached_property
    def singled_out(self) -> BitMap:
        """The entities that satisfy some condition alone."""
        spaces = (space for facet in self.facets if not facet.by_year for space in facet.holders.values())
        return BitMap([space.min() for space in spaces if len(space) == 1])
