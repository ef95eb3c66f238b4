from random import Random

import numpy as np

from benchmarks.practice import compare, real_difficulties
from psychometrics.adaptive import best_question
from tests.shared import shared


def chosen(difficulty, ability, sd):
    return {best_question(difficulty, ability, sd, Random(seed)) for seed in range(30)}


def test_the_questions_nearest_the_ability_take_turns():
    assert chosen([-2, 0.9, 1.05, 3], 1, 1) == {1, 2}


def test_the_least_known_concept_comes_first():
    assert chosen([0, 0], np.zeros(2), [0.4, 0.9]) == {1}


def test_twenty_adaptive_questions_measure_as_well_as_thirty_random_ones():
    errors = compare(real_difficulties(shared("data/banks/dbe_kt22.jsonl")), learners=2000)
    assert errors["adaptive"][20] < errors["random"][30]
