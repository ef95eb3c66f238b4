"""Predicted against actual difficulty."""

from collections.abc import Callable
from functools import partial
from typing import Any

from analytics.items.number_formats import UNKNOWN, decimal
from analytics.reporting import columns, verdict
from analytics.reporting.blocks import Badge, Cell, Chart, Column, Note, Section, Table, folded, pair, present
from analytics.reporting.charts import predictions as charts
from analytics.reporting.pages import comparisons, levels
from analytics.reporting.records import PREDICTORS, PredictorResult
from analytics.reporting.report import Question, Report
from analytics.reporting.trait_groups import alpha, share_correct
from psychometrics.group_settings import LEVELS, SMALLEST_GROUP

ORIGINS = {
    "predicted": "As it stood when the question was first served",
    "rank": "Stem score × choice set, as a rank",
    "expert": "Answer spaces and their popularity",
    "beginner": "Depth in the hierarchies",
    "average": "The mean of those two",
    "choice_set": "Similarity × obscurity",
    "similarity": "The older method",
    "author": "From 1 to 5",
    "experts": "From 1 to 5, blind",
    "assistant": "A language model’s, from 1 to 5",
    "given": "Not a prediction: it may have been measured on these same answers",
}
CAPTIONS = {
    "predicted": "Fixed before anyone answered. On the dotted line it would be exact.",
    "rank": "Vinu and Kumar’s score from the ontology alone, as a rank among its questions.",
}
MEASURED = (
    "From 1 to 5, by these answers alone: at 3, the average learner has an even chance. Below it is the same in"
    f" logits, with its 95% interval. It needs {SMALLEST_GROUP} answers."
)


def sections(report: Report) -> list[Section]:
    headline, detail, tone = verdict.on_predictions(report)
    found = [Section(headline, detail, tone=tone, cautions=verdict.cautions_on_predictions(report))]
    if report.items["persons"] >= SMALLEST_GROUP:
        found += [*_scatter(report), *comparisons.sections(report)]
        by_level = levels.sections(report.record["evaluation"])
        found += folded(*_predictors(report), *by_level, _groups(report), *_for_a_paper(report))
    return found


def _scatter(report: Report) -> list[Section]:
    predictors = report.record["evaluation"]["predictors"]
    scatters = [
        Chart(PREDICTORS[name], charts.against_measured(name, report.analysed), caption)
        for name, caption in CAPTIONS.items()
        if predictors[name]["all"]["questions"]
    ]
    intro = (
        "Each point is a question, and its line is the 95% interval of how hard the learners found it, from 1 (easy)"
        " to 5 (hard). The more the points rise to the right, the better the prediction. A triangle lies beyond the"
        " end of the scale."
    )
    return [Section("Predicted against actual difficulty", intro, present(pair(*scatters)))] if scatters else []


def _for_a_paper(report: Report) -> list[Section]:
    figures = [
        Chart(f"{PREDICTORS[name]}, for a paper", charts.for_a_paper(name, report.analysed, r))
        for name, result in report.record["evaluation"]["predictors"].items()
        if (r := result["all"]["r"])
    ]
    intro = "In logits, with each question’s label and 95% interval, and Spearman’s r. A saved figure has no title."
    return [Section("Figures for a paper", intro, present(pair(*figures)))] if figures else []


def _predictors(report: Report) -> list[Section]:
    results = report.record["evaluation"]["predictors"]
    if not any(result["all"]["questions"] for result in results.values()):
        return []
    valid = "Questions that should be easier for an expert than for a beginner are also judged apart."
    table = Table(
        "predictors",
        "Rank correlation with measured difficulty",
        [
            Column("Predictor", _predictor_cell, is_number=False),
            Column(
                "Verdict",
                partial(_chance_cell, report),
                is_number=False,
                meaning="It beats chance only if its whole 95% interval is above 0. It is no better than chance only"
                " if the interval also rules out a useful 0.4.",
            ),
            *_correlation_columns("all", "All questions"),
            *_correlation_columns("valid", "Easier for experts"),
            *_correlation_columns("invalid", "The others"),
        ],
        list(results.items()),
    )
    known = {name: r for name, result in results.items() if (r := result["all"]["r"])}
    beating = {name for name, r in known.items() if verdict.against_chance(r, report) == verdict.BEATS_CHANCE}
    chart = (
        Chart("The predictors side by side", charts.correlations(known, beating), "Lines are 95% intervals.")
        if known
        else None
    )
    luck = Note("With this many predictors, one may beat chance by luck. Decide beforehand which you are testing.")
    return [
        Section("Every predictor", f"Each is held against the same measurement. {valid}", present(table, luck, chart))
    ]


