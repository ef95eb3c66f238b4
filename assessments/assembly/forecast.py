"""What to expect of a test before anyone takes it, from its questions' current difficulties, under the Rasch model.

Each difficulty is uncertain, so each probability is averaged over it. Abilities are logits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp, sqrt
from statistics import NormalDist, fmean

from questions.models import Item

# The 1-to-5 scale that people see, and a little beyond.
ABILITIES = [step / 10 for step in range(-30, 31)]
# A test measures well where its standard error is at most this: a reliability of 0.75 in a class whose spread is 1.
GOOD_ERROR = 0.5

_NODES = 9
_QUANTILES = [NormalDist().inv_cdf((node + 0.5) / _NODES) for node in range(_NODES)]
# Equally likely values of a standard normal, stretched so that their variance is 1.
_NORMAL = [z / sqrt(fmean(other**2 for other in _QUANTILES)) for z in _QUANTILES]


@dataclass(frozen=True)
class Forecast:
    items: Sequence[Item]

    def right(self, ability: float) -> float:
        """The expected number of right answers."""
        return sum(self._chances(ability)) / _NODES

    def information(self, ability: float) -> float:
        return sum(chance * (1 - chance) for chance in self._chances(ability)) / _NODES

    @cached_property
    def curve(self) -> dict[float, float]:
        """Information by ability."""
        return {ability: self.information(ability) for ability in ABILITIES}

    @property
    def best_ability(self) -> float:
        return max(self.curve, key=self.curve.__getitem__)

    @property
    def best_error(self) -> float:
        return 1 / sqrt(self.curve[self.best_ability])

    @property
    def good_range(self) -> tuple[float, float] | None:
        """The unbroken stretch around the best ability in which the test measures well."""
        poor = [ability for ability, information in self.curve.items() if information < GOOD_ERROR**-2]
        best = self.best_ability
        if best in poor:
            return None
        below, above = max((a for a in poor if a < best), default=-99), min((a for a in poor if a > best), default=99)
        good = [ability for ability in ABILITIES if below < ability < above]
        return good[0], good[-1]

    @cached_property
    def _difficulties(self) -> list[float]:
        return [item.difficulty + z * item.difficulty_sd for item in self.items for z in _NORMAL]

    def _chances(self, ability: float) -> list[float]:
        return [1 / (1 + exp(max(-30, min(difficulty - ability, 30)))) for difficulty in self._difficulties]
