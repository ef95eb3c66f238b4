"""Difficulty on 1 to 5 from attempts and their times, and the checks that go with it."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from analytics.items.records import Banded, Correlation, Coverage, Interval, Quick, StrongWeak, Times
from analytics.items.settings import BANDS, ItemSettings
from analytics.items.statistics.json_values import plain, records
from analytics.items.table import INVALID, ResponseTable
from psychometrics import five_point
from psychometrics.agreement import rank_correlation
from psychometrics.classical import Scored
from psychometrics.measurement import Measurement
from psychometrics.proficiency import proficiencies
from psychometrics.scale import HIGHEST, MIDDLE

TIME_BINS = 20
TIMES_SHOWN = 0.99  # the last bin takes the slowest hundredth too
MOST_ITEMS = 0.5


class Timing(NamedTuple):
    edges: list[float]
    items: list[Times | None]
    quick: np.ndarray


class Banding(NamedTuple):
    items: list[Banded]
    b: np.ndarray
    note: str
    suggested_bands: int | None


def concept_numbers(table: ResponseTable) -> np.ndarray:
    """For each item. Those without a concept form one together."""
    return np.unique([item.concept for item in table.items], return_inverse=True)[1].astype(int)


def hasty_rows(table: ResponseTable) -> np.ndarray:
    concept = concept_numbers(table)
    seconds = np.where(table.rows["outcome"] == INVALID, np.nan, table.rows["seconds"])
    return five_point.is_hasty(concept[table.rows["item"]], seconds, len(concept))


def timing(
    scored: Scored, seconds: np.ndarray, concept: np.ndarray, hasty: np.ndarray, settings: ItemSettings
) -> Timing:
    """`seconds` is for each response; `concept` and the count `hasty` are for each item."""
    timed = ~np.isnan(seconds)
    item, correct = scored.item[timed], scored.correct[timed].astype(int)
    seconds = np.minimum(seconds[timed], settings.idle_seconds)
    shortest, *quartiles, longest = five_point.quantiles_by(item, seconds, scored.items, [0, 0.25, 0.5, 0.75, 1])
    lowest, highest = np.full((2, scored.items), np.nan)
    np.fmin.at(lowest, concept, shortest)
    np.fmax.at(highest, concept, longest)
    weights = settings.wrong_weight, settings.time_weight
    quick = five_point.quick_estimate(
        scored.answers - scored.right, scored.right, quartiles[1], lowest[concept], highest[concept], weights
    )
    if not len(seconds):
        return Timing([], [None] * scored.items, quick)

    width = _round_up(max(np.quantile(seconds, TIMES_SHOWN), 1) / TIME_BINS)
    bins = item * TIME_BINS + np.minimum(seconds / width, TIME_BINS - 1).astype(int)
    counts = np.bincount(bins, minlength=scored.items * TIME_BINS).reshape(-1, TIME_BINS)
    medians = five_point.quantiles_by(2 * item + correct, seconds, 2 * scored.items, [0.5])[0]
    found = records(
        n=counts.sum(axis=1),
        quartiles=np.transpose(quartiles),
        median_right=medians[1::2],
        median_wrong=medians[::2],
        hasty=hasty,
        counts=counts,
    )
    edges = (width * np.arange(TIME_BINS + 1)).round(6).tolist()
    return Timing(edges, [times if times["n"] else None for times in found], quick)


def _round_up(width: float) -> float:
    unit = 10.0 ** np.floor(np.log10(width))
    return float(next(step * unit for step in (1, 2, 3, 5, 10) if step * unit >= width))


def quick_results(values: np.ndarray) -> list[Quick | None]:
    pairs = zip(plain(values), five_point.level_of(values).tolist(), strict=True)
    return [None if value is None else Quick(value=value, level=int(level)) for value, level in pairs]


def proficiency_of(scored: Scored, given: np.ndarray, concept: np.ndarray, difficulty: np.ndarray) -> np.ndarray:
    """On 1 to 5, for each response: the one that came with it, or else the person's in the item's concept."""
    if not np.isnan(given).any():
        return given
    found = proficiencies(scored.person, concept[scored.item], difficulty[scored.item], scored.correct)
    return np.where(np.isnan(given), MIDDLE + found.mean[found.entry], given)


def banding(
    scored: Scored, proficiency: np.ndarray, is_hasty: np.ndarray, concept: np.ndarray, settings: ItemSettings
) -> Banding:
    item, proficiency, right = scored.item[~is_hasty], proficiency[~is_hasty], scored.correct[~is_hasty] > 0
    attempts = five_point.band_counts(item, proficiency, scored.items, settings.bands)
    correct = five_point.band_counts(item[right], proficiency[right], scored.items, settings.bands)
    is_covered = five_point.is_covered(attempts, concept, settings.band_learners)
    b = np.where(is_covered, five_point.banded_rasch(correct, attempts), np.nan)
    levels = [level and int(level) for level in plain(five_point.level_of(b))]
    items = records(b=b, level=levels, is_covered=is_covered, correct=correct, attempts=attempts)
    enough = MOST_ITEMS * np.count_nonzero(scored.answers)
    if is_covered.sum() >= enough:
        return Banding(items, b, "", None)

    def covers_most(bands: int) -> bool:
        counts = five_point.band_counts(item, proficiency, scored.items, bands)
        return five_point.is_covered(counts, concept, settings.band_learners).sum() >= enough

    fewer = next(filter(covers_most, reversed(range(BANDS[0], settings.bands))), None)
    return Banding(items, b, _why_uncovered(attempts[scored.answers > 0], settings, fewer), fewer)


def _why_uncovered(attempts: np.ndarray, settings: ItemSettings, fewer: int | None) -> str:
    emptiest = int(np.argmin(attempts.sum(axis=0)))
    start, end = five_point.band_midpoints(settings.bands)[emptiest] + np.array([-2, 2]) / settings.bands
    return (
        f"The banded fit covers a question only if each of its {settings.bands} bands of proficiency has"
        f" {settings.band_learners} learners, which takes a large and varied audience. Here the band from"
        f" {start:.3g} to {end:.3g} has {np.median(attempts[:, emptiest]):g} for a typical question. "
        + (f"With {fewer} bands, most would be covered." if fewer else "Fewer bands would not cover most either.")
    )


def coverage(difficulty: np.ndarray, quick: np.ndarray, banded: Banding, settings: ItemSettings) -> Coverage:
    model, by_quick, by_bands = (int(np.count_nonzero(~np.isnan(values))) for values in (difficulty, quick, banded.b))
    return Coverage(
        items=len(difficulty),
        model=model,
        quick=by_quick,
        banded=by_bands,
        band_midpoints=five_point.band_midpoints(settings.bands).tolist(),
        note=banded.note,
        suggested_bands=banded.suggested_bands,
    )


def strong_weak(scored: Scored, difficulty: np.ndarray, proficiency: np.ndarray) -> list[StrongWeak]:
    level, levels = five_point.level_of(MIDDLE + difficulty), np.arange(HIGHEST) + 1
    strong, weak = five_point.strong_and_weak(level[scored.item], proficiency, scored.correct)
    return records(
        level=levels,
        items=np.sum(level[:, None] == levels, axis=0),
        strong_n=strong.answers,
        strong_p=strong.share_correct,
        weak_n=weak.answers,
        weak_p=weak.share_correct,
    )


def correlations(measured: Measurement | None, **measures: Any) -> list[Correlation]:
    """Between each two of the items' measures. All but the rating, which needs `measured`, come from the answers."""
    found = []
    for first, second in combinations(measures, 2):
        pair = np.array([measures[first], measures[second]], dtype=float).round(6)
        known, from_answers = ~np.isnan(pair).any(axis=0), "rating" not in (first, second)
        pair = pair[:, known]
        if pair.size:
            r = measured[known].correlation(*pair) if measured and not from_answers else rank_correlation(*pair)
            interval = Interval(value=r.value, low=r.low, high=r.high) if r else None
            found.append(
                Correlation(first=first, second=second, items=pair.shape[1], r=interval, by_construction=from_answers)
            )
    return found
