"""Every view of an ontology under one wording, and the strands that a request draws from."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from random import Random

from pyroaring import BitMap

from ontologies.knowledge import Index
from ontologies.knowledge.triples import union
from questions.difficulty.facts import Facet, Facts

from .blemishes.screening import Blemishes
from .catalogue import Catalogue
from .naming.captions import Captions
from .source.literals import Sort
from .source.views import Views
from .strands import Plan, Strand
from .wording import Wording
from .writing.phrasebook import Phrasebook
from .writing.writer import Writer


class Library:
    def __init__(self, index: Index, wording: Wording) -> None:
        self.index = index
        self.views = Views(index)
        self.phrasebook = Phrasebook(Captions(self.views, wording))
        self.catalogue = cache(self._catalogue)
        self.blemishes = cache(lambda facts: Blemishes(self.writer(facts)))
        self.writer = cache(lambda facts: Writer(self.catalogue(facts)))

    @cached_property
    def catalogues(self) -> list[Catalogue]:
        """The views to ask about. Classes are among them if they outnumber the individuals."""
        index, views = self.index, self.views
        individuals = self.catalogue(views.individuals)
        dated = [facet.predicate for facet in individuals.facets if facet.by_year]
        values = [
            views.values(facet)
            for facet in views.individuals.links
            if facet.kind == "value" and not facet.by_year and (facet in individuals.facets or facet.predicate in dated)
            if self.phrasebook.sort(facet.predicate) is not Sort.BOOLEAN
        ]
        has_taxonomy = bool(views.concepts) or len(index.classes) > len(index.individuals)
        return [individuals, *map(self.catalogue, [*values, *([views.classes] if has_taxonomy else [])])]

    def strands(self, plans: Sequence[Plan], topics: BitMap | None, random: Random) -> list[Strand]:
        strands = []
        for catalogue in self.catalogues:
            # An inverse is asked forwards, by its own name, unless a pattern calls for reading backwards.
            forwards = [facet for facet in catalogue.facets if not catalogue.repeats_an_inverse(facet)]
            for plan in plans:
                if catalogue.facts.about == "values" and (plan.asked > 1 or plan.is_named):
                    continue
                facets = [f for f in catalogue.facets if f.kind in plan.kinds] if plan.kinds else forwards
                facets = [facet for facet in facets if plan.asked == 1 or not catalogue.is_loose(facet)]
                # "A kind of fish topping and a topping of Siciliana" is two questions, so it waits to be asked for.
                is_open = plan.kinds is None and plan.is_named is None and catalogue.facts.about == "classes"
                companions = frozenset([facet for facet in facets if not (is_open and facet.kind == "type")])
                for facet in (f for f in facets if plan.asked == 1 or f in companions):
                    for keys, targets in self._on_topic(catalogue.facts, facet, topics):
                        if facet.kind == "type" and catalogue.facts.about == "classes":
                            keys, targets = catalogue.relatives.cousins.narrowed(keys, targets)
                        if keys := _keys_for(plan, catalogue, facet, keys):
                            strands.append(Strand(catalogue, facet, companions, plan, keys, targets, random))
        return strands

    def _catalogue(self, facts: Facts) -> Catalogue:
        owners = self.catalogue(self.views.individuals) if facts.about == "values" else None
        return Catalogue(facts, self.phrasebook, owners)

    def _on_topic(self, facts: Facts, facet: Facet, topics: BitMap | None) -> Iterator[tuple[BitMap, BitMap | None]]:
        """The keys to draw for a facet, and the targets to keep to, so that each question is about some topic.

        A question is about its properties, its key, its key's classes and whatever its stem names.
        """
        index = self.index
        properties = index.superproperties(facet.predicate) if facet.kind != "type" else BitMap()
        if topics is None or topics.intersect(properties | union(map(index.inverses, properties))):
            yield facet.users, None
            return
        owners = self.views.individuals if facts.about == "values" else facts
        within = topics | union(map(owners.members, topics))
        named = (within if facts.about == "values" else topics) & BitMap(facet.holders)
        yield facet.users & within, None
        yield union(facet.holders[target] for target in named) - within, named


def _keys_for(plan: Plan, catalogue: Catalogue, facet: Facet, keys: BitMap) -> BitMap:
    """Leaves out the keys that cannot give what the plan asks, to save drawing them in vain."""
    if plan.asked > 1:
        # A condition that only one entity meets leaves the others nothing to narrow.
        keys = keys & facet.sharers
    if plan.is_named:
        return BitMap() if facet.kind == "type" else keys & catalogue.kinds.named_entities
    if plan.is_named is False and facet.kind != "type":
        # Entities with a class are asked about without naming it only by strands that lead with a narrower class.
        return keys - catalogue.kinds.named_entities
    return keys
