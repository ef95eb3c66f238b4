"""Trait groups, and the level that each item really had for them (Vinu and Kumar, Eq. 13).

Levels and groups are numbered as in `LEVELS`, and `NONE` stands for no group or an undetermined level.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import logit

from psychometrics.classical import Scored
from psychometrics.group_settings import SMALLEST_GROUP, GroupSettings
from psychometrics.irt.checks import held_out
from psychometrics.irt.fitting import Fit

LOW, MEDIUM, HIGH = range(3)
NONE = -1

ROUNDING = 1e-9  # an alpha exactly at its threshold passes, whatever floating point makes of it


class Grouping(NamedTuple):
    basis: str  # the one used: never "automatic"
    groups: np.ndarray  # one for each response, since thirds by ability differ from item to item
    unrated: int = 0
    failed_grade_check: int = 0
    drawn_out: int = 0


def form_groups(
    scored: Scored, fit: Fit, self_ratings: np.ndarray, grades: np.ndarray, settings: GroupSettings
) -> Grouping:
    """With a self-rating and a grade for each person. A missing self-rating is `NONE`, and a missing grade NaN."""
    rated = np.count_nonzero(self_ratings != NONE)
    enough_rated = rated > 0 and 2 * rated >= len(self_ratings)
    if settings.basis == "ability" or (settings.basis == "automatic" and not enough_rated):
        return Grouping("ability", ability_thirds(scored, held_out(fit, scored).ability, settings.seed))
    checked = _check_grades(self_ratings, grades, settings) if settings.grade_check else self_ratings
    groups = _cut_to_equal_size(checked, settings.seed) if settings.equal_groups else checked
    return Grouping(
        "self_rating",
        groups[scored.person],
        unrated=int(len(self_ratings) - rated),
        failed_grade_check=int(np.count_nonzero(checked != self_ratings)),
        drawn_out=int(np.count_nonzero(groups != checked)),
    )


def ability_thirds(scored: Scored, abilities: np.ndarray, seed: int) -> np.ndarray:
    """For each item, thirds of those who answered it and at least one other. A seeded draw settles ties."""
    drawn = np.random.default_rng(seed).permutation(scored.persons)
    counted = np.flatnonzero(scored.lengths[scored.person] > 1)
    # Unrounded, the last digits of tied abilities would betray the answer that was left out.
    ranked = counted[np.lexsort((drawn[scored.person[counted]], abilities[counted].round(6), scored.item[counted]))]
    items = scored.item[ranked]
    sizes = np.bincount(items, minlength=scored.items)
    places = np.arange(len(ranked)) - (sizes.cumsum() - sizes)[items]
    groups = np.full(len(scored.item), NONE)
    groups[ranked] = (places + 0.5) * 3 // sizes[items]
    return groups


def _check_grades(self_ratings: np.ndarray, grades: np.ndarray, settings: GroupSettings) -> np.ndarray:
    in_top_band = grades >= settings.high_grade
    in_next_band = (grades >= settings.medium_grade) & ~in_top_band
    stands = (self_ratings == LOW) | np.where(self_ratings == HIGH, in_top_band, in_next_band)
    return np.where(stands, self_ratings, NONE)


def _cut_to_equal_size(groups: np.ndarray, seed: int) -> np.ndarray:
    """Cut every group to the size of the smallest that has anyone in it."""
    draw = np.random.default_rng(seed)
    members = [np.flatnonzero(groups == group) for group in (LOW, MEDIUM, HIGH)]
    size = min((len(persons) for persons in members if len(persons)), default=0)
    cut = groups.copy()
    for persons in members:
        cut[draw.permutation(persons)[size:]] = NONE
    return cut


def sum_by_group(scored: Scored, groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """From a value for each response to items × groups."""
    return np.bincount(4 * scored.item + groups - NONE, values, 4 * scored.items).reshape(-1, 4)[:, 1:]


def alphas(share_correct: np.ndarray, settings: GroupSettings) -> np.ndarray:
    """`alpha = θ − ln(P / (1 − P))`, with groups on the last axis: +∞ if no one was right, and −∞ if all were."""
    return np.array(settings.thetas) - logit(share_correct)


def actual_levels(alpha: np.ndarray, sizes: np.ndarray, settings: GroupSettings) -> np.ndarray:
    """The highest group that found the item hard, or low if none did. `NONE` if that rests on too small a group."""
    hard, small = _is_hard(alpha, settings), np.broadcast_to(sizes < SMALLEST_GROUP, alpha.shape)
    tests = [small[..., HIGH], hard[..., HIGH], small[..., MEDIUM], hard[..., MEDIUM]]
    return np.select(tests, [NONE, HIGH, NONE, MEDIUM], LOW)


def strictly_confirmed(alpha: np.ndarray, settings: GroupSettings) -> np.ndarray:
    """For each level, whether a prediction of it would pass the study's own test, which looks at that group alone."""
    confirmed = _is_hard(alpha, settings)
    confirmed[..., LOW] &= alpha[..., LOW] <= settings.theta_low + settings.tolerance + ROUNDING
    return confirmed


def _is_hard(alpha: np.ndarray, settings: GroupSettings) -> np.ndarray:
    return alpha >= np.array(settings.thetas) - settings.tolerance - ROUNDING
