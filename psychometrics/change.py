"""How much learners' proficiency changed between two separate sets of their responses. All in logits."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, stdtrit

from psychometrics.confidence import Z_95
from psychometrics.proficiency import CONCEPT_SD, entries, is_latest

# So wide that it only keeps estimates finite. Shrinking the start towards the class would pass for a change.
VAGUE_SD = 3.0
# How much true changes are taken to differ within a group, which keeps one well-measured learner from outweighing it.
SPREAD = 0.5
MOST_STEPS, TOLERANCE = 50, 1e-3


class Changes(NamedTuple):
    """One entry for each learner, in the order of their ids."""

    learner: np.ndarray
    change: np.ndarray
    sd: np.ndarray
    answers_before: np.ndarray
    answers_after: np.ndarray


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, reach: float) -> "Interval":
        return cls(float(value), float(value - reach), float(value + reach))


def changes(
    learner: ArrayLike, concept: ArrayLike, difficulty: ArrayLike, correct: ArrayLike, is_after: ArrayLike
) -> Changes:
    """Give one value for each first response, oldest first. Each side counts its latest in each concept.

    The learner has an ability in each concept, as in `proficiencies`, and afterwards all of them are higher by one
    amount. So practising only a weak concept does not look like a decline.
    """
    learners, _, entry = entries(learner, concept)
    after = np.asarray(is_after, dtype=bool)
    kept = is_latest(2 * entry + after)
    ids, owner = np.unique(learners, return_inverse=True)
    entry, after = entry[kept], after[kept]
    change, sd = _fit(owner, entry, np.asarray(difficulty)[kept], np.asarray(correct)[kept], after)
    answers = (np.bincount(owner[entry[side]], minlength=len(ids)) for side in (~after, after))
    return Changes(ids, change, sd, *answers)


def mean_change(change: np.ndarray, sd: np.ndarray) -> Interval:
    """Of two or more learners, with a 95% interval: Student's, but never narrower than measurement alone allows."""
    weights = 1 / (sd**2 + SPREAD**2)
    weights /= weights.sum()
    mean, freedom = weights @ change, len(change) - 1
    between = stdtrit(freedom, 0.975) * np.sqrt(weights @ (change - mean) ** 2 / freedom)
    return Interval.around(mean, max(between, Z_95 * np.sqrt(weights**2 @ sd**2)))


def _fit(
    owner: np.ndarray, entry: np.ndarray, difficulty: np.ndarray, correct: np.ndarray, after: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The posterior mode by Newton's method. Eliminating the concepts leaves two equations for each learner."""
    learners, tie, vague = owner.max(initial=-1) + 1, CONCEPT_SD**-2, VAGUE_SD**-2
    ability, overall, change = np.zeros(len(owner)), np.zeros(learners), np.zeros(learners)

    def by_concept(values: np.ndarray) -> np.ndarray:
        return np.bincount(entry, values, minlength=len(owner))

    def by_learner(values: np.ndarray) -> np.ndarray:
        return np.bincount(owner, values, minlength=learners)

    for step in range(MOST_STEPS):
        right = expit(ability[entry] + change[owner][entry] * after - difficulty)
        surprise, information = correct - right, right * (1 - right)
        pull, later = tie * (ability - overall[owner]), by_concept(information * after)
        slope, curvature = by_concept(surprise) - pull, by_concept(information) + tie

        overall_slope = by_learner(pull + tie * slope / curvature) - vague * overall
        change_slope = by_learner(by_concept(surprise * after) - later * slope / curvature) - vague * change
        overall_curvature = by_learner(tie - tie**2 / curvature) + vague
        change_curvature = by_learner(later - later**2 / curvature) + vague
        shared = by_learner(tie * later / curvature)

        precision = change_curvature - shared**2 / overall_curvature
        change_step = (change_slope - shared * overall_slope / overall_curvature) / precision
        overall_step = (overall_slope - shared * change_step) / overall_curvature
        ability_step = (slope + tie * overall_step[owner] - later * change_step[owner]) / curvature
        size = np.maximum(np.abs(change_step), np.abs(overall_step))
        # A long step overshoots where the curves are flat.
        share = 1 / np.maximum(size, 1)
        ability += share[owner] * ability_step
        overall += share * overall_step
        change += share * change_step
        if step and size.max(initial=0) < TOLERANCE:
            break
    return change, precision**-0.5
