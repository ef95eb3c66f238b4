"""Judge the experts, and the questions' creators, by each other and by measured difficulty."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analytics.reporting.judging.predictions import Judgement, as_interval
from analytics.reporting.records import Bias, CreatorResult, ExpertResult, Panel, QuestionRecord
from psychometrics import raters
from psychometrics.scale import HIGHEST, LOWEST, MIDDLE

UNMEASURED = -1


def assess(questions: Sequence[QuestionRecord], judgement: Judgement) -> Panel:
    judged = enumerate(judgement.evaluation["questions"].items())
    known = {name: row for row, (name, result) in judged if result["difficulty"]}
    rows = np.array([known.get(question["name"], UNMEASURED) for question in questions], dtype=int)
    rasch = judgement.measured
    logits = np.full((len(questions), 1 + rasch.replicates.shape[1]), np.nan)
    logits[rows != UNMEASURED] = np.column_stack([rasch.difficulty, rasch.replicates])[rows[rows != UNMEASURED]]
    # No rating can go beyond the scale, so a 5 for a question that proved harder still is no error.
    measured = np.clip(MIDDLE + logits[:, 0], LOWEST, HIGHEST)
    # These are not held within it, as a question at its end is no better known for that.
    replicates = logits[:, 1:]

    experts = _numbered([expert for question in questions for expert in question["ratings"]])
    ratings = [(row, experts[by], value) for row, one in enumerate(questions) for by, value in one["ratings"].items()]
    item, rater, value = np.array(ratings, dtype=int).reshape(-1, 3).T
    among_them = raters.rater_agreement(item, rater, value)
    against_measured = raters.biases(rater, value, measured[item], replicates[item])
    against_others = raters.biases(rater, value, raters.others_mean(item, value))

    def expert(person: str, number: int) -> ExpertResult:
        own = rater == number
        compared = own & (rows[item] != UNMEASURED)
        return ExpertResult(
            person=person,
            ratings=int(own.sum()),
            mean=float(value[own].mean()),
            against_measured=_bias(against_measured.get(number)),
            against_others=_bias(against_others.get(number)),
            correlation=as_interval(rasch[rows[item[compared]]].correlation(value[compared])),
        )

    return Panel(
        compared=among_them.items,
        icc=as_interval(among_them.icc),
        icc_mean=as_interval(among_them.icc_mean),
        alpha=as_interval(among_them.alpha),
        experts=[expert(*entry) for entry in experts.items()],
        creators=_creators(questions, measured, replicates),
    )


def _creators(questions: Sequence[QuestionRecord], measured: np.ndarray, replicates: np.ndarray) -> list[CreatorResult]:
    made = Counter(question["creator"] for question in questions)
    creators = _numbered(list(made))
    who = [creators[question["creator"]] for question in questions]
    own, experts = (
        raters.biases(who, [question["predictions"].get(name, np.nan) for question in questions], measured, replicates)
        for name in ("author", "experts")
    )
    return [
        CreatorResult(
            person=person, questions=made[person], own=_bias(own.get(number)), experts=_bias(experts.get(number))
        )
        for person, number in creators.items()
        if person
    ]


def _numbered(people: Sequence[str]) -> dict[str, int]:
    return {person: number for number, person in enumerate(sorted(set(people)))}


def _bias(bias: raters.Bias | None) -> Bias | None:
    return Bias(count=bias.count, value=bias.mean, low=bias.low, high=bias.high) if bias else None
