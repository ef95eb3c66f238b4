"""Fit a model, and read the result on the one scale that people see."""

from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from config.errors import InputError
from psychometrics.irt.acceleration import fixed_point
from psychometrics.irt.curves import FLOOR, INTERCEPT, SLOPE, Curves, grid_for
from psychometrics.irt.em import STEEPEST_SLOPE, Estimator, expect
from psychometrics.irt.priors import ItemPriors, Origin, Prior
from psychometrics.irt.uncertainty import covariances
from psychometrics.responses import Responses

MODELS = ("rasch", "2pl", "3pl")
NEUTRAL_PRIOR = Prior()

# In standard errors. The rough pass only learns how fine a grid the last one needs.
ROUGH_TOLERANCE, FINAL_TOLERANCE = 1.0, 5e-4
ORIGIN_REFITS = 2
FLATTEST_SLOPE = 1e-3
STARTING_FLOOR = 0.15


class Abilities(NamedTuple):
    """Each person's posterior mean and SD. Someone with no answers has those of the population."""

    mean: np.ndarray
    sd: np.ndarray


class Solution(NamedTuple):
    estimator: Estimator
    curves: Curves
    converged: bool


class Fit:
    """`P(correct) = c + (1 − c) / (1 + exp(−a (θ − b)))`, in logits, with `θ ~ N(mean, variance)`.

    Every number is finite, but an item's are estimates only where `estimable` is true. Standard errors and abilities
    are computed when they are first read.
    """

    def __init__(self, model: str, estimator: Estimator, curves: Curves, converged: bool) -> None:
        self.model, self.converged = model, converged
        self.responses = estimator.responses
        self._estimator, self.curves = estimator, curves
        slope, intercept, self.c = curves.items.T
        self._spread = float(slope[0]) if model == "rasch" and len(slope) else 1.0
        self.mean, self.variance = estimator.mean_ability, self._spread**2
        self.a = slope / self._spread
        self._divisor = np.where(np.abs(self.a) < FLATTEST_SLOPE, FLATTEST_SLOPE, self.a)
        self.b = self.mean - intercept / self._divisor
        self.loglik = expect(self.responses, curves).loglik

    @cached_property
    def estimable(self) -> np.ndarray:
        """False for an item with no answers or a flat curve and, without a prior, for one whose estimate runs away."""
        correct, answers = self.responses.correct_counts, self.responses.answer_counts
        estimable = (answers > 0) & (np.abs(self.a) >= FLATTEST_SLOPE)
        if self._estimator.priors.is_flat:
            is_step = np.abs(self.curves.items[:, SLOPE]) > STEEPEST_SLOPE / 2
            estimable &= (correct > 0) & (correct < answers) & ~is_step
        return estimable

    @property
    def parameters(self) -> int:
        """How many were estimated, counting Rasch's variance."""
        priors, items = self._estimator.priors, int(np.count_nonzero(self.responses.answer_counts))
        return items + (1 if priors.shared_slope else items) + items * priors.free_floor

    @cached_property
    def se_a(self) -> np.ndarray:
        return np.sqrt(self._covariances[:, SLOPE, SLOPE]) * (self.model != "rasch")

    @cached_property
    def se_b(self) -> np.ndarray:
        """By the delta method, since `b = −intercept / a`."""
        by_slope = (self.b - self.mean) * (self.model != "rasch")
        gradient = np.column_stack([by_slope, np.ones_like(self.b), np.zeros_like(self.b)]) / self._divisor[:, None]
        return np.sqrt(np.abs(np.einsum("jk,jkl,jl->j", gradient, self._covariances, gradient)))

    @cached_property
    def se_c(self) -> np.ndarray:
        return np.sqrt(self._covariances[:, FLOOR, FLOOR])

    @cached_property
    def abilities(self) -> Abilities:
        powers = np.vander(self.curves.nodes, 3)
        moments = [self.curves.posterior(block)[0] @ powers for block in self.responses.blocks]
        square, mean, _ = np.vstack([np.empty((0, 3)), *moments]).T
        return Abilities(self.mean + self._spread * mean, self._spread * np.sqrt(np.maximum(square - mean**2, 0)))

    def probabilities(self, abilities: np.ndarray) -> np.ndarray:
        """Persons × items: the chance of a right answer at each of these abilities."""
        return Curves(self.curves.items, (abilities - self.mean) / self._spread).right.T

    @cached_property
    def _covariances(self) -> np.ndarray:
        return covariances(self._estimator, self.curves) if self.responses.items else np.zeros((0, 3, 3))


