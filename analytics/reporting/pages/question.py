"""One question: its findings, its curves, its times, and every estimate of its difficulty."""

from collections.abc import Iterator
from operator import attrgetter

from analytics.items.number_formats import UNKNOWN, around, decimal, percent
from analytics.items.settings import MODELS
from analytics.reporting import columns
from analytics.reporting.blocks import Chart, Note, Section, Stat, Stats, Table, folded, pair, present
from analytics.reporting.charts import question as charts
from analytics.reporting.charts.question import Estimate
from analytics.reporting.pages.overview import by_kind
from analytics.reporting.pages.questions import differences, option_columns
from analytics.reporting.records import Interval
from analytics.reporting.report import Question, Report
from analytics.reporting.verdict import SMALL_CLASS
from config.phrases import counted
from psychometrics.scale import MIDDLE, on_scale


def sections(report: Report, question: Question) -> list[Section]:
    if not question.is_analysed:
        return [Section("No one has answered it yet", tone=""), *_estimates(report, question)]
    return [
        _findings(report, question),
        *_curves(question),
        *folded(*_estimates(report, question), *_times(report, question), *differences(report, [question])),
    ]


def _findings(report: Report, question: Question) -> Section:
    item = question.item
    if question.about["is_void"]:
        return Section("This question is void", "It counts for no one, and has no statistics.", tone="")
    own = [finding for finding in report.items["findings"] if finding["item"] == question.name]
    stats = Stats(
        [
            Stat(f"{item['n']:,}", "answers", f"With {item['skips']:,} SKIP, and without {item['reports']:,} INVALID."),
            Stat(percent(item["p"]), "correct"),
            Stat(UNKNOWN if item["b"] is None else decimal(on_scale(item["b"]), 1), "difficulty", "From 1 to 5."),
            Stat(decimal(item["r_rest"]), "item-rest correlation", "Good questions are above 0.2."),
            Stat(decimal(item["infit"]), "infit", f"Outfit {decimal(item['outfit'])}. The model expects 1."),
        ]
    )
    if own:
        blocks = [*by_kind(report, own, names_questions=False), stats]
        return Section("This question needs a look", blocks=blocks, tone="warning")
    if item["n"] < SMALL_CLASS:
        return Section("Too few answers to judge this question", blocks=[stats], tone="")
    return Section("No fault shows in this question", blocks=[stats], tone="success")


def _curves(question: Question) -> list[Section]:
    item = question.item
    has_options = any(option["kind"] == "option" for option in item["options"])
    curve = options = None
    if len(item["bands"]) > 1:
        caption = "The points should rise along the curve. Their lines are 95% intervals."
        curve = Chart("Share correct by ability", charts.curve_over_bands(item), caption)
        caption = "The key should rise with ability, and each distractor fall."
        options = Chart("Each option by ability", charts.option_curves(item), caption) if has_options else None
    rows = [(question, option) for option in item["options"]]
    table = Table("options", "Options", option_columns(), rows) if rows and item["n"] + item["reports"] else None
    intro = "Learners are banded by their ability on the other questions." if curve else "There are too few to draw."
    unrecorded = (
        None if has_options or not item["n"] else Note("Only right and wrong were recorded, not the option chosen.")
    )
    blocks = present(table, unrecorded, pair(curve, options))
    return [Section("Who answered what", intro, blocks)] if blocks else []


def _estimates(report: Report, question: Question) -> list[Section]:
    estimates = [*_before_answers(question), *_from_answers(report, question), *_in_bank(report, question)]
    if not estimates:
        return []
    table = Table(
        "estimates",
        "The estimates",
        [
            columns.text("Estimate", attrgetter("name")),
            columns.estimate("3 + logit", Estimate._asdict, lambda value: decimal(value, 1)),
            columns.text("From", attrgetter("basis")),
        ],
        estimates,
    )
    caption = "Lines are 95% intervals. What lies beyond 1 or 5 is drawn at the end, and is in full in the table."
    chart = Chart("Side by side", charts.estimates_side_by_side(estimates), caption)
    level = question.judged["actual_level"] if question.measured else None
    intro = f"By the trait groups, its actual level was {level}." if level else ""
    return [Section("Every estimate of its difficulty", intro, present(pair(chart, table)))]


def _before_answers(question: Question) -> Iterator[Estimate]:
    predictions = question.about["predictions"]
    if "predicted" in predictions:
        prediction = around(predictions["predicted"], question.about["predicted_sd"])
        yield _from_logits("Prediction", "Fixed before anyone answered", prediction, is_measured=False)
    if (logit := question.overruled_difficulty) is not None:
        yield Estimate("The published score", "Its rank among the ontology’s questions", MIDDLE + logit)
    if "given" in predictions:
        yield Estimate("Came with it", "From its file, or from an earlier course", MIDDLE + predictions["given"])
    if "assistant" in predictions:
        yield Estimate("The assistant", "A language model’s rating, from 1 to 5", predictions["assistant"])
    if "author" in predictions:
        yield Estimate("The author", "A rating from 1 to 5", predictions["author"])
    if ratings := question.ratings:
        basis = f"The mean of {counted(len(ratings), 'rating')}, from {min(ratings)} to {max(ratings)}"
        yield Estimate("The experts", basis, predictions["experts"])


def _from_answers(report: Report, question: Question) -> Iterator[Estimate]:
    if not question.is_analysed:
        return
    item, settings = question.item, report.settings.items
    if question.measured:
        yield _from_logits("Measured", "Rasch, on these answers alone", question.measured)
    is_the_same = settings.model == "rasch" and settings.prior and not (settings.fixed_guessing or settings.drop_hasty)
    if item["b"] is not None and not (question.measured and is_the_same):
        yield _from_logits(MODELS[settings.model], "The model in the settings", around(item["b"], item["se_b"]))
    if item["banded"]["b"] is not None:
        basis = f"{settings.bands} bands of proficiency, without hasty answers"
        yield Estimate("Banded Rasch", basis, item["banded"]["b"], is_measured=True)
    if item["quick"]:
        basis = "Not a logit, but a scale of its own: half correct is about 2"
        yield Estimate("Quick estimate", basis, item["quick"]["value"], is_measured=True)


def _in_bank(report: Report, question: Question) -> Iterator[Estimate]:
    if now := report.bank.get(question.about.get("item", 0)):
        basis = f"What new tests are built on ({now.source})"
        yield _from_logits("In the bank now", basis, around(now.value, now.sd), is_measured=now.source != "predicted")


def _from_logits(name: str, basis: str, logits: Interval, *, is_measured: bool = True) -> Estimate:
    value, low, high = (MIDDLE + logit for logit in (logits["value"], logits["low"], logits["high"]))
    return Estimate(name, basis, value, low, high, is_measured)


def _times(report: Report, question: Question) -> list[Section]:
    if not (times := question.item["times"]):
        return []
    lower, median, upper = times["quartiles"]
    stats = [
        Stat(_seconds(median), "median time", f"Half took {lower:.0f} to {upper:.0f} seconds."),
        Stat(_seconds(times["median_right"]), "when right"),
        Stat(_seconds(times["median_wrong"]), "when wrong"),
        Stat(f"{times['hasty']:,}", "hasty answers", "Among the quickest 15% in its concept."),
    ]
    figure = charts.time_histogram(times, report.items["time_edges"])
    return [
        Section(
            "Times", blocks=[Stats(stats), Chart("Time taken", figure, "The last bar holds longer times too.", "short")]
        )
    ]


def _seconds(value: float | None) -> str:
    return UNKNOWN if value is None else f"{value:.0f} s"
