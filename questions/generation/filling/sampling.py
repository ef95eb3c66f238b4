"""Drafts from one template. There are far too many to list, so they are drawn at random, a key at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, MutableSequence, Sequence
from functools import cache, cached_property
from itertools import islice
from random import Random

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import NO_PROPERTY, AnyCondition, Condition, Via

from ..distractors.candidates import COMMONEST_SHARE
from ..distractors.choosing import Chooser, pick, some
from ..template import EXCEPT, MATCH
from .draft import Draft, told_by
from .query import Bound, Node, Query

MOST_SETS = 30


class Sampler:
    def __init__(self, query: Query, random: Random, is_strict: bool, limits: Mapping[Node, BitMap]) -> None:
        """`is_strict` is true where every condition must add something, and `limits` keep to a topic."""
        self.query = query
        self.random = random
        self.is_strict = is_strict
        self.material = material = query.material
        self.facts = query.key.facts
        self.candidates = material.candidates(self.facts)
        self.screen = material.screen(self.facts)
        self._limits = limits
        self._waiting: MutableSequence[int] = []
        self._laps = 0
        self._can_tell = cache(self._find_can_tell)

    @cached_property
    def allowed(self) -> dict[Node, BitMap]:
        return self.query.allowed(self._limits)

    @cached_property
    def keys(self) -> BitMap:
        keys = self.allowed.get(self.query.key, self.query.key.extent) & self._among
        return keys & BitMap(self.query.scale.sizes) if self.query.scale else keys

    @cached_property
    def breadth(self) -> int:
        """About how many stems there are to draw."""
        if self._classes is not None:
            return len(self._classes) * bool(self.keys)
        told = [len(self.allowed[node]) for node in self.query.key.below() if node.is_told]
        return max([len(self.keys), *told]) if self.keys else 0

    @cached_property
    def chooser(self) -> Chooser:
        preferred = self._on_any_topic[self.query.key] if self.query.plan.where else NOTHING
        return Chooser(self.candidates, self.screen.spoils_distractor, self.random, preferred, self.is_strict)

    def draw(self, uses: Counter[int]) -> tuple[tuple[AnyCondition, ...], int] | None:
        """A key, and what a stem could tell of it; None if this draw has failed."""
        if self._classes is None:
            key = self._next(self.keys, uses)
            asked = self.conditions(key)
            return None if asked is None else (asked, key)
        # Few of a class's members make a good example of it, so the class comes first.
        (facet, other), node = self.query.key.asked[0], self.query.key
        classes, members = (other, node) if facet.kind == "type" else (node, other)
        owners, cls = self.material.candidates(members.facts), self._next(self._classes, Counter())
        if not owners.headings.is_askable(cls):
            return None
        examples = owners.examples.keys(cls) if members.facts.about == "classes" else members.facts.members(cls)
        if not (examples := examples & self.allowed.get(members, examples)):
            return None
        key, told = (pick(examples, self.random), cls)[:: 1 if classes is other else -1]
        return (Condition(facet, told),), key

    def conditions(self, key: int) -> tuple[AnyCondition, ...] | None:
        bound = {self.query.key: key}
        if not self._walk(self.query.key, bound):
            return None
        asked = self.query.conditions(bound)
        return None if self.is_strict and len(asked) > 1 and not _each_adds_something(asked) else asked

    def _next(self, among: BitMap, uses: Counter[int]) -> int:
        """The next in a shuffled round. One that the batch has used often sits rounds out."""
        while True:
            if not self._waiting:
                self._waiting, self._laps = among.to_array(), self._laps + 1
            waiting, place = self._waiting, int(self.random.random() * len(self._waiting))
            waiting[place], waiting[-1] = waiting[-1], waiting[place]
            if uses[thing := waiting.pop()] < self._laps:
                return thing

    @cached_property
    def _classes(self) -> BitMap | None:
        """Where all that the template asks is what is in which class, those classes."""
        if len(asked := self.query.key.asked) != 1 or asked[0][0].predicate != NO_PROPERTY or not asked[0][1].is_told:
            return None
        return self.allowed[asked[0][1]] if asked[0][0].kind == "type" else self.keys

    def fault(self, asked: Sequence[AnyCondition], key: int) -> str:
        """Why a stem is not fit to ask, if it is not."""
        candidates = self.candidates
        is_of_a_term = self.facts.owners and self.facts.owners.about == "classes"
        if is_of_a_term and not all(map(candidates.owners.is_option, told_by(asked))):
            return "weak"
        for condition in asked:
            if isinstance(condition, Via) and len(condition.space) > COMMONEST_SHARE * len(condition.facet.users):
                return "weak"
            if isinstance(condition, Condition) and self.query.plan.form in (MATCH, EXCEPT):
                if not (candidates.is_askable(condition) and candidates.is_telling(condition, key)):
                    return "weak"
                # "The capital of", which suits nearly all, would not do for a country that has three.
                if len(condition.space) > 1 and condition.facet.kind == "in" and condition.facet.has_one_holder:
                    return "weak"
        if self.query.plan.form == EXCEPT and any(map(self._rests_on_a_partial_list, asked)):
            return "partial"
        told = self._told(self.query.key, asked)
        if not candidates.is_option(key) or self.screen.is_garbled(key) or not all(self._can_tell(*t) for t in told):
            return "name"
        return "weak" if self.query.scale is None and self.screen.spoils_stem(asked, key) else ""

    def drafts(self, asked: tuple[AnyCondition, ...], key: int, options: int) -> Iterator[Draft]:
        """The stem with one choice set after another."""
        query, answer = self.query, int(self.random.random() * options)
        sets = {MATCH: self._matching, EXCEPT: self._excepting}.get(query.plan.form, self._comparing)
        for right, *others in sets(asked, key, options - 1, self.pool(asked)):
            self.random.shuffle(others)
            others.insert(answer, right)
            draft = Draft(self.facts, query.naming, asked, tuple(others), answer, query.plan.form, query.by)
            if len(stem := draft.stem) > 1 and not all(any(option in c.space for c in stem) for option in others):
                return
            yield draft

    def try_once(self, options: int) -> Iterator[Draft]:
        """The drafts of one draw, whatever has been asked before."""
        if (drawn := self.draw(Counter())) and not self.fault(*drawn):
            yield from self.drafts(*drawn, options)

    def pool(self, asked: Sequence[AnyCondition]) -> BitMap:
        return self._among - BitMap(told_by(asked))

    def _matching(self, asked: Sequence[AnyCondition], key: int, count: int, pool: BitMap) -> Iterator[list[int]]:
        for told in () if self.query.has_prose else told_by(asked):  # Its term will be blanked, and the rest checked.
            pool = self.screen.cues.as_alike(told, key, pool)
        is_of_a_class = any(condition.facet.kind == "type" for condition in asked)
        for chosen in islice(self.chooser.choice_sets(asked, key, count, pool), MOST_SETS):
            if not (is_of_a_class and self.screen.taxonomy.spoils_options(key, chosen)):
                yield [key, *chosen]

    def _excepting(self, asked: Sequence[AnyCondition], fits: int, count: int, pool: BitMap) -> Iterator[list[int]]:
        """The odd one is chosen as a distractor for one that fits would be."""
        cues, told = self.screen.cues, list(told_by(asked))
        for _, odd in self._matching(asked, fits, 1, pool):
            chosen = self._beside([odd, fits], (self.facts.space(asked) & pool) - BitMap([fits]), count + 1, asked)
            if not chosen:
                return
            if not any(cues.between(thing, option) for thing in told for option in chosen):
                yield chosen

    def _comparing(self, asked: Sequence[AnyCondition], key: int, count: int, pool: BitMap) -> Iterator[list[int]]:
        scale = self.query.scale
        assert scale
        if self.candidates.text(scale.value(key) or key)[:4] in re.findall(r"\d{3,}", self.candidates.text(key)):
            return  # "The 1994 World Cup" needs no knowledge.
        rivals = self._on_any_topic.get(self.query.key, pool) if self._limits else self.keys
        behind = scale.behind(key) & rivals & pool & self.facts.space(asked)
        for _ in range(MOST_SETS):
            beaten = BitMap([other for other in some(behind, self.random) if scale.beats(key, other)])
            if not (chosen := self._beside([key], beaten, count + 1, ())):
                return
            yield chosen

    def _beside(self, chosen: list[int], pool: BitMap, size: int, asked: Sequence[AnyCondition]) -> list[int]:
        """The options made up to `size` from those of a pool that can stand beside them; none if too few can."""
        candidates, evidence = self.candidates, self.candidates.evidence
        for other in some(pool, self.random):
            if len(chosen) < size and other not in chosen and candidates.is_option(other):
                fits = all(candidates.is_telling(c, other) for c in asked if isinstance(c, Condition))
                if fits and not (
                    self.screen.clashes(other, chosen) or evidence.overlaps(other, chosen, self.facts.typing)
                ):
                    chosen = [*chosen, other]
        return chosen if len(chosen) == size else []

    @cached_property
    def _on_any_topic(self) -> dict[Node, BitMap]:
        return self.query.allowed({})

    @cached_property
    def _among(self) -> BitMap:
        return self.query.naming.space if self.query.naming else self.facts.entities

    def _walk(self, node: Node, bound: Bound) -> bool:
        for facet, child in node.asked:
            own = facet.targets[bound[node]]
            thing = own[0] if len(own) == 1 else pick(own & self.allowed[child], self.random)
            if any(thing == other and at.predicate == child.predicate for at, other in bound.items()):
                return False
            bound[child] = thing
            if not child.is_told and not self._walk(child, bound):
                return False
        return True

    def _told(self, node: Node, conditions: Sequence[AnyCondition]) -> Iterator[tuple[Node, int]]:
        for (_, child), condition in zip(node.asked, conditions, strict=True):
            yield from (
                self._told(child, condition.conditions) if isinstance(condition, Via) else [(child, condition.target)]
            )

    def _find_can_tell(self, node: Node, thing: int) -> bool:
        """A namesake can be told only with something that singles it out."""
        if node.arrival and node.arrival.by_year:
            return True
        candidates = self.material.candidates(node.facts)
        if not candidates.has_a_name(thing) or self.material.screen(node.facts).is_garbled(thing):
            return False
        further = [(facet, facet.targets.get(thing, NOTHING)[:1]) for facet, child in node.asked if child.is_told]
        return all(
            any(own and not own.intersect(facet.targets.get(twin, own)) for facet, own in further)
            for twin in candidates.twins(thing)
        )

    def _rests_on_a_partial_list(self, condition: AnyCondition) -> bool:
        further = condition.conditions if isinstance(condition, Via) else ()
        return self.candidates.lists.is_partial(condition.facet) or any(map(self._rests_on_a_partial_list, further))


def _each_adds_something(asked: Sequence[AnyCondition]) -> bool:
    """Whether no condition follows from another."""
    spaces = [condition.space for condition in asked]
    return not any(one <= other for place, one in enumerate(spaces) for other in spaces[:place] + spaces[place + 1 :])
