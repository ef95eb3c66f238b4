"""How the experts' ratings compare with each other, and with measured difficulty."""

from collections.abc import Sequence
from operator import attrgetter, itemgetter
from typing import Any

from analytics.items.number_formats import UNKNOWN, decimal, signed
from analytics.reporting import columns, verdict
from analytics.reporting.blocks import Chart, Column, Note, Section, Stat, Stats, Table, folded, pair, present
from analytics.reporting.charts import experts as charts
from analytics.reporting.charts.predictions import against_measured
from analytics.reporting.records import Interval
from analytics.reporting.report import Question, Report
from config.phrases import counted
from psychometrics.scale import on_scale

MOST_MISJUDGED = 10
MOST_PEOPLE_DRAWN = 20
BIAS = "Above 0, questions were rated harder than they proved. It may be chance if the 95% interval under it holds 0."


def sections(report: Report) -> list[Section]:
    headline, detail, tone = verdict.on_experts(report)
    rated = [question for question in report.questions.values() if question.ratings]
    found = [Section(headline, detail, tone=tone)]
    if rated:
        found += [_agreement(report, rated), _against_measured(rated), *_misjudged(report), _experts(report)]
    return [*found, *folded(*_creators(report), *_ratings(rated))]


def _agreement(report: Report, rated: Sequence[Question]) -> Section:
    panel = report.record["panel"]
    stats = [
        _stat(panel["icc"], "ICC of one expert", "How far any one expert’s rating can be relied on."),
        _stat(panel["icc_mean"], "ICC of their mean", "How far the panel’s mean can be."),
        _stat(panel["alpha"], "Krippendorff’s alpha", "1 is full agreement, and 0 is chance."),
    ]
    caption = "Each point is a question’s mean rating, and its line runs from the lowest to the highest."
    chart = Chart("The spread of ratings", charts.spread_of_ratings(rated), caption, "short")
    intro = f"From the {counted(panel['compared'], 'question')} that two or more experts rated."
    return Section("Agreement among the experts", intro, [Stats(stats), chart])


def _stat(estimate: Interval | None, label: str, meaning: str) -> Stat:
    if estimate is None:
        return Stat(UNKNOWN, label, "There are too few shared ratings, or they are all the same.")
    interval = f"95% interval {decimal(estimate['low'])} to {decimal(estimate['high'])}."
    return Stat(decimal(estimate["value"]), label, f"{interval} {meaning}")


def _against_measured(rated: Sequence[Question]) -> Section:
    both = [question for question in rated if question.measured]
    means = [question.mean_rating or 0 for question in both or rated]
    measured = [on_scale(question.measured["value"]) for question in both if question.measured]
    caption = "A panel’s mean tends to stay nearer the middle than real difficulties do."
    histograms = Chart("Both histograms", charts.both_histograms(means, measured), caption if both else "")
    if not both:
        return Section("Ratings against measured difficulty", "No rated question has been measured yet.", [histograms])
    caption = "On the dotted line the experts were exactly right. Above it, a question was harder than they thought."
    scatter = Chart("Mean rating against measured difficulty", against_measured("experts", both), caption)
    intro = f"The {counted(len(both), 'question')} with both ratings and enough answers."
    return Section("Ratings against measured difficulty", intro, present(pair(scatter, histograms)))


def _misjudged(report: Report) -> list[Section]:
    title = "Questions that the experts misjudged"
    if not (worst := verdict.misjudged(report)[:MOST_MISJUDGED]):
        is_measured = any(question.misjudgement is not None for question in report.analysed)
        none = "None can be named: every gap is within what these answers can measure."
        return [Section(title, none)] if is_measured else []
    table = Table("misjudged", "The most misjudged questions", [columns.question(), *_comparison()], worst)
    intro = (
        "These gaps are too wide to be the measurement’s error. A question that was far harder than its experts"
        " thought may be unclear, or have the wrong key."
    )
    return [Section(title, intro, [table])]


def _comparison() -> list[Column]:
    gap = "The mean rating less the measured difficulty, both on 1 to 5. Below 0, it was harder than they thought."
    return [
        columns.tenths("Mean rating", attrgetter("mean_rating")),
        columns.difficulty("Measured", attrgetter("measured")),
        columns.estimate("Gap", _gap, signed, meaning=f"{gap} Under it is the measurement’s 95% interval."),
    ]


def _gap(question: Question) -> Interval | None:
    rating, b = question.mean_rating, question.measured
    if rating is None or b is None:
        return None
    return Interval(
        value=rating - on_scale(b["value"]), low=rating - on_scale(b["high"]), high=rating - on_scale(b["low"])
    )


def _experts(report: Report) -> Section:
    experts = report.record["panel"]["experts"]
    table = Table(
        "experts",
        "Each expert",
        [
            columns.text("Expert", lambda row: report.person(row["person"])),
            columns.count("Ratings", itemgetter("ratings")),
            columns.number("Mean", itemgetter("mean")),
            columns.estimate("Bias", itemgetter("against_measured"), signed, meaning=BIAS),
            columns.estimate(
                "Against the others",
                itemgetter("against_others"),
                signed,
                meaning="Their rating less the other experts’ mean, on the same questions.",
            ),
            columns.estimate("Rank correlation", itemgetter("correlation"), meaning="With measured difficulty."),
        ],
        experts,
    )
    chart = _bias_chart(report, experts, "against_measured", "measured difficulty", "Experts against measurement")
    chart = chart or _bias_chart(report, experts, "against_others", "the others’ mean", "Experts against each other")
    return Section(
        "Each expert’s bias", "Whether they rate questions harder or easier than they are.", present(chart, table)
    )


def _bias_chart(report: Report, people: Sequence[Any], key: str, against: str, title: str) -> Chart | None:
    known = [(report.person(row["person"]), row[key]) for row in people if row[key]]
    return Chart(title, charts.biases(known, against)) if 0 < len(known) <= MOST_PEOPLE_DRAWN else None


def _creators(report: Report) -> list[Section]:
    creators = [creator for creator in report.record["panel"]["creators"] if creator["own"] or creator["experts"]]
    if not creators:
        return []
    table = Table(
        "creators",
        "Each creator",
        [
            columns.text("Creator", lambda row: report.person(row["person"])),
            columns.count("Questions", itemgetter("questions")),
            columns.estimate("Their own ratings’ bias", itemgetter("own"), signed, meaning=BIAS),
            columns.estimate(
                "The experts’ bias", itemgetter("experts"), signed, meaning="The same, on this creator’s questions."
            ),
        ],
        creators,
    )
    chart = _bias_chart(report, creators, "own", "measured difficulty", "Creators against measurement")
    unrated = None if any(creator["own"] for creator in creators) else Note("No creator has rated their own questions.")
    return [
        Section(
            "Each creator’s bias", "By who wrote, imported or generated the question.", present(chart, table, unrated)
        )
    ]


def _ratings(rated: Sequence[Question]) -> list[Section]:
    table = Table(
        "ratings",
        "Ratings by question",
        [
            columns.question(),
            *(_step_column(step) for step in charts.STEPS),
            columns.number(
                "SD", attrgetter("rating_spread"), meaning="Of its ratings. Above 1, the experts are at odds."
            ),
            *_comparison(),
        ],
        rated,
    )
    return [Section("Every rated question", blocks=[table])] if rated else []


def _step_column(step: int) -> Column:
    return columns.count(str(step), lambda question: question.ratings.count(step), group="Experts who gave")
