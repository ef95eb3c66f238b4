"""Whether the model holds, and whether the other ways of measuring difficulty bear it out."""

from operator import itemgetter
from typing import Any

from analytics.items.number_formats import decimal, percent
from analytics.items.settings import MODELS
from analytics.reporting import columns
from analytics.reporting.blocks import (
    Badge,
    Cell,
    Chart,
    Column,
    Note,
    Section,
    Stat,
    Stats,
    Table,
    folded,
    pair,
    present,
)
from analytics.reporting.charts import tests as charts
from analytics.reporting.columns import of_item
from analytics.reporting.pages import model_checks
from analytics.reporting.report import Question, Report
from config.phrases import counted
from psychometrics.scale import MIDDLE, on_scale

QUICK = "From the counts of right and wrong answers, and the median time. On its scale, half correct is about 2."


def sections(report: Report) -> list[Section]:
    if not report.items["responses"]:
        return [Section("No answers yet", "The checks on each way of measuring difficulty will be here.", tone="")]
    more = folded(*_correlations(report), _strong_and_weak(report), _by_method(report))
    return [*model_checks.sections(report), _coverage(report), *more]


def _coverage(report: Report) -> Section:
    coverage, hasty, settings = report.items["coverage"], report.items["hasty"], report.settings.items
    of_all = f"of {coverage['items']:,}"
    dropped = "every statistic" if hasty["dropped_everywhere"] else "the banded fit only"
    stats = [
        Stat(f"{coverage['model']:,} {of_all}", f"by {MODELS[settings.model]}", "The model in the settings."),
        Stat(f"{coverage['quick']:,} {of_all}", "by the quick estimate", "From counts and times."),
        Stat(
            f"{coverage['banded']:,} {of_all}", "by banded Rasch", f"It needs learners in all {settings.bands} bands."
        ),
        Stat(
            f"{hasty['count']:,}",
            "hasty answers dropped",
            f"From {dropped}: {percent(hasty['count'] / hasty['timed'])} of those timed."
            if hasty["timed"]
            else "No answer has a time.",
        ),
    ]
    note = Note(coverage["note"], "warning", ("Change the number of bands", "settings")) if coverage["note"] else None
    return Section("Coverage", "How many questions each method gives a difficulty for.", present(Stats(stats), note))


def _correlations(report: Report) -> list[Section]:
    names = {
        "rating": "The author’s rating",
        "model": MODELS[report.items["model"]],
        "quick": "Quick estimate",
        "banded": "Banded Rasch",
        "p": "Percent correct",
    }
    table = Table(
        "correlations",
        "Rank correlations between the measures",
        [
            columns.text("Of", lambda row: names[row["first"]]),
            columns.text("With", lambda row: names[row["second"]]),
            columns.count("Questions", itemgetter("items")),
            columns.estimate(
                "r", itemgetter("r"), meaning="Spearman’s, over its 95% interval. A dash is too little data."
            ),
            Column(
                "Note",
                _construction_cell,
                is_number=False,
                meaning="Estimates made from the same answers agree whatever the data, so that validates nothing.",
            ),
        ],
        report.items["correlations"],
    )
    intro = "Harder questions have fewer right answers, so correlations with percent correct should be below 0."
    if not any(row["first"] == "rating" for row in table.rows):
        intro += " The author’s ratings join the table once enough questions have one."
    return [Section("Do the measures agree?", intro, [table])] if table.rows else []


def _construction_cell(row: Any) -> Cell:
    words = "High by construction" if row["by_construction"] else ""
    return Cell("", (words,), badges=[Badge(words)] if words else [])


def _strong_and_weak(report: Report) -> Section:
    levels, title = report.items["strong_weak"], "Strong and weak learners"
    intro = "Strong learners have a proficiency of 4 or more in the question’s concept, and weak ones 2 or less."
    if not any(level["strong_n"] or level["weak_n"] for level in levels):
        return Section(title, intro, [Note("No learner is measured as either yet: that takes more answers from each.")])
    table = Table(
        "strong-weak",
        "Share correct by level",
        [
            columns.count("Level", itemgetter("level")),
            columns.count("Questions", itemgetter("items")),
            *(
                column
                for group in ("strong", "weak")
                for column in (
                    columns.count("Answers", itemgetter(f"{group}_n"), group=group.capitalize()),
                    columns.share("Correct", itemgetter(f"{group}_p"), group=group.capitalize()),
                )
            ),
        ],
        levels,
    )
    caption = "Both lines should fall as questions get harder, with the strong learners’ above."
    return Section(
        title, intro, present(pair(Chart("By difficulty level", charts.strong_and_weak(levels), caption), table))
    )


def _by_method(report: Report) -> Section:
    banded = "Fitted at the midpoints of bands of proficiency, without hasty answers. A dash means not covered."
    table = Table(
        "methods",
        "Difficulty by each method",
        [
            columns.question(),
            columns.share("Correct", of_item("p")),
            columns.tenths("Author", lambda question: question.about["predictions"].get("author")),
            columns.tenths(
                MODELS[report.items["model"]], _by_model, write=_within_scale, meaning="3 + b, shown within 1 to 5."
            ),
            columns.tenths("Value", of_item("quick", "value"), group="Quick estimate"),
            columns.count("Level", of_item("quick", "level"), group="Quick estimate"),
            columns.tenths("Value", of_item("banded", "b"), write=_within_scale, group="Banded Rasch"),
            columns.count("Level", of_item("banded", "level"), group="Banded Rasch"),
            columns.count("Hasty", of_item("times", "hasty"), meaning="Answers among the quickest 15% in the concept."),
        ],
        report.analysed,
    )
    notes = [Note(f"Quick estimate: {QUICK}"), Note(f"Banded Rasch: {banded}")]
    intro = f"{counted(len(report.analysed), 'question')}. Neither of the last two methods changes the bank."
    return Section("Each question, by each method", intro, [table, *notes])


def _by_model(question: Question) -> float | None:
    return None if question.item["b"] is None else MIDDLE + question.item["b"]


def _within_scale(value: float | None) -> str:
    return decimal(None if value is None else on_scale(value - MIDDLE), 1)
