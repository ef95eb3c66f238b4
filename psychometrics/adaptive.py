"""Choosing the question that will say most about a learner, which is also one that they have an even chance at."""

from random import Random

import numpy as np
from numpy.typing import ArrayLike

# Questions that are nearly as good as the best take turns, so that a class does not all meet the same few.
NEARLY = 0.98


def best_question(difficulty: ArrayLike, ability: ArrayLike, ability_sd: ArrayLike, chance: Random) -> int:
    """A candidate's position. Each has a difficulty, and the learner's ability in its concept with its uncertainty.

    A Rasch item's information is P (1 − P). Times the variance, it is the share by which the answer will raise the
    precision of that concept's estimate, so the least known concepts come first.
    """
    right = 1 / (1 + np.exp(np.subtract(difficulty, ability)))
    gain = right * (1 - right) * np.square(ability_sd)
    return chance.choice(np.flatnonzero(gain >= NEARLY * gain.max()).tolist())
