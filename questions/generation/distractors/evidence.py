"""Whether an entity is known to fail a condition. In an open world, a missing fact is not a false one."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import product

from pyroaring import BitMap

from ontologies.knowledge import Literal
from ontologies.knowledge.triples import NOTHING, union
from ontologies.knowledge.vocabulary import OWL, RDFS
from questions.difficulty.facts import NO_PROPERTY, Condition, Facet, Facts, Hierarchy

from ..hierarchy.rivals import Rivals
from ..naming.captions import Captions
from ..source import literals
from ..words import english
from .containment import Containment

PROVED, RECORDED, TAKEN = "proved", "recorded otherwise", "taken"

# With fewer cases than this, it may be chance that each has one holder.
FEWEST_TO_SHOW_A_RULE = 5
MOST_VALUES_TO_READ = 30
ROOT_LENGTH = 5
# Two texts that share this much of their words mean the same.
NEARLY_THE_SAME = 0.6

_TOKEN = re.compile(r"-?\d[\d,.]*\b|[^\s,;/&().:-]+")


class Evidence:
    def __init__(self, facts: Facts, captions: Captions, owners: "Evidence | None") -> None:
        self.facts = facts
        self.owners = owners or self
        self.captions = captions
        self.views = captions.views
        self.index = captions.index
        self.rivals = Rivals(self.index, facts)
        self.containment = Containment(self.index, facts, captions.names)
        self.is_taken = cache(self._is_taken)
        self.is_missing = cache(self._is_missing)
        self._is_in_doubt = cache(self._find_doubt)
        self._informed = cache(self._find_informed)
        self._tokens = cache(self._find_tokens)
        self._spellings = cache(self._find_spellings)

    def can_decide(self, facet: Facet) -> bool:
        """Where the reasoner may have missed some of a property's values, only a functional one is safe to ask."""
        return facet.predicate not in self.index.undecided or self._is_proved(facet, is_known=True)

    def suspects(self, condition: Condition) -> BitMap:
        """The entities that may fail the condition on evidence: a quick first cut for `ground`."""
        facet, target = condition
        if facet.kind == "type":
            return self.rivals.outsiders(target)
        if facet.predicate == NO_PROPERTY:
            return facet.users - condition.space
        if not self.can_decide(facet) or (self._of_classes and target in self.rivals.open_classes):
            return NOTHING
        return (self.facts.entities if self.is_taken(facet) else self._informed(facet)) - condition.space

    def ground(self, condition: Condition, entity: int) -> str | None:
        """How the entity is known to fail the condition, or None if it satisfies it or might."""
        facet, target = condition
        if facet.kind == "type":
            if entity not in self.rivals.outsiders(target) or self.reads_like(target, self.facts.types(entity)):
                return None
            if entity in self.rivals.disjoint_members(target):
                return PROVED
            return None if self._is_named_after(entity, target) else RECORDED
        if facet.predicate == NO_PROPERTY:
            return self.owners.ground(Condition(self.owners.facts.typing, entity), target)
        if entity in condition.space or not self.can_decide(facet):
            return None
        if self.facts.about == "values":
            own = self.index.objects(facet.predicate).get(target, NOTHING)
            return self._value_ground(facet.predicate, target, own, entity)
        if facet.kind == "value":
            return self._value_ground(facet.predicate, entity, facet.targets.get(entity, NOTHING), target)
        if self._of_classes and target in self.rivals.open_classes:
            return None
        return self._link_ground(condition, entity)

    def has_whole_list(self, facet: Facet, entity: int) -> bool:
        """Whether the source itself gives no sign of further neighbours."""
        is_informed = entity in self._informed(facet) and facet.predicate not in self.index.undecided
        return is_informed and not any(self._is_placeholder(other) for other in facet.targets[entity])

    def reads_like(self, entity: int, others: BitMap) -> bool:
        """Whether the entity's name is also some name of one of the others."""
        if self.facts.about == "values":
            return False
        return any(map(others.__contains__, self.captions.homonyms(entity)))

    def may_pass_for_right(self, entity: int, facet: Facet, right: BitMap) -> bool:
        """Whether the entity has a right answer's name, holds one within it, or may be the place of one."""
        if self.facts.about == "values":
            return False
        if self.reads_like(entity, right):
            return True
        for order in self.containment.orders(facet):
            if order.below(entity).intersect(right) or _has_lowest(order.above(entity) & right, right, order):
                return True
        return False

    def overlaps(self, entity: int, others: Sequence[int], facet: Facet) -> bool:
        """Whether the entity lies within another option or around it, means the same, or is of the same year."""
        if self.facts.about == "values":
            own, *theirs = (self.views.literal(value) for value in (entity, *others))
            if literals.is_date(own):
                return any(other.text[:4] == own.text[:4] for other in theirs)
            return any(self._alike(entity, other) for other in others)
        for order in self.containment.orders(facet):
            if any(entity in order.above(other) or other in order.above(entity) for other in others):
                return True
        return False

    def _link_ground(self, condition: Condition, entity: int) -> str | None:
        facet, target = condition
        own = facet.targets.get(entity, NOTHING)
        is_known = entity in self._informed(facet) and self._is_complete(facet.predicate, facet.kind, entity, own)
        if not (is_known or self.is_taken(facet)) or self._may_cover(own, condition) or self.reads_like(target, own):
            return None
        if self._is_proved(facet, is_known):
            return PROVED
        if self._is_in_doubt(condition):
            return None
        # A film's other actors, or a sibling recorded from one side only: too near to call.
        if entity in self.facts.linkers(target) or target in self.facts.linkers(entity):
            return None
        asked, recorded = (target, own) if facet.kind == "out" else (entity, condition.space)
        if len(recorded) <= MOST_VALUES_TO_READ and any(self._alike(asked, value) for value in recorded):
            return None
        return RECORDED if is_known else TAKEN

    def _find_doubt(self, condition: Condition) -> bool:
        """Whether more may satisfy the condition than are known to, whatever is recorded of them."""
        facet, target = condition
        if facet.predicate in self.index.undecided:
            return True
        if facet.kind != "in":
            return False
        if self._of_classes:
            forward = self.facts.facet("out", facet.predicate)
            return forward is None or target not in self._informed(forward)
        return not self._is_complete(facet.predicate, "out", target, condition.space)

    def _value_ground(self, predicate: int, owner: int, own: BitMap, asked: int) -> str | None:
        """Whether the owner's values show that `asked` is not among them."""
        index, literal = self.index, self.views.literal
        recorded = index.objects(predicate).get(owner, NOTHING)
        if not recorded <= index.terms.literals or any(map(self.is_missing, recorded)):
            return None
        language = literal(asked).language
        if all(literal(value).language != language for value in own) or any(self._alike(asked, value) for value in own):
            return None
        if predicate in index.functional:
            return PROVED
        return RECORDED if all(owner in index.objects(p) for p in self.facts.properties.below(predicate)) else None

    def _is_proved(self, facet: Facet, is_known: bool) -> bool:
        index = self.index
        one_target, one_holder = index.functional, index.inverse_functional
        if facet.kind == "in":
            one_target, one_holder = one_holder, one_target
        by_target = is_known and facet.predicate in one_target
        return not self._of_classes and (by_target or (facet.predicate in one_holder and self.is_taken(facet)))

    def _is_complete(self, predicate: int, kind: str, entity: int, own: BitMap) -> bool:
        """An "unknown" or an unnamed thing among the entity's values could be the one asked for."""
        recorded = self.index.objects(predicate) if kind == "out" else self.index.subjects(predicate)
        if not self._of_classes and len(recorded.get(entity, NOTHING)) > len(own):
            return False
        return len(own) > MOST_VALUES_TO_READ or not any(map(self.is_missing, own))

    def _may_cover(self, own: BitMap, condition: Condition) -> bool:
        """Whether a value lies within the target (Paris, for France), or is too broad to rule it out (the reverse)."""
        target = condition.target
        for order in self.containment.orders(condition.facet):
            if order.below(target).intersect(own) or _has_lowest(order.above(target) & own, own, order):
                return True
        return False

    def _is_taken(self, facet: Facet) -> bool:
        """Whether each condition of the facet is met by one entity only, throughout the data."""
        if self.facts.about != "individuals" or facet.kind == "value":
            return False
        index, forward = self.index, facet.kind == "out"
        holders = index.subjects(facet.predicate) if forward else index.objects(facet.predicate)
        is_declared = facet.predicate in (index.inverse_functional if forward else index.functional)
        if not is_declared and (len(holders) < FEWEST_TO_SHOW_A_RULE or self._narrower(facet)):
            return False
        return all(len(entities) == 1 for entities in holders.values())

    def _find_informed(self, facet: Facet) -> BitMap:
        """The entities that have a value, and one for each sub-property that could add to it."""
        informed = facet.users
        if self.facts.about == "values" or facet.kind == "value":
            return informed
        if self._of_classes and facet.kind == "out":
            informed = self._not_left_open(facet)
        for predicate, kind in self._narrower(facet):
            ends = self.index.ranges(predicate) if kind == "in" else self.index.domains(predicate)
            eligible = informed
            for cls in ends & self.index.classes if not self._of_classes else ():
                eligible = eligible & self.facts.members(cls)
            users = union(f.users for f in self.facts.links if (f.predicate, f.kind) == (predicate, kind))
            informed = informed - (eligible - users)
        return informed

    def _not_left_open(self, facet: Facet) -> BitMap:
        """The classes whose named `some` restrictions are all that they say of a property's values."""
        index = self.index
        restrictions = union(index.holders(OWL.onProperty, p) for p in index.subproperties(facet.predicate))

        def bound_by(found: Iterable[int]) -> BitMap:
            return facet.users & union(index.holders(RDFS.subClassOf, r) for r in restrictions & BitMap(found))

        # `some (A or B)` and `exactly 4 A` give values too, but no conditions.
        unnamed = [restriction for restriction, filler in index.pairs(OWL.someValuesFrom) if filler not in index.named]
        users = facet.users - bound_by([*unnamed, *index.pairs(OWL.onClass).subjects])
        # Where most classes close their list with `only`, the rest have left theirs open on purpose.
        closed = bound_by(index.pairs(OWL.allValuesFrom).subjects)
        return users & closed if 2 * len(closed) > len(facet.users) else users

    def _narrower(self, facet: Facet) -> list[tuple[int, str]]:
        """The sub-properties that feed a facet, each with the direction in which it does."""
        below, opposite = self.facts.properties.below, "out" if facet.kind == "in" else "in"
        found = [(predicate, facet.kind) for predicate in below(facet.predicate)]
        return found + [(p, opposite) for inverse in self.index.inverses(facet.predicate) for p in below(inverse)]

    def _is_missing(self, value: int) -> bool:
        return value in self.index.terms.blanks or self._is_placeholder(value)

    def _is_placeholder(self, value: int) -> bool:
        term = self.views.term(value)
        text = term.text if isinstance(term, Literal) else self.captions.names.of(value)
        return text is not None and literals.is_placeholder(text)

    def _is_named_after(self, entity: int, cls: int) -> bool:
        """A learner would take "brown green" for a kind of brown, wherever the ontology files it."""
        words = self._tokens(entity)
        common_ancestors = self.facts.types(entity) & self.facts.classes.above(cls)
        shared = (self._tokens(cls) & words).difference(*map(self._tokens, common_ancestors))
        return bool(shared - english.FUNCTION_WORDS) and not any(word[:3] == "non" for word in words)

    def _alike(self, first: int, second: int) -> bool:
        """Whether one value says all or nearly all that the other does: "blue" and "blue-grey", 2 and 2.0."""
        for one, other in product(self._spellings(first), self._spellings(second)):
            shared = len(one & other)
            if shared and (shared in (len(one), len(other)) or shared > max(2, NEARLY_THE_SAME * len(one | other))):
                return True
        return False

    def _find_spellings(self, value: int) -> list[frozenset[str]]:
        """An author who mends "Democrate" may make it the same as another value."""
        renamed = [_tokens_of(self.captions.given(value) or "")] if self.captions.is_renamed(value) else []
        return [self._tokens(value), *renamed]

    def _find_tokens(self, value: int) -> frozenset[str]:
        term = self.views.term(value)
        if self.captions.is_symbol(value):
            return frozenset([self.captions.names.of(value) or ""])
        return _tokens_of(literals.meaning(term) if isinstance(term, Literal) else self.captions.names.of(value) or "")

    @cached_property
    def _of_classes(self) -> bool:
        return self.facts.about == "classes"


def _tokens_of(text: str) -> frozenset[str]:
    tokens = _TOKEN.findall(text.casefold().replace("non-", "non"))
    tokens = [token for token in tokens if token not in english.ARTICLES] or tokens
    return frozenset([token.rstrip("s")[:ROOT_LENGTH] if token.isalpha() else token for token in tokens])


def _has_lowest(candidates: BitMap, among: BitMap, order: Hierarchy) -> bool:
    """Whether some candidate has nothing in `among` below it."""
    return bool(candidates) and any(not order.below(entity).intersect(among) for entity in candidates)
