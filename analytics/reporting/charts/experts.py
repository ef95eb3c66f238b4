"""Figures about the experts' ratings."""

from collections import Counter
from collections.abc import Sequence

from analytics.items.number_formats import signed
from analytics.reporting.blocks import Figure
from analytics.reporting.charts import plotly_parts as plot
from analytics.reporting.charts.tests import about, count_axis
from analytics.reporting.records import Bias
from analytics.reporting.report import Question
from config.phrases import counted
from psychometrics.scale import HIGHEST, LOWEST

STEPS = list(range(LOWEST, HIGHEST + 1))


def spread_of_ratings(questions: Sequence[Question]) -> Figure:
    """Each question's mean, lowest and highest rating, from the easiest to the hardest."""
    ordered = sorted(questions, key=lambda question: question.mean_rating or 0)
    spans = [(min(question.ratings), question.mean_rating or 0, max(question.ratings)) for question in ordered]
    trace = plot.points(
        [plot.label(question.name) for question in ordered],
        [mean for _, mean, _ in spans],
        [about(question, "Rated " + ", ".join(map(str, sorted(question.ratings)[:20]))) for question in ordered],
        error_y=plot.error_bars(spans) | {"thickness": 2 if len(ordered) <= plot.CROWD else 0.3},
        marker=plot.marker(among=len(ordered)),
    )
    across = plot.question_axis("Question, by mean rating", len(ordered))
    return plot.figure([trace], xaxis=across, yaxis=plot.axis("Rating", **plot.SCALE_AXIS))


def both_histograms(rated: Sequence[float], measured: Sequence[float]) -> Figure:
    kinds = [("The experts’ mean", rated, plot.ACCENT, ""), ("Measured", measured, plot.STRONG_LINE, "/")]
    traces, heights = [], []
    for name, values, colour, pattern in kinds:
        found = Counter(int(value + 0.5) for value in values)
        counts = [found[step] for step in STEPS]
        style = {"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay"}}
        hover = [f"{name}: {counted(count, 'question')}" for count in counts]
        traces += [plot.bars(STEPS, counts, hover, name=name, marker=style)] if values else []
        heights += counts
    across = plot.axis("Difficulty, to the nearest step", dtick=1)
    return plot.figure(traces, xaxis=across, yaxis=count_axis("Questions", heights))


def biases(by_person: Sequence[tuple[str, Bias]], against: str) -> Figure:
    spans = [_span(bias) for _, bias in by_person]
    reach = max(1, *(abs(end) for span in spans for end in span)) + 0.1
    trace = plot.points([mean for _, mean, _ in spans], range(len(spans)), error_x=plot.error_bars(spans))
    return plot.figure(
        [trace],
        xaxis=plot.axis(f"Rating less {against}", range=[-reach, reach]),
        shapes=[plot.upright_guide(0)],
        **plot.labelled_rows([f"{plot.label(name)}  <b>{signed(bias['value'])}</b>" for name, bias in by_person]),
    )


def _span(bias: Bias) -> tuple[float, float, float]:
    value, low, high = bias["value"], bias["low"], bias["high"]
    return value if low is None else low, value, value if high is None else high
