"""Difficulty from attempts, on the 1-to-5 scale: the quick estimate and the banded Rasch fit."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from psychometrics.classical import ratio
from psychometrics.scale import HIGHEST, LOWEST, MIDDLE

HASTY_QUANTILE = 0.15
STRONG_FROM, WEAK_UP_TO = 4, 2
SEARCH_RANGE, HALVINGS = 25.0, 45


def level_of(value: np.ndarray) -> np.ndarray:
    """Rounded, halves upwards, and held within 1 to 5. NaN stays NaN."""
    return np.clip(np.floor(value + 0.5), LOWEST, HIGHEST)


def quantiles_by(group: np.ndarray, values: np.ndarray, groups: int, shares: list[float]) -> np.ndarray:
    """Shares × groups, interpolated as R and NumPy do by default. NaN values are skipped; an empty group gives NaN."""
    known = ~np.isnan(values)
    group, values = group[known], values[known]
    # NumPy sorts small whole numbers by radix, so this is far quicker than one sort by both.
    values = values[np.argsort(group.astype(np.min_scalar_type(groups)), kind="stable")]
    counts = np.bincount(group, minlength=groups)
    starts = counts.cumsum() - counts
    for start, count in zip(starts.tolist(), counts.tolist(), strict=True):
        values[start : start + count].sort()
    if not len(values):
        return np.full((len(shares), groups), np.nan)
    found = np.interp(starts + np.multiply.outer(shares, counts - 1), np.arange(len(values)), values)
    return np.where(counts > 0, found, np.nan)


def is_hasty(concept: np.ndarray, seconds: np.ndarray, concepts: int) -> np.ndarray:
    """Whether each answer took less than the 15th percentile of the times in its concept."""
    return seconds < quantiles_by(concept, seconds, concepts, [HASTY_QUANTILE])[0, concept]


def quick_estimate(
    wrong: np.ndarray,
    correct: np.ndarray,
    median: np.ndarray,
    shortest: np.ndarray,
    longest: np.ndarray,
    weights: tuple[float, float] = (1, 1),
) -> np.ndarray:
    """`w1 · log10(wrong / correct) + w2 · (median − shortest) / (longest − shortest) + (5 − 2·w1 − w2)`."""
    half = 0.5 * ((wrong == 0) | (correct == 0))
    time = np.nan_to_num(ratio(median - shortest, longest - shortest))
    value = weights[0] * (np.log10((wrong + half) / (correct + half)) - 2) + weights[1] * (time - 1) + HIGHEST
    return np.where(wrong + correct > 0, value, np.nan)


def band_midpoints(bands: int) -> np.ndarray:
    return LOWEST + (np.arange(bands) + 0.5) * (HIGHEST - LOWEST) / bands


def band_counts(item: np.ndarray, proficiency: np.ndarray, items: int, bands: int) -> np.ndarray:
    """Items × bands of equal width on 1 to 5. A proficiency beyond an end goes in that end's band."""
    band = np.clip((proficiency - LOWEST) * bands / (HIGHEST - LOWEST), 0, bands - 1).astype(int)
    return np.bincount(item.astype(np.int64) * bands + band, minlength=items * bands).reshape(items, bands)


def banded_rasch(correct: np.ndarray, attempts: np.ndarray) -> np.ndarray:
    """The most likely `b` for each row of counts by band (Baker, 2001): −∞ if all were right, and +∞ if none was."""
    midpoints, right, total = band_midpoints(correct.shape[1]), correct.sum(axis=1), attempts.sum(axis=1)
    b, step = np.full(len(correct), float(MIDDLE)), SEARCH_RANGE
    # The expected number right falls as `b` rises, so halving always finds it, where Newton's method can overshoot.
    for _ in range(HALVINGS):
        step /= 2
        b += np.where(np.sum(attempts * expit(midpoints - b[:, None]), axis=1) > right, step, -step)
    return np.select([total == 0, right == total, right == 0], [np.nan, -np.inf, np.inf], b)


def is_covered(attempts: np.ndarray, concept: np.ndarray, learners: int) -> np.ndarray:
    """Whether every band of each item has `learners`, or its concept's median attempts per item if that is fewer."""
    totals = attempts.sum(axis=1)
    medians = quantiles_by(concept, np.where(totals > 0, totals, np.nan), int(concept.max(initial=0)) + 1, [0.5])[0]
    return attempts.min(axis=1) >= np.minimum(learners, medians[concept])


class ByLevel(NamedTuple):
    """For levels 1 to 5."""

    answers: np.ndarray
    share_correct: np.ndarray


def strong_and_weak(level: np.ndarray, proficiency: np.ndarray, correct: np.ndarray) -> tuple[ByLevel, ByLevel]:
    """From each response's item level (NaN if it has none) and its learner's proficiency."""

    def among(chosen: np.ndarray) -> ByLevel:
        chosen &= ~np.isnan(level)
        levels = level[chosen].astype(int) - LOWEST
        answers = np.bincount(levels, minlength=HIGHEST)
        return ByLevel(answers, ratio(np.bincount(levels, correct[chosen], HIGHEST), answers))

    return among(proficiency >= STRONG_FROM), among(proficiency <= WEAK_UP_TO)
