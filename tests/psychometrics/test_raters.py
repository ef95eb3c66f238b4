import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from psychometrics.raters import biases, others_mean, rater_agreement

_ = np.nan


def agreement(cells):
    cells = np.asarray(cells, dtype=float)
    item, rater = np.nonzero(~np.isnan(cells))
    return rater_agreement(item * 7, rater + 100, cells[item, rater])


def test_the_icc_of_shrout_and_fleiss():
    found = agreement([[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]])
    assert found.icc == pytest.approx((0.290, 0.019, 0.761), abs=1e-3)
    assert found.icc_mean == pytest.approx((0.620, 0.071, 0.927), abs=1e-3)


def test_krippendorffs_own_example_with_missing_ratings():
    observers = [
        [1, 2, 3, 3, 2, 1, 4, 1, 2, _, _, _],
        [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, _, 3],
        [_, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, _],
        [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, _],
    ]
    found = agreement(np.transpose(observers))
    assert (found.items, found.raters) == (11, 4)
    assert found.alpha.value == pytest.approx(0.815, abs=5e-4)


def test_the_interval_covers_the_true_icc_when_half_the_ratings_are_missing():
    draw, covered = np.random.default_rng(0), 0
    for _trial in range(60):
        cells = draw.normal(0, 1, (40, 1)) + draw.normal(0, 0.5, 8) + draw.normal(0, 0.75**0.5, (40, 8))
        icc = agreement(np.where(draw.random(cells.shape) < 0.5, np.nan, (2 * cells).round())).icc
        covered += icc.low < 0.5 < icc.high
    assert covered >= 53


@given(arrays(float, st.tuples(st.integers(0, 8), st.integers(1, 4)), elements=st.sampled_from([1, 2, 5, np.nan])))
def test_any_ratings_give_ordered_figures_or_none(cells):
    for estimate in filter(None, agreement(cells)[2:]):
        assert -1 <= estimate.low <= estimate.value <= estimate.high <= 1


def test_raters_who_always_agree_score_one_unless_they_never_vary():
    found = agreement(np.tile([[1], [2], [3], [4], [5]], 3))
    assert (found.icc.value, found.alpha.value) == pytest.approx((1, 1))
    assert agreement(np.full((6, 3), 3))[2:] == (None, None, None)


def test_bias_against_the_other_raters():
    item, rater, value = [0, 0, 1, 1, 2, 2, 3], [7, 8, 7, 8, 7, 8, 9], [3, 2, 5, 3, 4, 1, 5]
    found = biases(rater, value, others_mean(item, value))
    assert found.keys() == {7, 8}
    assert found[7] == pytest.approx((3, 2, 2 - 4.303 / 3**0.5, 2 + 4.303 / 3**0.5), abs=1e-3)
    assert found[8].mean == -2
