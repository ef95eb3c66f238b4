"""Whether one predictor beats another, and what it would take to tell."""

from functools import partial
from operator import itemgetter

from analytics.items.number_formats import p_value, with_interval
from analytics.reporting import columns, verdict
from analytics.reporting.blocks import Badge, Block, Cell, Column, Folded, Note, Section, Table
from analytics.reporting.records import PREDICTORS, Comparison
from analytics.reporting.report import Report


def sections(report: Report) -> list[Section]:
    if not (comparisons := report.record["evaluation"].get("comparisons")):
        return []
    lead = comparisons[0]
    intro = (
        f"{_outcome(report, lead)} Over the {lead['questions']:,} questions that both speak for, the first’s rank"
        f" correlation less the second’s is {with_interval(lead['difference'])}."
    )
    details = Folded(
        "Every comparison, and how much data it takes", [_table(report, comparisons), *_plans(comparisons)]
    )
    return [Section("Does one predictor beat another?", intro, [details])]


def _outcome(report: Report, comparison: Comparison) -> str:
    pair = f"{PREDICTORS[comparison['first']]} against {_in_a_sentence(comparison['second'])}"
    better = verdict.better_of(comparison, report)
    return (
        f"{pair}: {_in_a_sentence(better)} did better."
        if better
        else f"{pair}: the answers do not show which is better."
    )


def _in_a_sentence(predictor: str) -> str:
    name = PREDICTORS[predictor].removeprefix("The ")
    return name if predictor == "predicted" else f"the {name[0].lower()}{name[1:]}"


def _table(report: Report, comparisons: list[Comparison]) -> Table:
    test = "Steiger’s test of two correlations with the same measurement, with the class’s error added."
    adjusted = "By Holm’s method, for all of the rows. The verdict needs this to be under 0.05."
    return Table(
        "comparisons",
        "Predictor against predictor",
        [
            columns.text("First", lambda row: PREDICTORS[row["first"]]),
            columns.text("Second", lambda row: PREDICTORS[row["second"]]),
            Column("Better", partial(_better_cell, report), is_number=False),
            columns.count("n", itemgetter("questions"), meaning="The questions that both speak for."),
            columns.number("First r", itemgetter("first_r")),
            columns.number("Second r", itemgetter("second_r")),
            columns.estimate("Difference", itemgetter("difference"), meaning="Over its 95% interval, not adjusted."),
            columns.number("p", itemgetter("p_value"), p_value, meaning=test),
            columns.number("Adjusted p", itemgetter("adjusted_p"), p_value, meaning=adjusted),
        ],
        comparisons,
    )


def _better_cell(report: Report, row: Comparison) -> Cell:
    if better := verdict.better_of(row, report):
        return Cell(
            "", (PREDICTORS[better],), badges=[Badge("The first" if better == row["first"] else "The second", "good")]
        )
    return Cell("Cannot tell", (None,), style="muted")


def _plans(comparisons: list[Comparison]) -> list[Block]:
    needed = {
        (one["first"], one["second"], plan["difference"], plan["learners"]): plan["questions"]
        for one in comparisons
        for plan in one["plans"]
    }
    if not needed:
        return [Note("The difficulties are measured too roughly to plan a study by. That takes more learners.")]

    def with_class(learners: int) -> Column:
        return columns.count(
            f"{learners} learners", lambda row: needed[row[0], row[1], row[2], learners], group="Questions needed, with"
        )

    table = Table(
        "plans",
        "What it would take to tell",
        [
            columns.text("First", lambda row: PREDICTORS[row[0]]),
            columns.text("Second", lambda row: PREDICTORS[row[1]]),
            columns.tenths("True difference", itemgetter(2), meaning="In rank correlation with true difficulty."),
            *map(with_class, sorted({key[3] for key in needed})),
        ],
        list(dict.fromkeys(key[:3] for key in needed)),
    )
    how = Note(
        "So many questions, each answered by so many learners, show the difference four times in five, if that"
        " comparison is the only one that you test. The figures suppose questions and predictors like these, so they"
        " are a rough guide."
    )
    return [table, how]
