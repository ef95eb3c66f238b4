"""What a run comes to, in plain words."""

from collections import Counter
from statistics import NormalDist, fmean
from typing import NamedTuple

from analytics.items.findings import KINDS, Verdict
from analytics.items.number_formats import percent, with_interval
from analytics.reporting.records import LEADING, Comparison, Interval, perfect_for
from analytics.reporting.report import Question, Report
from config.phrases import counted
from psychometrics.confidence import Z_95
from psychometrics.group_settings import FEWEST_ITEMS, LEVELS, SMALLEST_GROUP
from psychometrics.scale import on_scale

# Under this, even a middling question's 95% interval spans about two points of the five-point scale.
SMALL_CLASS = 30
# Fewer cannot even show how much learners differ, which every interval rests on.
FEWEST_FOR_VERDICT = 10
WEAK_CORRELATION, FAIR_CORRELATION, CLOSE_CORRELATION, EXACT_CORRELATION = 0.4, 0.55, 0.7, 0.95
RISK = 0.05
HALF_A_STEP = 0.5


class Standing(NamedTuple):
    """What a rank correlation shows."""

    words: str
    badge: str  # its tone
    headline: str  # about "{}", which is plural
    tone: str


BEATS_CHANCE = Standing("Beats chance", "good", "{} beat chance", "success")
WRONG_WAY = Standing("Runs the wrong way", "bad", "{} ran the wrong way", "warning")
NO_BETTER = Standing("No better than chance", "warn", "{} did no better than chance could", "warning")
UNDECIDED = Standing("Cannot tell yet", "", "{} cannot be told from chance yet", "")
TOO_FEW = Standing("Too few learners", "", "{} cannot be judged by so few learners", "")
NO_DATA = Standing("Too little data", "", "{} cannot be judged yet", "")


def against_chance(correlation: Interval | None, report: Report) -> Standing:
    """Failing to beat chance counts against a predictor only if a useful correlation is ruled out."""
    if correlation is None:
        return NO_DATA
    if has_too_few_learners(report):
        return TOO_FEW
    if correlation["high"] < 0:
        return WRONG_WAY
    if correlation["low"] > 0:
        return BEATS_CHANCE
    return NO_BETTER if correlation["high"] < WEAK_CORRELATION else UNDECIDED


def has_too_few_learners(report: Report) -> bool:
    return report.items["persons"] < FEWEST_FOR_VERDICT


def better_of(comparison: Comparison, report: Report) -> str | None:
    """The predictor that is shown to be the better, if either is."""
    if comparison["adjusted_p"] >= RISK or has_too_few_learners(report):
        return None
    return comparison["first"] if comparison["difference"]["value"] > 0 else comparison["second"]


def misjudged(report: Report) -> list[Question]:
    """The worst first. A gap must exceed the ratings' rounding, and the error that any of so many could have."""
    judged = [(one, one.measured) for one in report.analysed if one.ratings and one.measured]
    if not judged or has_too_few_learners(report):
        return []
    widening = NormalDist().inv_cdf(1 - RISK / 2 / len(judged)) / Z_95
    found = []
    for question, b in judged:
        reach = widening * (b["high"] - b["value"])
        low, high = on_scale(b["value"] - reach) - HALF_A_STEP, on_scale(b["value"] + reach) + HALF_A_STEP
        if not low <= fmean(question.ratings) <= high:
            found.append(question)
    return sorted(found, key=lambda question: -abs(question.misjudgement or 0))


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
    results = {name: result["all"] for name, result in evaluation["predictors"].items()}
    judged = [(name, r) for name in LEADING if name in results and (r := results[name]["r"])]
    if not judged:
        return _why_no_verdict(report)
    (lead, correlation), count = judged[0], results[judged[0][0]]["questions"]
    subject = LEADING[lead]
    detail = (
        f"Over {count:,} questions, their rank correlation with measured difficulty is {with_interval(correlation)}."
    )
    if lead in evaluation["levels"] and (share := evaluation["levels"][lead]["agreement"]):
        detail += (
            f" The predicted level was the actual one for {share['hits']:,} of {counted(share['total'], 'question')}"
            f" ({percent(share['value'])}), where chance would give {percent(share['chance'])}"
            f" and a perfect predictor about {percent(perfect_for(lead, evaluation)['agreement'])}."
        )
    for name, r in judged[1:]:
        over = "" if results[name]["questions"] == count else f" over {results[name]['questions']:,}"
        detail += f" {LEADING[name]} reached {with_interval(r)}{over}."
    if lead == "given":
        caveat = " They came with the questions, so they are no prediction, and may rest on these same answers."
        return Verdict("There is no prediction to judge, only the difficulties that were given", detail + caveat)
    if (standing := against_chance(correlation, report)) != BEATS_CHANCE:
        return _verdict(standing, subject, detail)
    if correlation["low"] >= CLOSE_CORRELATION:
        return Verdict(f"{subject} put the questions in nearly the right order", detail, "success")
    if correlation["low"] >= FAIR_CORRELATION:
        return Verdict(f"{subject} beat chance, and got the order largely right", detail, "success")
    if correlation["high"] < EXACT_CORRELATION:
        return Verdict(f"{subject} beat chance, and got the order partly right", detail, "success")
    return Verdict(f"{subject} beat chance, but it takes more data to say by how much", detail, "success")


def _verdict(standing: Standing, subject: str, detail: str) -> Verdict:
    if standing == TOO_FEW:
        detail += f" A verdict takes at least {FEWEST_FOR_VERDICT} learners."
    elif standing == UNDECIDED:
        detail += " The interval holds both 0 and a useful correlation, so it takes more questions or learners."
    return Verdict(standing.headline.format(subject), detail, standing.tone)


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
            f"The comparison leaves out {counted(unpredicted, 'question')} whose difficulty was not known"
            " beforehand, or whose options were edited by hand."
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
    return _verdict(against_chance(correlation, report), "The experts’ ratings", detail)


def _agreement_in_words(icc: Interval) -> str:
    """Both ends of the interval, so that a few ratings never sound firm."""
    grades = [(0.5, "poor"), (0.75, "moderate"), (0.9, "good"), (float("inf"), "excellent")]
    words = (next(word for bound, word in grades if end < bound) for end in (icc["low"], icc["high"]))
    return " to ".join(dict.fromkeys(words))
