"""Figures about one question."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from analytics.items.number_formats import decimal, percent
from analytics.items.records import ItemResult, OptionResult, Times
from analytics.reporting.blocks import Figure
from analytics.reporting.charts import plotly_parts as plot
from analytics.reporting.charts.tests import count_axis
from config.phrases import counted
from psychometrics.scale import MIDDLE, on_scale

CURVE_STEPS = 60
DISTRACTOR_STYLES = [
    (plot.ACCENT, "square"),
    ("var(--high)", "diamond"),
    (plot.WARN, "triangle-up"),
    ("var(--low)", "triangle-down"),
]
OTHER_STYLES = {"skip": (plot.MUTED, "circle-open"), "invalid": (plot.BAD, "x")}


class Estimate(NamedTuple):
    """Of a question's difficulty, on 1 to 5 but not held within it."""

    name: str
    basis: str
    value: float
    low: float | None = None
    high: float | None = None
    is_measured: bool = False


def curve_over_bands(item: ItemResult) -> Figure:
    bands = item["bands"]
    abilities = [band["ability"] for band in bands]
    observed = plot.points(
        abilities,
        [band["p"] for band in bands],
        [f"{percent(band['p'])} of {counted(band['n'], 'learner')}" for band in bands],
        name="Observed",
        marker=plot.marker(plot.TEXT),
        error_y=plot.error_bars([(band["low"], band["p"], band["high"]) for band in bands], plot.TEXT),
    )
    reach = max(3, *(abs(ability) + 0.5 for ability in abilities))
    grid = [reach * (2 * step / CURVE_STEPS - 1) for step in range(CURVE_STEPS + 1)]
    model = [] if item["b"] is None else [plot.line(grid, [_chance(item, at) for at in grid], name="The model’s curve")]
    return plot.figure(
        [*model, observed],
        xaxis=plot.axis("Ability (logits)", range=[-reach, reach]),
        yaxis=plot.axis("Share correct", **plot.SHARE_AXIS),
    )


def _chance(item: ItemResult, ability: float) -> float:
    floor, slope = item["c"] or 0, 1 if item["a"] is None else item["a"]
    return floor + (1 - floor) * (1 + math.tanh(slope * (ability - (item["b"] or 0)) / 2)) / 2


def option_curves(item: ItemResult) -> Figure:
    abilities, styles = [band["ability"] for band in item["bands"]], cycle(DISTRACTOR_STYLES)
    traces = [
        _option_curve(option, abilities, _style(option, styles))
        for option in item["options"]
        if option["count"] or option["kind"] == "option"
    ]
    return plot.figure(
        traces, xaxis=plot.axis("Ability (logits)"), yaxis=plot.axis("Share who chose it", **plot.SHARE_AXIS)
    )


def _style(option: OptionResult, distractors: Iterator[tuple[str, str]]) -> tuple[str, str]:
    return (plot.GOOD, "circle") if option["is_key"] else OTHER_STYLES.get(option["kind"]) or next(distractors)


def _option_curve(option: OptionResult, abilities: Sequence[float], style: tuple[str, str]) -> plot.Part:
    name = plot.label(option["label"], 24) + (" (key)" if option["is_key"] else "")
    return plot.line(
        abilities,
        option["by_band"],
        style[0],
        "solid" if option["is_key"] else "dot",
        hover=[f"{name}: {percent(share)}" for share in option["by_band"]],
        name=name,
        mode="lines+markers",
        marker=plot.marker(*style),
    )


def time_histogram(times: Times, edges: Sequence[float]) -> Figure:
    spans = [f"{low:g} to {high:g} seconds" for low, high in pairwise(edges[:-1])] + [f"{edges[-2]:g} seconds or more"]
    hover = [f"{span}: {counted(count, 'answer')}" for span, count in zip(spans, times["counts"], strict=True)]
    return plot.figure(
        [plot.bars(plot.middles(edges), times["counts"], hover)],
        xaxis=plot.axis("Seconds"),
        yaxis=count_axis("Answers", times["counts"]),
        bargap=0.08,
    )


def estimates_side_by_side(estimates: Sequence[Estimate]) -> Figure:
    kinds = [("From the answers", True, plot.ACCENT, "circle"), ("From elsewhere", False, plot.WARN, "diamond")]
    traces = []
    for name, is_measured, colour, symbol in kinds:
        rows = [row for row, estimate in enumerate(estimates) if estimate.is_measured == is_measured]
        spans = [_span(estimates[row]) for row in rows]
        style: plot.Part = {
            "name": name,
            "marker": plot.marker(colour, symbol),
            "error_x": plot.error_bars(spans, colour),
        }
        traces += [plot.points([value for _, value, _ in spans], rows, **style)] if rows else []
    labels = [f"{estimate.name}  <b>{decimal(_span(estimate)[1], 1)}</b>" for estimate in estimates]
    return plot.figure(traces, xaxis=plot.axis("Difficulty", **plot.SCALE_AXIS), **plot.labelled_rows(labels))


def _span(estimate: Estimate) -> list[float]:
    ends = (estimate.low, estimate.value, estimate.high)
    return [on_scale((estimate.value if end is None else end) - MIDDLE) for end in ends]
