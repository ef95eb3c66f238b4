"""Every question's statistics."""

from collections.abc import Callable
from functools import partial
from typing import Any

from analytics.items.number_formats import UNKNOWN, around, decimal, p_value
from analytics.items.records import Dif, OptionResult
from analytics.items.settings import MODELS
from analytics.reporting import columns
from analytics.reporting.blocks import Badge, Cell, Chart, Column, Section, Table, folded, present
from analytics.reporting.charts import tests as charts
from analytics.reporting.columns import of_item
from analytics.reporting.report import Question, Report
from psychometrics.group_settings import SMALLEST_GROUP
from psychometrics.scale import on_scale

OptionRow = tuple[Question, OptionResult]
DifRow = tuple[Question, Dif]

R_REST = "The correlation of getting it right with the score on the other questions. Good ones are above 0.2."
ETS_TONES = {"A": "", "B": "warn", "C": "bad"}


def sections(report: Report) -> list[Section]:
    if not report.items["responses"]:
        return [Section("No answers yet", "Each question’s statistics will be here.", tone="")]
    more = folded(_classical(report), _by_model(report), *_options(report), *differences(report, report.analysed))
    return [_in_brief(report), *more]


def _in_brief(report: Report) -> Section:
    table = Table(
        "questions",
        "Every question",
        [
            columns.question(),
            columns.findings(),
            columns.count("Answers", of_item("n")),
            columns.share("Correct", of_item("p")),
            columns.estimate(
                "Difficulty",
                _difficulty,
                partial(decimal, places=1),
                meaning="From 1 to 5: at 3, the average learner has an even chance. Under it is its likely range.",
            ),
        ],
        report.analysed,
    )
    return Section("How each question did", "Open a question to see who chose what, and more.", [table])


def _difficulty(question: Question) -> dict[str, float] | None:
    if question.item["b"] is None or question.item["n"] < SMALLEST_GROUP:
        return None
    logits = around(question.item["b"], question.item["se_b"])
    return {"value": on_scale(logits["value"]), "low": on_scale(logits["low"]), "high": on_scale(logits["high"])}


def _classical(report: Report) -> Section:
    table = Table(
        "classical",
        "Classical statistics",
        [
            columns.question(),
            columns.findings(),
            columns.count("Answers", of_item("n"), meaning="Right, wrong and SKIP."),
            columns.share("Correct", of_item("p")),
            columns.number("Item-rest r", of_item("r_rest"), meaning=R_REST),
            columns.number(
                "Upper − lower",
                of_item("discrimination"),
                meaning="The share correct in the top 27% of learners, less that in the bottom 27%.",
            ),
            columns.number(
                "Alpha without it",
                of_item("alpha_without"),
                meaning="If this is above the test’s alpha, the test is more reliable without the question.",
            ),
            columns.count("SKIP", of_item("skips"), meaning="Said that they did not know. It counts as wrong."),
            columns.count("INVALID", of_item("reports"), meaning="Reported a fault, and are left out of its figures."),
        ],
        report.analysed,
    )
    known = [question for question in report.analysed if question.item["r_rest"] is not None]
    caption = "Each point is a question. The higher it is, the better it tells abler learners from weaker ones."
    chart = Chart("Ease and discrimination", charts.ease_against_discrimination(known), caption) if known else None
    return Section("Discrimination, SKIP and INVALID", blocks=present(chart, table))


def _by_model(report: Report) -> Section:
    model = report.items["model"]
    slope = "The slope: how sharply the chance of a right answer rises with ability."
    floor = "The floor: the chance of a right answer at the lowest ability."
    has_floor = any(question.item["c"] for question in report.analysed)
    shown = [
        columns.question(),
        columns.text("Concept", of_item("concept")) if any(q.item["concept"] for q in report.analysed) else None,
        columns.with_error("b", of_item("b"), of_item("se_b"), meaning="Difficulty in logits. Add 3 for 1 to 5."),
        columns.with_error("a", of_item("a"), of_item("se_a"), meaning=slope) if model != "rasch" else None,
        columns.with_error("c", of_item("c"), of_item("se_c"), meaning=floor) if has_floor else None,
        columns.number(
            "Infit",
            of_item("infit"),
            meaning="How noisy the answers were, for learners near its level. The model expects 1; over 1.3 is poor.",
        ),
        columns.number("Outfit", of_item("outfit"), meaning="The same, but moved more by lucky guesses and slips."),
        columns.count("Linked set", of_item("linked_set"), meaning="Difficulties compare only within a set.")
        if report.items["linked_sets"] > 1
        else None,
    ]
    table = Table("model", f"{MODELS[model]} estimates", list(filter(None, shown)), report.analysed)
    return Section("Difficulty in logits, and fit", "A dash means that the answers cannot tell.", [table])


def _options(report: Report) -> list[Section]:
    rows = [(question, option) for question in report.analysed for option in question.item["options"]]
    if not any(option["kind"] == "option" for _, option in rows):
        return []
    table = Table("options", "Every option", [columns.question(lambda row: row[0]), *option_columns()], rows)
    return [Section("Options", "A good distractor draws some learners, and mostly the weaker ones.", [table])]


def option_columns() -> list[Column]:
    """For rows of a question and an option."""
    return [
        Column("Option", _option_cell, is_number=False, parts=("", "is the key")),
        columns.count("Chosen by", _second("count")),
        columns.share("Share", _second("share")),
        columns.number("Mean ability", _second("ability"), meaning="Of those who chose it, in logits."),
        columns.number(
            "Option-rest r",
            _second("r_rest"),
            meaning="Of choosing it with the other answers: above 0 for a key, and below 0 for a distractor.",
        ),
    ]


def _option_cell(row: OptionRow) -> Cell:
    option = row[1]
    return Cell(option["label"], (option["label"], option["is_key"]), badges=[Badge("Key", "good")] * option["is_key"])


def differences(report: Report, questions: list[Question]) -> list[Section]:
    groups = report.items["groups"]
    rows = [(question, dif) for question in questions for dif in question.item["dif_by_group"]]
    if not (groups and rows):
        return []
    sizes = ", ".join(f"{name} ({size:,})" for name, size in groups["sizes"].items())
    reference = f"“{groups['reference']}”"
    table = Table(
        "dif",
        "Mantel-Haenszel DIF",
        [
            columns.question(lambda row: row[0]),
            columns.text("Group", _second("focal")),
            columns.number("Odds ratio", _second("odds_ratio"), meaning=f"Above 1, the question favours {reference}."),
            columns.with_error("Delta", _second("delta"), _second("se_delta"), meaning="−2.35 × ln(odds ratio)."),
            columns.number("χ²", _second("chi2")),
            columns.number("p", _second("p_value"), p_value),
            Column("ETS class", _ets_cell, is_number=False, meaning="A is negligible, B moderate and C large."),
        ],
        rows,
    )
    by = f", by “{report.settings.group_by}”," if report.settings.group_by else ""
    intro = (
        f"Whether learners with equal scores fare differently from those in {reference}. The groups{by} are {sizes}."
    )
    return [Section("Differences between groups", intro, [table])]


def _ets_cell(row: DifRow) -> Cell:
    ets = row[1]["ets"]
    return Cell("", (ets,), badges=[Badge(ets, ETS_TONES[ets])]) if ets else Cell(UNKNOWN, (None,))


def _second(key: str) -> Callable[[Any], Any]:
    return lambda row: row[1][key]
