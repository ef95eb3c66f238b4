"""Judge predictions by a class's answers. The same inputs always give the same results."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from analytics.items.number_formats import around
from analytics.items.table import INVALID, RIGHT, ResponseTable
from analytics.reporting.judging.comparisons import compare_predictors
from analytics.reporting.records import (
    PREDICTORS,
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
from psychometrics.irt.assumptions import person_fit
from psychometrics.measurement import DECIMALS, Measurement
from psychometrics.trait_groups import NONE, actual_levels, alphas, form_groups, sum_by_group
from questions.difficulty import level_of_rank


class ClosingAnswers(NamedTuple):
    self_rating: str = ""
    grade: float | None = None


class Measured(NamedTuple):
    """What the class showed. Each array has a row for each question, and the last four a column for each group."""

    is_known: np.ndarray
    rasch: Measurement
    level: np.ndarray
    sizes: np.ndarray
    correct: np.ndarray
    alpha: np.ndarray
    expected_share: np.ndarray

    def of(self, questions: np.ndarray) -> "Measured":
        parts: list[Any] = [values[questions] for values in self]
        return Measured(*parts)


class Learners(NamedTuple):
    """For the response data. A run's record says nothing of any one person."""

    ability: np.ndarray
    ability_sd: np.ndarray
    lz: np.ndarray
    trait_groups: np.ndarray  # for each of the table's rows


class Judgement(NamedTuple):
    evaluation: Evaluation
    measured: Measurement  # of the evaluation's questions, in their order
    learners: Learners


def evaluate(
    table: ResponseTable,
    questions: Sequence[QuestionRecord],
    persons: Sequence[ClosingAnswers],
    settings: GroupSettings,
) -> Judgement:
    """`questions` are those of the table's items that are to be judged, and `persons` are all of its persons."""
    measured, groups, learners = _measure(table, persons, settings)
    columns = {item.name: column for column, item in enumerate(table.items)}
    measured = measured.of(np.array([columns[question["name"]] for question in questions], dtype=int))
    judged, shown = _judged("predicted", questions, measured)
    levels = _level_numbers([question["predicted_level"] for question in judged])
    evaluation = Evaluation(
        groups=groups,
        questions={question["name"]: _question(row, measured) for row, question in enumerate(questions)},
        predictors={name: _predictor(name, *_judged(name, questions, measured)) for name in PREDICTORS},
        levels={"predicted": _levels(levels, shown, settings), **_published_levels(questions, measured, settings)},
        perfect=_perfect(levels, shown, settings),
        comparisons=compare_predictors(list(compress(questions, measured.is_known)), measured.rasch[measured.is_known]),
    )
    return Judgement(evaluation, measured.rasch, learners)


def _measure(
    table: ResponseTable, persons: Sequence[ClosingAnswers], settings: GroupSettings
) -> tuple[Measured, Groups, Learners]:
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
        rasch=Measurement.from_fit(rasch, scored),
        level=actual_levels(alpha, sizes, settings),
        sizes=sizes,
        correct=correct,
        alpha=alpha,
        expected_share=sum_by_group(scored, groups, chances) / np.maximum(sizes, 1),
    )
    largest = sizes.max(axis=0, initial=0).tolist()
    formed = Groups(basis=basis, sizes=largest, unrated=unrated, failed_grade_check=failed, drawn_out=drawn_out)
    by_row = np.full(len(table.rows), NONE, dtype=np.int8)
    by_row[counts] = groups
    ability, sd = (np.where(scored.lengths > 0, values, np.nan) for values in rasch.abilities)
    return measured, formed, Learners(ability, sd, person_fit(rasch, scored), by_row)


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
        found = shown.rasch[chosen].correlation(scores[chosen])
        return Correlation(questions=int(chosen.sum()), r=as_interval(found))

    return PredictorResult(all=among(True, False, None), valid=among(True), invalid=among(False))


def _published_levels(
    questions: Sequence[QuestionRecord], measured: Measured, settings: GroupSettings
) -> dict[str, LevelResult]:
    """The baseline has no levels. With as many of each as the published score has, the two face the same odds."""

    def by_rank(judged: list[QuestionRecord]) -> np.ndarray:
        return _level_numbers([level_of_rank(question["predictions"]["rank"]) for question in judged])

    ranked, shown = _judged("rank", questions, measured)
    published = _levels(by_rank(ranked), shown, settings)
    published["perfect"] = _perfect(by_rank(ranked), shown, settings)
    ranked, shown = _judged("similarity", ranked, shown)
    baseline = agreement.levels_in_order(_scores("similarity", ranked), by_rank(ranked), settings.seed)
    return {"rank": published, "similarity": _levels(baseline, shown, settings)}


def _perfect(levels: np.ndarray, shown: Measured, settings: GroupSettings) -> dict[str, float | None]:
    difficulty, error = shown.rasch.difficulty, shown.rasch.error
    return agreement.perfect_predictor(levels, difficulty, error, shown.expected_share, shown.sizes, settings)._asdict()


def _levels(levels: np.ndarray, shown: Measured, settings: GroupSettings) -> LevelResult:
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
    difficulty = around(float(measured.rasch.difficulty[row]), float(measured.rasch.error[row]))
    return QuestionResult(
        difficulty=difficulty if measured.is_known[row] else None,
        groups=[
            GroupResult(size=size, correct=correct, alpha=alpha if 0 < correct < size else None)
            for size, correct, alpha in by_group
        ],
        actual_level=None if measured.level[row] == NONE else LEVELS[measured.level[row]],
    )


def _level_numbers(names: Sequence[str | None]) -> np.ndarray:
    return np.array([LEVELS.index(name) if name else NONE for name in names], dtype=int)


def as_interval(estimate: agreement.Estimate | None) -> Interval | None:
    return Interval(value=estimate.value, low=estimate.low, high=estimate.high) if estimate else None


def _agreement(share: agreement.Share | None) -> Agreement | None:
    if share is None:
        return None
    value, low, high = share.estimate
    return Agreement(value=value, low=low, high=high, hits=share.hits, total=share.total, chance=share.chance)
