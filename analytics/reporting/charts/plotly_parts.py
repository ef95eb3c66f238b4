"""The parts of a Plotly figure, as plain JSON. Colours name the stylesheet's tokens, which charts.js looks up."""

import html
import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from psychometrics.scale import HIGHEST, LOWEST, MIDDLE

Part = dict[str, Any]

TEXT, MUTED, LINE, STRONG_LINE = "var(--text)", "var(--muted)", "var(--line)", "var(--line-strong)"
ACCENT, GOOD, WARN, BAD = "var(--accent)", "var(--good)", "var(--warn)", "var(--bad)"
LEVEL_SYMBOLS = {"low": "circle", "medium": "square", "high": "diamond"}
SCALE_AXIS = {"range": [LOWEST - 0.15, HIGHEST + 0.15], "dtick": 1}
SHARE_AXIS = {"range": [-0.04, 1.04], "tickformat": ".0%", "dtick": 0.25}
COUNT_AXIS = {"rangemode": "tozero", "tickformat": ",~r", "nticks": 6}
# With more points than this, each is drawn small and without its interval.
CROWD = 150


def figure(traces: Iterable[Part], **layout: Any) -> Part:
    data = list(traces)
    shared = {
        "font": {"family": "var(--font)", "color": MUTED, "size": 13},
        "paper_bgcolor": "var(--surface)",
        "plot_bgcolor": "var(--surface)",
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "showlegend": any("name" in trace for trace in data),
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "var(--surface)", "bordercolor": MUTED, "font": {"color": TEXT}, "align": "left"},
    }
    return {"data": [{"showlegend": "name" in trace} | trace for trace in data], "layout": shared | layout}


def axis(title: str, **options: Any) -> Part:
    # A fixed range lets a finger on the chart scroll the page.
    plain = {"gridcolor": LINE, "zeroline": False, "fixedrange": True, "automargin": True}
    return {"title": {"text": title, "standoff": 10}, **plain, **options}


def question_axis(title: str, count: int) -> Part:
    """With a place for each question, by its name."""
    return axis(title, type="category", showgrid=False, showticklabels=count <= CROWD)


def points(x: Sequence[Any], y: Sequence[Any], hover: Sequence[str] = (), **options: Any) -> Part:
    labels = {"hoverinfo": "text", "hovertext": list(hover)} if hover else {"hoverinfo": "skip"}
    return {"type": "scatter", "mode": "markers", "x": list(x), "y": list(y), "marker": marker(), **labels, **options}


def line(x: Sequence[Any], y: Sequence[Any], colour: str = ACCENT, dash: str = "solid", **options: Any) -> Part:
    style: Part = {"mode": "lines", "line": {"color": colour, "dash": dash, "width": 2}}
    return points(x, y, **style | options)


def bars(x: Sequence[Any], y: Sequence[Any], hover: Sequence[str] = (), colour: str = ACCENT, **options: Any) -> Part:
    labels = {"hoverinfo": "text", "hovertext": list(hover)} if hover else {"hoverinfo": "skip"}
    return {"type": "bar", "x": list(x), "y": list(y), "marker": {"color": colour}, **labels, **options}


def middles(edges: Sequence[float]) -> list[float]:
    return [(low + high) / 2 for low, high in pairwise(edges)]


def marker(colour: str = ACCENT, symbol: Any = "circle", among: int = 0) -> Part:
    roomy = {"size": 10, "line": {"color": "var(--surface)", "width": 1}}
    return {"color": colour, "symbol": symbol, **({"size": 5, "opacity": 0.65} if among > CROWD else roomy)}


def symbol_on_scale(usual: str, logit: float) -> str:
    """A point beyond the scale is drawn at its end, and points off it."""
    if MIDDLE + logit > HIGHEST:
        return "triangle-up"
    return "triangle-down" if MIDDLE + logit < LOWEST else usual


def error_bars(intervals: Sequence[Sequence[float]], colour: str = ACCENT, among: int = 0) -> Part:
    """From (low, value, high)."""
    return {
        "array": [high - value for _, value, high in intervals],
        "arrayminus": [value - low for low, value, _ in intervals],
        "color": colour,
        "thickness": 1,
        "width": 0,
        "visible": among <= CROWD,
    }


def guide(x0: float, y0: float, x1: float, y1: float, **options: Any) -> Part:
    dotted = {"color": MUTED, "width": 1, "dash": "dot"}
    return {"type": "line", "x0": x0, "y0": y0, "x1": x1, "y1": y1, "layer": "below", "line": dotted, **options}


def upright_guide(x: float) -> Part:
    return guide(x, 0, x, 1, yref="paper")


def labelled_rows(labels: Sequence[str]) -> Part:
    """The layout of a chart with a row for each label, numbered from 0. Labels go above, where they fit on a phone."""
    above = {"xref": "paper", "x": 0, "xanchor": "left", "yanchor": "bottom", "showarrow": False, "yshift": 7}
    style = {"font": {"color": TEXT}, "bgcolor": "var(--surface)", "borderpad": 0}
    return {
        "yaxis": {"visible": False, "range": [len(labels) - 0.6, -0.8], "fixedrange": True},
        "annotations": [above | style | {"y": row, "text": label} for row, label in enumerate(labels)],
        "height": 70 + 46 * len(labels),
    }


@lru_cache(maxsize=10_000)  # A question is labelled in many charts.
def label(text: str, width: int = 36, lines: int = 1) -> str:
    """Plotly reads a little HTML in labels, so an author's text is escaped."""
    wrapped = textwrap.wrap(text[: 2 * width * lines], width, max_lines=lines, placeholder="…")
    return "<br>".join(html.escape(part, quote=False) for part in wrapped)
