import pytest
from hypothesis import given
from hypothesis import strategies as st

from questions.difficulty import AUDIENCES, difficulty_from_rank, level_of_difficulty, level_of_rank
from questions.difficulty.ranking import Percentiles, Reference
from questions.difficulty.scores import Scores

positive = st.floats(0.01, 100)
any_scores = st.builds(Scores, positive, positive, positive, positive)


def test_ties_take_the_middle_rank():
    percentiles = Percentiles([1, 2, 2, 3])
    assert [percentiles.of(value) for value in (0, 1, 2, 2.5, 9)] == [0, 1 / 8, 1 / 2, 3 / 4, 1]


@given(st.integers(0, 600).map(lambda step: step / 600))
def test_a_rank_and_its_difficulty_have_the_same_level(rank):
    assert level_of_difficulty(difficulty_from_rank(rank)) == level_of_rank(rank)


def test_difficulty_is_a_normal_quantile_held_within_bounds():
    assert [difficulty_from_rank(rank) for rank in (1 / 3, 0.5, 2 / 3)] == pytest.approx([-0.5, 0, 0.5])
    assert difficulty_from_rank(1) == difficulty_from_rank(0.99) == pytest.approx(2.7005, abs=1e-4)


@given(st.lists(any_scores, min_size=1, max_size=20), any_scores, st.sampled_from(AUDIENCES))
def test_a_harder_choice_set_never_lowers_the_rank(sample, scores, audience):
    reference, harder = Reference(sample), scores._replace(obscurity=2 * scores.obscurity)
    assert 0 <= reference.rank(scores, audience) <= reference.rank(harder, audience) <= 1


def test_the_average_audience_is_not_swamped_by_the_expert_score():
    reference = Reference([Scores(1000 * step, 10 - step, 1, 1) for step in range(1, 10)])
    assert reference.rank(Scores(9000, 1, 1, 1), "average") == reference.rank(Scores(1000, 9, 1, 1), "average")


def test_validity_compares_ranks_and_not_raw_scores():
    reference = Reference([Scores(100 * step, step, 1, 1) for step in range(1, 10)])
    assert reference.is_valid(Scores(200, 8, 1, 1))
    assert not reference.is_valid(Scores(800, 2, 1, 1))
