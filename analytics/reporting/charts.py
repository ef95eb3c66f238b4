"""Plotly figures, as plain JSON. Colours name the stylesheet's tokens, which static/js/charts.js looks up."""

import html
import textwrap
from typing import Any

from analytics.reporting.numbers import (
    SCALE_HIGH,
    SCALE_LOW,
    SCALE_MIDDLE,
    decimal,
    in_logits,
    on_scale,
    percent,
    share_correct,
)
from analytics.reporting.records import PREDICTORS, Interval, QuestionRecord, QuestionResult, Results
from psychometrics.group_settings import LEVELS

Figure = dict[str, Any]

MUTED, LINE, ACCENT = "var(--muted)", "var(--line)", "var(--accent)"
LEVEL_SYMBOLS = {"low": "circle", "medium": "square", "high": "diamond"}
SCALE_AXIS = {"range": [SCALE_LOW - 0.15, SCALE_HIGH + 0.15], "dtick": 1}
SHARE_AXIS = {"range": [-0.04, 1.04], "tickformat": ".0%", "dtick": 0.25}


def against_measured(predictor: str, questions: list[QuestionRecord], results: Results) -> Figure:
    """A point for each judged question: a predictor's score across, and measured difficulty up."""
    is_on_scale = predictor == "predicted"
    points = [
        (question, result["difficulty"])
        for question, result in zip(questions, results["questions"], strict=True)
        if result["is_judged"] and result["difficulty"]
    ]
    points.sort(key=lambda point: abs(point[1]["value"]))  # the legend copies a trace's first marker
    traces = [
        _level_trace(level, predictor, chosen)
        for level in LEVELS
        if (chosen := [point for point in points if point[0]["predicted_level"] == level])
    ]
    across = _axis("Predicted difficulty", **SCALE_AXIS) if is_on_scale else _axis("Similarity of the options")
    diagonal = {"type": "line", "x0": SCALE_LOW, "y0": SCALE_LOW, "x1": SCALE_HIGH, "y1": SCALE_HIGH, "layer": "below"}
    shapes = [diagonal | {"line": {"color": MUTED, "width": 1, "dash": "dot"}}] if is_on_scale else []
    return _figure(traces, xaxis=across, yaxis=_axis("Measured difficulty", **SCALE_AXIS), shapes=shapes)


def agreement_beside_chance(results: Results) -> Figure | None:
    shares = {PREDICTORS[name]: scores["agreement"] for name, scores in results["predictors"].items()}
    known = {name: share for name, share in shares.items() if share}
    if not known:
        return None
    references = {
        "Chance": next(iter(known.values()))["chance"],
        "A perfect predictor": results["perfect"]["agreement"],
    }
    values = {name: share["value"] for name, share in known.items()} | references
    labels = [f"{name}  <b>{percent(value)}</b>" for name, value in values.items()]
    bar = {"type": "bar", "orientation": "h", "hoverinfo": "skip", "width": 0.38}
    errors = _error_bars([(share["low"], share["value"], share["high"]) for share in known.values()], "var(--text)")
    rows, heights, split = list(range(len(values))), list(values.values()), len(known)
    traces = [
        bar | {"y": rows[:split], "x": heights[:split], "marker": {"color": ACCENT}, "error_x": errors | {"width": 4}},
        bar | {"y": rows[split:], "x": heights[split:], "marker": {"color": "var(--line-strong)"}},
    ]
    # Above the bars, where they fit on a phone.
    above = {"x": 0, "xanchor": "left", "yanchor": "bottom", "showarrow": False, "font": {"color": "var(--text)"}}
    return _figure(
        traces,
        xaxis=_axis("Questions at their predicted level", **SHARE_AXIS),
        yaxis={"visible": False, "range": [len(rows) - 0.6, -0.7], "fixedrange": True},
        annotations=[above | {"y": row - 0.2, "text": label} for row, label in zip(rows, labels, strict=True)],
        showlegend=False,
    )


