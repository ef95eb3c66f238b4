"""Figures that hold predictions and ratings against measured difficulty."""

from collections.abc import Collection, Mapping, Sequence

from analytics.items.number_formats import decimal, in_logits, percent, with_interval
from analytics.reporting.blocks import Figure
from analytics.reporting.charts import plotly_parts as plot
from analytics.reporting.charts.tests import about
from analytics.reporting.records import PREDICTORS, Interval, LevelResult
from analytics.reporting.report import Question
from analytics.reporting.trait_groups import share_correct
from psychometrics.group_settings import LEVELS
from psychometrics.scale import HIGHEST, LOWEST, on_scale

ACROSS = {"predicted": "Predicted difficulty", "rank": "Rank of the published score", "experts": "Mean rating"}
IN_LOGITS = ("predicted", "given")
MOST_LABELLED = 60


def against_measured(predictor: str, questions: Sequence[Question]) -> Figure:
    """A point for each question: a predictor's score across, and measured difficulty up."""
    points = [(q, q.measured) for q in questions if q.measured and predictor in q.about["predictions"]]
    points.sort(key=lambda point: abs(point[1]["value"]))  # the legend copies a trace's first marker
    if predictor != "predicted":
        traces = [_trace(predictor, points, plot.ACCENT, "circle", len(points))]
    else:
        traces = [
            _trace(predictor, chosen, f"var(--{level})", plot.LEVEL_SYMBOLS[level], len(points))
            | {"name": f"Predicted {level}"}
            for level in LEVELS
            if (chosen := [point for point in points if point[0].about["predicted_level"] == level])
        ]
    is_on_scale = predictor != "rank"
    return plot.figure(
        traces,
        xaxis=plot.axis(ACROSS.get(predictor, PREDICTORS[predictor]), **plot.SCALE_AXIS if is_on_scale else {}),
        yaxis=plot.axis("Measured difficulty", **plot.SCALE_AXIS),
        shapes=[plot.guide(LOWEST, LOWEST, HIGHEST, HIGHEST)] if is_on_scale else [],
    )


def _trace(predictor: str, points: list[tuple[Question, Interval]], colour: str, symbol: str, among: int) -> plot.Part:
    scores = [question.about["predictions"][predictor] for question, _ in points]
    shown = [(on_scale(b["low"]), on_scale(b["value"]), on_scale(b["high"])) for _, b in points]
    return plot.points(
        list(map(on_scale, scores)) if predictor in IN_LOGITS else scores,
        [value for _, value, _ in shown],
        [about(q, f"Measured {decimal(on_scale(b['value']), 1)} ({in_logits(b)} logits)") for q, b in points],
        error_y=plot.error_bars(shown, colour, among),
        marker=plot.marker(colour, [plot.symbol_on_scale(symbol, b["value"]) for _, b in points], among),
    )


def for_a_paper(predictor: str, questions: Sequence[Question], r: Interval) -> Figure:
    """Nothing is held within a scale, and nothing depends on colour."""
    points = [(q, q.measured) for q in questions if q.measured and predictor in q.about["predictions"]]
    trace = plot.points(
        [question.about["predictions"][predictor] for question, _ in points],
        [b["value"] for _, b in points],
        error_y=plot.error_bars([(b["low"], b["value"], b["high"]) for _, b in points], plot.STRONG_LINE, len(points)),
        marker=plot.marker(plot.TEXT, among=len(points)),
        mode="markers+text" if len(points) <= MOST_LABELLED else "markers",
        text=[plot.label(question.name, 12) for question, _ in points[:MOST_LABELLED]],
        textposition="top right",
        textfont={"size": 11},
        cliponaxis=False,
    )
    interval = f"[{decimal(r['low'])}, {decimal(r['high'])}]"
    finding = f"<i>r</i><sub>s</sub> = {decimal(r['value'])} {interval}, <i>n</i> = {len(points):,}"
    corner = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom"}
    return plot.figure(
        [trace],
        xaxis=plot.axis(PREDICTORS[predictor] + " (logits)" * (predictor in IN_LOGITS)),
        yaxis=plot.axis("Measured difficulty (logits)"),
        margin={"l": 8, "r": 24, "t": 28, "b": 8},
        annotations=[corner | {"text": finding, "showarrow": False, "font": {"color": plot.TEXT}}],
    )


def correlations(known: Mapping[str, Interval], beating_chance: Collection[str]) -> Figure:
    """By predictor."""
    kinds = [("Beats chance", True, plot.GOOD, "circle"), ("Not shown to", False, plot.WARN, "diamond")]
    traces = [
        plot.points(
            [r["value"] for r in chosen.values()],
            list(chosen),
            list(map(with_interval, chosen.values())),
            name=name,
            marker=plot.marker(colour, symbol),
            error_x=plot.error_bars([(r["low"], r["value"], r["high"]) for r in chosen.values()], colour),
        )
        for name, beats, colour, symbol in kinds
        if (chosen := {row: known[one] for row, one in enumerate(known) if (one in beating_chance) == beats})
    ]
    return plot.figure(
        traces,
        xaxis=plot.axis("Rank correlation", range=[-1.02, 1.02], dtick=0.5),
        yaxis=plot.axis(
            "",
            tickvals=list(range(len(known))),
            ticktext=[plot.label(PREDICTORS[name], 16, 2) for name in known],
            range=[len(known) - 0.5, -0.5],
        ),
        shapes=[plot.upright_guide(0)],
        height=100 + 38 * len(known),
    )


def agreement_beside_chance(levels: Mapping[str, LevelResult], perfect: float | None) -> Figure:
    known = {PREDICTORS[name]: share for name, scores in levels.items() if (share := scores["agreement"])}
    references = {
        "Chance": next(iter(known.values()))["chance"],
        "A perfect predictor": perfect,
    }
    values = {name: share["value"] for name, share in known.items()} | references
    errors = plot.error_bars([(share["low"], share["value"], share["high"]) for share in known.values()], plot.TEXT)
    rows, lengths, split = list(range(len(values))), list(values.values()), len(known)
    lying: plot.Part = {"orientation": "h", "width": 0.28}
    return plot.figure(
        [
            plot.bars(lengths[:split], rows[:split], error_x=errors | {"width": 4}, **lying),
            plot.bars(lengths[split:], rows[split:], colour=plot.STRONG_LINE, **lying),
        ],
        xaxis=plot.axis("Questions at their predicted level", **plot.SHARE_AXIS | {"range": [0, 1.04]}),
        **plot.labelled_rows([f"{name}  <b>{percent(value)}</b>" for name, value in values.items()]),
    )


def shares_by_group(questions: Sequence[Question]) -> Figure:
    """Each group's share correct, with the questions from the easiest to the hardest."""
    ordered = sorted((q for q in questions if q.item["n"]), key=lambda question: -(question.item["p"] or 0))
    traces = [
        plot.points(
            [plot.label(question.name) for question in ordered],
            [share_correct(question.judged["groups"][group]) for question in ordered],
            [about(q, "{correct} of {size} right".format(**q.judged["groups"][group])) for q in ordered],
            name=f"{level.capitalize()} group",
            marker=plot.marker(f"var(--{level})", plot.LEVEL_SYMBOLS[level], len(ordered)),
        )
        for group, level in enumerate(LEVELS)
    ]
    across = plot.question_axis("Question, easiest first", len(ordered))
    return plot.figure(traces, xaxis=across, yaxis=plot.axis("Share correct (P)", **plot.SHARE_AXIS))
