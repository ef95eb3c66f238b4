"""One view of a source: which of its entities can be shown, and what is known for and against each as an option."""

from collections.abc import Callable, Mapping
from functools import cache

from pyroaring import BitMap

from ontologies.knowledge import Literal
from questions.difficulty.facts import NO_PROPERTY, AnyCondition, Condition, Facet, Facts, Via
from questions.difficulty.scores import Scorer

from ..hierarchy.examples import Examples
from ..hierarchy.headings import Headings
from ..hierarchy.kinds import Kinds
from ..hierarchy.relatives import Relatives
from ..naming.captions import Captions
from ..source import literals
from ..source.literals import Sort
from ..source.properties import Properties
from .evidence import FEWEST_TO_SHOW_A_RULE, RECORDED, Evidence
from .likes import Likes
from .lists import Lists

LONGEST_NAME = 120

# A condition that most of a property's users meet says next to nothing.
COMMONEST_SHARE = 0.7
# Long lists are seldom whole, and what many of them hold is the likeliest to have been left out of the rest.
LONG_LIST = 4
COMMONEST_IN_LONG_LISTS = 0.3


class Candidates:
    def __init__(
        self,
        facts: Facts,
        captions: Captions,
        properties: Properties,
        barred: BitMap,
        partial: Mapping[int, bool],
        of_view: Callable[[Facts], "Candidates"],
    ) -> None:
        self.facts = facts
        self.captions = captions
        self.properties = properties
        self.barred = barred
        self.of_view = of_view
        self.views = captions.views
        self.index = captions.index
        self.owners: Candidates = of_view(facts.owners) if facts.owners else self
        self.is_shown = cache(self._is_shown)
        self.is_option = cache(self._is_option)
        self.is_askable = cache(self._is_askable)
        self.text = cache(self._text)
        self.potential_set = cache(self._potential_set)
        self._commonest = cache(self._most_holders)
        self.scorer = Scorer(facts)
        self.evidence: Evidence = Evidence(facts, captions, self.owners.evidence if facts.owners else None)
        self.kinds: Kinds = Kinds(facts, captions, barred, self.evidence.rivals.defined)
        self.headings: Headings = Headings(self.kinds, self.evidence.rivals)
        self.examples: Examples = Examples(self.headings, self.is_option)
        self.relatives = Relatives(self.examples)
        self.lists = Lists(facts, self.owners.kinds, self.text, partial)
        self.likes = Likes(self.lists, properties)

    def ground(self, condition: AnyCondition, entity: int) -> str | None:
        """How the entity is known to fail the condition, or None if it satisfies it or might."""
        if isinstance(condition, Condition):
            return self.evidence.ground(condition, entity)
        facet, beyond = condition.facet, self.of_view(condition.beyond)
        if entity in condition.space or self.lists.is_partial(facet) or not self.evidence.has_whole_list(facet, entity):
            return None
        fail = (
            any(beyond.ground(further, other) for further in condition.conditions) for other in facet.targets[entity]
        )
        return RECORDED if all(fail) else None

    def suspects(self, condition: AnyCondition) -> BitMap:
        """The entities that may fail the condition on evidence: a quick first cut for `ground`."""
        if isinstance(condition, Via):
            return condition.facet.users - condition.space
        return self.evidence.suspects(condition)

    def is_telling(self, condition: Condition, key: int) -> bool:
        """False where the key is the answer almost every time, or something narrower tells the same fact better."""
        facet, target = condition
        if facet.kind == "type":
            return self.facts.about != "classes" or key in self.examples.keys(target)
        if facet.predicate == NO_PROPERTY:
            return self._is_nearest_class(key, target)
        is_everywhere = len(facet.targets[key]) > COMMONEST_SHARE * len(facet.holders) > FEWEST_TO_SHOW_A_RULE
        if is_everywhere and len(condition.space) == 1:
            return False
        if self.facts.about == "classes" and facet.kind == "in" and self.facts.members(key).intersect(condition.space):
            return False
        narrower = self.facts.properties.below(facet.predicate)
        return not narrower or not any(
            other.predicate in narrower and other.kind == facet.kind and target in targets
            for other, targets in self.facts.profile(key).items()
        )

    def _is_nearest_class(self, cls: int, member: int) -> bool:
        owners = self.owners
        is_plain = owners.facts.about != "classes" or member in owners.examples.of(cls, 1)
        return is_plain and owners.kinds.lowest(owners.facts.types(member)) == BitMap([cls])

    def _text(self, number: int) -> str:
        """An entity's name or a value's text."""
        term = self.views.term(number)
        return term.text if isinstance(term, Literal) else self.captions.name(number) or ""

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

    def _is_askable(self, condition: Condition) -> bool:
        facet, target = condition
        if facet.kind == "type":
            return self.headings.is_askable(target)
        # What a class has, its subclasses may add to.
        is_open = (facet.kind == "in" and self.facts.members(target)) or target in self.evidence.rivals.open_classes
        if self.facts.about == "classes" and not self.facts.owners and is_open:
            return False
        if self.facts.about == "values" and self.properties.sort(facet.predicate) in literals.ORDERED:
            return len(condition.space) == 1  # Of two dates or counts for one thing, one is in doubt.
        return len(condition.space) <= max(self._commonest(facet), 1)

    def _most_holders(self, facet: Facet) -> float:
        """How many may meet a condition that is asked."""
        values = sum(map(len, facet.holders.values()))
        has_long_lists = self.facts.about == "individuals" and values > LONG_LIST * len(facet.users)
        return (COMMONEST_IN_LONG_LISTS if has_long_lists else COMMONEST_SHARE) * len(facet.users)

    def _is_option(self, entity: int) -> bool:
        if self.facts.owners and self.facts.about != "values":
            return self.owners.headings.is_askable(entity) and self.is_shown(entity)
        if self.facts.about == "classes":
            is_plain = entity not in self.evidence.rivals.defined and self.kinds.is_meaningful(entity)
            return is_plain and bool(self.facts.types(entity)) and self.is_shown(entity)
        return self.is_shown(entity)

    def _is_shown(self, entity: int) -> bool:
        return self.has_a_name(entity) and not self.twins(entity)

    def has_a_name(self, entity: int) -> bool:
        if entity in self.barred:
            return False
        if self.facts.about == "values":
            return self._is_fit_value(self.views.literal(entity), self.properties.sort(self.facts.links[0].predicate))
        name = self.captions.name(entity)
        return bool(name and len(name) <= LONGEST_NAME and not literals.is_placeholder(name))

    def twins(self, entity: int) -> list[int]:
        """The namesakes that not even their classes tell from the entity."""
        if self.facts.about == "values":
            return []
        return [other for other in self.captions.namesakes(entity) if self._look_the_same(entity, other)]

    def _is_fit_value(self, literal: Literal, sort: Sort | None) -> bool:
        if literal.language.partition("-")[0] not in ("", self.captions.wording.language.partition("-")[0]):
            return False
        is_a_list = any(mark in literal.text for mark in (",", ";", "|", "\n", " / "))  # that no one has split
        if sort is Sort.TEXT and is_a_list and self.facts.links[0].predicate not in self.properties.columns:
            return False
        is_short = sort is Sort.PROSE or len(literal.text) <= LONGEST_NAME
        return sort is not None and literals.fits(literal, sort) and is_short

    def _look_the_same(self, entity: int, namesake: int) -> bool:
        if self.facts.about == "classes":
            return namesake in self.facts.entities and namesake not in self.barred
        if namesake not in self.index.individuals:
            return False
        own, theirs = self.index.types(entity), self.index.types(namesake)
        return own == theirs or any(map(self.kinds.is_meaningful, own & theirs))
