"""The stored account of a training. Every error is in logits, on questions that the predictor had not seen."""

from typing import TypedDict

REPORT_FORMAT = 1

INPUTS = {
    "meaning": "Meaning of the stem and options",
    "words": "Words used",
    "type": "Type and length of question",
    "concept": "Concept and tags",
    "ontology": "Ontology scores",
    "ratings": "Ratings",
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
    "first guess": "The prediction without a model",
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
