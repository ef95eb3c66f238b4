"""Templates take turns by weight, each until it has nothing more to give."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from ..filling.sampling import Sampler
from ..filling.writer import Writer

Made = TypeVar("Made")

# A strand is spent once this many draws in a row have failed: a few for each of its stems, within these bounds.
PATIENCE = (20, 200)


class Strand(NamedTuple):
    """One template, kept to one topic if need be."""

    writer: Writer
    sampler: Sampler
    weight: float
    tags: tuple[str, ...] = ()


def draw(strands: Sequence[Strand], attempt: Callable[[Strand], Made | None], random: Random) -> Iterator[Made]:
    due = [(random.random() / strand.weight, place) for place, strand in enumerate(strands)]
    heapq.heapify(due)
    while due:
        turn, place = heapq.heappop(due)
        strand = strands[place]
        patience = min(max(3 * strand.sampler.breadth, PATIENCE[0]), PATIENCE[1]) if strand.sampler.keys else 0
        for _ in range(patience):
            if (made := attempt(strand)) is not None:
                heapq.heappush(due, (turn + 1 / strand.weight, place))
                yield made
                break
