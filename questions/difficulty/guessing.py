"""The first guess: a question's difficulty from whatever is known of it before anyone answers."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from psychometrics.scale import MIDDLE

from .ranking import PREDICTED_SD, difficulty_from_rank

# Each clue is a difficulty in logits. A generated question brings the last three from its source.
Clues = Mapping[str, float]
OF_THE_SOURCE = ("column", "names", "rank")

# Chosen, not fitted: people know their learners, a model knows the subject, and a name's commonness knows neither.
WEIGHTS = {"ratings": 16, "assistant": 8, "column": 16, "names": 4, "rank": 1}
# A clue that weighs less than this is not taken at its word, even where it is the only one.
LEAST_WEIGHT = 2

# What a guess is filed under: it has a clue from the source, or only ratings, or nothing.
FROM_THE_SOURCE, FROM_RATINGS, NOT_KNOWN = KINDS = ("ontology", "ratings", "default")

_LOGITS_PER_SD = difficulty_from_rank(0.841345)
_FARTHEST = difficulty_from_rank(1)


class Prediction(NamedTuple):
    difficulty: float
    sd: float
    by: str


def first_guess(clues: Clues) -> Prediction:
    weighed = [(weight, clues[name]) for name, weight in WEIGHTS.items() if name in clues]
    total = max(sum([weight for weight, _ in weighed]), LEAST_WEIGHT)
    kind = FROM_THE_SOURCE if not clues.keys().isdisjoint(OF_THE_SOURCE) else FROM_RATINGS if weighed else NOT_KNOWN
    return Prediction(round(sum([weight * clue for weight, clue in weighed]) / total, 4) + 0.0, PREDICTED_SD, kind)


def all_clues(
    of_the_source: Clues | None, rank: float | None, rating: float | None = None, assistant: float | None = None
) -> Clues:
    """Ratings are from 1 to 5. A question that was generated without clues has its rank for one."""
    if of_the_source is None:
        of_the_source = {} if rank is None else {"rank": difficulty_from_rank(rank)}
    rated = {"ratings": rating, "assistant": assistant}
    return {**of_the_source, **{name: value - MIDDLE for name, value in rated.items() if value is not None}}


class Spread:
    """How a measure varies among questions that are alike, to say where one of them stands."""

    def __init__(self, sample: Sequence[float], least_sd: float) -> None:
        self._mean = fmean(sample or [0])
        sd = fmean([(value - self._mean) ** 2 for value in sample or [0]]) ** 0.5
        self._scale = _LOGITS_PER_SD / sd if sd >= least_sd else 0

    def __bool__(self) -> bool:
        """Whether it varies enough to tell them apart."""
        return bool(self._scale)

    def logit(self, value: float) -> float:
        """On the scale of a rank's difficulty, where a third of a normal sample is at each level."""
        return min(max((value - self._mean) * self._scale, -_FARTHEST), _FARTHEST)
