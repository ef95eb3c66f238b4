"""The sample of an ontology's questions that others are ranked against."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from questions.difficulty.ranking import Reference
from questions.difficulty.scores import Scores

from .library import Library
from .repeats import Asked
from .strands import Strand, draw, plans

SEED = 0
SAMPLE_SIZE = 200

# A small ontology runs out of stems, and is gone through again with other keys and distractors.
MOST_ROUNDS = 3


def reference(library: Library, size: int, options: int) -> Reference:
    """Drawn as a batch is, but with a seed of its own, so that a question's rank does not depend on its batch."""
    random = Random(SEED)
    rounds = (_one_round(library, size, options, random) for _ in range(MOST_ROUNDS))
    return Reference(list(islice(chain.from_iterable(rounds), SAMPLE_SIZE)))


def _one_round(library: Library, size: int, options: int, random: Random) -> Iterator[Scores]:
    earlier, no_uses = Asked(), Counter[int]()

    def attempt(strand: Strand) -> Scores | None:
        key = strand.next_key(no_uses)
        asked = strand.conditions(key)
        if not asked or earlier.is_repeat(strand.catalogue.facts, asked, key, may_share=True):
            return None
        if (draft := next(strand.drafts(asked, key, options), None)) is None:
            return None
        earlier.add(draft)
        return strand.catalogue.scorer.score(draft.stem, key, draft.distractors)

    return draw(library.strands(plans([size], []), None, random), attempt, random)
