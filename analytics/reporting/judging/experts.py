"""Judge the experts, and the questions' creators, by each other and by measured difficulty."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analytics.reporting.judging.predictions import as_interval
from analytics.reporting.records import Bias, CreatorResult, Evaluation, ExpertResult, Panel, QuestionRecord
from psychometrics import raters
from psychometrics.agreement import rank_correlation
from psychometrics.scale import HIGHEST, LOWEST, MIDDLE


def assess(questions: Sequence[QuestionRecord], evaluation: Evaluation) -> Panel:
    found = [evaluation["questions"].get(question["name"]) for question in questions]
    logits = np.array([one["difficulty"]["value"] if one and one["difficulty"] else np.nan for one in found])
    # No rating can go beyond the scale, so a 5 for a question that proved harder still is no error.
    measured = np.clip(MIDDLE + logits, LOWEST, HIGHEST)

    experts = _numbered([expert for question in questions for expert in question["ratings"]])
    ratings = [(row, experts[by], value) for row, one in enumerate(questions) for by, value in one["ratings"].items()]
    item, rater, value = np.array(ratings, dtype=int).reshape(-1, 3).T
    among_them = raters.rater_agreement(item, rater, value)
    against_measured = raters.biases(rater, value, measured[item])
    against_others = raters.biases(rater, value, raters.others_mean(item, value))

    def expert(person: str, number: int) -> ExpertResult:
        own = rater == number
        known = own & ~np.isnan(logits[item])
        return ExpertResult(
            person=person,
            ratings=int(own.sum()),
            mean=float(value[own].mean()),
            against_measured=_bias(against_measured.get(number)),
            against_others=_bias(against_others.get(number)),
            correlation=as_interval(rank_correlation(value[known], logits[item[known]])),
        )

    return Panel(
        compared=among_them.items,
        icc=as_interval(among_them.icc),
        icc_mean=as_interval(among_them.icc_mean),
        alpha=as_interval(among_them.alpha),
        experts=[expert(*entry) for entry in experts.items()],
        creators=_creators(questions, measured),
    )


def _creators(questions: Sequence[QuestionRecord], measured: np.ndarray) -> list[CreatorResult]:
    made = Counter(question["creator"] for question in questions)
    creators = _numbered(list(made))
    who = [creators[question["creator"]] for question in questions]
    own, experts = (
        raters.biases(who, [question["predictions"].get(name, np.nan) for question in questions], measured)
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
