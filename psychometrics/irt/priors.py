"""What is believed before any response is seen, and where the scale's zero lies."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from config.errors import InputError
from psychometrics.irt.curves import FLOOR, INTERCEPT, SLOPE

SLOPE_SD = 0.75  # a ~ N(1, 0.75²), so that a slope below zero can still show itself
SPREAD_WEIGHT = 3.0  # Rasch's ability SD ~ Gamma(4, rate 3): its mode is 1, and it cannot collapse to 0
FLOOR_GUESSES = (4.0, 16.0)  # c ~ Beta(5, 17), as if 4 of 20 guesses had been right
VANISHING_PRECISION = 1e-6  # stands in for no prior: it moves no estimate that exists, and keeps the others finite


@dataclass(frozen=True, eq=False)
class Prior:
    """A normal prior on difficulty, with one mean and SD for all items or one for each.

    The default, N(0, 3²), knows nothing of any prediction, so it is the one to judge predictions by. With free slopes
    the prior is on `a · b`, which stays well behaved as `a` nears zero.
    """

    mean: ArrayLike = 0.0
    sd: ArrayLike = 3.0


@dataclass(frozen=True, eq=False)
class Origin:
    """Keep the mean difficulty of some items where an earlier fit put it, and estimate mean ability instead."""

    items: ArrayLike
    difficulties: ArrayLike


class Penalty(NamedTuple):
    """A log prior density, with its gradient and its curvature (the negative second derivative): items × 3."""

    value: float
    gradient: np.ndarray
    curvature: np.ndarray


class ItemPriors:
    """The priors of one fit, on slope, intercept and floor."""

    def __init__(self, prior: Prior | None, items: int, shared_slope: bool, free_floor: bool) -> None:
        self.is_flat = prior is None
        self.shared_slope, self.free_floor = shared_slope, free_floor
        self.difficulty = np.zeros(items)
        self.precision = np.zeros((items, 3))
        if prior is None:
            self.precision[:, :FLOOR] = VANISHING_PRECISION
            return
        self.difficulty, sd = (np.broadcast_to(np.asarray(part, float), items) for part in (prior.mean, prior.sd))
        if not (np.isfinite(self.difficulty).all() and (sd > 0).all()):
            raise InputError("A prior needs a finite mean and a standard deviation above zero.")
        self.precision[:, INTERCEPT] = np.maximum(sd**-2, VANISHING_PRECISION)
        self.precision[:, SLOPE] = 0 if shared_slope else SLOPE_SD**-2

    def at(self, items: np.ndarray, mean_ability: float) -> Penalty:
        distance = items.copy()
        distance[:, SLOPE] -= 1
        distance[:, INTERCEPT] -= mean_ability - self.difficulty
        gradient, curvature = -self.precision * distance, self.precision.copy()
        value = np.sum(gradient * distance) / 2
        if self.is_flat:
            return Penalty(value, gradient, curvature)
        if self.shared_slope:
            spread, weight = items[:, SLOPE], SPREAD_WEIGHT / max(len(items), 1)  # each item carries its share
            value += weight * np.sum(np.log(spread) - spread)
            gradient[:, SLOPE] = weight * (1 / spread - 1)
            curvature[:, SLOPE] = weight / spread**2
        if self.free_floor:
            floor, (right, wrong) = items[:, FLOOR], FLOOR_GUESSES
            value += np.sum(right * np.log(floor) + wrong * np.log1p(-floor))
            gradient[:, FLOOR] = right / floor - wrong / (1 - floor)
            curvature[:, FLOOR] = right / floor**2 + wrong / (1 - floor) ** 2
        return Penalty(value, gradient, curvature)
