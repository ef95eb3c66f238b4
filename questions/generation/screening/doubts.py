"""Distractors that the ontology rules out, but that may be right in the world, as its lists are partial."""

from functools import cache

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, union
from questions.difficulty.facts import NO_PROPERTY, Condition, Facet

from ..distractors.candidates import Candidates
from ..distractors.likes import sharers_of
from ..distractors.lists import SAMPLED, Extent
from .overlaps import Overlaps
from .tagging import MANY_THINGS, Tagging

# A fact that more than this many have is no tie between them.
MOST_FELLOWS = 40


class Doubts:
    def __init__(self, candidates: Candidates, overlaps: Overlaps) -> None:
        self.candidates = candidates
        self.facts = candidates.facts
        self.lists = candidates.lists
        self._tagging = cache(lambda facet: Tagging(facet, candidates.owners.facts))
        self._fellows = cache(self._find_fellows)
        self._overlaps = overlaps
        self._kind_apart = cache(self._find_kind_apart)

    def may_be_true(self, condition: Condition, entity: int) -> bool:
        """Whether the entity may satisfy the condition in the world, for all that the ontology records otherwise."""
        facet, target = condition
        own, owners = facet.targets.get(entity, NOTHING), self.candidates.owners
        if facet.predicate == NO_PROPERTY:
            return facet.kind == "in" and self._may_fall_under(target, entity, condition.space)
        if self.facts.owners and owners.facts.about == "classes":  # What defines a class is true of those below it.
            return any(owners.kinds.are_in_line(term, target) or not owners.is_option(term) for term in own)
        if self._may_be_left_off(condition, entity):
            return True
        if (kind := self._kind_apart(condition)) and not kind.intersect(own):
            return True
        value, recorded = (entity, condition.space[:SAMPLED]) if facet.kind == "in" else (target, own[:SAMPLED])
        if self._stands_for(facet, value, recorded):
            return True
        return any(self._overlaps.overlap(facet, value, other) for other in recorded)

    def is_unsafe(self, condition: Condition) -> bool:
        """Whether anything at all may satisfy the condition."""
        facet, target = condition
        if (extent := self.lists.extent(facet)) is not Extent.OPEN:
            return extent is Extent.ANECDOTAL
        return self._tagging(facet).may_link_anything(target)

    def _may_fall_under(self, member: int, cls: int, recorded: BitMap) -> bool:
        owners, facet = self.candidates.owners, self.facts.links[0]
        is_unsafe = owners.facts.about == "classes" and not owners.relatives.cousins.is_safe(member, cls)
        return is_unsafe or any(self._overlaps.overlap(facet, cls, other) for other in recorded)

    def _may_be_left_off(self, condition: Condition, entity: int) -> bool:
        facet, target = condition
        extent = self.lists.extent(facet)
        if extent is Extent.CUT:
            own = facet.targets.get(entity, NOTHING)
            if len(facet.targets) < MANY_THINGS and self._tagging(facet).go_together(entity, target):
                return True
            return self._fellows(target).intersect(own) or self._fellows(entity).intersect(condition.space)
        if extent is Extent.OPEN:
            return self._tagging(facet).may_link(entity, target) or _are_close(entity, target, facet)
        return extent is Extent.ANECDOTAL

    def _stands_for(self, facet: Facet, value: int, recorded: BitMap) -> bool:
        """Whether the value is tied to a recorded one, as a band is to the members who are credited in its place."""
        if self.facts.about != "individuals" or facet.kind == "value" or self.lists.extent(facet) is Extent.SINGLE:
            return False
        linkers = self.facts.linkers
        if value in facet.targets and value in facet.holders:  # the tie may be this very property
            return False
        return linkers(value).intersect(recorded) or any(value in linkers(other) for other in recorded)

    def _find_fellows(self, entity: int) -> BitMap:
        """Those that share a rare fact with it. Who is in one film of a series may be further down the next's cast."""
        return union(
            sharers for sharers in sharers_of(self.candidates.owners.facts, entity) if len(sharers) <= MOST_FELLOWS
        )

    def _find_kind_apart(self, condition: Condition) -> BitMap:
        """The target's class, if it is had beside values of other classes: one's house says nothing of one's club."""
        facet, target = condition
        if facet.kind != "out" or self.facts.about != "individuals" or self.lists.extent(facet) is Extent.CUT:
            return NOTHING
        classes = self.candidates.kinds.nameable(target)
        if not classes:
            return NOTHING
        kind, holders = self.facts.members(classes[0]), condition.space[:SAMPLED]
        return kind if 2 * sum(not facet.targets[holder] <= kind for holder in holders) > len(holders) else NOTHING


def _are_close(entity: int, target: int, facet: Facet) -> bool:
    """Whether two things of one kind have a neighbour in common, as friends of a friend do."""
    one, other = (facet.targets.get(end, NOTHING) | facet.holders.get(end, NOTHING) for end in (entity, target))
    return one.intersect(other)
