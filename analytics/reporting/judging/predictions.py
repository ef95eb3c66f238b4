"""Judge predictions by a class's answers. The same inputs always give the same results."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from analytics.items.number_formats import around
from analytics.items.table import INVALID, RIGHT, ResponseTable
from analytics.reporting.records import (
    PREDICTORS,
    WITH_LEVELS,
    Agreement,
    Correlation,
    Evaluation,
    GroupResult,
    Groups,
    Interval,
    LevelResult,
    PredictorResult,
    QuestionRecord,
    QuestionResult,
)
from psychometrics import Responses, agreement, fit
from psychometrics.classical import Scored
from psychometrics.group_settings import LEVELS, SMALLEST_GROUP, GroupSettings
from psychometrics.trait_groups import NONE, actual_levels, alphas, form_groups, sum_by_group

# Items with the same answers must tie in a ranking, whatever the estimator's last digits say.
DECIMALS = 6


class ClosingAnswers(NamedTuple):
    self_rating: str = ""
    grade: float | None = None


class Measured(NamedTuple):
    """What the class showed. Each array has a row for each question, and the last four a column for each group."""

    is_known: np.ndarray
    difficulty: np.ndarray
    error: np.ndarray
    level: np.ndarray
    sizes: np.ndarray
    correct: np.ndarray
    alpha: np.ndarray
    expected_share: np.ndarray

    def of(self, questions: np.ndarray) -> "Measured":
        return Measured(*(values[questions] for values in self))


def evaluate(
    table: ResponseTable,
    questions: Sequence[QuestionRecord],
    persons: Sequence[ClosingAnswers],
    settings: GroupSettings,
) -> Evaluation:
    """`questions` are those of the table's items that are to be judged, and `persons` are all of its persons."""
    measured, groups = _measure(table, persons, settings)
    columns = {item.name: column for column, item in enumerate(table.items)}
    measured = measured.of(np.array([columns[question["name"]] for question in questions], dtype=int))
    judged, shown = _judged("predicted", questions, measured)
    perfect = agreement.perfect_predictor(
        _predicted_levels(judged), shown.difficulty, shown.error, shown.expected_share, shown.sizes, settings
    )
    return Evaluation(
        groups=groups,
        questions={question["name"]: _question(row, measured) for row, question in enumerate(questions)},
        predictors={name: _predictor(name, *_judged(name, questions, measured)) for name in PREDICTORS},
        levels={name: _levels(name, *_judged(name, judged, shown), settings) for name in WITH_LEVELS},
        perfect=perfect._asdict(),
    )


def _measure(
    table: ResponseTable, persons: Sequence[ClosingAnswers], settings: GroupSettings
) -> tuple[Measured, Groups]:
    counts = table.rows["outcome"] != INVALID
    person, item, outcome = (table.rows[field][counts].astype(int) for field in ("person", "item", "outcome"))
    scored = Scored(person, item, (outcome == RIGHT) * 1.0, table.persons, len(table.items))
    # The default prior knows nothing of the predictions, which is what makes the comparison fair.
    rasch = fit(Responses.from_long(person, item, scored.correct, (scored.persons, scored.items)))
    ratings = _level_numbers([answers.self_rating for answers in persons])
    grades = np.array([answers.grade for answers in persons], dtype=float)
    basis, groups, unrated, failed, drawn_out = form_groups(scored, rasch, ratings, grades, settings)
    chances = expit(rasch.abilities.mean[person] - rasch.b[item])
    sizes, correct = (
        sum_by_group(scored, groups, values).astype(int) for values in (np.ones(len(item)), scored.correct)
    )
    alpha = alphas(correct / np.maximum(sizes, 1), settings)
    measured = Measured(
        is_known=scored.answers >= SMALLEST_GROUP,
        difficulty=rasch.b.round(DECIMALS),
        error=rasch.se_b,
        level=actual_levels(alpha, sizes, settings),
        sizes=sizes,
        correct=correct,
        alpha=alpha,
        expected_share=sum_by_group(scored, groups, chances) / np.maximum(sizes, 1),
    )
    largest = sizes.max(axis=0, initial=0).tolist()
    return measured, Groups(basis=basis, sizes=largest, unrated=unrated, failed_grade_check=failed, drawn_out=drawn_out)


def _judged(
    name: str, questions: Sequence[QuestionRecord], measured: Measured
) -> tuple[list[QuestionRecord], Measured]:
    """The questions that this predictor spoke for, and that have enough answers to judge it by."""
    chosen = np.array([name in question["predictions"] for question in questions], dtype=bool) & measured.is_known
    return list(compress(questions, chosen)), measured.of(chosen)


def _scores(name: str, judged: Sequence[QuestionRecord]) -> np.ndarray:
    return np.array([question["predictions"][name] for question in judged], dtype=float).round(DECIMALS)


def _predictor(name: str, judged: list[QuestionRecord], shown: Measured) -> PredictorResult:
    scores = _scores(name, judged)

    def among(*validities: bool | None) -> Correlation:
        chosen = np.array([question["valid"] in validities for question in judged], dtype=bool)
        found = agreement.rank_correlation(scores[chosen], shown.difficulty[chosen])
        return Correlation(questions=int(chosen.sum()), r=as_interval(found))

    return PredictorResult(all=among(True, False, None), valid=among(True), invalid=among(False))


def _levels(name: str, judged: list[QuestionRecord], shown: Measured, settings: GroupSettings) -> LevelResult:
    levels = _predicted_levels(judged)
    if name != "predicted":
        # A bare score has no levels. With as many of each as the prediction has, the two face the same odds.
        levels = agreement.levels_in_order(_scores(name, judged), levels, settings.seed)
    confusion = agreement.confusion_matrix(levels, shown.level)
    return LevelResult(
        confusion=confusion.tolist(),
        agreement=_agreement(agreement.agreement(confusion)),
        strict_agreement=_agreement(agreement.strict_agreement(levels, shown.alpha, shown.sizes, settings)),
        kappa=as_interval(agreement.weighted_kappa(confusion, settings.seed)),
    )


def _question(row: int, measured: Measured) -> QuestionResult:
    by_group = zip(
        *(values[row].tolist() for values in (measured.sizes, measured.correct, measured.alpha)), strict=True
    )
    difficulty = around(float(measured.difficulty[row]), float(measured.error[row]))
    return QuestionResult(
        difficulty=difficulty if measured.is_known[row] else None,
        groups=[
            GroupResult(size=size, correct=correct, alpha=alpha if 0 < correct < size else None)
            for size, correct, alpha in by_group
        ],
        actual_level=None if measured.level[row] == NONE else LEVELS[measured.level[row]],
    )


def _predicted_levels(questions: Sequence[QuestionRecord]) -> np.ndarray:
    return _level_numbers([question["predicted_level"] for question in questions])


def _level_numbers(names: Sequence[str | None]) -> np.ndarray:
    return np.array([LEVELS.index(name) if name else NONE for name in names], dtype=int)


def as_interval(estimate: agreement.Estimate | None) -> Interval | None:
    return Interval(value=estimate.value, low=estimate.low, high=estimate.high) if estimate else None


def _agreement(share: agreement.Share | None) -> Agreement | None:
    if share is None:
        return None
    value, low, high = share.estimate
    return Agreement(value=value, low=low, high=high, hits=share.hits, total=share.total, chance=share.chance)
