"""Choosing distractors: of the key's kind, nearly right, and wrong on evidence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import AnyCondition

from .candidates import Candidates

CANDIDATES_TRIED = 16

# A pool is narrowed to the key's likes only if this many or half are left, or the same few would turn up everywhere.
FEWEST_LIKES = 4

# Whether to pass over a sound candidate, given the conditions that it fails and the options so far, the key first.
Screen = Callable[[int, Sequence[AnyCondition], Sequence[int]], bool]


class Place(NamedTuple):
    """One distractor's part in the question: what it must fail, and the entities that might."""

    fails: Sequence[AnyCondition]
    pools: Sequence[BitMap]  # best first


class Chooser(NamedTuple):
    candidates: Candidates
    avoid: Screen
    random: Random
    preferred: BitMap = NOTHING  # where there are enough of them
    is_strict: bool = False  # whether each condition must rule out some distractor

    def choice_sets(self, asked: Sequence[AnyCondition], key: int, count: int, among: BitMap) -> Iterator[list[int]]:
        """Sets of `count` distractors, the most plausible first."""
        candidates = self.candidates
        if not (places := self._places(asked, count, among)):
            return
        lead = next((condition for condition in asked if condition.facet.kind == "type"), asked[0])
        ladder = candidates.relatives.ladder(lead, key)
        ladder = [rung & self.preferred for rung in ladder if self.preferred] + ladder
        right = candidates.facts.space(asked)
        is_of_a_heading = lead.facet.kind == "type" and candidates.facts.about == "classes"
        likes = [] if is_of_a_heading else candidates.likes.of(lead, key, count, self.random)
        while ladder:
            usable = []
            for kind in ladder:
                if chosen := self._fill(places, kind, likes, key, right):
                    usable.append(kind)
                    likes = likes[:-1]  # each set is freer than the last, so that their difficulty varies
                    yield chosen
            ladder = usable

    def _places(self, asked: Sequence[AnyCondition], count: int, among: BitMap) -> list[Place]:
        """The conditions are dealt out to the distractors, so that each one matters."""
        places, candidates = [], self.candidates
        potential = [candidates.potential_set(condition.facet, count + 1) for condition in asked]
        hands = min(count, len(asked)) if self.is_strict else len(asked)
        for start in range(hands):
            fails, meets = asked[start::hands], [c.space for place, c in enumerate(asked) if place % hands != start]
            pool = BitMap.intersection(among, *map(candidates.suspects, fails), *potential)
            pools = [BitMap.intersection(pool, *meets)] if meets else [pool]
            if len(meets) > 1:
                pools.append(pool & BitMap.union(*meets))
            if meets and not self.is_strict:
                pools.append(pool)
            places.append(Place(fails, [pool for pool in pools if pool]))
        if self.is_strict and not all(place.pools for place in places):
            return []
        places = [place for place in places if place.pools]
        return [places[place % len(places)] for place in range(count)] if places else []

    def _fill(self, places: list[Place], kind: BitMap, likes: list[BitMap], key: int, right: BitMap) -> list[int]:
        chosen, last = [key], None
        for place in places:
            if place is not last:  # Distractors in one place go on down one list.
                entities, last = self._in_order(place, kind, likes), place
            for entity in entities:
                if entity not in chosen and self.is_fit(entity, place.fails, chosen, right):
                    chosen.append(entity)
                    break
            else:
                return []
        return chosen[1:]

    def _in_order(self, place: Place, kind: BitMap, likes: list[BitMap]) -> Iterator[int]:
        for pool in place.pools:
            narrowing = [pool & kind]
            size = len(narrowing[0])
            fewest = min(FEWEST_LIKES, size // 2)
            for rank, like in enumerate(likes):
                # The weightiest is worth having even where it leaves only a pair.
                if (
                    (fewest if rank else min(fewest, 2))
                    <= (left := narrowing[-1].intersection_cardinality(like))
                    < size
                ):
                    narrowing.append(narrowing[-1] & like)
                    size = left
            tried = NOTHING
            for entities in reversed(narrowing):
                yield from some(entities - tried if tried else entities, self.random)
                tried = entities

    def is_fit(self, entity: int, fails: Sequence[AnyCondition], others: Sequence[int], right: BitMap) -> bool:
        candidates, evidence = self.candidates, self.candidates.evidence
        if not candidates.is_option(entity):
            return False
        for condition in fails:
            if not candidates.ground(condition, entity) or evidence.may_pass_for_right(entity, condition.facet, right):
                return False
            if evidence.overlaps(entity, others, condition.facet):
                return False
        return not self.avoid(entity, fails, others)


def some(pool: BitMap, random: Random) -> Iterable[int]:
    """A few of the pool, or all of a small one, in a random order."""
    if (size := len(pool)) > CANDIDATES_TRIED:
        return (pool[int(random.random() * size)] for _ in range(CANDIDATES_TRIED))
    return sorted(pool, key=lambda _: random.random())


def pick(entities: BitMap, random: Random) -> int:
    return entities[int(random.random() * len(entities))]
