"""Item response curves on a grid of abilities, and the posterior over that grid."""

from functools import cached_property
from math import ceil

import numpy as np
from scipy.special import expit, logsumexp

from psychometrics.responses import Block, Responses

SLOPE, INTERCEPT, FLOOR = range(3)

GRID_LIMIT = 6.0
MOST_NODES = 601
# On an even grid the integral of a normal posterior is off by about exp(−2π² (sd / spacing)²): here a millionth.
SPACING_PER_SD = 1.2
WIDEST_SPACING = 0.4


class Curves:
    """Every item's curve at every node, as items × nodes arrays."""

    def __init__(self, items: np.ndarray, nodes: np.ndarray) -> None:
        self.items, self.nodes = items, nodes
        self.floor = items[:, FLOOR, None]
        self.has_floor = bool(self.floor.any())
        # The bound keeps every probability above zero, and so every logarithm finite.
        self.linear = np.clip(items[:, SLOPE, None] * nodes + items[:, INTERCEPT, None], -600, 600)
        self.known = expit(self.linear)
        self.right = self.floor + (1 - self.floor) * self.known
        self.wrong = (1 - self.floor) * expit(-self.linear)
        self.log_wrong = np.log(self.wrong)
        self.log_density = -(nodes**2) / 2 - logsumexp(-(nodes**2) / 2)

    @cached_property
    def log_odds(self) -> np.ndarray:
        return np.log(self.right) - self.log_wrong

    @cached_property
    def derivatives(self) -> np.ndarray:
        """Of the log-odds by slope, intercept and floor: 3 × items × nodes."""
        share_known = self.known / self.right
        by_floor = 1 / ((1 - self.floor) * np.maximum(self.right, 1e-12))
        return np.stack([share_known * self.nodes, share_known, by_floor])

    def posterior(self, block: Block) -> tuple[np.ndarray, float]:
        """Each person's posterior weight at each node, and the block's marginal log-likelihood."""
        if self.has_floor:
            weights, loglik = block.correct @ self.log_odds, 0.0
        else:
            # The log-odds are linear in ability, so two sums for each person replace a product for each node.
            sums = block.correct @ self.items[:, :FLOOR]
            weights, loglik = sums[:, SLOPE, None] * self.nodes, sums[:, INTERCEPT].sum()
        if block.seen is None:
            weights += self.log_wrong.sum(axis=0) + self.log_density
        else:
            weights += block.seen @ self.log_wrong
            weights += self.log_density
        peaks = weights.max(axis=1, keepdims=True)
        weights -= peaks
        np.exp(weights, out=weights)
        totals = weights @ np.ones(len(self.nodes))
        weights *= (1 / totals)[:, None]
        return weights, float(loglik + peaks.sum() + np.log(totals).sum())


def grid_for(responses: Responses, items: np.ndarray) -> np.ndarray:
    """As few nodes as will integrate the narrowest posterior, and the steepest curve, that these items give."""
    probes = Curves(items, np.linspace(-3, 3, 13))
    information = (items[:, SLOPE, None] * probes.derivatives[INTERCEPT]) ** 2 * probes.right * probes.wrong
    by_block = (information.sum(axis=0) if seen is None else seen @ information for _, seen in responses.blocks)
    precision = 1 + max((float(values.max()) for values in by_block), default=0)
    steepest = np.abs(items[:, SLOPE]).max(initial=1)
    spacing = min(SPACING_PER_SD / np.sqrt(precision), SPACING_PER_SD / steepest, WIDEST_SPACING)
    return np.linspace(-GRID_LIMIT, GRID_LIMIT, min(2 * ceil(GRID_LIMIT / spacing) + 1, MOST_NODES))
