"""An item analysis as plain text, for people: the findings first."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from analytics.items.findings import KINDS
from analytics.items.model_verdicts import CHECKS
from analytics.items.number_formats import UNKNOWN, decimal, percent
from analytics.items.records import ItemAnalysis, ItemResult
from analytics.items.screening import FEWEST_ANSWERS
from analytics.items.settings import MODELS
from config.phrases import counted
from psychometrics.scale import on_scale

WIDTH = 100
LEGEND = (
    "r: correlation with the other questions. b: difficulty in logits, with its standard error; 1–5 is 3 + b."
    " Infit: 1 where the model fits. Quick: the quick estimate, on a scale of its own where half right is about 2."
)


def for_people(analysis: ItemAnalysis) -> str:
    parts = (_summary, _findings, _cautions, _items, _models, _assumptions, _checks)
    sections = filter(None, (list(part(analysis)) for part in parts))
    lines = [line for section in sections for line in (*section, "")][:-1]
    # A name may hold control characters, which a terminal would obey.
    return "".join("".join(filter(str.isprintable, line)).rstrip() + "\n" for line in lines)


def _wrapped(text: str, start: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=start, subsequent_indent=" " * len(start))


def _summary(analysis: ItemAnalysis) -> Iterator[str]:
    sizes = (analysis["persons"], "person"), (len(analysis["items"]), "question"), (analysis["responses"], "response")
    absent = f" ({analysis['without_answers']:,} more gave no answer)" if analysis["without_answers"] else ""
    yield ", ".join(counted(*size) for size in sizes) + absent
    if scores := analysis["scores"]:
        spread = f"standard deviation {decimal(scores['sd'], 0)} points"
        yield f"Mean score {scores['mean']:.0f}% of what each answered, {spread}"
    if analysis["alpha"] is not None:
        alpha, error = decimal(analysis["alpha"]), decimal(analysis["sem"], 1)
        yield f"Cronbach’s alpha {alpha}, standard error of measurement {error} marks"
    prior = "with" if analysis["prior"] else "without"
    yield (
        f"{MODELS[analysis['model']]} {prior} priors: log-likelihood {decimal(analysis['loglik'])},"
        f" variance of ability {decimal(analysis['variance'])}, reliability {decimal(analysis['reliability'])}"
    )


def _findings(analysis: ItemAnalysis) -> Iterator[str]:
    if not analysis["findings"] and analysis["persons"] >= FEWEST_ANSWERS:
        yield "No question shows a fault beyond what chance would give."
    for number, (code, group) in enumerate(groupby(analysis["findings"], itemgetter("code"))):
        findings = list(group)
        yield from [""] * bool(number) + [KINDS[code].headline(len(findings))]
        for finding in findings:
            yield from _wrapped(f"{finding['item']}: {finding['message']}", "  - ")
        yield from _wrapped(KINDS[code].advice, "  ")


def _cautions(analysis: ItemAnalysis) -> Iterator[str]:
    if analysis["cautions"]:
        yield "Bear in mind"
    for caution in analysis["cautions"]:
        yield from _wrapped(caution, "  - ")


def _items(analysis: ItemAnalysis) -> Iterator[str]:
    columns: dict[str, Callable[[ItemResult], str]] = {
        "Answers": lambda item: f"{item['n']:,}",
        "Right": lambda item: percent(item["p"]),
        "r": lambda item: decimal(item["r_rest"]),
        "a": lambda item: decimal(item["a"]) if analysis["model"] != "rasch" else UNKNOWN,
        "b": lambda item: decimal(item["b"]),
        "SE": lambda item: decimal(item["se_b"]),
        "c": lambda item: decimal(item["c"] or None),
        "1–5": lambda item: UNKNOWN if item["b"] is None else decimal(on_scale(item["b"]), 1),
        "Infit": lambda item: decimal(item["infit"]),
        "Quick": lambda item: decimal(item["quick"]["value"], 1) if item["quick"] else UNKNOWN,
        "Banded": lambda item: decimal(item["banded"]["b"], 1),
        "Seconds": lambda item: decimal(item["times"]["quartiles"][1], 0) if item["times"] else UNKNOWN,
        "DIF": lambda item: (item["dif"]["ets"] if item["dif"] else None) or UNKNOWN,
    }
    items = analysis["items"].values()
    cells = {heading: list(map(cell, items)) for heading, cell in columns.items()}
    shown = {heading: column for heading, column in cells.items() if set(column) != {UNKNOWN}}
    flags = ["", *(" ".join(item["flags"]) for item in items)]
    yield from map("  ".join, zip(_table({"Question": analysis["order"], **shown}), flags, strict=True))
    yield from _wrapped(LEGEND)


def _models(analysis: ItemAnalysis) -> Iterator[str]:
    if models := analysis["models"]:
        yield from _table(
            {
                "Model": [MODELS[row["model"]] + " (best by BIC)" * row["is_best"] for row in models],
                "Log-likelihood": [decimal(row["loglik"]) for row in models],
                "Parameters": [str(row["parameters"]) for row in models],
                "AIC": [decimal(row["aic"], 1) for row in models],
                "BIC": [decimal(row["bic"], 1) for row in models],
                "Converged": ["yes" if row["converged"] else "no" for row in models],
            }
        )


def _assumptions(analysis: ItemAnalysis) -> Iterator[str]:
    if checks := analysis.get("model_checks"):
        for check in CHECKS.values():
            verdict = check(checks)
            yield from [verdict.headline, *_wrapped(verdict.detail, "  ")]
        for pair in checks["local_dependence"]["highest"]:
            if pair["is_dependent"]:
                yield f"Questions {pair['first']} and {pair['second']} go together: Q3 {decimal(pair['q3'])}"
    elif "model_checks" in analysis:
        yield "There are too few answers to check the model."


def _checks(analysis: ItemAnalysis) -> Iterator[str]:
    coverage, hasty, levels = analysis["coverage"], analysis["hasty"], analysis["strong_weak"]
    dropped = f" The banded fit dropped {counted(hasty['count'], 'hasty answer')}." if hasty["timed"] else ""
    yield from _wrapped(
        f"Of {counted(coverage['items'], 'question')}, the model covers {coverage['model']:,}, the quick estimate"
        f" {coverage['quick']:,} and the banded fit {coverage['banded']:,}.{dropped} {coverage['note']}"
    )
    if any(level["strong_n"] or level["weak_n"] for level in levels):
        yield ""
        yield from _table(
            {
                "Right, by level": [str(level["level"]) for level in levels],
                "Questions": [str(level["items"]) for level in levels],
                "Strong learners": [percent(level["strong_p"]) for level in levels],
                "Weak learners": [percent(level["weak_p"]) for level in levels],
            }
        )


def _table(columns: dict[str, list[str]]) -> list[str]:
    """The first column is set left, and the others right."""
    padded: list[list[str]] = []
    for heading, cells in columns.items():
        width, pad = max(map(len, [heading, *cells])), str.rjust if padded else str.ljust
        padded.append([pad(cell, width) for cell in [heading, *cells]])
    return ["  ".join(row) for row in zip(*padded, strict=True)]
