"""Choosing distractors: of the key's kind, nearly right, and wrong on evidence."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from pyroaring import BitMap

from questions.difficulty.facts import Condition

from .catalogue import Catalogue

CANDIDATES_TRIED = 8

# A pool is narrowed to the key's likes only if they are more than this, or the same few would turn up everywhere.
FEWEST_LIKES = 6


class Place(NamedTuple):
    """One distractor's part in the question: what it must fail, and the entities that might."""

    fails: Sequence[Condition]
    pools: Sequence[BitMap]  # best first


def choice_sets(
    catalogue: Catalogue, asked: Sequence[Condition], key: int, count: int, random: Random
) -> Iterator[list[int]]:
    """Sets of `count` distractors, the most plausible first. Each condition rules out at least one in a set."""
    places = _places(catalogue, asked, count)
    if not all(place.pools for place in places):
        return
    lead = next((condition for condition in asked if condition.facet.kind == "type"), asked[0])
    ladder = catalogue.kinds.ladder(lead, key, catalogue.evidence.suspects(lead))
    right = catalogue.facts.space(asked)
    likes: BitMap | None = _likes(catalogue, lead, key, count, random)
    while ladder:
        usable = []
        for kind in ladder:
            if chosen := _fill(catalogue, places, kind, likes, key, right, random):
                usable.append(kind)
                likes = None
                yield chosen
        ladder = usable


def _places(catalogue: Catalogue, asked: Sequence[Condition], count: int) -> list[Place]:
    """The conditions are dealt out to the distractors, so that each one matters."""
    places = []
    potential = [catalogue.potential_set(condition.facet, count + 1) for condition in asked]
    named = BitMap([condition.target for condition in asked])
    for start in range(min(count, len(asked))):
        fails, meets = asked[start::count], [c.space for place, c in enumerate(asked) if place % count != start]
        pool = BitMap.intersection(*map(catalogue.evidence.suspects, fails), *potential) - named
        pools = [BitMap.intersection(pool, *meets)] if meets else [pool]
        if len(meets) > 1:
            pools.append(pool & BitMap.union(*meets))
        places.append(Place(fails, [pool for pool in pools if pool]))
    return [places[place % len(places)] for place in range(count)]


def _likes(catalogue: Catalogue, lead: Condition, key: int, count: int, random: Random) -> BitMap | None:
    """The entities to try first: the answers for others of the target's kind, or those with some fact of the key's."""
    if lead.facet.kind in ("in", "out"):
        for usual in catalogue.owners.kinds.answers_for_peers(lead.facet, lead.target):
            if usual.difference_cardinality(lead.space) >= count:
                return usual
    if lead.facet.kind == "type" and catalogue.facts.about == "classes":
        return catalogue.kinds.of_like_depth(key)
    profile = catalogue.facts.profile(key)
    facet = random.choice(list(profile))
    likes = facet.holders[pick(profile[facet], random)]
    return likes if len(likes) > FEWEST_LIKES else None


def _fill(
    catalogue: Catalogue,
    places: list[Place],
    kind: BitMap,
    likes: BitMap | None,
    key: int,
    right: BitMap,
    random: Random,
) -> list[int]:
    chosen = [key]
    for place in places:
        for entity in _candidates(place, kind, likes, random):
            if entity not in chosen and _is_fit(catalogue, entity, place, chosen, right):
                chosen.append(entity)
                break
        else:
            return []
    return chosen[1:]


def _candidates(place: Place, kind: BitMap, likes: BitMap | None, random: Random) -> Iterator[int]:
    for pool in place.pools:
        pool = pool & kind
        if likes is not None:
            yield from _some(pool & likes, random)
        yield from _some(pool, random)


def _some(pool: BitMap, random: Random) -> Iterable[int]:
    if len(pool) > CANDIDATES_TRIED:
        return (pick(pool, random) for _ in range(CANDIDATES_TRIED))
    entities = list(pool)
    random.shuffle(entities)
    return entities


def _is_fit(catalogue: Catalogue, entity: int, place: Place, others: list[int], right: BitMap) -> bool:
    if not catalogue.is_option(entity):
        return False
    evidence = catalogue.evidence
    for condition in place.fails:
        if not evidence.ground(condition, entity):
            return False
        if evidence.may_pass_for_right(entity, condition, right) or evidence.overlaps(entity, others, condition.facet):
            return False
    return True


def pick(entities: BitMap, random: Random) -> int:
    return entities[int(random.random() * len(entities))]
