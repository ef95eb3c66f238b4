"""Whether the model's assumptions hold. These sections open the page of checks."""

from operator import itemgetter

from analytics.items import model_verdicts
from analytics.items.findings import Verdict
from analytics.items.records import ModelChecks
from analytics.reporting import columns
from analytics.reporting.blocks import Badge, Block, Cell, Column, Folded, Note, Section, Table
from analytics.reporting.report import Report
from analytics.reporting.verdict import SMALL_CLASS
from config.phrases import counted
from psychometrics.group_settings import FEWEST_ITEMS


def sections(report: Report) -> list[Section]:
    if "model_checks" not in report.items:
        return []
    if not (checks := report.items["model_checks"]):
        needs = f"It takes {FEWEST_ITEMS} questions that the same {SMALL_CLASS} learners answered with mixed success."
        return [Section("Too few answers to check the model", needs, tone="")]
    checked = Note(
        f"The three checks cover {counted(checks['items'], 'question')} and {counted(checks['persons'], 'learner')}."
        " A small class can hide what they look for. Each learner’s lz is in the response data."
    )
    return [
        _section(model_verdicts.on_dimensions(checks), Folded("The eigenvalues", [_eigenvalues(checks)])),
        _section(model_verdicts.on_dependence(checks), _pairs(report, checks)),
        _section(model_verdicts.on_persons(checks), checked),
    ]


def _section(verdict: Verdict, block: Block) -> Section:
    return Section(verdict.headline, verdict.detail, [block], verdict.tone)


def _eigenvalues(checks: ModelChecks) -> Table:
    found, group = checks["dimensionality"], "Chance gives up to"
    series = zip(found["eigenvalues"], found["if_one_ability"], found["if_unrelated"], strict=True)
    one = "The 98th percentile in classes simulated from a one-ability model with free slopes."
    horn = "Horn’s: the 95th percentile with unrelated questions. A second ability must exceed both."
    return Table(
        "eigenvalues",
        "Parallel analysis",
        [
            columns.count("Component", itemgetter(0)),
            columns.number("Eigenvalue", itemgetter(1), meaning="Of the questions’ Pearson correlations."),
            columns.number("One ability", itemgetter(2), group=group, meaning=one),
            columns.number("No ability", itemgetter(3), group=group, meaning=horn),
        ],
        [(number, *values) for number, values in enumerate(series, 1)],
    )


def _pairs(report: Report, checks: ModelChecks) -> Block:
    found = checks["local_dependence"]
    rule = "A pair is dependent if this is over 0.2, and beyond the highest that chance gives among all the pairs."
    table = Table(
        "q3",
        "The pairs with the highest Q3",
        [
            columns.question(lambda row: report.questions[row["first"]]),
            columns.question(lambda row: report.questions[row["second"]])._replace(title="With"),
            columns.number("Q3", itemgetter("q3"), meaning="The correlation of what the model leaves unexplained."),
            columns.number("Above the mean", lambda row: row["q3"] - found["mean"], meaning=rule),
            Column("Dependent", _dependent_cell, is_number=False),
        ],
        found["highest"],
    )
    return table if found["dependent"] else Folded("The highest pairs", [table])


def _dependent_cell(row: dict) -> Cell:
    return Cell("", (True,), badges=[Badge("Yes", "warn")]) if row["is_dependent"] else Cell("No", (False,))