def _predictor_cell(row: tuple[str, PredictorResult]) -> Cell:
    return Cell(PREDICTORS[row[0]], (PREDICTORS[row[0]],), ORIGINS[row[0]])


def _chance_cell(report: Report, row: tuple[str, PredictorResult]) -> Cell:
    whole = row[1]["all"]
    words, tone = verdict.against_chance(whole["r"], report)[:2] if whole["questions"] else ("None to judge", "")
    return Cell("", (words,), badges=[Badge(words, tone)])


def _correlation_columns(part: str, heading: str) -> list[Column]:
    meaning = "Spearman’s: 1 is the exact order, 0 is no relation and −1 is reversed. Under it is its 95% interval."
    return [
        columns.count("n", lambda row: row[1][part]["questions"], group=heading, meaning="Questions."),
        columns.estimate("r", lambda row: row[1][part]["r"], group=heading, meaning=meaning),
    ]


def _groups(report: Report) -> Section:
    sizes, tolerance = report.record["evaluation"]["groups"]["sizes"], decimal(report.settings.groups.tolerance)
    actual = f"The highest group whose alpha is at least its θ − {tolerance}, or low if there is none."
    table = Table(
        "groups",
        "P and alpha by trait group",
        [
            columns.question(),
            columns.text("Easier for experts", _is_easier_for_experts),
            columns.level("Predicted", lambda row: row.about["predicted_level"], "None", group="Level"),
            columns.level(
                "Actual", lambda row: row.judged["actual_level"], "Undetermined", group="Level", meaning=actual
            ),
            columns.difficulty("Measured difficulty", lambda row: row.measured, meaning=MEASURED),
            *(column for group in range(len(LEVELS)) for column in _group_columns(group)),
        ],
        report.analysed,
    )
    is_worth_drawing = max(sizes) >= SMALLEST_GROUP
    chart = Chart("Share correct by trait group", charts.shares_by_group(report.analysed)) if is_worth_drawing else None
    return Section("Each question, by trait group", _how_grouped(report), present(chart, table))


def _is_easier_for_experts(question: Question) -> str:
    return {True: "Yes", False: "No", None: ""}[question.about["valid"]]


def _group_columns(group: int) -> list[Column]:
    def cell(write: Callable[[Any], tuple[str, tuple]], question: Question) -> Cell:
        result = question.judged["groups"][group]
        return Cell(*write(result), style="thin" if result["size"] < SMALLEST_GROUP else "")

    def write_share(result: Any) -> tuple[str, tuple]:
        return decimal(share_correct(result)), (share_correct(result), result["correct"], result["size"])

    def write_alpha(result: Any) -> tuple[str, tuple]:
        # A file's cell cannot hold an infinite number.
        infinite = {"−∞": "minus infinity", "+∞": "infinity", UNKNOWN: None}
        return alpha(result), (infinite.get(alpha(result), result["alpha"]),)

    heading = f"{LEVELS[group].capitalize()} group"
    share = (
        f"The group’s share correct. Figures in italics come from under {SMALLEST_GROUP} learners, and decide nothing."
    )
    implied = "The difficulty that P implies: θ − ln(P / (1 − P)). It is +∞ if no one was right, and −∞ if all were."
    return [
        Column("P", partial(cell, write_share), group=heading, meaning=share, parts=("", "correct", "answers")),
        Column("alpha", partial(cell, write_alpha), group=heading, meaning=implied),
    ]


def _how_grouped(report: Report) -> str:
    groups, settings = report.record["evaluation"]["groups"], report.settings.groups
    if groups["basis"] == "self_rating":
        checked = ", checked against their course grades" if settings.grade_check else ""
        basis = f"The groups are the learners’ own ratings of their level{checked}."
    else:
        why = (
            "Fewer than half of the learners rated their own level, so the" if settings.basis == "automatic" else "The"
        )
        basis = f"{why} groups are thirds by ability, estimated for each question from the answers to all the others."
    low, medium, high = groups["sizes"]
    left_out = [
        (groups["unrated"], "{:,} gave no rating."),
        (groups["failed_grade_check"], "The grade check left out {:,}."),
        (groups["drawn_out"], "The draw for equal groups left out {:,}."),
    ]
    sizes = f"They hold {low:,} (low), {medium:,} (medium) and {high:,} (high)."
    return " ".join([basis, sizes, *(words.format(count) for count, words in left_out if count)])
