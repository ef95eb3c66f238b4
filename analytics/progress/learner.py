"""One learner's report: proficiency in each concept over time, and results by level."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.utils import timezone

from assessments.practice.history import level_numbers
from psychometrics.change import Interval
from psychometrics.confidence import Z_95
from psychometrics.proficiency import proficiencies
from psychometrics.scale import on_scale
from questions.models import Level

MOST_MOMENTS = 40
# With fewer answers, a proficiency is mostly borrowed from the learner's other concepts.
FEW_ANSWERS = 5


class Point(NamedTuple):
    at: datetime
    proficiency: Interval


@dataclass(frozen=True)
class Trend:
    """Proficiency in a concept or, without one, overall."""

    concept: int | None
    name: str
    answers: int
    points: list[Point]

    @property
    def now(self) -> Interval:
        return self.points[-1].proficiency

    @property
    def is_tentative(self) -> bool:
        return self.answers < FEW_ANSWERS

    @property
    def sparkline(self) -> str:
        """The points of an SVG polyline, 100 wide and 32 high."""
        heights = [32 - 8 * (on_scale(point.proficiency.value) - 1) for point in self.points]
        heights *= 2 if len(heights) == 1 else 1
        return " ".join(f"{100 * step / (len(heights) - 1):.1f},{height:.1f}" for step, height in enumerate(heights))


class LevelResult(NamedTuple):
    level: str
    right: int
    answers: int

    @property
    def share(self) -> float | None:
        return self.right / self.answers if self.answers else None


def trends(history: np.ndarray, names: dict[int, str]) -> list[Trend]:
    """The overall trend, then each concept's from the weakest. Nothing if the history is empty."""
    if not len(history):
        return []
    times = _moments(history["at"])
    moments = [datetime.fromtimestamp(at, timezone.get_current_timezone()) for at in times.tolist()]
    # The learner as they were at each moment is estimated as a learner of their own, so that one call does them all.
    moment, row = np.nonzero(history["at"] <= times[:, None])
    found = proficiencies(moment, *(history[field][row] for field in ("concept", "difficulty", "correct")))

    def points(entries: np.ndarray, mean: np.ndarray, sd: np.ndarray) -> list[Point]:
        return [Point(moments[found.learner[at]], Interval.around(mean[at], Z_95 * sd[at])) for at in entries]

    overall = Trend(
        None, "Overall", len(history), points(np.unique(found.learner, return_index=True)[1], *found.overall)
    )
    concepts, counts = np.unique(history["concept"], return_counts=True)
    each = [
        Trend(concept, names[concept], count, points(np.flatnonzero(found.concept == concept), found.mean, found.sd))
        for concept, count in zip(concepts.tolist(), counts.tolist(), strict=True)
    ]
    return [overall, *sorted(each, key=lambda trend: trend.now.value)]


def by_level(history: np.ndarray) -> list[LevelResult]:
    levels = level_numbers(history["difficulty"])
    right, answers = (np.bincount(chosen, minlength=3).tolist() for chosen in (levels[history["correct"] == 1], levels))
    return [LevelResult(*result) for result in zip(Level.values, right, answers, strict=True)]


def _moments(times: np.ndarray) -> np.ndarray:
    distinct = np.unique(times)
    return distinct[np.unique(np.linspace(0, len(distinct) - 1, MOST_MOMENTS).round().astype(int))]
