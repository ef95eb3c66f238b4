"""What is worth asking in one view of an ontology, and what is fit to show."""

from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge import Literal
from ontologies.knowledge.merges import doubtfully_merged
from ontologies.knowledge.triples import union
from questions.difficulty.facts import Condition, Facet, Facts
from questions.difficulty.scores import Scorer

from .distractors.evidence import FEWEST_TO_SHOW_A_RULE, Evidence
from .distractors.likes import Likes
from .distractors.lists import Lists
from .hierarchy.examples import Examples
from .hierarchy.headings import Headings
from .hierarchy.kinds import Kinds
from .hierarchy.relatives import Relatives
from .source import literals
from .source.handles import numbered
from .words.english import PREPOSITIONS
from .writing.phrasebook import Phrasebook
from .writing.phrases import LOOSELY, Setting

LONGEST_OPTION = 80

# A condition that most of a property's users meet says next to nothing.
COMMONEST_SHARE = 0.7
# Long lists are seldom whole, and what many of them hold is the likeliest to have been left out of the rest.
LONG_LIST = 4
COMMONEST_IN_LONG_LISTS = 0.3


class Catalogue:
    def __init__(self, facts: Facts, phrasebook: Phrasebook, owners: "Catalogue | None" = None) -> None:
        self.facts = facts
        self.owners = owners or self  # for values, the catalogue of the entities that have them
        self.phrasebook = phrasebook
        self.captions = phrasebook.captions
        self.views = phrasebook.views
        self.index = phrasebook.index
        self.scorer = Scorer(facts)
        self.evidence = Evidence(facts, self.captions)
        self.kinds = Kinds(facts, self.captions, self.barred, self.evidence.rivals.defined)
        self.is_option = cache(self._is_option)
        self.headings = Headings(self.kinds, self.evidence.rivals)
        self.examples = Examples(self.headings, self.is_option)
        self.relatives = Relatives(self.examples)
        self.text = cache(self._text)
        self.lists = Lists(facts, self.owners.kinds, self.text)
        self.likes = Likes(self.lists, phrasebook)
        self.is_askable = cache(self._is_askable)
        self.reads_backwards = cache(self._reads_backwards)
        self.potential_set = cache(self._potential_set)
        self._commonest = cache(self._most_holders)
        self._is_shown = cache(self._can_be_shown)

    @cached_property
    def barred(self) -> BitMap:
        """What the author switched off, what the ontology has retired, and what contradicts itself or is two things."""
        index = self.index
        return self.switched_off | index.deprecated | index.contradictory | self.merged

    @cached_property
    def switched_off(self) -> BitMap:
        """A property's inverse tells the same facts, so it goes off too."""
        off = BitMap(numbered(self.captions.wording.off, self.index))
        return off | union(map(self.index.inverses, off & self.index.properties))

    @cached_property
    def merged(self) -> BitMap:
        return doubtfully_merged(self.index)

    @cached_property
    def facets(self) -> list[Facet]:
        """The facets that stems may use."""
        return [facet for facet in self.facts.facets if facet.targets and self._is_usable(facet)]

    def repeats_an_inverse(self, facet: Facet) -> bool:
        """Whether another property tells the same facts forwards."""
        if facet.kind != "in" or self.facts.about != "individuals":
            return False
        inverses = self.index.inverses(facet.predicate)
        return any(other.kind == "out" and other.predicate in inverses for other in self.facets)

    def is_loose(self, facet: Facet) -> bool:
        """Whether the facet says only that two things have to do with each other, which is enough for one stem."""
        phrase = self.phrasebook.phrase(facet, Setting()) if facet.kind != "type" else None
        is_bare = self.captions.given(facet.predicate) in PREPOSITIONS if phrase else False  # "towards"
        return bool(phrase and LOOSELY in phrase.predicate) or (is_bare and self.facts.about == "classes")

    def _text(self, number: int) -> str:
        """An entity's name or a value's text."""
        term = self.views.term(number)
        return term.text if isinstance(term, Literal) else self.captions.name(number) or ""

    def _reads_backwards(self, facet: Facet) -> bool:
        phrase = self.phrasebook.phrase(facet, Setting()) if facet.kind != "type" else None
        return bool(phrase and phrase.relative)

    def is_telling(self, condition: Condition, key: int) -> bool:
        """False where the key is the answer almost every time, or something narrower tells the same fact better."""
        facet, target = condition
        if facet.kind == "type":
            return self.facts.about != "classes" or key in self.examples.keys(target)
        if (
            len(facet.targets[key]) > COMMONEST_SHARE * len(facet.holders) > FEWEST_TO_SHOW_A_RULE
            and len(condition.space) == 1
        ):
            return False
        if self.facts.about == "classes" and facet.kind == "in" and self.facts.members(key).intersect(condition.space):
            return False
        narrower = self.facts.properties.below(facet.predicate)
        return not narrower or not any(
            other.predicate in narrower and other.kind == facet.kind and target in targets
            for other, targets in self.facts.profile(key).items()
        )

    def _potential_set(self, facet: Facet, options: int) -> BitMap:
        """Where distractors may come from: the property's users, as they are surely the right kind of thing.

        Only where they are too few does the rest of its declared domain (or range, read backwards) join them.
        """
        if facet.kind == "type":
            return self.facts.entities
        ends = self.index.ranges(facet.predicate) if facet.kind == "in" else self.index.domains(facet.predicate)
        declared = [self.facts.members(cls) for cls in ends & self.index.classes]
        if not declared or len(facet.users) >= options:
            return facet.users
        return facet.users | BitMap.intersection(*declared)

    def _is_usable(self, facet: Facet) -> bool:
        if facet.kind == "type":
            return True
        if facet.predicate in self.barred or not self.evidence.can_decide(facet):
            return False
        if facet.kind == "value":
            sort = self.phrasebook.sort(facet.predicate)
            # A day is too much to ask of a stem's reader; its year is enough.
            if sort is None or (sort is literals.Sort.DATE and not facet.by_year):
                return False
        return self.phrasebook.phrase(facet, Setting()) is not None

    def _is_askable(self, condition: Condition) -> bool:
        facet, target = condition
        if facet.kind == "type":
            return self.headings.is_askable(target)
        if facet.kind == "value":
            is_fit = facet.by_year or self._is_fit_value(target, facet.predicate)
        elif self.facts.about == "classes":
            # What a class has, its subclasses may add to.
            is_open = facet.kind == "in" and self.facts.members(target)
            is_fit = not is_open and self._is_shown(target) and target not in self.evidence.rivals.open_classes
        else:
            is_fit = self.owners._is_shown(target)
        if self.facts.about == "values" and self.phrasebook.sort(facet.predicate) is not literals.Sort.TEXT:
            # Of two dates or counts for one thing, one is in doubt.
            is_fit = is_fit and len(condition.space) == 1
        return is_fit and len(condition.space) <= max(self._commonest(facet), 1)

    def _most_holders(self, facet: Facet) -> float:
        """How many may meet a condition that is asked."""
        values = sum(map(len, facet.holders.values()))
        has_long_lists = self.facts.about == "individuals" and values > LONG_LIST * len(facet.users)
        return (COMMONEST_IN_LONG_LISTS if has_long_lists else COMMONEST_SHARE) * len(facet.users)

    def _is_option(self, entity: int) -> bool:
        if self.facts.about == "values":
            return self._is_fit_value(entity, self.facts.links[0].predicate)
        if self.facts.about == "classes":
            is_plain = entity not in self.evidence.rivals.defined and self.kinds.is_meaningful(entity)
            return is_plain and bool(self.facts.types(entity)) and self._is_shown(entity)
        return self._is_shown(entity)

    def _is_fit_value(self, value: int, predicate: int) -> bool:
        literal, sort = self.views.literal(value), self.phrasebook.sort(predicate)
        in_language = literal.language.partition("-")[0] in ("", self.captions.wording.language.partition("-")[0])
        return in_language and value not in self.barred and sort is not None and literals.is_askable(literal, sort)

    def _can_be_shown(self, entity: int) -> bool:
        name = self.captions.name(entity)
        if not name or len(name) > LONGEST_OPTION or entity in self.barred or literals.is_placeholder(name):
            return False
        return not any(self._look_the_same(entity, other) for other in self.captions.namesakes(entity))

    def _look_the_same(self, entity: int, namesake: int) -> bool:
        """Whether not even their classes tell two namesakes apart."""
        if self.facts.about == "classes":
            return namesake in self.facts.entities and namesake not in self.barred
        if namesake not in self.index.individuals:
            return False
        own, theirs = self.index.types(entity), self.index.types(namesake)
        return own == theirs or any(map(self.kinds.is_meaningful, own & theirs))
