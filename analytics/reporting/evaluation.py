"""Judge the predictions for one test by one class's answers. The same inputs always give the same results."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from analytics.reporting.records import (
    PREDICTORS,
    Agreement,
    GroupResult,
    Groups,
    Interval,
    Learner,
    Mark,
    PredictorResult,
    QuestionRecord,
    QuestionResult,
    Results,
)
from psychometrics import agreement, fit
from psychometrics.group_settings import LEVELS, SMALLEST_GROUP, GroupSettings
from psychometrics.trait_groups import NONE, actual_levels, alphas, form_groups, sum_by_group

# Items with the same answers must tie in a ranking, whatever the estimator's last digits say.
DECIMALS = 6


class Measured(NamedTuple):
    """What the class showed. Each array has a row for each question, and the last four a column for each group."""

    difficulty: np.ndarray
    error: np.ndarray
    level: np.ndarray
    sizes: np.ndarray
    correct: np.ndarray
    alpha: np.ndarray
    expected_share: np.ndarray

    def of(self, questions: np.ndarray) -> "Measured":
        return Measured(*(values[questions] for values in self))


def evaluate(questions: Sequence[QuestionRecord], learners: Sequence[Learner], settings: GroupSettings) -> Results:
    marks = np.frombuffer("".join(learner.outcomes for learner in learners).encode(), np.uint8)
    given = {mark: marks.reshape(len(learners), len(questions)) == ord(mark) for mark in Mark}
    answered = given[Mark.RIGHT] | given[Mark.WRONG] | given[Mark.SKIP]
    measured, groups = _measure(given[Mark.RIGHT], answered, learners, settings)

    has_prediction = np.array([bool(question["predictions"]) for question in questions], dtype=bool)
    is_judged = has_prediction & (answered.sum(axis=0) >= SMALLEST_GROUP)
    judged, shown = list(compress(questions, is_judged)), measured.of(is_judged)
    levels = _level_numbers([question["predicted_level"] for question in judged])
    perfect = agreement.perfect_predictor(
        levels, shown.difficulty, shown.error, shown.expected_share, shown.sizes, settings
    )
    counts = {mark: cells.sum(axis=0).tolist() for mark, cells in given.items()}
    return Results(
        groups=groups,
        questions=[_question(row, counts, measured, bool(is_judged[row])) for row in range(len(questions))],
        predictors={name: _predictor(name, judged, levels, shown, settings) for name in PREDICTORS},
        perfect=perfect._asdict(),
    )


def _measure(
    right: np.ndarray, answered: np.ndarray, learners: Sequence[Learner], settings: GroupSettings
) -> tuple[Measured, Groups]:
    # The default prior knows nothing of the predictions, which is what makes the comparison fair.
    rasch = fit(np.where(answered, right, np.nan))
    ratings = _level_numbers([learner.self_rating for learner in learners])
    grades = np.array([learner.grade for learner in learners], dtype=float)
    basis, groups, *left_out = form_groups(answered, rasch, ratings, grades, settings)
    sizes, correct = sum_by_group(answered, groups), sum_by_group(right, groups)
    expected = sum_by_group(rasch.probabilities(rasch.abilities.mean) * answered, groups)
    alpha = alphas(correct / np.maximum(sizes, 1), settings)
    level = actual_levels(alpha, sizes, settings)
    measured = Measured(
        rasch.b.round(DECIMALS), rasch.se_b, level, sizes, correct, alpha, expected / np.maximum(sizes, 1)
    )
    unrated, failed, drawn_out = left_out
    largest = sizes.max(axis=0, initial=0).tolist()
    return measured, Groups(basis=basis, sizes=largest, unrated=unrated, failed_grade_check=failed, drawn_out=drawn_out)


def _predictor(
    name: str, judged: list[QuestionRecord], levels: np.ndarray, shown: Measured, settings: GroupSettings
) -> PredictorResult:
    scores = np.array([question["predictions"][name] for question in judged]).round(DECIMALS)
    if name != "predicted":
        # A bare score has no levels. With as many of each as the prediction has, the two face the same odds.
        levels = agreement.levels_in_order(scores, levels, settings.seed)
    confusion = agreement.confusion_matrix(levels, shown.level)
    return PredictorResult(
        correlation=_interval(agreement.rank_correlation(scores, shown.difficulty)),
        confusion=confusion.tolist(),
        agreement=_agreement(agreement.agreement(confusion)),
        strict_agreement=_agreement(agreement.strict_agreement(levels, shown.alpha, shown.sizes, settings)),
        kappa=_interval(agreement.weighted_kappa(confusion, settings.seed)),
    )


def _question(row: int, counts: dict[Mark, list[int]], measured: Measured, is_judged: bool) -> QuestionResult:
    answers = sum(counts[mark][row] for mark in (Mark.RIGHT, Mark.WRONG, Mark.SKIP))
    value, reach = float(measured.difficulty[row]), agreement.Z_95 * float(measured.error[row])
    by_group = zip(
        *(values[row].tolist() for values in (measured.sizes, measured.correct, measured.alpha)), strict=True
    )
    return QuestionResult(
        answers=answers,
        correct=counts[Mark.RIGHT][row],
        skips=counts[Mark.SKIP][row],
        reports=counts[Mark.INVALID][row],
        difficulty=Interval(value=value, low=value - reach, high=value + reach) if answers >= SMALLEST_GROUP else None,
        groups=[
            GroupResult(size=size, correct=correct, alpha=alpha if 0 < correct < size else None)
            for size, correct, alpha in by_group
        ],
        actual_level=None if measured.level[row] == NONE else LEVELS[measured.level[row]],
        is_judged=is_judged,
    )


def _level_numbers(names: Sequence[str | None]) -> np.ndarray:
    return np.array([LEVELS.index(name) if name else NONE for name in names], dtype=int)


def _interval(estimate: agreement.Estimate | None) -> Interval | None:
    return Interval(value=estimate.value, low=estimate.low, high=estimate.high) if estimate else None


def _agreement(share: agreement.Share | None) -> Agreement | None:
    if share is None:
        return None
    value, low, high = share.estimate
    return Agreement(value=value, low=low, high=high, hits=share.hits, total=share.total, chance=share.chance)
