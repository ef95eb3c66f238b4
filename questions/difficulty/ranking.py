"""From raw scores to a rank, a level and a difficulty in logits."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from statistics import NormalDist

from psychometrics.scale import LEVEL_BOUND, on_scale

from .scores import Scores

LEVELS = ("low", "medium", "high")

# A first guess is weak evidence, so its uncertainty is about as wide as questions' difficulties are spread.
PREDICTED_SD = 1.2


class Percentiles:
    def __init__(self, values: Iterable[float]) -> None:
        self._values = sorted(map(_rounded, values))

    def of(self, value: float) -> float:
        """The share of values below this one, with ties at mid-rank."""
        if not self._values:
            return 0.5
        value = _rounded(value)
        return (bisect_left(self._values, value) + bisect_right(self._values, value)) / 2 / len(self._values)


class Reference:
    """A sample of an ontology's questions of one size and number of options, to rank others against."""

    def __init__(self, sample: Sequence[Scores]) -> None:
        self._expert = Percentiles(scores.expert for scores in sample)
        self._beginner = Percentiles(scores.beginner for scores in sample)
        self._predicted = {
            audience: Percentiles(scores.predicted(audience) for scores in sample)
            for audience in ("beginner", "expert")
        }
        self._average = Percentiles(map(self._mean_rank, sample))

    def rank(self, scores: Scores, audience: str) -> float:
        if audience == "average":
            return self._average.of(self._mean_rank(scores))
        return self._predicted[audience].of(scores.predicted(audience))

    def is_valid(self, scores: Scores) -> bool:
        """Def. 1: the stem is easier for an expert than for a beginner."""
        return self._expert.of(scores.expert) < self._beginner.of(scores.beginner)

    def _mean_rank(self, scores: Scores) -> float:
        """Raw `expert` would swamp raw `beginner`, so the average audience averages their ranks."""
        return (self.rank(scores, "beginner") + self.rank(scores, "expert")) / 2


def level_of_rank(rank: float) -> str:
    return LEVELS[(rank >= 1 / 3) + (rank > 2 / 3)]


def difficulty_from_rank(rank: float) -> float:
    """The rank's normal quantile in logits, scaled so that its thirds are the three levels."""
    quantile = NormalDist().inv_cdf
    return _rounded(quantile(min(max(rank, 0.01), 0.99)) / quantile(2 / 3) * LEVEL_BOUND)


def level_of_difficulty(logit: float) -> str:
    logit = _rounded(logit)
    return LEVELS[(logit >= -LEVEL_BOUND) + (logit > LEVEL_BOUND)]


def shown_difficulty(logit: float) -> float:
    """From 1 to 5, to one decimal. Rounding never carries it into another level's range, so no "Low 2.5" is shown."""
    shown, level = round(on_scale(logit), 1), level_of_difficulty(logit)
    if level == "low":
        return min(shown, round(on_scale(-LEVEL_BOUND) - 0.1, 1))
    return max(shown, round(on_scale(LEVEL_BOUND) + 0.1, 1)) if level == "high" else shown


def _rounded(value: float) -> float:
    """Sums taken in another order must still tie."""
    return round(value, 12)
