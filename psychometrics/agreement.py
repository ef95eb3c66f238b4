"""How well predictions match what was measured, each figure with its 95% interval.

A figure that the data cannot give is None.
"""

from typing import NamedTuple

import numpy as np

from psychometrics.confidence import Z_95
from psychometrics.group_settings import FEWEST_ITEMS, SMALLEST_GROUP, GroupSettings
from psychometrics.trait_groups import NONE, actual_levels, alphas, strictly_confirmed

KAPPA_DRAWS = 2000
SIMULATED_CLASSES = 400
LEVEL_DISTANCE = np.abs(np.subtract.outer(np.arange(3), np.arange(3)))


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Share(NamedTuple):
    hits: int
    total: int
    chance: float  # what the same predictions would score if they were shuffled

    @property
    def estimate(self) -> Estimate:
        share = self.hits / self.total
        return Estimate(share, *map(float, wilson_interval(share, self.total)))


class Ceiling(NamedTuple):
    """What a perfect predictor would score on average."""

    agreement: float | None
    strict_agreement: float | None
    kappa: float | None
    correlation: float | None


def wilson_interval(share: np.ndarray | float, total: np.ndarray | int) -> tuple[np.ndarray, np.ndarray]:
    """It stays honest at 0% and 100%."""
    weight = Z_95**2 / total
    centre = (share + weight / 2) / (1 + weight)
    reach = (weight * share * (1 - share) + weight**2 / 4) ** 0.5 / (1 + weight)
    return np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1)


def confusion_matrix(predicted: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """Counts by predicted level (rows) and actual level, of the items that have both."""
    known = (predicted != NONE) & (actual != NONE)
    return np.bincount(3 * predicted[known] + actual[known], minlength=9).reshape(3, 3)


def agreement(confusion: np.ndarray) -> Share | None:
    total = int(confusion.sum())
    if not total:
        return None
    return Share(int(confusion.trace()), total, float(confusion.sum(axis=0) @ confusion.sum(axis=1)) / total**2)


def strict_agreement(
    predicted: np.ndarray, alpha: np.ndarray, sizes: np.ndarray, settings: GroupSettings
) -> Share | None:
    """Over the items whose predicted level's group is large enough to judge them."""
    large = sizes >= SMALLEST_GROUP
    judged = np.flatnonzero((predicted != NONE) & large[np.arange(len(predicted)), predicted])
    if not len(judged):
        return None
    confirmed, levels = strictly_confirmed(alpha, settings) & large, predicted[judged]
    rate_by_level = confirmed[judged].sum(axis=0) / np.maximum(large[judged].sum(axis=0), 1)
    return Share(int(confirmed[judged, levels].sum()), len(judged), float(rate_by_level[levels].mean()))


def weighted_kappa(confusion: np.ndarray, seed: int) -> Estimate | None:
    """Cohen's kappa with linear weights.

    The interval is a Bayesian bootstrap with one item's worth of prior spread over the table, so that it does not
    shrink to a point when a few items all agree.
    """
    if not _has_kappa(confusion):
        return None
    tables = np.random.default_rng(seed).dirichlet(confusion.ravel() + 1 / 9, KAPPA_DRAWS).reshape(-1, 3, 3)
    value, (low, high) = float(_kappa(confusion / confusion.sum())), np.quantile(_kappa(tables), [0.025, 0.975])
    return Estimate(value, min(float(low), value), max(float(high), value))


def _has_kappa(confusion: np.ndarray) -> bool:
    """With only one level on either side it would be 0, whatever the predictions."""
    return confusion.sum() >= FEWEST_ITEMS and all(np.count_nonzero(confusion.sum(axis=axis)) > 1 for axis in (0, 1))


def _kappa(shares: np.ndarray) -> np.ndarray:
    by_chance = shares.sum(axis=-1, keepdims=True) * shares.sum(axis=-2, keepdims=True)
    return 1 - (shares * LEVEL_DISTANCE).sum(axis=(-2, -1)) / (by_chance * LEVEL_DISTANCE).sum(axis=(-2, -1))


def rank_correlation(first: np.ndarray, second: np.ndarray) -> Estimate | None:
    """Spearman's rho, with the interval of Bonett and Wright (2000)."""
    rho, count = spearman(first, second), len(first)
    if rho is None:
        return None
    centre = fisher_z(rho, count)
    reach = Z_95 * np.sqrt((1 + rho**2 / 2) / (count - 3))
    return Estimate(rho, min(float(np.tanh(centre - reach)), rho), max(float(np.tanh(centre + reach)), rho))


def fisher_z(rho: np.ndarray | float, count: int) -> np.ndarray:
    """A perfect order would give an interval of no width, so it counts as one with two neighbours swapped."""
    nearly_perfect = 1 - 12 / (count**3 - count)
    return np.arctanh(np.clip(rho, -nearly_perfect, nearly_perfect))


def spearman(first: np.ndarray, second: np.ndarray) -> float | None:
    if len(first) < FEWEST_ITEMS:
        return None
    ranks = np.array([mid_ranks(first), mid_ranks(second)])
    return float(np.corrcoef(ranks)[0, 1]) if np.ptp(ranks, axis=1).all() else None


def mid_ranks(values: np.ndarray) -> np.ndarray:
    # scipy.stats.rankdata does this too, but importing it takes longer than a whole analysis.
    _, position, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (ties.cumsum() - (ties - 1) / 2)[position]


def levels_in_order(scores: np.ndarray, like: np.ndarray, seed: int) -> np.ndarray:
    """Hand out the levels in `like` again, in order of score. A seeded draw settles ties."""
    order = np.lexsort((np.random.default_rng(seed).random(len(scores)), scores))
    levels = np.empty_like(like)
    levels[order] = np.sort(like)
    return levels


def perfect_predictor(
    predicted: np.ndarray,
    difficulty: np.ndarray,
    error: np.ndarray,
    expected_share: np.ndarray,
    sizes: np.ndarray,
    settings: GroupSettings,
) -> Ceiling:
    """Simulate classes like this one, taking `difficulty` as true and known to the predictor.

    It gives out as many of each level as `predicted` does. `expected_share` and `sizes` are items × groups.
    """
    draw = np.random.default_rng(settings.seed)
    perfect = levels_in_order(difficulty, predicted, settings.seed)
    confusions, strict, correlations = [], [], []
    for _ in range(SIMULATED_CLASSES if len(predicted) else 0):
        alpha = alphas(draw.binomial(sizes, expected_share) / np.maximum(sizes, 1), settings)
        confusions.append(confusion_matrix(perfect, actual_levels(alpha, sizes, settings)))
        strict.append(strict_agreement(perfect, alpha, sizes, settings))
        correlations.append(spearman(difficulty, draw.normal(difficulty, error)))
    return Ceiling(
        _mean([share.hits / share.total for share in map(agreement, confusions) if share]),
        _mean([share.hits / share.total for share in strict if share]),
        _mean([float(_kappa(table / table.sum())) for table in confusions if _has_kappa(table)]),
        _mean([rho for rho in correlations if rho is not None]),
    )


def _mean(values: list[float]) -> float | None:
    return float(np.mean(values)) if values else None
