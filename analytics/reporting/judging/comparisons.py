"""Hold predictors against each other, on the questions that both speak for."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from analytics.reporting.records import PREDICTORS, Comparison, Interval, Plan, QuestionRecord
from psychometrics import rival_predictors as rivals
from psychometrics.measurement import DECIMALS, Measurement

# Each of these meets every other predictor. More pairs would leave the adjusted test little power.
CHALLENGERS = ("predicted", "experts")
# Of the pairs, the one whose second comes first here leads, and is planned for.
RIVALS = ("experts", "author", "rank", "similarity")
DIFFERENCES, CLASSES = (0.1, 0.2, 0.3), (15, 30, 60, 200)


def compare_predictors(questions: Sequence[QuestionRecord], measured: Measurement) -> list[Comparison]:
    scores = {
        name: np.array([question["predictions"].get(name, np.nan) for question in questions]).round(DECIMALS)
        for name in dict.fromkeys([*CHALLENGERS, *RIVALS, *PREDICTORS])
    }
    found = []
    for first, second in combinations(scores, 2):
        shared = ~np.isnan(scores[first] + scores[second])
        if first in CHALLENGERS and (
            contest := rivals.compare(scores[first][shared], scores[second][shared], measured[shared])
        ):
            found.append((first, second, contest, measured[shared]))
    adjusted = rivals.holm([contest.p_value for _, _, contest, _ in found])
    return [
        Comparison(
            first=first,
            second=second,
            questions=len(shown.difficulty),
            first_r=contest.first,
            second_r=contest.second,
            difference=Interval(
                value=contest.difference.value, low=contest.difference.low, high=contest.difference.high
            ),
            p_value=contest.p_value,
            adjusted_p=adjusted_p,
            plans=_plans(contest, shown),
        )
        for (first, second, contest, shown), adjusted_p in zip(found, adjusted, strict=True)
    ]


def _plans(contest: rivals.Contest, measured: Measurement) -> list[Plan]:
    """None where the difficulties are mostly error, since then it is not known how much they truly differ."""
    if measured.reliability < rivals.RELIABLE_ENOUGH_TO_PLAN:
        return []
    level = (contest.first + contest.second) / 2 / np.sqrt(measured.reliability)
    return [
        Plan(
            difference=difference,
            learners=learners,
            questions=rivals.items_needed(
                difference, level, contest.between, rivals.reliability_with(learners, measured)
            ),
        )
        for difference in DIFFERENCES
        for learners in CLASSES
    ]
