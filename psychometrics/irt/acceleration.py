"""Anderson acceleration (Walker and Ni, 2011): reach a slow iteration's fixed point in a few of its steps."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

MEMORY = 8
MOST_CYCLES = 500
PATIENCE = 30  # cycles without a gain, as when an estimate drifts towards infinity
NEGLIGIBLE = 1e-3  # a change of the objective that the error of the quadrature could explain


class Step(NamedTuple):
    objective: float  # at the point stepped from
    target: np.ndarray
    scale: np.ndarray  # turns a move of each parameter into standard errors


def fixed_point(
    cycle: Callable[[np.ndarray], Step],
    start: np.ndarray,
    within_bounds: Callable[[np.ndarray], np.ndarray],
    tolerance: float,
) -> tuple[np.ndarray, bool]:
    """The point that `cycle` moves by less than `tolerance` standard errors, and whether it was reached."""
    history: deque[tuple[np.ndarray, np.ndarray]] = deque(maxlen=MEMORY)
    point, step = start, cycle(start)
    best, best_cycle = -np.inf, 0
    for number in range(MOST_CYCLES):
        if np.linalg.norm((step.target - point) * step.scale) < tolerance:
            return step.target, True
        if step.objective > best + NEGLIGIBLE:
            best, best_cycle = step.objective, number
        elif number > best_cycle + PATIENCE:
            break
        history.append((point, step.target))
        trials = [point + (step.target - point) * share for share in (1, 0.25, 0.05)]
        if len(history) > 1:
            trials.insert(0, within_bounds(_extrapolate(history, step.scale)))
        reached = step.objective
        for point in trials:
            step = cycle(point)
            if step.objective >= reached - NEGLIGIBLE:
                break
            history.clear()
    return point, False


def _extrapolate(history: deque[tuple[np.ndarray, np.ndarray]], scale: np.ndarray) -> np.ndarray:
    """The mixture of recent targets whose moves most nearly cancel."""
    points, targets = (np.array(side) for side in zip(*history, strict=True))
    moves = ((targets - points) * scale).reshape(len(points), -1)
    mixture = np.linalg.lstsq(np.diff(moves, axis=0).T, moves[-1], rcond=1e-10)[0]
    leap = -np.tensordot(mixture, np.diff(targets, axis=0), axes=1)
    # A parameter that the data hardly see counts for nothing in the mixture, and must not be flung away by it.
    return targets[-1] + leap / max(1, np.abs(leap).max() / 2)
