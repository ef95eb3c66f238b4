import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from psychometrics import five_point


def quick(wrong, correct, median=np.nan, shortest=np.nan, longest=np.nan, weights=(1, 1)):
    return five_point.quick_estimate(*np.array([[wrong], [correct], [median], [shortest], [longest]]), weights)[0]


@pytest.mark.parametrize(
    ("weights", "inputs", "value", "level"),
    [
        ((1, 1), (20, 120, 30, 10, 180), 1.339, 1),
        ((1, 1), (200, 30, 100, 10, 180), 3.353, 3),
        ((0.7, 0.3), (200, 30, 100, 10, 180), 4.036, 4),
    ],
)
def test_the_quick_estimates_worked_values(weights, inputs, value, level):
    found = quick(*inputs, weights=weights)
    assert found == pytest.approx(value, abs=5e-4)
    assert five_point.level_of(found) == level


def test_the_quick_estimate_at_its_edges():
    assert quick(10, 10) == quick(10, 10, 7, 7, 7) == 2
    assert quick(0, 49) == pytest.approx(2 + np.log10(0.5 / 49.5))
    assert np.isnan(quick(0, 0))
    assert five_point.level_of(np.array([-3, 2.5, 3.49, 9])).tolist() == [1, 3, 3, 5]


def test_the_banded_fits_worked_value():
    correct, attempts = np.array([[[3, 0, 7, 18, 21, 26, 7, 3]], [[29, 29, 121, 197, 118, 88, 16, 17]]])
    assert five_point.band_midpoints(8).tolist() == [1.25, 1.75, 2.25, 2.75, 3.25, 3.75, 4.25, 4.75]
    [b] = five_point.banded_rasch(correct, attempts)
    assert b == pytest.approx(4.8851, abs=5e-5)
    assert five_point.level_of(b) == 5


@given(st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 5000)), min_size=2, max_size=12))
def test_the_banded_fit_expects_as_many_right_as_there_were(bands):
    right, wrong = np.array(bands).T
    [b] = five_point.banded_rasch(right[None], (right + wrong)[None])
    if right.any() and wrong.any():
        assert (right + wrong) @ expit(five_point.band_midpoints(len(bands)) - b) == pytest.approx(right.sum())
    else:
        assert not np.isfinite(b)


def test_proficiencies_beyond_the_scale_go_in_its_end_bands():
    counts = five_point.band_counts(np.zeros(6, dtype=int), np.array([-2, 1, 1.5, 4.49, 5, 9]), 1, 8)
    assert counts.tolist() == [[2, 1, 0, 0, 0, 0, 1, 2]]


def test_coverage_asks_less_of_a_concept_with_few_attempts():
    attempts = np.array([[3, 3], [2, 40], [1, 1], [2, 0], [2, 2]])
    assert five_point.is_covered(attempts, np.array([0, 0, 1, 1, 1]), 3).tolist() == [True, False, False, False, True]


def test_hasty_answers_are_the_quickest_15_percent_of_their_own_concept():
    seconds = np.concatenate([np.arange(1, 101), np.arange(1001, 1101), [np.nan, 5, 5]])
    is_hasty = five_point.is_hasty(np.repeat([0, 1, 2], [100, 100, 3]), seconds, 3)
    assert np.flatnonzero(is_hasty).tolist() == [*range(15), *range(100, 115)]


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(0, 1000)), min_size=1))
def test_quantiles_by_group_are_numpys(pairs):
    group, values = map(np.array, zip(*pairs, strict=True))
    shares = [0, 0.15, 0.5, 1]
    expected = [np.quantile(values[group == one], shares) if one in group else [np.nan] * 4 for one in range(4)]
    assert pytest.approx(np.array(expected), nan_ok=True) == five_point.quantiles_by(group, values, 4, shares).T


def test_strong_and_weak_leave_out_the_learners_between():
    level, proficiency = np.array([1, 1, 1, 1, 5, np.nan]), np.array([4, 4.5, 2, 3, 1, 5])
    strong, weak = five_point.strong_and_weak(level, proficiency, np.array([1, 0, 1, 0, 0, 1.0]))
    assert (strong.answers.tolist(), weak.answers.tolist()) == ([2, 0, 0, 0, 0], [1, 0, 0, 0, 1])
    assert (strong.share_correct[0], weak.share_correct[0], weak.share_correct[4]) == (0.5, 1, 0)
