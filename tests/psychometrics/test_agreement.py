import csv
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import expit

from psychometrics.agreement import (
    Share,
    agreement,
    confusion_matrix,
    levels_in_order,
    perfect_predictor,
    rank_correlation,
    strict_agreement,
    weighted_kappa,
)
from psychometrics.group_settings import LEVELS, GroupSettings
from psychometrics.trait_groups import NONE, actual_levels, alphas

SETTINGS = GroupSettings()
SIZES = np.full((24, 3), 18)
# The 24 questions of Vinu and Kumar's class study.
STUDY = list(csv.DictReader(Path(__file__).with_name("class-study.csv").read_text().splitlines()))
PREDICTED = np.array([LEVELS.index(row["predicted"]) for row in STUDY])


def study_columns(prefix):
    return np.array([[float(row[f"{prefix}_{level}"]) for level in LEVELS] for row in STUDY])


def test_the_class_study_gives_its_three_figures():
    alpha = alphas(study_columns("p"), SETTINGS)
    assert agreement(confusion_matrix(PREDICTED, actual_levels(alpha, SIZES, SETTINGS)))[:2] == (22, 24)
    assert strict_agreement(PREDICTED, alpha, SIZES, SETTINGS)[:2] == (16, 24)
    assert strict_agreement(PREDICTED, study_columns("printed_alpha"), SIZES, SETTINGS)[:2] == (19, 24)


def test_chance_is_the_mean_score_of_shuffled_predictions():
    alpha, draw = alphas(study_columns("p"), SETTINGS), np.random.default_rng(0)
    actual = actual_levels(alpha, SIZES, SETTINGS)
    for score in (
        lambda levels: agreement(confusion_matrix(levels, actual)),
        lambda levels: strict_agreement(levels, alpha, SIZES, SETTINGS),
    ):
        shuffled = np.mean([score(draw.permutation(PREDICTED)).hits / 24 for _ in range(1000)])
        assert score(PREDICTED).chance == pytest.approx(shuffled, abs=0.01)


def test_nothing_is_claimed_without_data():
    none, small = np.full(24, NONE), np.full((24, 3), 4)
    assert agreement(confusion_matrix(PREDICTED, none)) is None
    assert strict_agreement(PREDICTED, np.zeros((24, 3)), small, SETTINGS) is None
    assert strict_agreement(none, np.zeros((24, 3)), SIZES, SETTINGS) is None
    assert weighted_kappa(np.diag([0, 24, 0]), seed=1) is None
    assert rank_correlation(np.arange(4), np.arange(4)) is None
    assert rank_correlation(np.arange(9), np.ones(9)) is None


def test_weighted_kappa_by_hand():
    # Of 12 items, 4 are one level out: 1/3 of a level on average, against 8/9 by chance.
    kappa = weighted_kappa(np.array([[3, 1, 0], [1, 2, 1], [0, 1, 3]]), seed=1)
    assert kappa.value == pytest.approx(1 - (1 / 3) / (8 / 9))
    assert 0 < kappa.low < kappa.value < kappa.high < 1


def test_a_perfect_score_on_few_items_has_a_wide_interval():
    assert weighted_kappa(np.diag([2, 2, 2]), seed=1).low < 0.5
    assert rank_correlation(np.arange(5), np.arange(5)).low < 0


@given(st.integers(1, 200), st.floats(0, 1))
def test_the_interval_of_a_share_is_wilsons(total, share):
    hits = round(total * share)
    expected = stats.binomtest(hits, total).proportion_ci(method="wilson")
    assert Share(hits, total, 0).estimate[1:] == pytest.approx(tuple(expected), abs=1e-6)


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=5, max_size=30))
def test_rank_correlation_is_spearmans(pairs):
    first, second = np.array(pairs).T
    rho = rank_correlation(first, second)
    if np.ptp(first) and np.ptp(second):
        assert rho.value == pytest.approx(stats.spearmanr(first, second).statistic, abs=1e-9)
        assert -1 <= rho.low <= rho.value <= rho.high <= 1
    else:
        assert rho is None


def test_unrelated_values_rarely_look_related():
    draw = np.random.default_rng(0)
    assert np.mean([rank_correlation(*draw.random((2, 24))).low > 0 for _ in range(1000)]) < 0.04


def test_levels_in_order_keep_their_numbers():
    assert levels_in_order(np.array([0.9, 0.1, 0.5, 0.3]), np.array([0, 2, 2, 1]), seed=1).tolist() == [2, 0, 2, 1]


def test_a_perfect_predictor_falls_short_and_further_when_learners_guess():
    difficulty = stats.norm.ppf((np.arange(24) + 0.5) / 24) * 1.16
    known = expit(SETTINGS.thetas - difficulty[:, None])
    plain, guessing = (
        perfect_predictor(PREDICTED, difficulty, np.full(24, 0.35), share, SIZES, SETTINGS)
        for share in (known, (1 + 2 * known) / 3)
    )
    assert 0.6 < plain.agreement < 0.8
    assert 0.35 < guessing.agreement < 0.55
    assert 0.9 < plain.correlation < 0.98
