"""Questions as the predictor sees them."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from questions.difficulty.guessing import Clues, Prediction, all_clues, first_guess

# Called with what is being done, and how much of that is done. It may raise, to stop the work.
Progress = Callable[[str, float | None], None]


def quietly(step: str, fraction: float | None) -> None:
    pass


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
    assistant_rating: float | None = None
    # For a generated question: its rank, its scores, the kinds of its conditions, and its source's clues.
    rank: float | None = None
    scores: Mapping[str, float] = field(default_factory=dict)
    pattern: Sequence[str] = ()
    clues: Clues | None = None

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
        return first_guess(all_clues(self.clues, self.rank, self.rating, self.assistant_rating))


class Measured(NamedTuple):
    """A difficulty in logits, and its standard error, from answers alone."""

    example: Example
    difficulty: float
    sd: float


def _fingerprint(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())
