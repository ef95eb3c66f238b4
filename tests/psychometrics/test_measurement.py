import numpy as np
import pytest

from psychometrics import fit, raters
from psychometrics import rival_predictors as rivals
from psychometrics.agreement import rank_correlation
from psychometrics.measurement import Measurement, jackknife
from tests.psychometrics.simulation import as_scored, simulate

DIFFICULTY = np.linspace(-2, 2, 24)
NOISE = np.random.default_rng(0).normal(size=(2, 24))


def measured(learners, seed=0):
    table = simulate(learners, DIFFICULTY, seed=seed)[0]
    return Measurement.from_fit(fit(table), as_scored(table))


def test_replicates_are_nearly_what_fitting_again_without_each_learner_gives():
    table = simulate(20, DIFFICULTY / 2)[0]
    refits = np.column_stack([fit(np.delete(table, person, axis=0)).b for person in range(20)])
    replicates = Measurement.from_fit(fit(table), as_scored(table)).replicates
    for summary in (lambda b: b.mean(axis=0), lambda b: b[3] - b[20]):
        assert jackknife(summary(replicates)).value == pytest.approx(jackknife(summary(refits)).value, rel=0.25)


def test_a_correlations_interval_is_wider_for_a_small_class_and_the_usual_one_for_a_vast_one():
    scores, small, vast = DIFFICULTY + NOISE[0], measured(6), measured(5000)
    found, usual = small.correlation(scores), rank_correlation(scores, small.difficulty)
    assert found.value == usual.value and found.low < usual.low - 0.02 and found.high > usual.high + 0.05
    assert vast.correlation(scores) == pytest.approx(rank_correlation(scores, vast.difficulty), abs=0.01)


def test_an_exact_rater_is_seldom_called_biased_by_five_learners():
    def is_biased(measurement, replicates):
        bias = raters.biases(np.zeros(24), DIFFICULTY, measurement.difficulty, replicates)[0]
        return not bias.low <= 0 <= bias.high

    classes = [measured(5, seed) for seed in range(40)]
    assert sum(is_biased(one, one.replicates) for one in classes) <= 3 < sum(is_biased(one, None) for one in classes)


def test_the_difference_of_two_correlations_is_tested_as_in_r():
    """psych 2.6.1: r.test(103, r12 = 0.4, r13 = 0.5, r23 = 0.1), and p.adjust(p, "holm")."""
    z = (np.arctanh(0.4) - np.arctanh(0.5)) / np.sqrt(rivals.difference_variance(0.4, 0.5, 0.1) / 100)
    assert z == pytest.approx(-0.89, abs=0.005)
    assert rivals.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_a_better_predictor_wins_whichever_comes_first_and_the_same_order_is_no_contest():
    good, poor, class_ = DIFFICULTY + NOISE[0] / 3, NOISE[1], measured(60)
    forward, backward = rivals.compare(good, poor, class_), rivals.compare(poor, good, class_)
    assert forward.p_value == pytest.approx(backward.p_value) and forward.p_value < 0.01
    assert forward.difference.low == pytest.approx(-backward.difference.high) and forward.difference.low > 0
    assert rivals.compare(good, 2 * good, class_) is None


def test_a_plan_needs_more_questions_for_a_smaller_difference_or_fewer_learners():
    class_ = measured(30)
    needed = np.array(
        [
            [rivals.items_needed(difference, 0.4, 0.3, rivals.reliability_with(size, class_)) for size in (15, 200)]
            for difference in (0.1, 0.3)
        ]
    )
    assert (needed[0] > 7 * needed[1]).all() and (needed[:, 0] > needed[:, 1]).all()
