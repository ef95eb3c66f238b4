"""One cycle of the EM algorithm (Bock and Aitkin, 1981), with parameter expansion (Liu, Rubin and Wu, 1998)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from psychometrics.irt.acceleration import Step
from psychometrics.irt.curves import FLOOR, INTERCEPT, SLOPE, Curves
from psychometrics.irt.priors import ItemPriors, Penalty
from psychometrics.responses import Responses

STEEPEST_SLOPE = 25.0
SMALLEST_SPREAD = 1e-3
FLOOR_RANGE = (1e-6, 0.9)
LONGEST_MOVE = np.array([1.0, 2.0, 0.1])  # of slope, intercept and floor in one Newton step


class Counts(NamedTuple):
    """What the E step expects of the complete data."""

    loglik: float
    persons: np.ndarray  # at each node
    answers: np.ndarray  # items × nodes
    correct: np.ndarray  # items × nodes if there is a floor; else the sums of ability and of 1 over right answers


def expect(responses: Responses, curves: Curves) -> Counts:
    nodes = curves.nodes
    loglik, persons, complete = 0.0, np.zeros(len(nodes)), np.zeros(len(nodes))
    answers = np.zeros((responses.items, len(nodes)))
    correct = np.zeros_like(answers) if curves.has_floor else np.zeros(responses.items)
    for block in responses.blocks:
        weights, block_loglik = curves.posterior(block)
        loglik += block_loglik
        at_nodes = np.ones(len(weights)) @ weights
        persons += at_nodes
        if block.seen is None:
            complete += at_nodes
        else:
            answers += block.seen.T @ weights
        correct += block.correct.T @ (weights if curves.has_floor else weights @ nodes)
    if not curves.has_floor:
        correct = np.column_stack([correct, responses.correct_counts])
    return Counts(loglik, persons, answers + complete, correct)


def score(curves: Curves, counts: Counts) -> np.ndarray:
    """The gradient of the expected log-likelihood: items × 3."""
    expected = counts.answers * curves.right
    if curves.has_floor:
        return np.einsum("kjq,jq->jk", curves.derivatives, counts.correct - expected)
    gradient = np.zeros_like(curves.items)
    gradient[:, :FLOOR] = counts.correct - expected @ np.vander(curves.nodes, 2)
    return gradient


def expected_information(curves: Curves, counts: Counts) -> np.ndarray:
    """Of the complete data: items × 3 × 3."""
    variance = counts.answers * curves.right * curves.wrong
    if curves.has_floor:
        return np.einsum("kjq,ljq->jkl", curves.derivatives * variance, curves.derivatives)
    information = np.zeros((len(variance), 3, 3))
    information[:, :FLOOR, :FLOOR] = (variance @ np.vander(curves.nodes, 3))[:, [[0, 1], [1, 2]]]
    return information


@dataclass(frozen=True, eq=False)
class Estimator:
    """The map whose fixed point is the estimate."""

    responses: Responses
    priors: ItemPriors
    mean_ability: float = 0.0

    def penalty(self, items: np.ndarray) -> Penalty:
        return self.priors.at(items, self.mean_ability)

    def cycle(self, items: np.ndarray, nodes: np.ndarray) -> Step:
        curves = Curves(items, nodes)
        counts, penalty = expect(self.responses, curves), self.penalty(items)
        gradient = score(curves, counts) + penalty.gradient
        information = expected_information(curves, counts) + penalty.curvature[:, :, None] * np.eye(3)
        newton = _shared_slope_step if self.priors.shared_slope else self._own_slope_step
        improved = self.within_bounds(items + newton(items, gradient, information))
        target = self.within_bounds(self._restandardise(improved, counts.persons, nodes))
        scale = np.sqrt(np.diagonal(information, axis1=1, axis2=2))
        return Step(counts.loglik + penalty.value, target, scale)

    def within_bounds(self, items: np.ndarray) -> np.ndarray:
        items = items.copy()
        lowest = SMALLEST_SPREAD if self.priors.shared_slope else -STEEPEST_SLOPE
        items[:, SLOPE] = np.clip(items[:, SLOPE], lowest, STEEPEST_SLOPE)
        if self.priors.free_floor:
            items[:, FLOOR] = np.clip(items[:, FLOOR], *FLOOR_RANGE)
        return items

    def _held(self, items: np.ndarray, gradient: np.ndarray) -> np.ndarray:
        """Which parameters stay put: those that the model fixes, and those pressed against a bound."""
        held = np.zeros(items.shape, dtype=bool)
        held[:, SLOPE] = (np.abs(items[:, SLOPE]) >= STEEPEST_SLOPE * 0.99) & (gradient[:, SLOPE] * items[:, SLOPE] > 0)
        floor, rising = items[:, FLOOR], gradient[:, FLOOR] > 0
        at_bound = np.where(rising, floor >= FLOOR_RANGE[1], floor <= FLOOR_RANGE[0])
        held[:, FLOOR] = at_bound | (not self.priors.free_floor)
        return held

    def _own_slope_step(self, items: np.ndarray, gradient: np.ndarray, information: np.ndarray) -> np.ndarray:
        """A Newton step for every item at once."""
        free = ~self._held(items, gradient)
        step = _solve(information, gradient, free)
        room = FLOOR_RANGE[0] - items[:, FLOOR]
        overshoots = free[:, FLOOR] & (step[:, FLOOR] < room)
        if overshoots.any():
            # Take those floors as far as the bound, and find the slope and intercept that suit them there.
            free[overshoots, FLOOR] = False
            forced = np.where(overshoots, room, 0)
            step = _solve(information, gradient - information[:, FLOOR] * forced[:, None], free)
            step[:, FLOOR] += forced
        return step / np.maximum(1, np.abs(step / LONGEST_MOVE).max(axis=1, keepdims=True))

    def _restandardise(self, items: np.ndarray, persons: np.ndarray, nodes: np.ndarray) -> np.ndarray:
        """Let ability's mean and SD move, then fold them into the items.

        Plain EM creeps along just these two directions. The priors resist the move, which keeps the fixed point at
        the posterior mode.
        """
        _, gradient, curvature = self.penalty(items)
        slope = items[:, SLOPE]
        squares, total, count = persons @ np.vander(nodes, 3)
        shift = (total + gradient[:, INTERCEPT] @ slope) / (count + curvature[:, INTERCEPT] @ slope**2)
        stretch = (squares - count + gradient[:, SLOPE] @ slope) / (squares + count + curvature[:, SLOPE] @ slope**2)
        moved = items.copy()
        moved[:, INTERCEPT] += slope * shift
        moved[:, SLOPE] *= np.exp(np.clip(stretch, -1, 1))
        return moved


def _solve(information: np.ndarray, gradient: np.ndarray, free: np.ndarray) -> np.ndarray:
    system = np.where(free[:, :, None] & free[:, None, :], information, np.eye(3))
    system = system * (1 + 1e-9 * np.eye(3)) + 1e-12 * np.eye(3)  # never exactly singular
    return np.linalg.solve(system, (gradient * free)[:, :, None])[:, :, 0]


def _shared_slope_step(items: np.ndarray, gradient: np.ndarray, information: np.ndarray) -> np.ndarray:
    """A Newton step for one slope and all intercepts. The system is an arrow, so eliminating them solves it."""
    own, cross = information[:, INTERCEPT, INTERCEPT], information[:, SLOPE, INTERCEPT]
    pull = np.sum(gradient[:, SLOPE] - cross / own * gradient[:, INTERCEPT])
    stiffness = np.sum(information[:, SLOPE, SLOPE] - cross**2 / own)
    step = np.zeros_like(items)
    step[:, SLOPE] = np.clip(pull / stiffness, -items[0, SLOPE] / 2, LONGEST_MOVE[SLOPE])
    step[:, INTERCEPT] = (gradient[:, INTERCEPT] - cross * step[:, SLOPE]) / own
    return np.clip(step, -LONGEST_MOVE, LONGEST_MOVE)
