"""Questions as the predictor sees them."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from psychometrics.scale import MIDDLE
from questions.difficulty import PREDICTED_SD, difficulty_from_rank

# Called with what is being done, and how much of that is done. It may raise, to stop the work.
Progress = Callable[[str, float | None], None]


def quietly(step: str, fraction: float | None) -> None:
    pass


class Prediction(NamedTuple):
    difficulty: float
    sd: float
    by: str


@dataclass(frozen=True)
class Example:
    """What is known of a question before anyone answers it. The texts are plain."""

    stem: str
    options: Sequence[str]
    answer: int
    # Versions of one question share it.
    identity: str = ""
    concept: str = ""
    tags: Sequence[str] = ()
    # The mean of everyone's ratings, and of the experts' alone.
    rating: float | None = None
    expert_rating: float | None = None
    # For a generated question: its rank, its scores, and the kinds of its conditions.
    rank: float | None = None
    scores: Mapping[str, float] = field(default_factory=dict)
    pattern: Sequence[str] = ()

    @property
    def key(self) -> str:
        return self.options[self.answer]

    @property
    def distractors(self) -> list[str]:
        return [option for position, option in enumerate(self.options) if position != self.answer]

    @property
    def text(self) -> str:
        """The whole question. The key comes first, and the order of the options makes no difference."""
        return "\n".join([self.stem, self.key, *sorted(self.distractors)])

    @property
    def fingerprints(self) -> list[int]:
        """Two examples that share one are the same question: a version of it, or a copy."""
        text = " ".join(" | ".join([self.stem, *sorted(self.options)]).casefold().split())
        return [_fingerprint(f"text {text}"), _fingerprint(f"id {self.identity}" if self.identity else f"text {text}")]

    @property
    def first_guess(self) -> Prediction:
        """The prediction that stands until a model does better."""
        if self.rank is not None:
            return Prediction(difficulty_from_rank(self.rank), PREDICTED_SD, "ontology")
        if self.rating is not None:
            return Prediction(self.rating - MIDDLE, PREDICTED_SD, "ratings")
        return Prediction(0.0, PREDICTED_SD, "default")


class Measured(NamedTuple):
    """A difficulty in logits, and its standard error, from answers alone."""

    example: Example
    difficulty: float
    sd: float


def _fingerprint(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())
