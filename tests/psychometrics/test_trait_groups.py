import numpy as np
import pytest

from config.errors import InputError
from psychometrics import fit
from psychometrics.classical import Scored
from psychometrics.group_settings import GroupSettings
from psychometrics.trait_groups import (
    HIGH,
    LOW,
    MEDIUM,
    NONE,
    actual_levels,
    alphas,
    form_groups,
    sum_by_group,
)
from tests.psychometrics.simulation import simulate


def scored_of(table):
    person, item = np.indices(table.shape).reshape(2, -1)
    return Scored(person, item, table.ravel() * 1.0, *table.shape)


def group(ratings, grades=None, **settings):
    table, _ = simulate(len(ratings), np.linspace(-1, 1, 6))
    grades = np.array(grades or [np.nan] * len(ratings), dtype=float)
    return form_groups(scored_of(table), fit(table), np.array(ratings), grades, GroupSettings(**settings))


def test_the_grade_check_keeps_only_ratings_that_the_grade_bears_out():
    ratings = [HIGH, HIGH, HIGH, MEDIUM, MEDIUM, MEDIUM, MEDIUM, LOW, LOW, NONE]
    grouping = group(ratings, [9, 8.9, np.nan, 7, 8.5, 9, 6.9, 10, np.nan, 9], grade_check=True)
    assert grouping.groups[::6].tolist() == [HIGH, NONE, NONE, MEDIUM, MEDIUM, NONE, NONE, LOW, LOW, NONE]
    assert (grouping.unrated, grouping.failed_grade_check) == (1, 4)


def test_equal_groups_are_a_repeatable_draw():
    ratings = [HIGH] * 6 + [MEDIUM] * 20 + [LOW] * 9
    first, again, other = (group(ratings, equal_groups=True, seed=seed) for seed in (1, 1, 2))
    assert np.bincount(first.groups[::6] + 1).tolist() == [17, 6, 6, 6]
    assert first.drawn_out == 17
    assert (first.groups == again.groups).all() and (first.groups != other.groups).any()


def test_an_empty_group_does_not_empty_the_others():
    assert group([HIGH] * 6 + [MEDIUM] * 8, equal_groups=True).drawn_out == 2


def test_too_few_self_ratings_give_way_to_thirds_by_ability():
    ratings = [HIGH] * 5 + [NONE] * 7
    assert group(ratings, basis="self_rating").basis == "self_rating"
    grouping = group(ratings)
    assert grouping.basis == "ability"
    assert (sum_by_group(scored_of(np.ones((12, 6))), grouping.groups, np.ones(72)) == 4).all()


def test_thirds_by_ability_do_not_make_a_coin_toss_look_discriminating():
    table, _ = simulate(6000, [-1, 0, 1, 0], slope=np.array([1.5, 1.5, 1.5, 0]))
    scored = scored_of(table)
    groups = form_groups(scored, fit(table), np.full(6000, NONE), np.full(6000, np.nan), GroupSettings()).groups
    share = sum_by_group(scored, groups, scored.correct) / sum_by_group(scored, groups, np.ones(table.size))
    assert share[3] == pytest.approx(0.5, abs=0.04)
    assert share[1, HIGH] > share[1, LOW] + 0.2


def test_alpha_is_infinite_at_the_ends():
    assert alphas(np.array([0, 0.5, 1]), GroupSettings()).tolist() == [np.inf, 0, -np.inf]


@pytest.mark.parametrize(
    ("shares", "sizes", "level"),
    [
        ([0.1, 0.2, 0.5], [0, 0, 5], HIGH),
        ([0.1, 0.2, 0.5], [9, 9, 4], NONE),
        ([0.1, 0.6, 0.9], [0, 5, 5], MEDIUM),
        ([0.1, 0.6, 0.9], [9, 4, 5], NONE),
        ([0.9, 0.62, 0.9], [0, 5, 5], LOW),
    ],
)
def test_a_level_is_undetermined_only_if_it_rests_on_a_small_group(shares, sizes, level):
    settings = GroupSettings()
    assert actual_levels(alphas(np.array(shares), settings), np.array(sizes), settings) == level


@pytest.mark.parametrize("wrong", [{"theta_low": 0}, {"medium_grade": 9}, {"tolerance": -1}, {"basis": "age"}])
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError):
        GroupSettings(**wrong)
