"""Figures about a set of questions as a whole."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from analytics.items.number_formats import decimal, percent
from analytics.items.records import Histogram, Information, StrongWeak
from analytics.reporting.blocks import Figure
from analytics.reporting.charts import plotly_parts as plot
from analytics.reporting.report import Question
from config.phrases import counted

# A Wright map shows this many logits either way, and puts what lies beyond at its edge.
MAP_REACH = 6
MAP_STEP = 0.25
MOST_NAMED_IN_A_ROW = 8


def about(question: Question, fact: str) -> str:
    stem = plot.label(question.about["stem"], lines=5)
    return "<br>".join(filter(None, [f"<b>Question {plot.label(question.name)}</b>", stem, f"<b>{fact}</b>"]))


def score_histogram(scores: Histogram, title: str) -> Figure:
    bins = zip(pairwise(scores["edges"]), scores["counts"], strict=True)
    hover = [f"{low:.0f} to {high:.0f}%: {counted(count, 'learner')}" for (low, high), count in bins]
    return plot.figure(
        [plot.bars(plot.middles(scores["edges"]), scores["counts"], hover)],
        xaxis=plot.axis(title, ticksuffix="%"),
        yaxis=count_axis("Learners", scores["counts"]),
        bargap=0.08,
    )


def count_axis(title: str, counts: Sequence[int], **options: object) -> plot.Part:
    whole_steps = {"dtick": 1} if max(counts, default=0) < 6 else {}
    return plot.axis(title, **plot.COUNT_AXIS, **whole_steps, **options)


def wright_map(abilities: Histogram, questions: Sequence[Question]) -> Figure:
    """Learners on the left and questions on the right, on one scale."""
    middles = plot.middles(abilities["edges"])
    bins = zip(middles, abilities["counts"], strict=True)
    hover = [f"{counted(count, 'learner')} near {decimal(middle, 1)}" for middle, count in bins]
    learners = plot.bars(abilities["counts"], middles, hover, plot.STRONG_LINE, orientation="h")
    heights = [_map_row(question.item["b"] or 0) for question in questions]
    in_row: Counter[float] = Counter()
    places = []
    for height in heights:
        places.append(in_row[height])
        in_row[height] += 1
    widest = max(in_row.values(), default=1)
    facts = [about(question, f"b = {decimal(question.item['b'])}") for question in questions]
    marks = plot.points(places, heights, facts, xaxis="x2", marker=plot.marker(among=len(questions)))
    if widest <= MOST_NAMED_IN_A_ROW and all(len(question.name) <= 3 for question in questions):
        names = [plot.label(question.name) for question in questions]
        marks |= {"mode": "text", "text": names, "textfont": {"color": plot.ACCENT, "size": 12, "weight": 600}}
    # A blank label keeps the two titles level.
    hidden = {"tickvals": [0], "ticktext": [" "], "showgrid": False}
    return plot.figure(
        [learners, marks],
        xaxis=count_axis("Learners", abilities["counts"], domain=[0, 0.46], autorange="reversed") | {"nticks": 3},
        xaxis2=plot.axis("Questions", domain=[0.48, 1], range=[-0.7, max(widest, 6)], **hidden),
        yaxis=plot.axis("Ability and difficulty (logits)"),
        bargap=0.08,
    )


def _map_row(logit: float) -> float:
    return round(min(max(logit, -MAP_REACH), MAP_REACH) / MAP_STEP) * MAP_STEP


def information_curve(curve: Information) -> Figure:
    rows = zip(curve["abilities"], curve["information"], curve["se"], strict=True)
    hover = [f"At {decimal(at, 1)}: information {decimal(value)}, error {decimal(se)}" for at, value, se in rows]
    smallest = min((se for se in curve["se"] if se), default=1)
    return plot.figure(
        [
            plot.line(curve["abilities"], curve["information"], hover=hover, name="Information"),
            plot.line(curve["abilities"], curve["se"], plot.WARN, "dash", name="Standard error", yaxis="y2"),
        ],
        xaxis=plot.axis("Ability (logits)"),
        yaxis=plot.axis("Information", rangemode="tozero"),
        yaxis2=plot.axis(
            "Standard error", overlaying="y", side="right", showgrid=False, range=[0, 3 * smallest], tickmode="auto"
        ),
    )


def ease_against_discrimination(questions: Sequence[Question]) -> Figure:
    kinds = [("No finding", False, plot.ACCENT, "circle"), ("With a finding", True, plot.WARN, "diamond")]
    traces = [
        plot.points(
            [question.item["p"] for question in chosen],
            [question.item["r_rest"] for question in chosen],
            [about(question, _ease_and_discrimination(question)) for question in chosen],
            name=name,
            marker=plot.marker(colour, symbol, len(questions)),
        )
        for name, is_flagged, colour, symbol in kinds
        if (chosen := [question for question in questions if bool(question.item["flags"]) == is_flagged])
    ]
    return plot.figure(
        traces,
        xaxis=plot.axis("Share correct", **plot.SHARE_AXIS),
        yaxis=plot.axis("Item-rest correlation"),
        shapes=[plot.guide(0, 0, 1, 0)],
    )


def _ease_and_discrimination(question: Question) -> str:
    return f"{percent(question.item['p'])} correct, correlation {decimal(question.item['r_rest'])}"


def strong_and_weak(levels: Sequence[StrongWeak]) -> Figure:
    across = [level["level"] for level in levels]
    kinds = [
        ("Strong learners", [level["strong_p"] for level in levels], "high"),
        ("Weak learners", [level["weak_p"] for level in levels], "low"),
    ]
    traces = [
        plot.line(
            across,
            shares,
            f"var(--{like})",
            hover=list(map(percent, shares)),
            name=name,
            mode="lines+markers",
            marker=plot.marker(f"var(--{like})", plot.LEVEL_SYMBOLS[like]),
        )
        for name, shares, like in kinds
    ]
    return plot.figure(
        traces,
        xaxis=plot.axis("Difficulty level", **plot.SCALE_AXIS),
        yaxis=plot.axis("Share correct", **plot.SHARE_AXIS),
    )
