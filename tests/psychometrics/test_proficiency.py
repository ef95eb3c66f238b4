import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from psychometrics import proficiency
from psychometrics.change import changes, mean_change
from psychometrics.proficiency import CONCEPT_SD, OVERALL_SD, proficiencies

answers = st.lists(
    st.tuples(st.integers(0, 3), st.integers(0, 2), st.floats(-8, 8), st.booleans()), min_size=1, max_size=80
)


def test_it_is_the_posterior_of_the_two_level_model():
    concept, difficulty, correct = [7, 7, 7, 9, 9], np.array([-1, 0.5, 2, 0, 1]), np.array([1, 1, 1, 0, 1])
    chance = np.random.default_rng(0)
    drawn = chance.normal(0, OVERALL_SD, (400_000, 1)) + chance.normal(0, CONCEPT_SD, (400_000, 2))
    weights = expit((drawn[:, [0, 0, 0, 1, 1]] - difficulty) * (2 * correct - 1)).prod(axis=1)
    mean = np.average(drawn, axis=0, weights=weights)

    found = proficiencies([1] * 5, concept, difficulty, correct)

    assert found.mean == pytest.approx(mean, abs=0.01)
    assert found.sd == pytest.approx(np.average((drawn - mean) ** 2, axis=0, weights=weights) ** 0.5, abs=0.01)


def test_only_the_latest_thirty_count():
    recovered = proficiencies([1] * 70, [1] * 70, [0] * 70, [0] * 40 + [1] * 30)
    assert recovered.mean == pytest.approx(proficiencies([1] * 30, [1] * 30, [0] * 30, [1] * 30).mean)
    assert recovered.answers.tolist() == [30]


def test_an_untried_concept_is_at_the_overall_ability_and_less_certain():
    found = proficiencies([1] * 10, [5] * 10, [0] * 10, [1] * 10)
    mean, sd = found.in_concepts(np.array([9, 5, 2]))
    assert mean.tolist() == [found.overall.mean[0], found.mean[0], found.overall.mean[0]]
    assert 0 < mean[0] < mean[1] and sd[0] > sd[1]
    assert proficiencies([], [], [], []).in_concepts(np.array([3])).mean.tolist() == [0]


@given(answers)
def test_learners_do_not_affect_each_other_however_they_are_blocked(rows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proficiency, "BLOCK", 2)
        together = proficiencies(*zip(*rows, strict=True))
    alone = proficiencies(*zip(*(row for row in rows if row[0] == rows[0][0]), strict=True))
    assert together.mean[together.learner == rows[0][0]] == pytest.approx(alone.mean)
    assert together.concept[together.entry].tolist() == [row[1] for row in rows]


@given(answers)
def test_a_right_answer_never_lowers_any_proficiency(rows):
    wrong, right = (proficiencies(*zip(*rows, (0, 0, 0.0, last), strict=True)) for last in (False, True))
    assert (right.mean >= wrong.mean - 1e-9).all()


@given(answers, st.randoms())
def test_a_change_is_always_finite(rows, chance):
    found = changes(*zip(*rows, strict=True), [chance.random() < 0.5 for _ in rows])
    assert np.isfinite(found.change).all() and (found.sd > 0).all()


def simulated_changes(gain, learners=3000, start=0.0, practises_weakest=False):
    chance = np.random.default_rng(1)
    ability = chance.normal(start, 1, (learners, 1)) + chance.normal(0, CONCEPT_SD, (learners, 4))
    learner, after = np.repeat(np.arange(learners), 48), np.tile(np.arange(48) >= 24, learners)
    concept = chance.integers(4, size=len(learner))
    if practises_weakest:
        concept[after] = ability.argmin(axis=1)[learner[after]]
    difficulty = chance.normal(start, 1, len(learner))
    correct = chance.random(len(learner)) < expit(ability[learner, concept] + gain * after - difficulty)
    return changes(learner, concept, difficulty, correct, after)


@pytest.mark.parametrize(("gain", "start"), [(0, 0), (0.7, 0), (0, -1.5), (-0.5, 1.5)])
def test_changes_are_recovered_with_honest_intervals(gain, start):
    found = simulated_changes(gain, start=start)
    assert 0.93 < np.mean(np.abs(found.change - gain) < 1.96 * found.sd) < 0.97
    assert mean_change(found.change, found.sd).value == pytest.approx(gain, abs=0.08)
    groups = map(mean_change, found.change.reshape(-1, 6), found.sd.reshape(-1, 6))
    assert np.mean([group.low < gain < group.high for group in groups]) > 0.94


def test_practising_only_the_weakest_concept_is_mostly_allowed_for():
    found = simulated_changes(0, practises_weakest=True)
    # The weakest of four concepts is 0.62 below the rest on average, which a plain comparison would call a decline.
    assert -0.45 < mean_change(found.change, found.sd).value < 0
