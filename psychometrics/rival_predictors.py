"""Whether one predictor orders the same items better than another, and how much data it would take to tell."""

from math import ceil
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from psychometrics.agreement import Estimate, fisher_z, spearman
from psychometrics.confidence import Z_95
from psychometrics.measurement import Measurement, Variance, jackknife

POWER = 0.8
RELIABLE_ENOUGH_TO_PLAN = 0.3
HIGHEST_CORRELATION = 0.95  # that a plan supposes of any predictor


class Contest(NamedTuple):
    """Spearman's correlations."""

    first: float  # with measured difficulty
    second: float
    between: float  # of the predictors with each other
    difference: Estimate
    p_value: float


def difference_variance(first: float, second: float, between: float) -> float:
    """Of the difference in Fisher's z of two correlations that share a variable, times n − 3 (Steiger, 1980)."""
    square = min(((first + second) / 2) ** 2, 0.999)
    covariance = between * (1 - 2 * square) - square * (1 - 2 * square - between**2) / 2
    return max(2 - 2 * covariance / (1 - square) ** 2, 0)


def _for_ranks(first: float, second: float, between: float) -> float:
    """With Bonett and Wright's factor."""
    return difference_variance(first, second, between) * (1 + ((first + second) / 2) ** 2 / 2)


def compare(first: np.ndarray, second: np.ndarray, measured: Measurement) -> Contest | None:
    """None if either cannot be correlated, or if they give the same order."""
    one, other, between = (
        spearman(first, measured.difficulty),
        spearman(second, measured.difficulty),
        spearman(first, second),
    )
    if one is None or other is None or between is None or np.isclose(between, 1):
        return None
    count = len(first)
    by_class = jackknife(measured.replicated_z(first) - measured.replicated_z(second))
    variance = Variance(_for_ranks(one, other, between) / (count - 3)).plus(by_class)
    z = fisher_z(np.array([one, other]), count)
    halves = (z[0] - z[1] + np.array([-1, 1]) * variance.reach) / 2
    low, high = (np.tanh(z.mean() + halves) - np.tanh(z.mean() - halves)).tolist()
    difference = Estimate(one - other, min(low, one - other), max(high, one - other))
    return Contest(one, other, between, difference, variance.p_value(z[0] - z[1]))


def holm(p_values: list[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is what each says (Holm, 1979)."""
    order = np.argsort(p_values)
    adjusted = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)[np.argsort(order)].tolist()


def reliability_with(learners: float, measured: Measurement) -> float:
    """If so many answered each item (Spearman and Brown)."""
    signal = measured.reliability * learners / measured.answers.mean()
    return float(signal / (signal + 1 - measured.reliability))


def items_needed(difference: float, level: float, between: float, reliability: float) -> int:
    """To show, four times in five at the 5% level, that two correlations with true difficulty differ by so much.

    `level` is their mean, `between` the predictors' own correlation, and `reliability` the measurement's.
    """
    highest = HIGHEST_CORRELATION - difference / 2
    first, second = (np.clip(level, -highest, highest) + np.array([1, -1]) * difference / 2) * np.sqrt(reliability)
    # Predictors that differ so much cannot be as alike as they seemed.
    between = min(between, 1 - difference**2 / 2 / (1 - min(abs(level), highest) ** 2))
    by_class = (1 - reliability) * (2 - 2 * between) / (1 - ((first + second) / 2) ** 2) ** 2
    variance = _for_ranks(first, second, between) + by_class
    return ceil(3 + variance * ((Z_95 + ndtri(POWER)) / (np.arctanh(first) - np.arctanh(second))) ** 2)