def shares_by_group(questions: list[QuestionRecord], results: Results) -> Figure:
    """Each group's share correct, with the questions from the easiest to the hardest."""
    pairs = zip(questions, results["questions"], strict=True)
    ordered = sorted((pair for pair in pairs if pair[1]["answers"]), key=lambda pair: _ease(pair[1]), reverse=True)
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": f"{level.capitalize()} group",
            "x": [str(question["position"]) for question, _ in ordered],
            "y": [share_correct(result["groups"][group]) for _, result in ordered],
            "marker": _marker(level),
            "hoverinfo": "text",
            "hovertext": [
                _hover(question, "{correct} of {size} right".format(**result["groups"][group]))
                for question, result in ordered
            ],
        }
        for group, level in enumerate(LEVELS)
    ]
    across = _axis("Question, easiest first", type="category", tickangle=0)
    return _figure(traces, xaxis=across, yaxis=_axis("Share correct (P)", **SHARE_AXIS))


def _ease(result: QuestionResult) -> float:
    return result["correct"] / result["answers"]


def _level_trace(level: str, predictor: str, points: list[tuple[QuestionRecord, Interval]]) -> dict[str, Any]:
    scores = [question["predictions"][predictor] for question, _ in points]
    shown = [(on_scale(b["low"]), on_scale(b["value"]), on_scale(b["high"])) for _, b in points]
    return {
        "type": "scatter",
        "mode": "markers",
        "name": f"Predicted {level}",
        "x": [on_scale(score) for score in scores] if predictor == "predicted" else scores,
        "y": [value for _, value, _ in shown],
        "error_y": _error_bars(shown, f"var(--{level})"),
        "marker": _marker(level) | {"symbol": [_symbol(level, b["value"]) for _, b in points]},
        "hoverinfo": "text",
        "hovertext": [
            _hover(question, f"Measured {decimal(on_scale(b['value']), 1)} ({in_logits(b)} logits)")
            for question, b in points
        ],
    }


def _symbol(level: str, logit: float) -> str:
    """A point beyond the scale is drawn at its end, and points off it."""
    if SCALE_MIDDLE + logit > SCALE_HIGH:
        return "triangle-up"
    return "triangle-down" if SCALE_MIDDLE + logit < SCALE_LOW else LEVEL_SYMBOLS[level]


def _marker(level: str) -> dict[str, Any]:
    outline = {"color": "var(--surface)", "width": 1}
    return {"color": f"var(--{level})", "symbol": LEVEL_SYMBOLS[level], "size": 10, "line": outline}


def _error_bars(intervals: list[tuple[float, float, float]], colour: str) -> dict[str, Any]:
    return {
        "array": [high - value for _, value, high in intervals],
        "arrayminus": [value - low for low, value, _ in intervals],
        "color": colour,
        "thickness": 1,
        "width": 0,
    }


def _hover(question: QuestionRecord, fact: str) -> str:
    """Plotly reads a little HTML in labels, so an author's text is escaped."""
    lines = textwrap.wrap(question["stem"], 36, max_lines=5, placeholder="…")
    stem = "<br>".join(html.escape(line, quote=False) for line in lines)
    return f"<b>Question {question['position']}</b><br>{stem}<br><b>{fact}</b>"


def _axis(title: str, **options: Any) -> dict[str, Any]:
    # A fixed range lets a finger on the chart scroll the page.
    plain = {"gridcolor": LINE, "zeroline": False, "fixedrange": True, "automargin": True}
    return {"title": {"text": title, "standoff": 10}, **plain, **options}


def _figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    shared = {
        "font": {"family": "var(--font)", "color": MUTED, "size": 13},
        "paper_bgcolor": "var(--surface)",
        "plot_bgcolor": "var(--surface)",
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hoverlabel": {
            "bgcolor": "var(--surface)",
            "bordercolor": MUTED,
            "font": {"color": "var(--text)"},
            "align": "left",
        },
    }
    return {"data": traces, "layout": shared | layout}
