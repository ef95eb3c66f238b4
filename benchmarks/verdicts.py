"""How often the verdicts on predictions, experts and the model are false, in simulated classes."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.special import expit

from analytics.items import model_verdicts
from analytics.items.analysis import analyse
from analytics.items.settings import ItemSettings
from analytics.items.table import Item, ResponseTable, make_rows
from analytics.reporting import verdict
from analytics.reporting.judging import predictions
from analytics.reporting.judging.experts import assess
from analytics.reporting.report import Report
from psychometrics import agreement, fit, raters, rival_predictors
from psychometrics.classical import Scored
from psychometrics.group_settings import GroupSettings
from psychometrics.measurement import Measurement
from psychometrics.scale import HIGHEST, LOWEST, MIDDLE

FIRST_SEED = 20_000  # none that a test uses
CLASSES, QUESTIONS, SPREAD = (5, 15, 60), 24, 1.2
VERDICT_TRIALS, POWER_TRIALS, MODEL_TRIALS = 1000, 300, 200
# Each predictor's correlation with true difficulty. Spearman's is a little lower.
USEFUL, STRONG = 0.45, 0.8


def answers(draw: np.random.Generator, abilities: np.ndarray, difficulty: np.ndarray) -> np.ndarray:
    """`abilities` has a row for each learner, and one column or one for each question."""
    chance = expit(abilities - difficulty)
    return (draw.random(chance.shape) < chance).astype(int)


def as_table(correct: np.ndarray) -> ResponseTable:
    person, item = np.indices(correct.shape).reshape(2, -1)
    items = [Item(str(number)) for number in range(correct.shape[1])]
    return ResponseTable(items, len(correct), make_rows(person, item, correct.ravel()))


def predictor(draw: np.random.Generator, difficulty: np.ndarray, correlation: float) -> np.ndarray:
    return correlation * difficulty / SPREAD + np.sqrt(1 - correlation**2) * draw.normal(size=len(difficulty))


def in_ranks(correlation: float) -> float:
    return 6 / np.pi * np.arcsin(correlation / 2)


def judged(correct: np.ndarray, scores: dict[str, np.ndarray], ratings: np.ndarray) -> Report:
    """As an analysis run judges them."""
    questions: list[Any] = [
        {
            "name": str(at),
            "creator": "",
            "valid": None,
            "predicted_level": "medium",
            "predictions": {name: float(values[at]) for name, values in scores.items()},
            "ratings": {"expert": int(rating)},
        }
        for at, rating in enumerate(ratings)
    ]
    closing = [predictions.ClosingAnswers()] * len(correct)
    judgement = predictions.evaluate(as_table(correct), questions, closing, GroupSettings())
    items = {"persons": len(correct), "items": {question["name"]: {} for question in questions}}
    record: Any = {"questions": questions, "items": items, "evaluation": judgement.evaluation}
    return Report(record | {"panel": assess(questions, judgement)})


def verdicts(seed: int, learners: int) -> Iterator[tuple[str, bool]]:
    """The expert rates the true difficulty, rounded, and so has no bias and misjudges nothing."""
    draw = np.random.default_rng(seed)
    difficulty = draw.normal(0, SPREAD, QUESTIONS)
    correct = answers(draw, draw.normal(size=(learners, 1)), difficulty)
    truth = {"similarity": 0, "predicted": USEFUL, "experts": USEFUL, "rank": STRONG}
    scores = {name: predictor(draw, difficulty, correlation) for name, correlation in truth.items()}
    ratings = np.clip(MIDDLE + difficulty, LOWEST, HIGHEST).round()
    report = judged(correct, scores, ratings)
    evaluation, bias = report.record["evaluation"], report.record["panel"]["experts"][0]["against_measured"]
    r: Any = {name: evaluation["predictors"][name]["all"]["r"] for name in truth}
    measured = np.array([question.measured["value"] for question in report.analysed if question.measured])
    claims = (verdict.BEATS_CHANCE, verdict.WRONG_WAY)
    assert bias and bias["low"] is not None and bias["high"] is not None
    yield (
        "false: a useless predictor beats chance or runs the wrong way",
        verdict.against_chance(r["similarity"], report) in claims,
    )
    yield (
        "false: a useful predictor is no better than chance",
        verdict.against_chance(r["predicted"], report) == verdict.NO_BETTER,
    )
    yield (
        "false: one of two equal predictors is better, unadjusted",
        evaluation["comparisons"][0]["p_value"] < verdict.RISK,
    )
    yield "false: an exact expert is biased", not bias["low"] <= 0 <= bias["high"]
    yield "false: an exact expert misjudged some question", bool(verdict.misjudged(report))
    for name in ("similarity", "predicted", "rank"):
        yield (
            f"false: the interval misses a correlation of {truth[name]}",
            not r[name]["low"] <= in_ranks(truth[name]) <= r[name]["high"],
        )
    plain_r = agreement.rank_correlation(scores["rank"], measured)
    plain = raters.biases(np.zeros(QUESTIONS), ratings, np.clip(MIDDLE + measured, LOWEST, HIGHEST))[0]
    assert plain_r and plain.low is not None and plain.high is not None
    yield "without the class's error: an exact expert is biased", not plain.low <= 0 <= plain.high
    yield (
        f"without the class's error: the interval misses {STRONG}",
        not plain_r.low <= in_ranks(STRONG) <= plain_r.high,
    )
    yield "true: a strong predictor beats chance", verdict.against_chance(r["rank"], report) == verdict.BEATS_CHANCE


def power(seed: int, learners: int) -> Iterator[tuple[str, bool]]:
    """With as many questions as the plan asks for, to tell 0.6 from 0.3."""
    draw = np.random.default_rng(seed)

    def contest(questions: int) -> tuple[Any, Measurement]:
        difficulty = draw.normal(0, SPREAD, questions)
        correct = answers(draw, draw.normal(size=(learners, 1)), difficulty)
        person, item = np.indices(correct.shape).reshape(2, -1)
        measured = Measurement.from_fit(fit(correct), Scored(person, item, correct.ravel() * 1.0, *correct.shape))
        first, second = (predictor(draw, difficulty, 2 * np.sin(np.pi * rho / 6)) for rho in (0.6, 0.3))
        return rival_predictors.compare(first, second, measured), measured

    pilot, measured = contest(QUESTIONS)
    level = (pilot.first + pilot.second) / 2 / np.sqrt(measured.reliability)
    if measured.reliability >= rival_predictors.RELIABLE_ENOUGH_TO_PLAN:
        needed = rival_predictors.items_needed(0.3, level, pilot.between, measured.reliability)
        yield "true: a study of the planned size finds the difference", contest(needed)[0].p_value < verdict.RISK


def model_checks(seed: int, learners: int) -> Iterator[tuple[str, bool]]:
    draw = np.random.default_rng(seed)
    difficulty, abilities = draw.normal(0, SPREAD, QUESTIONS), draw.normal(size=(learners, 1))
    sound = answers(draw, abilities, difficulty)
    second = 0.3 * abilities + np.sqrt(1 - 0.3**2) * draw.normal(size=(learners, 1))
    two_abilities = answers(draw, 1.5 * np.where(np.arange(QUESTIONS) % 2, abilities, second), difficulty)
    copied, careless = sound.copy(), sound.copy()
    copied[:, 1] = np.where(draw.random(learners) < 0.7, sound[:, 0], sound[:, 1])
    careless[: learners // 10] = draw.random((learners // 10, QUESTIONS)) < 0.5

    def faults(correct: np.ndarray) -> dict[str, bool]:
        checks = analyse(as_table(correct), ItemSettings(compare_models=False), check_model=True)["model_checks"]
        assert checks
        return {name: check(checks).tone == "warning" for name, check in model_verdicts.CHECKS.items()}

    yield from ((f"false: {name}", is_raised) for name, is_raised in faults(sound).items())
    guessed = answers(draw, 1.3 * abilities * draw.lognormal(0, 0.3, QUESTIONS), difficulty) | (
        draw.random(sound.shape) < 0.25
    )
    yield from ((f"with guessing and unequal slopes: {name}", is_raised) for name, is_raised in faults(guessed).items())
    for name, faulty in zip(model_verdicts.CHECKS, (two_abilities, copied, careless), strict=True):
        yield f"true: {name}", faults(faulty)[name]


def main() -> None:
    # The perfect predictor takes most of the time, and no verdict rests on it.
    agreement.SIMULATED_CLASSES = 1
    figures: dict[str, dict[int, float]] = defaultdict(dict)
    designs = [
        (verdicts, VERDICT_TRIALS, CLASSES),
        (power, POWER_TRIALS, (15, 60)),
        (model_checks, MODEL_TRIALS, (60, 200)),
    ]
    for trial, trials, classes in designs:
        for learners in classes:
            outcomes = defaultdict(list)
            for seed in range(FIRST_SEED, FIRST_SEED + trials):
                for name, happened in trial(seed, learners):
                    outcomes[name].append(happened)
            for name, found in outcomes.items():
                figures[name][learners] = float(np.mean(found))
                print(f"{np.mean(found):6.1%}  {learners:3} learners  {name}", flush=True)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
