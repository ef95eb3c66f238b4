"""What an analysis run stores, as JSON. Kept runs must open for ever: add keys, and never change one's meaning.

Lists of three follow the levels: low, medium, high. Difficulties are logits. What cannot be known is None.
"""

from enum import StrEnum
from typing import NamedTuple, TypedDict

PREDICTORS = {"predicted": "Ontoquiz’s prediction", "similarity": "Similarity baseline"}
NO_RESPONSE = "."


class Mark(StrEnum):
    RIGHT = "1"
    WRONG = "0"
    SKIP = "S"
    INVALID = "I"


class Learner(NamedTuple):
    outcomes: str  # a `Mark` or `NO_RESPONSE` for each question
    self_rating: str
    grade: float | None


class QuestionRecord(TypedDict):
    position: int
    question: int
    version: int
    stem: str
    is_void: bool
    valid: bool | None
    predicted_level: str | None
    predictions: dict[str, float]  # by the keys of `PREDICTORS`


class Cohort(TypedDict):
    learners: int  # who were analysed
    simulated: int  # of those
    declined: int
    without_responses: int


class Interval(TypedDict):
    value: float
    low: float
    high: float


class Agreement(Interval):
    hits: int
    total: int
    chance: float


class GroupResult(TypedDict):
    size: int
    correct: int
    alpha: float | None  # None also where it is infinite


class QuestionResult(TypedDict):
    answers: int
    correct: int
    skips: int
    reports: int
    difficulty: Interval | None
    groups: list[GroupResult]
    actual_level: str | None
    is_judged: bool  # it has a prediction, and enough answers to judge that by


class PredictorResult(TypedDict):
    correlation: Interval | None
    confusion: list[list[int]]  # predicted level × actual level
    agreement: Agreement | None
    strict_agreement: Agreement | None
    kappa: Interval | None


class Groups(TypedDict):
    basis: str
    sizes: list[int]  # the most who answered any one question
    unrated: int
    failed_grade_check: int
    drawn_out: int


class Results(TypedDict):
    groups: Groups
    questions: list[QuestionResult]
    predictors: dict[str, PredictorResult]
    perfect: dict[str, float | None]  # a perfect predictor's correlation, agreement, strict_agreement and kappa
