"""The rules of inference. Each function makes a closure obey one axiom. Names in brackets are OWL 2 RL's."""

from collections import defaultdict
from functools import partial
from itertools import repeat

from pyroaring import BitMap

from ..triples import Relation
from .axioms import Restriction
from .closure import Closure


def subclass(closure: Closure, child: int, parent: int) -> None:
    """[cax-sco, cax-eqc, cls-int2, cls-uni]"""
    closure.when_member[child].append(partial(closure.add_members, parent))


def intersection(closure: Closure, cls: int, parts: list[int]) -> None:
    """[cls-int1]"""

    def meet(entities: BitMap) -> None:
        closure.add_members(cls, BitMap.intersection(entities, *map(closure.members, parts)))

    for part in parts:
        closure.when_member[part].append(meet)


def subproperty(closure: Closure, child: int, parent: int) -> None:
    """[prp-spo1, prp-eqp]"""
    closure.when_linked[child].append(partial(closure.add_links, parent))


def inverse(closure: Closure, prop: int, opposite: int) -> None:
    """[prp-inv, prp-symp]"""
    literals = closure.terms.literals
    closure.when_linked[prop].append(
        lambda pairs: closure.add_links(opposite, (pair for pair in pairs.inverse() if pair[0] not in literals))
    )


def domain(closure: Closure, prop: int, cls: int) -> None:
    """[prp-dom]"""
    closure.when_linked[prop].append(lambda pairs: closure.add_members(cls, BitMap(pairs.subjects)))


def range_(closure: Closure, prop: int, cls: int) -> None:
    """[prp-rng]"""
    closure.when_linked[prop].append(lambda pairs: closure.add_members(cls, BitMap(pairs.objects)))


def transitive(closure: Closure, prop: int) -> None:
    """[prp-trp] Every step taken yields a new pair, so the cost follows the size of the result."""
    after: defaultdict[int, BitMap] = defaultdict(BitMap)
    before: defaultdict[int, BitMap] = defaultdict(BitMap)

    def close(pairs: Relation) -> None:
        for subject, value in pairs:
            if value in after[subject]:
                continue
            starts = (before[subject] | BitMap([subject])) - before[value]
            ends = (after[value] | BitMap([value])) - after[subject]
            closure.add_links(prop, ((start, end) for start in starts for end in ends - after[start]))
            for start in starts:
                after[start] |= ends
            for end in ends:
                before[end] |= starts

    closure.when_linked[prop].append(close)


def chain(closure: Closure, prop: int, steps: list[int]) -> None:
    """[prp-spo2]"""

    def walk(start: int, path: list[int], backward: bool) -> BitMap:
        reached = BitMap([start])
        for step in path:
            reached = closure.links(step).follow(reached, backward)
        return reached

    def extend(position: int, pairs: Relation) -> None:
        for subject, value in pairs:
            if ends := walk(value, steps[position + 1 :], backward=False):
                starts = walk(subject, steps[:position][::-1], backward=True)
                closure.add_links(prop, ((start, end) for start in starts for end in ends))

    for position, step in enumerate(steps):
        closure.when_linked[step].append(partial(extend, position))


def members_have_value(closure: Closure, cls: int, prop: int, value: int) -> None:
    """[cls-hv1]"""
    closure.when_member[cls].append(lambda entities: closure.add_links(prop, zip(entities, repeat(value))))


def value_makes_member(closure: Closure, prop: int, restrictions: list[Restriction]) -> None:
    """[cls-hv2] for all the restrictions on one property."""

    def classify(pairs: Relation) -> None:
        holders = pairs.inverse().grouped()
        for cls, _, value in restrictions:
            if value in holders:
                closure.add_members(cls, holders[value])

    closure.when_linked[prop].append(classify)


def some_value_makes_member(closure: Closure, prop: int, restrictions: list[Restriction]) -> None:
    """[cls-svf1, cls-svf2] for all the restrictions on one property."""

    def admit_holders(cls: int, values: BitMap) -> None:
        if values:
            closure.add_members(cls, closure.links(prop).follow(values, backward=True))

    def classify(pairs: Relation) -> None:
        values = BitMap(pairs.objects)
        for cls, _, filler in restrictions:
            admit_holders(cls, values if filler is None else values & closure.members(filler))

    closure.when_linked[prop].append(classify)
    for cls, _, filler in restrictions:
        if filler is not None:
            closure.when_member[filler].append(partial(admit_holders, cls))


def only(closure: Closure, prop: int, restrictions: list[Restriction]) -> None:
    """[cls-avf] for all the restrictions on one property."""

    def admit_values(filler: int, holders: BitMap) -> None:
        if holders:
            closure.add_members(filler, closure.links(prop).follow(holders))

    def classify(pairs: Relation) -> None:
        holders = BitMap(pairs.subjects)
        for cls, filler in fillers:
            admit_values(filler, holders & closure.members(cls))

    fillers = [(cls, filler) for cls, _, filler in restrictions if filler is not None]
    closure.when_linked[prop].append(classify)
    for cls, filler in fillers:
        closure.when_member[cls].append(partial(admit_values, filler))
