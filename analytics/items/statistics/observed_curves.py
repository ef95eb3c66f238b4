"""What learners of each ability chose: every item's observed curve, and those of its options."""

from typing import NamedTuple

import numpy as np

from analytics.items.records import Band, OptionResult
from analytics.items.statistics.json_values import records, split
from analytics.items.table import INVALID, NO_OPTION, RIGHT, SKIP, WRONG, ResponseTable
from psychometrics.agreement import wilson_interval
from psychometrics.classical import Scored, choice_correlations, rank_within_items, ratio, rest_scores
from psychometrics.irt.checks import HeldOut

FEWEST_BANDS, MOST_BANDS = 3, 8
ANSWERS_PER_BAND = 40
ABILITY_STEP = 0.02  # abilities this close are tied, so that a band never hangs on an estimate's last digits
KINDS = {SKIP: "skip", INVALID: "invalid"}


class Choices(NamedTuple):
    """By item."""

    bands: list[list[Band]]
    options: list[list[OptionResult]]


def choices_by_ability(table: ResponseTable, scored: Scored, held_out: HeldOut, abilities: np.ndarray) -> Choices:
    """`scored` and `held_out` are for the table's rows other than INVALID, and `abilities` for its persons."""
    item, is_scored = table.rows["item"], table.rows["outcome"] != INVALID
    ability = abilities[table.rows["person"]]
    ability[is_scored] = held_out.ability
    cell = item * MOST_BANDS + _band_numbers(item, ability)
    cells, size = cell[is_scored], scored.items * MOST_BANDS
    counts = np.bincount(cells, minlength=size)
    filled = np.flatnonzero(counts)
    mean, share, expected = (
        np.bincount(cells, values, size)[filled] / counts[filled]
        for values in (held_out.ability, scored.correct, held_out.chance)
    )
    low, high = wilson_interval(share, counts[filled])
    bands = records(ability=mean, n=counts[filled], p=share, low=low, high=high, expected=expected)
    is_shown = (counts > 0).reshape(-1, MOST_BANDS)
    return Choices(
        split(bands, filled // MOST_BANDS, scored.items), _options(table, scored, ability, cell % MOST_BANDS, is_shown)
    )


def _band_numbers(item: np.ndarray, ability: np.ndarray) -> np.ndarray:
    """Equal parts of each item's responses, as nearly as ties allow."""
    steps = np.round(ability / ABILITY_STEP).astype(int)
    ties = rank_within_items(item, steps - steps.min(initial=0))
    bands = np.clip(np.bincount(item) // ANSWERS_PER_BAND, FEWEST_BANDS, MOST_BANDS)
    return ((ties.start + ties.end) / 2 * bands[ties.item]).astype(int)[ties.run]


def _options(
    table: ResponseTable, scored: Scored, ability: np.ndarray, band: np.ndarray, is_shown: np.ndarray
) -> list[list[OptionResult]]:
    item, outcome, option = (table.rows[field] for field in ("item", "outcome", "option"))
    extras = [kind for kind in KINDS if (outcome == kind).any()]
    chosen = np.bincount(item[option != NO_OPTION], minlength=scored.items)
    unknown = np.bincount(item[(option == NO_OPTION) & np.isin(outcome, (RIGHT, WRONG))], minlength=scored.items)
    # Where only right and wrong were recorded, it is not that no one chose the options.
    shown = [one.options if chosen[at] or not unknown[at] else () for at, one in enumerate(table.items)]
    labels = [
        [(label, "option", position in one.keys) for position, label in enumerate(options)]
        + [(KINDS[kind].upper(), KINDS[kind], False) for kind in extras]
        for one, options in zip(table.items, shown, strict=True)
    ]
    if not any(labels):
        return [[] for _ in labels]
    # Each item has one more place, after its labels, for answers whose option is not known.
    sizes = np.array([len(own) + 1 for own in labels])
    owners, ends = np.arange(len(labels)).repeat(sizes), sizes.cumsum()
    choice = np.where(option == NO_OPTION, ends[item] - 1, (ends - sizes)[item] + option)
    for back, kind in enumerate(reversed(extras), 2):
        choice[outcome == kind] = ends[item[outcome == kind]] - back

    by_band = np.bincount(choice * MOST_BANDS + band, minlength=len(owners) * MOST_BANDS).reshape(-1, MOST_BANDS)
    counts, band_sizes = by_band.sum(axis=1), np.add.reduceat(by_band, ends - sizes)[owners]
    shares = by_band / np.maximum(band_sizes, 1)
    found = records(
        count=counts,
        share=ratio(counts, band_sizes.sum(axis=1)),
        r_rest=choice_correlations(scored.item, choice[outcome != INVALID], rest_scores(scored), owners),
        ability=ratio(np.bincount(choice, ability, len(owners)), counts),
        by_band=[row[shown].tolist() for row, shown in zip(shares, is_shown[owners], strict=True)],
    )
    for at in np.flatnonzero(chosen * unknown):
        labels[at].append(("Option not recorded", "unknown", False))
    return [
        [
            {"label": label, "kind": kind, "is_key": is_key, **numbers}  # type: ignore[typeddict-item]
            for (label, kind, is_key), numbers in zip(own, rows, strict=False)
        ]
        for own, rows in zip(labels, split(found, owners, len(labels)), strict=True)
    ]
