"""The progress reports' Plotly figures, as JSON."""

import html
import json
import textwrap
from collections.abc import Sequence

from analytics.items.number_formats import decimal, signed
from analytics.progress.learner import Trend
from analytics.reporting.charts.plotly_parts import ACCENT, MUTED, SCALE_AXIS, axis, error_bars, figure
from psychometrics.change import Interval
from psychometrics.scale import on_scale


def over_time(trend: Trend) -> str:
    times = [f"{point.at:%Y-%m-%d %H:%M:%S.%f}" for point in trend.points]
    values, lows, highs = ([on_scale(point.proficiency[end]) for point in trend.points] for end in range(3))
    band = {
        "x": times + times[::-1],
        "y": highs + lows[::-1],
        "mode": "lines",
        "fill": "toself",
        "fillcolor": "var(--accent-soft)",
        "line": {"color": "var(--accent-soft)", "width": 6},
        "hoverinfo": "skip",
    }
    line = {
        "x": times,
        "y": values,
        "mode": "lines+markers",
        "line": {"color": ACCENT},
        "hoverinfo": "text",
        "hovertext": [
            f"{point.at:%d %b %Y, %H:%M}<br><b>{decimal(value, 1)}</b> ({decimal(low, 1)} to {decimal(high, 1)})"
            for point, value, low, high in zip(trend.points, values, lows, highs, strict=True)
        ],
    }
    across = axis(
        "", type="date", nticks=6, **({"tickvals": times, "tickformat": "%e %b %Y"} if len(times) == 1 else {})
    )
    return json.dumps(figure([band, line], xaxis=across, yaxis=axis("Proficiency", **SCALE_AXIS), showlegend=False))


def of_changes(changes: Sequence[tuple[str, Interval]]) -> str:
    """A row for each name, with its interval, against a line at no change."""
    rows = list(range(len(changes)))
    # Plotly reads a little HTML in labels.
    names = [html.escape(textwrap.shorten(name, 40, placeholder="…"), quote=False) for name, _ in changes]
    trace = {
        "x": [change.value for _, change in changes],
        "y": rows,
        "mode": "markers",
        "marker": {"color": ACCENT, "size": 11},
        "error_x": error_bars([(low, value, high) for _, (value, low, high) in changes], ACCENT) | {"thickness": 2},
        "hoverinfo": "text",
        "hovertext": [f"<b>{signed(value)}</b> ({signed(low)} to {signed(high)})" for _, (value, low, high) in changes],
    }
    # Above the intervals, where they fit on a phone.
    above = {"xref": "paper", "x": 0, "xanchor": "left", "yanchor": "bottom", "yshift": 7, "showarrow": False}
    labels = [above | {"y": row, "text": name, "font": {"color": "var(--text)"}} for row, name in enumerate(names)]
    across = axis("Change in proficiency", zeroline=True, zerolinecolor=MUTED, rangemode="tozero")
    down = {"visible": False, "range": [len(rows) - 0.5, -0.8], "fixedrange": True}
    return json.dumps(figure([trace], xaxis=across, yaxis=down, annotations=labels, showlegend=False))
