"""Agreement among raters, from one entry for each rating. Not every rater need rate every item."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import fdtri

from psychometrics.agreement import Estimate
from psychometrics.classical import NO_VARIANCE, ratio
from psychometrics.group_settings import FEWEST_ITEMS
from psychometrics.measurement import Variance, jackknife

BOOTSTRAP_DRAWS, SEED = 1000, 1
FEWEST_FOR_INTERVAL = 3


class RaterAgreement(NamedTuple):
    items: int  # with two ratings or more: only these count
    raters: int
    icc: Estimate | None  # of one rater: ICC(2,1), absolute agreement
    icc_mean: Estimate | None  # of the mean of an item's raters: ICC(2,k)
    alpha: Estimate | None  # Krippendorff's, for ordinal data


class Bias(NamedTuple):
    count: int  # type: ignore[assignment]
    mean: float
    low: float | None
    high: float | None


def rater_agreement(item: ArrayLike, rater: ArrayLike, value: ArrayLike) -> RaterAgreement:
    """Each figure has its 95% interval, and is None with under five items or if all the ratings are the same."""
    items = _numbered(item)
    shared = np.bincount(items)[items] > 1
    items, raters = _numbered(items[shared]), _numbered(np.asarray(rater)[shared])
    values = np.asarray(value, dtype=float)[shared]
    counts = len(np.bincount(items)), len(np.bincount(raters))
    if counts[0] < FEWEST_ITEMS or not np.ptp(values):
        return RaterAgreement(*counts, None, None, None)
    icc = _icc(items, raters, values)
    each = float(1 / np.mean(1 / np.bincount(items)))
    of_mean = Estimate(*(_spearman_brown(bound, each) for bound in icc)) if icc else None
    return RaterAgreement(*counts, icc, of_mean, _krippendorff(items, values))


def others_mean(item: ArrayLike, value: ArrayLike) -> np.ndarray:
    """For each rating, the mean of its item's other ratings; NaN if there are none."""
    items, values = _numbered(item), np.asarray(value, dtype=float)
    return ratio(np.bincount(items, values)[items] - values, np.bincount(items)[items] - 1)


def biases(
    who: ArrayLike, rating: ArrayLike, reference: ArrayLike, replicates: np.ndarray | None = None
) -> dict[int, Bias]:
    """The mean of rating less reference for each of `who`, with Student's 95% interval. NaN is skipped.

    A measured reference comes with its `replicates`, a row for each rating. Its errors do not average out over the
    items, since an able class makes them all look easy.
    """
    errors = np.asarray(rating, dtype=float) - np.asarray(reference, dtype=float)
    persons, known = np.asarray(who, dtype=np.int64), ~np.isnan(errors)

    def of(own: np.ndarray) -> Bias:
        count, mean = int(own.sum()), float(errors[own].mean())
        if count < FEWEST_FOR_INTERVAL:
            return Bias(count, mean, None, None)
        variance = Variance(errors[own].var(ddof=1) / count, count - 1)
        if replicates is not None:
            variance = variance.plus(jackknife(replicates[own].mean(axis=0)))
        return Bias(count, mean, mean - variance.reach, mean + variance.reach)

    return {person: of(known & (persons == person)) for person in np.unique(persons[known]).tolist()}


def _numbered(ids: ArrayLike) -> np.ndarray:
    return np.unique(np.asarray(ids, dtype=np.int64), return_inverse=True)[1]


def _icc(item: np.ndarray, rater: np.ndarray, value: np.ndarray) -> Estimate | None:
    """With Henderson's third method for the mean squares, which on a full table are those of Shrout and Fleiss (1979).

    The interval is McGraw and Wong's (1996), with the effective numbers of raters and items.
    """
    design = sparse.csr_array((np.ones(len(value)), (item, rater)))
    (items, raters), per_item = design.shape, np.bincount(item)
    within_items, within_raters = (value - (np.bincount(by, value) / np.bincount(by))[by] for by in (item, rater))
    system = np.diag(np.bincount(rater)) - (design.T @ (design / per_item[:, None])).toarray()
    totals = np.bincount(rater, within_items)
    severity, _, rater_df, _ = np.linalg.lstsq(system, totals, rcond=1e-10)
    error = max(within_items @ within_items - severity @ totals, 0)
    error_df, item_df = len(value) - items - rater_df, items + rater_df - raters
    if min(error_df, item_df, rater_df) < 1:
        return None
    by_item, by_rater = (within_raters @ within_raters - error) / item_df, severity @ totals / rater_df
    by_error, k, n = error / error_df, (len(value) - raters) / item_df, (len(value) - items) / rater_df

    def icc(item_square: float) -> float:
        between = (item_square - by_error) / k
        return float(np.clip(between / max(between + (by_rater - by_error) / n + by_error, NO_VARIANCE), -1, 1))

    rho = icc(by_item)
    parts = np.array([k * rho * by_rater, (n * (1 - rho) + k * rho * (n - 1)) * by_error])
    spread = parts**2 @ [1 / rater_df, 1 / error_df]
    df = max(parts.sum() ** 2 / spread, 1) if spread > NO_VARIANCE else error_df
    low, high = icc(by_item / fdtri(item_df, df, 0.975)), icc(by_item * fdtri(df, item_df, 0.975))
    return Estimate(rho, min(low, rho), max(high, rho))


def _spearman_brown(icc: float, raters: float) -> float:
    return max(raters * icc / max(1 + (raters - 1) * icc, NO_VARIANCE), -1)


def _krippendorff(item: np.ndarray, value: np.ndarray) -> Estimate:
    """The interval is a seeded Bayesian bootstrap over the items."""
    counts = sparse.coo_array((np.ones(len(item)), (item, np.unique(value, return_inverse=True)[1]))).toarray()
    # Items with the same ratings are interchangeable, which keeps the bootstrap small for any bank.
    counts, repeats = np.unique(counts, axis=0, return_counts=True)
    pairs = counts[:, :, None] * (counts[:, None, :] - np.eye(counts.shape[1])) / (counts.sum(1) - 1)[:, None, None]
    weights = np.random.default_rng(SEED).dirichlet(repeats, BOOTSTRAP_DRAWS) * repeats.sum()
    coincidences = np.tensordot(np.vstack([repeats, weights]), pairs, axes=1)
    totals = coincidences.sum(axis=2)
    ranks = totals.cumsum(axis=1) - totals / 2
    distances = (ranks[:, :, None] - ranks[:, None, :]) ** 2
    by_chance = np.einsum("dc,dk,dck->d", totals, totals, distances) / (totals.sum(axis=1) - 1)
    alpha, *draws = (1 - np.sum(coincidences * distances, axis=(1, 2)) / by_chance).tolist()
    low, high = np.quantile(draws, [0.025, 0.975]).tolist()
    return Estimate(alpha, max(min(low, alpha), -1), max(high, alpha))
