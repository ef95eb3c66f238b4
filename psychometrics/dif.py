"""Differential item functioning by Mantel and Haenszel (1959), with the classes of ETS."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from psychometrics.classical import Scored, ratio

DELTA_PER_LOGIT = -2.35
SIGNIFICANCE, ONE_SIDED_Z = 0.05, 1.644854
STRATUM_WIDTH = 0.25  # logits


class MantelHaenszel(NamedTuple):
    """A value for each item, NaN where no stratum compares the groups. The odds ratio is NaN too at 0 and at ∞."""

    odds_ratio: np.ndarray
    chi2: np.ndarray  # with the correction for continuity
    p_value: np.ndarray
    delta: np.ndarray
    se_delta: np.ndarray
    ets: np.ndarray  # "A", "B", "C", or empty
    favours_reference: np.ndarray


def strata(scored: Scored, abilities: np.ndarray) -> np.ndarray:
    """Each person's stratum: their total score if all answered the same items, else a narrow band of ability."""
    is_comparable = scored.is_complete[scored.lengths > 0].all()
    return np.unique(scored.totals if is_comparable else np.round(abilities / STRATUM_WIDTH), return_inverse=True)[1]


def mantel_haenszel(scored: Scored, stratum: np.ndarray, reference: np.ndarray, focal: np.ndarray) -> MantelHaenszel:
    """`stratum` numbers each person from 0, and `reference` and `focal` say whether they are in that group."""
    levels = int(stratum.max(initial=0)) + 1
    cells = (scored.item.astype(np.int64) * levels + stratum[scored.person]) * 2 + scored.correct.astype(int)
    (b, a), (d, c) = (
        np.moveaxis(np.bincount(cells, group[scored.person], scored.items * levels * 2).reshape(-1, levels, 2), 2, 0)
        for group in (reference, focal)
    )
    n = np.maximum(a + b + c + d, 1)

    excess = np.sum(a - (a + b) * (a + c) / n, axis=1)
    variance = np.sum((a + b) * (c + d) * (a + c) * (b + d) / (n**2 * np.maximum(n - 1, 1)), axis=1)
    chi2 = ratio((np.abs(excess) - 0.5 * (np.abs(excess) >= 0.5)) ** 2, variance)

    r, s, p, q = a * d / n, b * c / n, (a + d) / n, (b + c) / n
    r_sum, s_sum = (np.where(part.any(axis=1), part.sum(axis=1), np.nan) for part in (r, s))
    # Of the log odds ratio: Robins, Breslow and Greenland (1986).
    spread = (p * r).sum(1) / r_sum**2 + (p * s + q * r).sum(1) / (r_sum * s_sum) + (q * s).sum(1) / s_sum**2
    delta, se_delta = DELTA_PER_LOGIT * np.log(r_sum / s_sum), abs(DELTA_PER_LOGIT) * np.sqrt(spread / 2)
    p_value = chdtrc(1, chi2)
    return MantelHaenszel(r_sum / s_sum, chi2, p_value, delta, se_delta, _ets(delta, se_delta, p_value), excess > 0)


def _ets(delta: np.ndarray, se_delta: np.ndarray, p_value: np.ndarray) -> np.ndarray:
    """An unbounded delta has no standard error, so it can be shown to be B but never C."""
    size = np.abs(delta)
    is_large = (size >= 1.5) & (size - 1 > ONE_SIDED_Z * se_delta)
    return np.select([np.isnan(p_value), (p_value >= SIGNIFICANCE) | (size < 1), is_large], ["", "A", "C"], "B")