def fit(
    responses: ArrayLike | Responses,
    model: str = "rasch",
    prior: Prior | None = NEUTRAL_PRIOR,
    *,
    guessing: ArrayLike | None = None,
    origin: Origin | None = None,
) -> Fit:
    """Estimate item parameters by marginal maximum likelihood, or the posterior mode if there is a prior.

    `responses` is a persons × items array of 0, 1 and NaN. `guessing` fixes the floor `c`, for all items or for each.
    Mean ability is 0, unless a Rasch fit is given an `origin`.
    """
    if model not in MODELS:
        raise InputError(f"There is no model “{model}”. Choose from {', '.join(MODELS)}.")
    if origin is not None and model != "rasch":
        raise InputError("Only a Rasch fit can keep an earlier origin.")
    data = responses if isinstance(responses, Responses) else Responses.from_wide(responses)
    free_floor = model == "3pl" and guessing is None
    priors = ItemPriors(prior, data.items, shared_slope=model == "rasch", free_floor=free_floor)
    estimator = Estimator(data, priors)
    items = _starting_values(data, priors, STARTING_FLOOR if free_floor else 0.0 if guessing is None else guessing)
    if not data.answer_counts.any():
        return Fit(model, estimator, Curves(items, grid_for(data, items)), converged=True)
    solution = _estimate(estimator, items)
    return Fit(model, *(solution if origin is None else _move_origin(solution, origin)))


def _estimate(estimator: Estimator, items: np.ndarray) -> Solution:
    """Iterate to convergence, refining the grid for as long as the estimates outgrow it."""
    nodes, tolerance = grid_for(estimator.responses, items), ROUGH_TOLERANCE
    while True:
        items, converged = fixed_point(partial(estimator.cycle, nodes=nodes), items, estimator.within_bounds, tolerance)
        needed = grid_for(estimator.responses, items)
        if tolerance == FINAL_TOLERANCE and len(needed) <= len(nodes) * 1.1:
            return Solution(estimator, Curves(items, nodes), converged)
        nodes, tolerance = needed, FINAL_TOLERANCE


def _move_origin(solution: Solution, origin: Origin) -> Solution:
    """Shift the scale until the origin's items are, on average, where they were.

    Only an item with both right and wrong answers can hold the scale. Any other drifts outwards as answers arrive,
    and would drag every item with it.
    """
    responses, anchors = solution.estimator.responses, np.asarray(origin.items, dtype=int)
    correct = responses.correct_counts[anchors]
    is_firm = (correct > 0) & (correct < responses.answer_counts[anchors])
    if not is_firm.any():
        return solution

    def recentred(estimator: Estimator, curves: Curves) -> Estimator:
        mean_ability = np.mean((origin.difficulties + curves.items[anchors, INTERCEPT])[is_firm])
        return replace(estimator, mean_ability=float(mean_ability))

    # The priors are on the new scale, so each shift calls for a refit. Where they are strong enough to undo much of
    # it, refitting to the end would send mean ability far away: so the last shift simply moves everything.
    for _ in range(ORIGIN_REFITS):
        solution = _estimate(recentred(solution.estimator, solution.curves), solution.curves.items)
    return solution._replace(estimator=recentred(solution.estimator, solution.curves))


def _starting_values(responses: Responses, priors: ItemPriors, floor: ArrayLike) -> np.ndarray:
    items = np.ones((responses.items, 3))
    items[:, FLOOR] = floor
    if not ((items[:, FLOOR] >= 0) & (items[:, FLOOR] < 1)).all():
        raise InputError("A guessing floor must be at least 0 and below 1.")
    share = (responses.correct_counts + 0.5) / (responses.answer_counts + 1)
    known = np.maximum((share - items[:, FLOOR]) / (1 - items[:, FLOOR]), share / 4)
    # Averaging over a standard normal ability flattens a logistic curve by about a fifth.
    items[:, INTERCEPT] = np.where(responses.answer_counts > 0, 1.2 * logit(known), -priors.difficulty)
    return items
