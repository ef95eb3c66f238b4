from math import exp
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessments.assembly.forecast import Forecast
from questions.bank.api import predicted_item


def forecast(difficulties, sd=0.0):
    return Forecast([predicted_item(difficulty, sd, "test") for difficulty in difficulties])


def test_known_difficulties_give_the_rasch_values():
    test = forecast([1.0] * 25)
    assert (test.right(1), test.right(0)) == pytest.approx((12.5, 25 / (1 + exp(1))))
    assert (test.best_ability, test.best_error) == pytest.approx((1, 0.4))
    # 25 p (1 - p) is 4 where p is 0.2 or 0.8, which is ln 4 = 1.39 logits away.
    assert test.good_range == (-0.3, 2.3)


def test_uncertain_difficulties_agree_with_a_simulation():
    chance = Random(1)
    simulated = fmean(1 / (1 + exp(chance.gauss(1.5, 1.2))) for _ in range(50_000))
    assert forecast([1.5], sd=1.2).right(0) == pytest.approx(simulated, abs=0.005)


def test_a_short_test_measures_well_nowhere():
    assert forecast([0] * 10).good_range is None


@given(st.lists(st.floats(-50, 50), min_size=1, max_size=5), st.floats(0, 3))
def test_abler_learners_expect_more(difficulties, sd):
    test = forecast(difficulties, sd)
    assert 0 <= test.right(-1) <= test.right(0) <= test.right(1) <= len(difficulties) + 1e-9
    assert test.best_error > 0
