"""Predicted levels against the actual ones."""

from functools import partial
from typing import Any

from analytics.items.number_formats import percent
from analytics.reporting import columns
from analytics.reporting.blocks import Cell, Chart, Column, Section, Table, pair, present
from analytics.reporting.charts import predictions as charts
from analytics.reporting.records import PREDICTORS, Evaluation, LevelResult, perfect_for
from psychometrics.group_settings import LEVELS

# Each one's section, and the start of its tables' keys.
SECTIONS = {
    "predicted": ("Predicted and actual levels", ""),
    "rank": ("The published score’s levels, as in the study", "published-"),
}


def sections(evaluation: Evaluation) -> list[Section]:
    """The baseline goes beside the predictor whose levels it was given."""
    levels = evaluation["levels"]
    found = []
    for name, (title, key) in SECTIONS.items():
        if name in levels and levels[name]["agreement"]:
            has_baseline = name == "rank" or "rank" not in levels
            shown = {one: levels[one] for one in [name, *["similarity"] * has_baseline] if levels[one]["agreement"]}
            found.append(_levels(title, key, shown, perfect_for(name, evaluation)))
    return found


def _levels(title: str, key: str, shown: dict[str, LevelResult], perfect: dict[str, float | None]) -> Section:
    own = next(iter(shown.values()))
    confusion = Table(
        f"{key}confusion",
        "Confusion matrix",
        [
            columns.level("Predicted", lambda row: LEVELS[row], ""),
            *(
                Column(level.capitalize(), partial(_confusion_cell, own["confusion"], actual), group="Actual level")
                for actual, level in enumerate(LEVELS)
            ),
        ],
        range(len(LEVELS)),
        style="confusion",
    )
    chart = Chart("Agreement", charts.agreement_beside_chance(shown, perfect["agreement"]))
    intro = (
        "A question’s actual level is that of the strongest group of learners that found it hard. Predicted levels"
        " only rank a question among others, so even a perfect predictor misses some."
        " These figures describe this class alone."
    )
    return Section(title, intro, present(pair(confusion, chart), _agreement(key, shown, perfect)))


def _confusion_cell(confusion: list[list[int]], actual: int, predicted: int) -> Cell:
    count = confusion[predicted][actual]
    return Cell(f"{count:,}", (count,), style="agrees" if actual == predicted else "differs" if count else "")


def _agreement(key: str, shown: dict[str, LevelResult], perfect: dict[str, float | None]) -> Table:
    own = next(iter(shown.values()))
    chance = {"agreement": _chance(own["agreement"]), "strict_agreement": _chance(own["strict_agreement"]), "kappa": 0}
    rows: list[dict[str, Any]] = [
        *({"name": PREDICTORS[name], **found} for name, found in shown.items()),
        _reference("Chance", "The same predictions, shuffled", chance),
        _reference("A perfect predictor", "In simulated classes like this one. Luck can beat it", perfect),
    ]
    strict = "Asks only the predicted level’s group. That of the published score compares with Vinu and Kumar’s 79%."
    return Table(
        f"{key}agreement",
        "Agreement of levels",
        [
            Column("Predictor", lambda row: Cell(row["name"], (row["name"],), row.get("note", "")), is_number=False),
            _share("Agreement", "agreement", "The share of questions whose actual level was the predicted one."),
            _share("Strict agreement", "strict_agreement", strict),
            columns.estimate(
                "Weighted kappa",
                lambda row: row["kappa"],
                meaning="Agreement beyond chance, from 0 to 1, with half credit for being one level out.",
            ),
        ],
        rows,
    )


def _chance(share: Any) -> float | None:
    return share["chance"] if share else None


def _reference(name: str, note: str, values: dict[str, Any]) -> dict[str, Any]:
    exact = {
        key: None if value is None else {"value": value, "low": None, "high": None} for key, value in values.items()
    }
    return {"name": name, "note": note, **exact}


def _share(title: str, key: str, meaning: str) -> Column:
    def cell(row: dict[str, Any]) -> Cell:
        share, shown = row[key] or {}, columns.interval_cell(row[key], percent)
        counts = f" ({share['hits']:,}/{share['total']:,})" if "hits" in share else ""
        return shown._replace(text=shown.text + counts, values=(*shown.values, share.get("hits"), share.get("total")))

    return Column(title, cell, meaning=meaning, parts=(*columns.INTERVAL, "hits", "questions"))
