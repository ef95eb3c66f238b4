"""What to fix, and then how the questions worked together."""

from collections.abc import Sequence
from operator import itemgetter

from analytics.items.findings import KINDS
from analytics.items.number_formats import UNKNOWN, decimal, p_value
from analytics.items.records import Finding
from analytics.items.settings import MODELS
from analytics.reporting import columns, verdict
from analytics.reporting.blocks import (
    Badge,
    Block,
    Cell,
    Chart,
    Column,
    Findings,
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
from analytics.reporting.report import Report
from config.phrases import counted
from psychometrics.group_settings import FEWEST_ITEMS, SMALLEST_GROUP


def sections(report: Report) -> list[Section]:
    found = [_what_to_fix(report)]
    if report.items["persons"] >= SMALLEST_GROUP:
        found += [_scores(report), *_predictions(report)]
        found += folded(_reliability(report), *_targeting(report), *_models(report))
    return found


def by_kind(report: Report, findings: Sequence[Finding], *, names_questions: bool = True) -> list[Block]:
    return [
        Findings(kind, found, names_questions)
        for code, kind in KINDS.items()
        if (found := [(report.questions[finding["item"]], finding) for finding in findings if finding["code"] == code])
    ]


def _what_to_fix(report: Report) -> Section:
    headline, detail, tone = verdict.on_questions(report)
    cautions = list(report.items["cautions"])
    if report.record["narrowing"] and 0 < len(report.analysed) < FEWEST_ITEMS:
        few = counted(len(report.analysed), "question")
        cautions.append(f"The findings rest on all of the questions, but the scores below on just {few}.")
    return Section(headline, detail, by_kind(report, report.items["findings"]), tone, cautions)


def _scores(report: Report) -> Section:
    """A mark counts what was left unanswered as wrong, and the statistics leave it out. So each has its own name."""
    items, marks = report.items, report.record.get("marks")
    answered = "SKIP counts as wrong. INVALID, and whatever was left unanswered, is left out."
    stats = [Stat(f"{marks['learners'] if marks else items['persons']:,}", "learners")]
    if marks:
        declined = report.record["cohort"]["declined"]
        without = f", but without the {declined:,} who declined research" if declined else ""
        as_marked = f"Median {marks['scores']['median']:.0f}%. As on the test’s Marks page{without}."
        stats.append(Stat(f"{marks['scores']['mean']:.0f}%", "mean mark", as_marked))
    if (scores := items["scores"]) and not (marks and f"{scores['mean']:.0f}%" == stats[-1].value):
        stats.append(Stat(f"{scores['mean']:.0f}%", "right, of the questions answered", answered))
    stats.append(Stat(decimal(items["reliability"]), "reliability", "0.8 or more tells learners apart well."))
    if marks:
        figure = charts.score_histogram(marks["scores"]["histogram"], "Mark")
        return Section("Marks", blocks=[Stats(stats), Chart("How the marks are spread", figure, style="short")])
    figure_of_scores = scores and charts.score_histogram(scores["histogram"], "Right, of the questions answered")
    chart = Chart("How the scores are spread", figure_of_scores, style="short") if figure_of_scores else None
    return Section("Scores", blocks=present(Stats(stats), chart))


def _reliability(report: Report) -> Section:
    items, scores = report.items, report.items["scores"]
    complete = f"From the {counted(items['n_complete'], 'learner')} who answered every question."
    complete = complete if items["n_complete"] else "It needs learners who answered every question."
    stats = [
        Stat(f"{items['responses']:,}", "responses", f"From {counted(items['persons'], 'learner')}."),
        Stat(
            decimal(scores["sd"], 0) if scores else UNKNOWN, "points of SD", "Of the percent right, of those answered."
        ),
        Stat(decimal(items["alpha"]), "Cronbach’s alpha", complete),
        Stat(decimal(items["sem"], 1), "marks of error", "How far chance typically moves a score (SEM)."),
    ]
    return Section("Spread and error of the scores", blocks=[Stats(stats)])


def _targeting(report: Report) -> list[Section]:
    abilities, information = report.items["abilities"], report.items["information"]
    placed = [question for question in report.analysed if question.item["b"] is not None]
    if not (abilities and information and placed):
        return []
    wright_map = Chart(
        "Wright map",
        charts.wright_map(abilities, placed),
        "Abler learners and harder questions are higher up. A question tells most about the learners level with it.",
        "tall",
    )
    curve = Chart(
        "Test information",
        charts.information_curve(information),
        "Where information is high, the error of a learner’s estimated ability is small.",
        "tall",
    )
    intro = "Ability and difficulty share one scale, in logits. The average learner is at 0."
    return [Section("How well the questions suit the learners", intro, present(pair(wright_map, curve)))]


def _predictions(report: Report) -> list[Section]:
    if "evaluation" not in report.record:
        return []
    headline, detail, _ = verdict.on_predictions(report)
    return [Section(headline, blocks=[Note(detail, link=("See predicted against actual", "predictions"))])]


def _models(report: Report) -> list[Section]:
    models, used = report.items["models"], MODELS[report.items["model"]]
    if len(models) < 2:
        return []
    best = next((MODELS[model["model"]] for model in models if model["is_best"]), used)
    intro = f"These pages use {used}" + (", which BIC prefers." if best == used else f". BIC prefers {best}.")
    table = Table(
        "models",
        "Model comparison",
        [
            Column("Model", _model_cell, is_number=False, parts=("", "converged")),
            columns.tenths("Log-likelihood", itemgetter("loglik")),
            columns.count("Parameters", itemgetter("parameters")),
            columns.tenths(
                "AIC", itemgetter("aic"), meaning="Misfit, with a penalty for each parameter. Lower is better."
            ),
            columns.tenths("BIC", itemgetter("bic"), meaning="The same, with a penalty that grows with the class."),
            columns.tenths(
                "χ²",
                itemgetter("chi2"),
                meaning="The likelihood-ratio test against the model above. Priors make it approximate.",
            ),
            columns.count("df", itemgetter("df")),
            columns.number("p", itemgetter("p_value"), p_value),
        ],
        models,
    )
    return [Section("Which model fits", intro, [table])]


def _model_cell(model: dict) -> Cell:
    badges = [Badge("Best by BIC", "good")] * model["is_best"] + [Badge("Not converged", "warn")] * (
        not model["converged"]
    )
    return Cell(MODELS[model["model"]], (MODELS[model["model"]], model["converged"]), badges=badges)
