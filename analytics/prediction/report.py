"""The stored account of a training. Every error is in logits, on questions that the predictor had not seen."""

from typing import NotRequired, TypedDict

REPORT_FORMAT = 1

INPUTS = {
    "meaning": "Meaning of the stem and options",
    "words": "Words used",
    "type": "Type and length of question",
    "concept": "Concept and tags",
    "ontology": "Ontology scores",
    "names": "How common the names are",
    "column": "The source’s own column",
    "ratings": "Ratings",
    "assistant": "The assistant’s rating",
}
LEARNERS = {
    "ridge": "Ridge on every input",
    "ridge without words": "Ridge without the words",
    "ridge without meaning": "Ridge without the meaning",
    "catboost": "CatBoost",
}
RIVALS = {
    "mean": "Predicting the mean",
    "ontology": "The ontology score alone",
    "experts": "The experts alone",
    "first guess": "The first guess",
}
# So many SDs either side of a prediction hold the truth nine times in ten.
REACH_90 = 1.645


class Errors(TypedDict):
    mae: float
    rmse: float


class Comparison(TypedDict):
    """A rival and the model, on the questions that the rival can predict."""

    questions: int
    rival: Errors
    model: Errors
    # The 95% interval of the rival's MAE less the model's. Reports from before release 0.3 lack it.
    gain: NotRequired[list[float]]


class Report(TypedDict):
    format: int
    questions: int
    errors: Errors
    # By the keys of `RIVALS`, for those that could predict enough questions.
    rivals: dict[str, Comparison]
    # By the keys of `LEARNERS`. The chosen ones are averaged.
    learners: dict[str, Errors]
    chosen: list[str]
    # The kinds of first guess that the model has earned the right to replace.
    replaces: list[str]
    # By the keys of `INPUTS`: the SD of what each adds to a prediction.
    reliance: dict[str, float]
    # A prediction's SD in a concept that the model was trained on, and in any other.
    sd: float
    sd_in_new_concept: float
    # A sample of [predicted, measured].
    points: list[list[float]]


def may_be_chance(report: Report) -> bool:
    """Whether the model's gain over the mean could come from which questions happened to be measured."""
    return report["rivals"]["mean"].get("gain", [0])[0] <= 0


def on_the_gain(report: Report) -> str:
    """For a reader who has just been shown the errors."""
    if not (gain := report["rivals"]["mean"].get("gain")):
        return "Train it again to see whether its gain over the mean may be chance."
    interval = f"the 95% interval of the gain in MAE is {gain[0]:z.2f} to {gain[1]:z.2f}"
    if not may_be_chance(report):
        return f"Its gain over the mean is more than chance would give: {interval}."
    if report["errors"]["mae"] >= report["rivals"]["mean"]["rival"]["mae"]:
        return f"It has no gain over the mean, and its differences between questions may be chance: {interval}."
    return f"Its gain over the mean may be chance: {interval}. More measured questions would tell."
