"""What a run comes to, in plain words."""

from collections import Counter
from typing import NamedTuple

from analytics.items.findings import KINDS
from analytics.items.number_formats import percent, with_interval
from analytics.reporting.records import Interval
from analytics.reporting.report import Report
from config.phrases import counted
from psychometrics.group_settings import FEWEST_ITEMS, LEVELS, SMALLEST_GROUP

# Under this, even a middling question's 95% interval spans about two points of the five-point scale.
SMALL_CLASS = 30
WEAK_CORRELATION, CLOSE_CORRELATION = 0.4, 0.7


class Verdict(NamedTuple):
    headline: str
    detail: str
    tone: str = ""  # "success", "warning", "danger", or none while there is no verdict


def against_chance(correlation: Interval | None) -> tuple[str, str]:
    """The words, and a badge's tone."""
    if correlation is None:
        return "Too little data", ""
    if correlation["high"] < 0:
        return "Runs the wrong way", "bad"
    return ("Beats chance", "good") if correlation["low"] > 0 else ("No better than chance", "warn")


def on_questions(report: Report) -> Verdict:
    learners, findings = report.items["persons"], report.items["findings"]
    if not report.analysed and report.record["narrowing"]:
        return Verdict("No answered question matches", f"None of the questions here is {report.record['narrowing']}.")
    if findings:
        counts = Counter(finding["code"] for finding in findings)
        code = next(code for code in KINDS if code in counts)
        flagged = len({finding["item"] for finding in findings})
        detail = f"In all, {flagged:,} of {counted(len(report.analysed), 'question')} could do with a look."
        return Verdict(KINDS[code].headline(counts[code]), detail, KINDS[code].tone)
    if not learners:
        return Verdict("There are no answers to analyse", "Only a learner’s first response to a question counts.")
    detail = f"The analysis has answers from {counted(learners, 'learner')}"
    if learners < SMALL_CLASS:
        detail += f". It takes about {SMALL_CLASS} for a first firm picture."
        return Verdict("Too few learners to judge the questions", detail)
    if len(report.analysed) < FEWEST_ITEMS and not report.record["narrowing"]:
        return Verdict("Too few questions to judge them by each other", detail + ".")
    detail += ". Nothing in them points to a wrong key, an unused distractor, or a question that does not discriminate."
    return Verdict("No question shows a fault", detail, "success")


def on_predictions(report: Report) -> Verdict:
    evaluation = report.record["evaluation"]
    own, baseline = (evaluation["predictors"][name]["all"] for name in ("predicted", "similarity"))
    if not (correlation := own["r"]):
        return _why_no_verdict(report)
    detail = f"Over {own['questions']:,} questions, the rank correlation of predicted with measured difficulty is "
    detail += f"{with_interval(correlation)}."
    if baseline["r"]:
        over = "" if baseline["questions"] == own["questions"] else f" over {baseline['questions']:,}"
        detail += f" The older similarity baseline reached {with_interval(baseline['r'])}{over}."
    if share := evaluation["levels"]["predicted"]["agreement"]:
        detail += (
            f" The predicted level was the actual one for {share['hits']:,} of {counted(share['total'], 'question')}"
            f" ({percent(share['value'])}), where chance would give {percent(share['chance'])}"
            f" and a perfect predictor about {percent(evaluation['perfect']['agreement'])}."
        )
    if correlation["high"] < 0:
        return Verdict("The predictions ran the wrong way: questions predicted hard were the easier", detail, "warning")
    if correlation["low"] <= 0:
        return Verdict("The predictions did no better than chance could", detail, "warning")
    if correlation["value"] < CLOSE_CORRELATION:
        return Verdict("The predictions beat chance, and got the order partly right", detail, "success")
    if correlation["low"] < WEAK_CORRELATION:
        return Verdict("The predictions beat chance, but it takes more questions to say by how much", detail, "success")
    return Verdict("The predictions put the questions in nearly the right order", detail, "success")


