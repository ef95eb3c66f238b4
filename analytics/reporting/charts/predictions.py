"""Figures that hold predictions and ratings against measured difficulty."""

from collections.abc import Mapping, Sequence

from analytics.items.number_formats import decimal, in_logits, percent, with_interval
from analytics.reporting.blocks import Figure
from analytics.reporting.charts import plotly_parts as plot
from analytics.reporting.charts.tests import about
from analytics.reporting.records import PREDICTORS, Evaluation, Interval
from analytics.reporting.report import Question
from analytics.reporting.trait_groups import share_correct
from psychometrics.group_settings import LEVELS
from psychometrics.scale import HIGHEST, LOWEST, on_scale

ACROSS = {"predicted": "Predicted difficulty", "similarity": "Similarity of the options", "experts": "Mean rating"}


def against_measured(predictor: str, questions: Sequence[Question]) -> Figure:
    """A point for each question: a predictor's score across, and measured difficulty up."""
    points = [(q, q.measured) for q in questions if q.measured and predictor in q.about["predictions"]]
    points.sort(key=lambda point: abs(point[1]["value"]))  # the legend copies a trace's first marker
    if predictor == "experts":
        traces = [_trace(predictor, points, plot.ACCENT, "circle", len(points))]
    else:
        traces = [
            _trace(predictor, chosen, f"var(--{level})", plot.LEVEL_SYMBOLS[level], len(points))
            | {"name": f"Predicted {level}"}
            for level in LEVELS
            if (chosen := [point for point in points if point[0].about["predicted_level"] == level])
        ]
        if others := [point for point in points if not point[0].about["predicted_level"]]:
            traces.append(_trace(predictor, others, plot.MUTED, "x", len(points)) | {"name": "No prediction"})
    is_on_scale = predictor != "similarity"
    return plot.figure(
        traces,
        xaxis=plot.axis(ACROSS[predictor], **plot.SCALE_AXIS if is_on_scale else {}),
        yaxis=plot.axis("Measured difficulty", **plot.SCALE_AXIS),
        shapes=[plot.guide(LOWEST, LOWEST, HIGHEST, HIGHEST)] if is_on_scale else [],
    )


def _trace(predictor: str, points: list[tuple[Question, Interval]], colour: str, symbol: str, among: int) -> plot.Part:
    scores = [question.about["predictions"][predictor] for question, _ in points]
    shown = [(on_scale(b["low"]), on_scale(b["value"]), on_scale(b["high"])) for _, b in points]
    return plot.points(
        list(map(on_scale, scores)) if predictor == "predicted" else scores,
        [value for _, value, _ in shown],
        [about(q, f"Measured {decimal(on_scale(b['value']), 1)} ({in_logits(b)} logits)") for q, b in points],
        error_y=plot.error_bars(shown, colour, among),
        marker=plot.marker(colour, [plot.symbol_on_scale(symbol, b["value"]) for _, b in points], among),
    )


def correlations(known: Mapping[str, Interval]) -> Figure:
    """By predictor."""
    kinds = [("Beats chance", True, plot.GOOD, "circle"), ("Does not beat chance", False, plot.WARN, "diamond")]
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
        if (chosen := {row: r for row, r in enumerate(known.values()) if (r["low"] > 0) == beats})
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


def agreement_beside_chance(evaluation: Evaluation) -> Figure:
    known = {PREDICTORS[name]: share for name, scores in evaluation["levels"].items() if (share := scores["agreement"])}
    references = {
        "Chance": next(iter(known.values()))["chance"],
        "A perfect predictor": evaluation["perfect"]["agreement"],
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
