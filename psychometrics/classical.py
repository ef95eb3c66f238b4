"""Classical test statistics, from one entry for each response. What the data cannot give is NaN."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

EXTREME_SHARE = 0.27  # Kelley's customary share
NO_VARIANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Scored:
    """Persons and items are numbered from 0, and `correct` is 0.0 or 1.0."""

    person: np.ndarray
    item: np.ndarray
    correct: np.ndarray
    persons: int
    items: int

    @cached_property
    def answers(self) -> np.ndarray:
        return np.bincount(self.item, minlength=self.items)

    @cached_property
    def right(self) -> np.ndarray:
        return np.bincount(self.item, self.correct, self.items)

    @cached_property
    def lengths(self) -> np.ndarray:
        """How many items each person answered."""
        return np.bincount(self.person, minlength=self.persons)

    @cached_property
    def totals(self) -> np.ndarray:
        return np.bincount(self.person, self.correct, self.persons)

    @cached_property
    def is_complete(self) -> np.ndarray:
        """Whether each person answered every item that anyone did."""
        return (self.lengths == np.count_nonzero(self.answers)) & (self.lengths > 0)


class Reliability(NamedTuple):
    alpha: float
    sem: float  # in marks
    alpha_without: np.ndarray


def ratio(top: np.ndarray | float, bottom: np.ndarray | float) -> np.ndarray:
    """NaN where the bottom, a count or a variance, is zero."""
    return top / np.where(np.greater(bottom, NO_VARIANCE), bottom, np.nan)


def choice_correlations(item: np.ndarray, choice: np.ndarray, measure: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """For each choice, the point-biserial correlation of making it with `measure`, among its item's responses.

    Choices are numbered across all items, and `owners` gives the item of each.
    """
    chosen, sums = (np.bincount(choice, weights, len(owners)) for weights in (None, measure))
    count, total = (np.bincount(owners, values)[owners] for values in (chosen, sums))
    squares = np.bincount(item, measure**2, owners.max(initial=0) + 1)[owners]
    share, mean = ratio(chosen, count), ratio(total, count)
    variance = ratio(squares, count) - mean**2
    spreads = np.sqrt(np.where(variance > NO_VARIANCE, variance, 0) * share * (1 - share))
    return np.clip(ratio(ratio(sums, count) - share * mean, spreads), -1, 1)


def correlations_with(scored: Scored, measure: np.ndarray) -> np.ndarray:
    """Of each item's score with a measure that is given for each response."""
    choice = 2 * scored.item + scored.correct.astype(int)
    return choice_correlations(scored.item, choice, measure, np.arange(scored.items).repeat(2))[1::2]


def rest_scores(scored: Scored) -> np.ndarray:
    """For each response, the person's number correct on the other items."""
    return scored.totals[scored.person] - scored.correct


def reliability(scored: Scored) -> Reliability:
    """Cronbach's alpha, over the persons who answered everything."""
    is_used, count = scored.answers > 0, np.count_nonzero(scored.is_complete)
    if count < 2:
        return Reliability(np.nan, np.nan, np.full(scored.items, np.nan))
    correct, totals = scored.correct * scored.is_complete[scored.person], scored.totals[scored.is_complete]
    share = np.bincount(scored.item, correct, scored.items) / count
    with_total = np.bincount(scored.item, correct * scored.totals[scored.person], scored.items) / count
    variances, covariances = share * (1 - share), with_total - share * totals.mean()
    alpha = float(_alpha(is_used.sum(), variances.sum(), totals.var()))
    without = _alpha(is_used.sum() - 1, variances.sum() - variances, totals.var() + variances - 2 * covariances)
    # A negative alpha is no share of variance, so it gives no error of measurement.
    sem = totals.std(ddof=1) * np.sqrt(max(1 - alpha, 0)) if alpha >= 0 else np.nan
    return Reliability(alpha, float(sem), np.where(is_used, without, np.nan))


def _alpha(items: int, item_variance: np.ndarray, total_variance: np.ndarray) -> np.ndarray:
    return ratio(items, items - 1) * (1 - ratio(item_variance, total_variance))


class Ties(NamedTuple):
    """Each item's responses in order of some measure, as runs of equal values."""

    run: np.ndarray  # of each response
    item: np.ndarray  # of each run
    start: np.ndarray  # the share of the item's responses that lie below the run
    end: np.ndarray


def rank_within_items(item: np.ndarray, level: np.ndarray) -> Ties:
    """`level` is a whole number from 0 for each response."""
    levels = int(level.max(initial=0)) + 1
    cells = item.astype(np.int64) * levels + level
    counts = np.bincount(cells)
    filled = np.flatnonzero(counts)
    run, sizes, items = (np.cumsum(counts > 0) - 1)[cells], counts[filled], filled // levels
    totals = np.bincount(items, sizes)
    ends = sizes.cumsum() - (totals.cumsum() - totals)[items]
    return Ties(run, items, (ends - sizes) / totals[items], ends / totals[items])


def upper_lower(scored: Scored) -> np.ndarray:
    """Share correct in the top 27% of an item's takers by score, less that in the bottom 27%.

    Persons who tie at a cut count in part, so the result does not depend on the order of the rows.
    """
    thousandths = np.round(1000 * scored.totals / np.maximum(scored.lengths, 1))
    ties = rank_within_items(scored.item, np.unique(thousandths, return_inverse=True)[1][scored.person])
    share = np.bincount(ties.run, scored.correct) / np.bincount(ties.run)
    upper = np.maximum(ties.end - np.maximum(ties.start, 1 - EXTREME_SHARE), 0)
    lower = np.maximum(np.minimum(ties.end, EXTREME_SHARE) - ties.start, 0)
    difference = np.bincount(ties.item, share * (upper - lower), scored.items) / EXTREME_SHARE
    return np.where(np.bincount(ties.item, minlength=scored.items) > 1, difference, np.nan)