def cautions_on_predictions(report: Report) -> list[str]:
    """What limits the verdict, the gravest first."""
    learners = report.items["persons"]
    if learners < SMALLEST_GROUP:
        return []
    found = []
    if learners < SMALL_CLASS:
        found.append(f"With only {learners} learners, each question’s difficulty is a rough estimate.")
    if report.items["linked_sets"] > 1:
        found.append(
            "Some questions share no learners with the rest, and compare only if the classes are equally able."
        )
    in_use = [question for question in report.analysed if not question.about["is_void"]]
    if undetermined := sum(question.judged["actual_level"] is None for question in in_use):
        by_level = zip(report.record["evaluation"]["groups"]["sizes"], LEVELS, strict=True)
        sizes = ", ".join(f"{size:,} {level}" for size, level in by_level)
        found.append(
            f"The actual level of {counted(undetermined, 'question')} is undetermined, because fewer than"
            f" {SMALLEST_GROUP} learners answered in a group that it depends on (the groups are {sizes})."
        )
    unpredicted = sum("predicted" not in question.about["predictions"] for question in in_use)
    if 0 < unpredicted < len(in_use):
        found.append(
            f"The comparison leaves out {counted(unpredicted, 'question')} with no prediction: typed, imported, or"
            " with options edited by hand."
        )
    return found


def _why_no_verdict(report: Report) -> Verdict:
    if report.items["persons"] < SMALLEST_GROUP:
        return Verdict(
            "Too few learners to judge the predictions",
            f"The analysis has answers from {counted(report.items['persons'], 'learner')}. Measuring a question takes"
            f" at least {SMALLEST_GROUP}, comparing levels takes {SMALLEST_GROUP} in each of three groups, and about"
            f" {SMALL_CLASS} give a first firm picture.",
        )
    if not any("predicted" in question.about["predictions"] for question in report.analysed):
        return Verdict(
            "There are no predictions to judge",
            "A question has one if it was generated and its options are unchanged, or if it was rated or given a"
            " learned difficulty before anyone answered it.",
        )
    judged = report.record["evaluation"]["predictors"]["predicted"]["all"]["questions"]
    if judged < FEWEST_ITEMS:
        return Verdict(
            "Too few questions to judge the predictions",
            f"It takes at least {FEWEST_ITEMS} questions that have both a prediction and {SMALLEST_GROUP} or more"
            f" answers. Here there {'is' if judged == 1 else 'are'} {judged}.",
        )
    return Verdict(
        "The questions cannot be put in order",
        "Either they all have the same prediction, or they all turned out equally hard.",
    )


def on_experts(report: Report) -> Verdict:
    rated = sum(bool(question.ratings) for question in report.questions.values())
    if not rated:
        return Verdict(
            "No expert has rated these questions",
            "Once experts rate them from 1 to 5, this page shows how far they agree, and how near they came to the"
            " measured difficulty.",
        )
    panel, compared = report.record["panel"], report.record["evaluation"]["predictors"]["experts"]["all"]
    detail = f"{counted(len(panel['experts']), 'expert')} rated {counted(rated, 'question')}."
    if panel["icc"]:
        detail += f" Their agreement is {_agreement_in_words(panel['icc'])}: ICC {with_interval(panel['icc'])}."
    if not (correlation := compared["r"]):
        needs = (
            f" It takes {FEWEST_ITEMS} questions with differing ratings, each answered by {SMALLEST_GROUP} learners."
        )
        return Verdict("The ratings cannot be held against measured difficulty yet", detail + needs)
    detail += (
        f" Over {compared['questions']:,} questions, the rank correlation of their mean rating with measured"
        f" difficulty is {with_interval(correlation)}."
    )
    if correlation["high"] < 0:
        return Verdict("The experts’ ratings ran the wrong way", detail, "warning")
    if correlation["low"] <= 0:
        return Verdict("The experts’ ratings did no better than chance could", detail, "warning")
    return Verdict("The experts’ ratings beat chance", detail, "success")


def _agreement_in_words(icc: Interval) -> str:
    """Both ends of the interval, so that a few ratings never sound firm."""
    grades = [(0.5, "poor"), (0.75, "moderate"), (0.9, "good"), (float("inf"), "excellent")]
    words = (next(word for bound, word in grades if end < bound) for end in (icc["low"], icc["high"]))
    return " to ".join(dict.fromkeys(words))
