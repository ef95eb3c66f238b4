"""A training's report in words, rows and a chart, for its page."""

from dataclasses import dataclass
from typing import Any

from analytics.items.number_formats import decimal, percent
from analytics.prediction.report import INPUTS, LEARNERS, REACH_90, RIVALS, Report, may_be_chance, on_the_gain
from analytics.reporting.charts import plotly_parts as plot
from psychometrics.scale import HIGHEST, LOWEST, on_scale

# A model that takes less than this off the error of the mean has learned next to nothing.
SMALLEST_GAIN = 0.02
THIN_BELOW = 50

RIVAL_NOTES = {
    "mean": "The same difficulty for every question.",
    "ontology": "Rescaled to fit this course.",
    "experts": "Their mean rating, rescaled to fit this course.",
    "first guess": "From ratings and the source, as it stood. Without either it is 3.",
}
RIVAL_LACKS = {
    "ontology": "Too few of the measured questions were generated.",
    "experts": "Too few of the measured questions have experts’ ratings.",
}
KEPT_GUESSES = {
    "ontology": "generated questions keep their first guess",
    "ratings": "questions with only ratings keep their first guess",
    "default": "questions with no first guess stay not known",
}


@dataclass(frozen=True)
class Presentation:
    report: Report

    @property
    def gain(self) -> float:
        """The share of the mean's MAE that the model takes away."""
        return 1 - self.report["errors"]["mae"] / max(self.report["rivals"]["mean"]["rival"]["mae"], 1e-9)

    @property
    def tone(self) -> str:
        is_sure = self.gain >= SMALLEST_GAIN and not may_be_chance(self.report)
        return "success" if self.report["replaces"] and is_sure else "warning"

    @property
    def on_the_gain(self) -> str:
        return on_the_gain(self.report)

    @property
    def headline(self) -> str:
        miss = f"On questions that it has not seen, the model misses by {decimal(self.report['errors']['mae'], 1)}"
        if self.gain < SMALLEST_GAIN:
            return f"{miss} points, which is no better than predicting the mean"
        doubt = ", which may be chance" if may_be_chance(self.report) else ""
        return f"{miss} points: {percent(self.gain)} less error than predicting the mean{doubt}"

    @property
    def use(self) -> str:
        kept = [words for kind, words in KEPT_GUESSES.items() if kind not in self.report["replaces"]]
        if not self.report["replaces"]:
            return "It is not in use yet, because the first guess has done at least as well."
        predicts = "It predicts the questions that no learner has met yet."
        return f"{predicts} But until it has beaten those too, {' and '.join(kept)}." if kept else predicts

    @property
    def is_thin(self) -> bool:
        return self.report["questions"] < THIN_BELOW

    @property
    def reach(self) -> float:
        return REACH_90 * self.report["sd"]

    @property
    def reach_in_new_concept(self) -> float:
        return REACH_90 * self.report["sd_in_new_concept"]

    @property
    def rivals(self) -> list[dict[str, Any]]:
        return [{"name": name, **self._rival(key)} for key, name in RIVALS.items()]

    @property
    def inputs(self) -> list[dict[str, Any]]:
        """The weightiest first."""
        sizes = self.report["reliance"]
        largest = max([*sizes.values(), 0.01])
        return [
            {"name": INPUTS[key], "size": sizes.get(key), "share": sizes.get(key, 0) / largest}
            for key in sorted(INPUTS, key=lambda key: -sizes.get(key, -1))
        ]

    @property
    def learners(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "errors": self.report["learners"][key], "is_chosen": key in self.report["chosen"]}
            for key, name in LEARNERS.items()
            if key in self.report["learners"]
        ]

    @property
    def figure(self) -> plot.Part:
        logits = self.report["points"]
        shown = [(on_scale(predicted), on_scale(measured)) for predicted, measured in logits]
        hover = [f"Predicted {decimal(across, 1)}, measured {decimal(up, 1)}" for across, up in shown]
        marker = plot.marker(symbol=[plot.symbol_on_scale("circle", up) for _, up in logits], among=len(logits))
        return plot.figure(
            [plot.points([across for across, _ in shown], [up for _, up in shown], hover, marker=marker)],
            xaxis=plot.axis("Predicted difficulty", **plot.SCALE_AXIS),
            yaxis=plot.axis("Measured difficulty", **plot.SCALE_AXIS),
            shapes=[plot.guide(LOWEST, LOWEST, HIGHEST, HIGHEST)],
        )

    def _rival(self, key: str) -> dict[str, Any]:
        if not (comparison := self.report["rivals"].get(key)):
            return {"note": RIVAL_LACKS[key], "errors": {"mae": None, "rmse": None}}
        note, own = RIVAL_NOTES[key], comparison["model"]
        if comparison["questions"] < self.report["questions"]:
            basis = f"On the {comparison['questions']:,} questions that have one"
            note += f" {basis}, where the model’s MAE is {decimal(own['mae'])} and its RMSE {decimal(own['rmse'])}."
        return {"note": note, "errors": comparison["rival"]}
