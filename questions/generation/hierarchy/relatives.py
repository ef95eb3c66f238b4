"""Where a stem's distractors come from: pools of entities of the key's kind, the likest first."""

from functools import cache

from pyroaring import BitMap

from ontologies.knowledge.triples import union
from ontologies.knowledge.vocabulary import RDF
from questions.difficulty.facts import NO_PROPERTY, AnyCondition, Condition, Facet

from .cousins import Cousins
from .examples import Examples

# Among more than this, names are proper names, and their form says nothing.
MOST_TO_READ = 100


class Relatives:
    def __init__(self, examples: Examples) -> None:
        headings = examples.headings
        self.facts = headings.facts
        self.kinds = headings.kinds
        self.rivals = headings.rivals
        self.glosses = headings.glosses
        self.cousins = Cousins(examples)
        self._rungs = cache(self._find_rungs)
        self._filed_with = cache(self._find_filed_with)
        self._beside = cache(self._find_beside)
        self._outside = cache(self._find_outside)
        self.natives = cache(self._find_natives)
        self._habits = cache(self._find_habits)
        self._particulars = cache(self._find_particulars)

    def ladder(self, lead: AnyCondition, key: int) -> list[BitMap]:
        facet, classes = lead.facet, tuple(self.facts.types(key))
        if isinstance(lead, Condition) and facet.kind == "type":
            if self.facts.about == "classes":
                return self.cousins.ladder(lead.target, key)
            rungs = self._beside(lead.target, classes)
            return [like for rung in rungs for like in self._of_like_form(key, rung) if like]
        if facet.predicate == NO_PROPERTY:
            return self.cousins.rivals_of(key)
        if self.facts.about == "individuals" and (headings := self.kinds.captions.peers.filing.headings(key)):
            return self._filed_with(tuple(headings))
        rungs = self._rungs(self.kinds.home(facet, key), classes)
        if self.facts.about == "classes" and facet.kind == "in":
            return [rung & self._particulars(facet) for rung in rungs]
        return rungs

    def _find_rungs(self, broadest: int | None, classes: tuple[int, ...]) -> list[BitMap]:
        """From the entities in all of the key's classes to those in the broadest that will do."""
        facts = self.facts
        if broadest is None and not classes:
            return [facts.entities - facts.typing.users]
        # With no class to go by, the like of the key is whatever has the same classes, meaningless or none.
        rungs = [facts.entities if broadest is None else self.natives(broadest)]
        for cls in sorted(classes, key=self.kinds.breadth, reverse=True):
            if len(narrower := rungs[-1] & facts.members(cls)) < len(rungs[-1]):
                rungs.append(narrower)
        return rungs[::-1][: -1 if broadest is None else None] or rungs

    def _find_filed_with(self, headings: tuple[int, ...]) -> list[BitMap]:
        """Those under one of the headings, and then under one like them: "big city", for "city"."""
        peers = self.kinds.captions.peers
        same = union(peers.filing.members[heading] for heading in headings)
        return [same, same | peers.members_of(frozenset(map(peers.head, headings)) - {""})]

    def _find_beside(self, cls: int, classes: tuple[int, ...]) -> list[BitMap]:
        """The individuals outside a class that are in one of the key's next wider classes."""
        members, outside = self.facts.members, self._outside(cls)
        wider = [other for other in classes if members(cls) < members(other) and self.kinds.is_meaningful(other)]
        if not wider:
            return [self._peers(cls) & outside]
        parent, *others = sorted(wider, key=self.kinds.breadth)
        # All that is known to lie outside "meaty pizza" is no pizza at all.
        further = [c for c in others[:1] if cls not in self.rivals.defined and not self.kinds.is_vague(c)]
        return [rung & outside for c in (parent, *further) for rung in self._rungs(c, classes)]

    def _find_natives(self, cls: int) -> BitMap:
        """A class's members, less those that only a domain or a range puts there: a moon is no planet."""
        index, members = self.rivals.index, self.facts.members(cls)

        def stated_in(classes: BitMap) -> BitMap:
            return union(index.told.holders(RDF.type, other) for other in classes) & members

        if self.facts.about != "individuals" or not (stated := stated_in(index.subclasses(cls))):
            return members
        if 2 * len(stated) > len(members):
            return stated
        return stated | (members - stated_in(index.classes - index.superclasses(cls)))

    def _find_outside(self, cls: int) -> BitMap:
        """A "chronic disease" is a disease, even if the ontology does not say so."""
        name, members = self.glosses.name, self.facts.members
        varieties = (other for other in self.facts.typing.holders if name(cls) < name(other))
        implied = union(members(other) for other in varieties if other not in self.rivals.index.disjoint(cls))
        return (self.rivals.outsiders(cls) & self.rivals.filed_as_fully(cls)) - implied

    def _peers(self, cls: int) -> BitMap:
        """With no class to tell, things are of one kind if much the same properties describe them."""
        own, habits = self._habits(cls), self._habits
        if not own and self.facts.links:
            return min(map(self.facts.members, self.facts.classes.above(cls)), key=len, default=BitMap())
        alike = (c for c in self.facts.typing.holders if 2 * len(own & habits(c)) >= len(own | habits(c)))
        return union(map(self.natives, alike))

    def _find_habits(self, cls: int) -> frozenset[Facet]:
        """The facets that describe most of a class's members."""
        members = self.facts.members(cls)
        return frozenset(f for f in self.facts.links if 2 * f.users.intersection_cardinality(members) > len(members))

    def _of_like_form(self, key: int, pool: BitMap) -> list[BitMap]:
        if len(pool) > MOST_TO_READ:
            return [pool]
        form, own = self.glosses.form, self.glosses.form(key)
        alike = BitMap([entity for entity in pool if form(entity).is_adjective == own.is_adjective])
        return [BitMap([entity for entity in alike if form(entity).is_plural == own.is_plural]), alike]

    def _find_particulars(self, facet: Facet) -> BitMap:
        """The fillers that some restriction names: "ham", but not "meat" if it is there only as ham is meat."""
        lists = (fillers for cls, fillers in facet.holders.items() if cls not in self.rivals.defined)
        return union(map(self.kinds.lowest, lists))
