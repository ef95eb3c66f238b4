"""What a question is about: the concept that it is filed under, and keeping a batch to some topics."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from pyroaring import BitMap

from config.errors import InputError
from ontologies.knowledge.triples import NOTHING, union
from questions.difficulty.facts import NO_PROPERTY, Facet, Facts

from ..filling.query import Bound, Node, Query
from ..material import Material
from ..template import Plan, Slot, slot_of
from ..words.spelling import capitalised

SMALLEST_CONCEPT = 4  # members

Limits = dict[Node, BitMap]


class Topics:
    def __init__(self, material: Material) -> None:
        self.material = material
        self.captions = material.captions
        self._of_member = cache(self._find_of_member)
        self._steps: list[Facet] = []  # from a member to its topic
        self.problem = ""  # as where a new version lacks the column
        try:
            if material.selection.topic:
                self._steps = Query(
                    material, Plan("", slot_of(material.selection.topic), (Slot(()),))
                ).key.way_from_the_member()
        except InputError as error:
            self.problem = str(error)

    def concept(self, query: Query, bound: Bound) -> str:
        """The author's topic for its member; or else the class that it tells, or its member's."""
        member = bound.get(query.member)
        if member is not None and (chosen := self._chosen(member)):
            return chosen
        classes = (bound[node] for node in bound if node.predicate == NO_PROPERTY)
        if (cls := next(classes, None)) is not None:
            return capitalised(self.captions.noun(cls) or "")
        named = self._of_member(query.member.facts, member) if member is not None else ""
        nodes = (node for node in query.key.below() if node.arrival)
        return named or next(
            (capitalised(self.material.label(node.arrival.predicate)) for node in nodes if node.arrival), ""
        )

    def limits(self, query: Query, topics: BitMap | None, concept: str) -> Iterator[Limits]:
        """Each way for a template to be about a topic: by a property, its key, its member or what its stem names."""
        index, nodes = self.material.index, list(query.key.below())
        base = {query.member: self._members_under(query, concept)} if concept else {}
        if topics is None or self.has_property(query, topics):
            yield base
            return
        filed = topics
        for facet in reversed(self._steps):
            filed = facet.holders_of(filed)
        within = (
            topics
            | filed
            | union(map(query.member.facts.members, topics & (index.classes | self.material.views.concepts)))
        )
        for node in nodes:
            wanted = within if node in (query.key, query.member) else topics if node.is_told else NOTHING
            if limit := wanted & node.extent & base.get(node, wanted):
                yield base | {node: limit}

    def sizes(self) -> Counter[str]:
        """Each concept that the author's topic gives, with its number of members."""
        return Counter(filter(None, map(self._chosen, self._steps[0].users if self._steps else ())))

    def has_property(self, query: Query, topics: BitMap) -> bool:
        index = self.material.index
        used = union(index.superproperties(node.arrival.predicate) for node in query.key.below() if node.arrival)
        return topics.intersect(used | union(map(index.inverses, used)))

    def _chosen(self, member: int) -> str:
        things = BitMap([member])
        for facet in self._steps:
            things = facet.targets_of(things)
        if not self._steps or not things:
            return ""
        if self._steps[-1].kind == "type":
            things = BitMap([min(things, key=lambda cls: len(self._steps[-1].holders[cls]))])
        return capitalised(self.captions.name(things.min()) or self.captions.given(things.min()) or "")

    def _find_of_member(self, facts: Facts, member: int) -> str:
        """A sheet's rows are all one concept until the author picks a column of topics."""
        classes = self.material.candidates(facts).kinds.nameable(member)
        sheets = [cls for cls in classes if cls in self.material.properties.sheets]
        large = [cls for cls in classes if len(facts.members(cls)) >= SMALLEST_CONCEPT]
        return next((capitalised(self.captions.noun(cls) or "") for cls in (*sheets, *large, *classes[-1:])), "")

    def _members_under(self, query: Query, concept: str) -> BitMap:
        if any(node.predicate == NO_PROPERTY for node in query.key.below()) and not self._steps:
            return query.member.extent
        facts = query.member.facts
        return BitMap([m for m in query.member.extent if (self._chosen(m) or self._of_member(facts, m)) == concept])
