"""What a run's results come to, in plain words."""

from typing import NamedTuple

from analytics.reporting.numbers import counted, decimal, percent
from analytics.reporting.records import Cohort, Interval, QuestionRecord, Results
from psychometrics.group_settings import FEWEST_ITEMS, LEVELS, SMALLEST_GROUP

# Under this, even a middling question's 95% interval spans about two points of the five-point scale.
SMALL_CLASS = 30
WEAK_CORRELATION, CLOSE_CORRELATION = 0.4, 0.7


class Finding(NamedTuple):
    headline: str
    detail: str
    tone: str = ""  # "success", "warning", or none while there is no verdict


def main_finding(questions: list[QuestionRecord], cohort: Cohort, results: Results) -> Finding:
    correlation = results["predictors"]["predicted"]["correlation"]
    if correlation is None:
        return _why_no_verdict(questions, cohort, results)
    judged = sum(question["is_judged"] for question in results["questions"])
    detail = f"Over {judged} questions, the rank correlation of predicted with measured difficulty is "
    detail += f"{_in_words(correlation)}."
    if baseline := results["predictors"]["similarity"]["correlation"]:
        detail += f" The older similarity baseline reached {_in_words(baseline)}."
    if share := results["predictors"]["predicted"]["agreement"]:
        detail += (
            f" The predicted level was the actual one for {share['hits']} of {counted(share['total'], 'question')}"
            f" ({percent(share['value'])}), where chance would give {percent(share['chance'])}"
            f" and a perfect predictor about {percent(results['perfect']['agreement'])}."
        )
    if correlation["high"] < 0:
        return Finding("The predictions ran the wrong way: questions predicted hard were the easier", detail, "warning")
    if correlation["low"] <= 0:
        return Finding("This test does not show that the predictions beat chance", detail, "warning")
    if correlation["value"] < CLOSE_CORRELATION:
        return Finding("The predictions beat chance, and got the order partly right", detail, "success")
    if correlation["low"] < WEAK_CORRELATION:
        return Finding("The predictions beat chance, but it takes more questions to say by how much", detail, "success")
    return Finding("The predictions put the questions in nearly the right order", detail, "success")


def cautions(questions: list[QuestionRecord], cohort: Cohort, results: Results) -> list[str]:
    """What limits the finding, the gravest first."""
    if cohort["learners"] < SMALLEST_GROUP:
        return []
    found = []
    if cohort["learners"] < SMALL_CLASS:
        found.append(f"With only {cohort['learners']} learners, each question’s difficulty is a rough estimate.")
    in_use = [pair for pair in zip(questions, results["questions"], strict=True) if not pair[0]["is_void"]]
    if undetermined := sum(result["actual_level"] is None for _, result in in_use):
        sizes = ", ".join(f"{size} {level}" for size, level in zip(results["groups"]["sizes"], LEVELS, strict=True))
        found.append(
            f"The actual level of {counted(undetermined, 'question')} is undetermined, because fewer than"
            f" {SMALLEST_GROUP} learners answered in a group that it depends on (the groups are {sizes})."
        )
    unpredicted = sum(not question["predictions"] for question, _ in in_use)
    if 0 < unpredicted < len(in_use):
        found.append(
            f"The comparison leaves out {counted(unpredicted, 'question')} with no prediction from the ontology:"
            " typed, imported, or with options edited by hand."
        )
    return found


def _why_no_verdict(questions: list[QuestionRecord], cohort: Cohort, results: Results) -> Finding:
    if cohort["learners"] < SMALLEST_GROUP:
        return Finding(
            "Too few learners to judge the predictions",
            f"The analysis has answers from {counted(cohort['learners'], 'learner')}. Measuring a question takes at"
            f" least {SMALLEST_GROUP}, comparing levels takes {SMALLEST_GROUP} in each of three groups, and about"
            f" {SMALL_CLASS} give a first firm picture.",
        )
    if not any(question["predictions"] for question in questions):
        return Finding(
            "There are no predictions to judge",
            "Only generated questions, with their options unchanged, have a prediction from the ontology."
            " How hard each question really was is shown below.",
        )
    judged = sum(question["is_judged"] for question in results["questions"])
    if judged < FEWEST_ITEMS:
        return Finding(
            "Too few questions to judge the predictions",
            f"It takes at least {FEWEST_ITEMS} questions that have both a prediction and {SMALLEST_GROUP} or more"
            f" answers. This test has {judged}.",
        )
    return Finding(
        "The questions cannot be put in order",
        "Either they all have the same prediction, or they all turned out equally hard.",
    )


def _in_words(estimate: Interval) -> str:
    return f"{decimal(estimate['value'])} (95% interval {decimal(estimate['low'])} to {decimal(estimate['high'])})"
