"""Measured difficulties, and what other learners might have made of them.

A figure that is held against them is uncertain twice over: the questions are a sample, and so is the class. The
second part comes from a jackknife, which works the figure out again without each learner in turn.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, stdtr, stdtrit

from psychometrics.agreement import Estimate, fisher_z, mid_ranks, spearman
from psychometrics.classical import NO_VARIANCE, Scored
from psychometrics.irt.fitting import NEUTRAL_PRIOR, Fit

# A larger class is left out in this many parts.
MOST_REPLICATES, SEED = 30, 1
# Items with the same answers must tie in a ranking, whatever the estimator's last digits say.
DECIMALS = 6
LOWEST_RELIABILITY = 0.01


class Variance(NamedTuple):
    """Of an estimate, with the degrees of freedom that it is known to."""

    value: float
    df: float = np.inf

    def plus(self, other: "Variance") -> "Variance":
        """After Satterthwaite (1946)."""
        total, spread = self.value + other.value, self.value**2 / self.df + other.value**2 / other.df
        return Variance(total, total**2 / spread if spread else np.inf)

    @property
    def reach(self) -> float:
        """Of the 95% interval, either way."""
        return float(stdtrit(self.df, 0.975) * np.sqrt(self.value))

    def p_value(self, estimate: float) -> float:
        """Two-sided, against 0."""
        return float(2 * stdtr(self.df, -abs(estimate) / np.sqrt(max(self.value, NO_VARIANCE))))


def jackknife(replicates: np.ndarray) -> Variance:
    count = len(replicates)
    return Variance(float(replicates.var() * (count - 1)), count - 1)


@dataclass(frozen=True, eq=False)
class Measurement:
    """Each array has a row for each item."""

    difficulty: np.ndarray
    error: np.ndarray
    answers: np.ndarray
    replicates: np.ndarray  # a column for each part of the class: the difficulties without it

    @classmethod
    def from_fit(cls, rasch: Fit, scored: Scored) -> Self:
        """Each replicate is one Newton step from the fit, which costs far less than fitting again."""
        present = np.flatnonzero(scored.lengths)
        parts = int(np.clip(len(present), 2, MOST_REPLICATES))
        part = np.zeros(scored.persons, dtype=int)
        part[present] = np.random.default_rng(SEED).permutation(len(present)) % parts
        abilities = rasch.abilities.mean
        chance = expit(abilities[scored.person] - rasch.b[scored.item])
        cells = scored.item * parts + part[scored.person]
        residual, information = (
            np.bincount(cells, values, scored.items * parts).reshape(-1, parts)
            for values in (scored.correct - chance, chance * (1 - chance))
        )
        step = residual / (information.sum(axis=1, keepdims=True) - information + np.power(NEUTRAL_PRIOR.sd, -2.0))
        # The scale's zero is the class's mean ability, so it moves too.
        sums, sizes = (np.bincount(part[present], values, parts) for values in (abilities[present], None))
        origin = (sums.sum() - sums) / np.maximum(len(present) - sizes, 1) - sums.sum() / max(len(present), 1)
        replicates = rasch.b[:, None] + step - origin
        return cls(rasch.b.round(DECIMALS), rasch.se_b, scored.answers, replicates.round(DECIMALS))

    def __getitem__(self, items: np.ndarray) -> Self:
        return type(self)(self.difficulty[items], self.error[items], self.answers[items], self.replicates[items])

    @property
    def reliability(self) -> float:
        """The share of the difficulties' variance that is not error."""
        spread = max(self.difficulty.var(ddof=1), NO_VARIANCE)
        return max(float(1 - np.mean(self.error**2) / spread), LOWEST_RELIABILITY)

    def replicated_z(self, scores: np.ndarray) -> np.ndarray:
        """Fisher's z of the scores' rank correlation with each replicate."""
        ranks = np.array([mid_ranks(column) for column in (scores, *self.replicates.T)]) - (len(scores) + 1) / 2
        ranks /= np.maximum(np.linalg.norm(ranks, axis=1, keepdims=True), NO_VARIANCE)
        return fisher_z(ranks[1:] @ ranks[0], len(scores))

    def correlation(self, scores: np.ndarray, measure: np.ndarray | None = None) -> Estimate | None:
        """Spearman's rho of the scores with the difficulties, or with another `measure` made from the same answers.

        The interval is Bonett and Wright's with the class's variance added. Error also draws a correlation towards 0,
        so an end that points away from 0 is moved out by Spearman's correction for attenuation.
        """
        rho, count = spearman(scores, self.difficulty if measure is None else measure), len(scores)
        if rho is None:
            return None
        variance = Variance((1 + rho**2 / 2) / (count - 3)).plus(jackknife(self.replicated_z(scores)))
        ends = np.tanh(fisher_z(rho, count) + np.array([-1, 1]) * variance.reach)
        reached = np.clip([rho, *ends, *ends / np.sqrt(self.reliability)], -1, 1)
        return Estimate(rho, float(reached.min()), float(reached.max()))
