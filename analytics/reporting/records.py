"""What an analysis run stores, as JSON. Kept runs must open for ever: add keys, and never change one's meaning.

Lists of three follow the levels: low, medium, high. Difficulties are logits. What cannot be known is None.
People appear only by their pseudonyms.
"""

from typing import Any, NotRequired, TypedDict

from analytics.items.records import Interval, ItemAnalysis, Scores

FORMAT = 2
# Before this format, intervals treated only the questions as a sample, and not the learners.
CARRIES_CLASS_ERROR = 2

PREDICTORS = {
    "predicted": "Ontoquiz’s prediction",
    "rank": "The published score",
    "expert": "Stem score: expert",
    "beginner": "Stem score: beginner",
    "average": "Stem score: average",
    "choice_set": "Choice-set score",
    "similarity": "Similarity baseline",
    "author": "The author’s rating",
    "experts": "The experts’ mean rating",
    "assistant": "The assistant’s rating",
    "given": "Came with the questions",
}
# A run's verdict is on the first of these that can be judged. Each is named in the plural.
LEADING = {"predicted": "The predictions", "rank": "The published scores", "given": "The given difficulties"}


class QuestionRecord(TypedDict):
    name: str  # its key in the item analysis
    stem: str  # plain text
    is_void: bool
    concept: str
    external_id: str
    creator: str
    valid: bool | None
    predicted_level: str | None
    predicted_sd: float | None
    predictions: dict[str, float]  # by the keys of `PREDICTORS`
    ratings: dict[str, int]  # by expert
    # Rows of the database, for links.
    question: NotRequired[int]
    item: NotRequired[int]
    test: NotRequired[int]
    slot: NotRequired[int]


class Cohort(TypedDict):
    learners: int  # who were analysed
    simulated: int  # of those
    declined: int
    without_responses: int
    simulated_experts: int


class Agreement(Interval):
    hits: int
    total: int
    chance: float


class GroupResult(TypedDict):
    size: int
    correct: int
    alpha: float | None  # None also where it is infinite


class QuestionResult(TypedDict):
    difficulty: Interval | None  # what every prediction and rating is judged against
    groups: list[GroupResult]
    actual_level: str | None


class Correlation(TypedDict):
    questions: int
    r: Interval | None


class PredictorResult(TypedDict):
    all: Correlation
    valid: Correlation
    invalid: Correlation


class LevelResult(TypedDict):
    confusion: list[list[int]]  # predicted level × actual level
    agreement: Agreement | None
    strict_agreement: Agreement | None
    kappa: Interval | None
    perfect: NotRequired[dict[str, float | None]]  # as the evaluation's, where it has levels of its own


class Groups(TypedDict):
    basis: str
    sizes: list[int]  # the most who answered any one question
    unrated: int
    failed_grade_check: int
    drawn_out: int


class Plan(TypedDict):
    """What it takes to show a true difference between two correlations, four times in five."""

    difference: float
    learners: int  # who answer each question
    questions: int


class Comparison(TypedDict):
    first: str  # a key of `PREDICTORS`
    second: str
    questions: int  # that both speak for
    first_r: float
    second_r: float
    difference: Interval
    p_value: float
    adjusted_p: float  # by Holm's method, over all of the comparisons
    plans: list[Plan]


class Evaluation(TypedDict):
    groups: Groups
    questions: dict[str, QuestionResult]  # those of the item analysis
    predictors: dict[str, PredictorResult]
    levels: dict[str, LevelResult]
    perfect: dict[str, float | None]  # a perfect predictor's correlation, agreement, strict_agreement and kappa
    comparisons: NotRequired[list[Comparison]]


class Bias(TypedDict):
    """The mean of some ratings less what they are held against, on 1 to 5."""

    count: int
    value: float
    low: float | None
    high: float | None


class ExpertResult(TypedDict):
    person: str
    ratings: int
    mean: float
    against_measured: Bias | None
    against_others: Bias | None
    correlation: Interval | None


class CreatorResult(TypedDict):
    person: str
    questions: int
    own: Bias | None  # the author's ratings of these questions, against measured difficulty
    experts: Bias | None


class Panel(TypedDict):
    compared: int  # questions with two ratings or more
    icc: Interval | None
    icc_mean: Interval | None
    alpha: Interval | None
    experts: list[ExpertResult]
    creators: list[CreatorResult]


class Marks(TypedDict):
    """Percent of the full marks, of each learner's best attempt."""

    learners: int
    scores: Scores


class Record(TypedDict):
    format: int
    title: str
    narrowing: str  # in words; empty for all of the questions
    release: str
    settings: dict[str, Any]  # the fields of `ItemSettings` and of `GroupSettings`
    questions: list[QuestionRecord]  # rated questions that no one answered are here alone
    items: ItemAnalysis
    # A file of responses has no cohort, predictions or ratings.
    cohort: NotRequired[Cohort]
    evaluation: NotRequired[Evaluation]
    panel: NotRequired[Panel]
    marks: NotRequired[Marks]  # only of a whole test


def perfect_for(predictor: str, evaluation: Evaluation) -> dict[str, float | None]:
    return evaluation["levels"][predictor].get("perfect", evaluation["perfect"])
