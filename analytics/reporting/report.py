"""A run's record, joined up for the pages that show it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean, stdev
from typing import NamedTuple

from analytics.items.records import ItemAnalysis, ItemResult
from analytics.reporting.records import Interval, QuestionRecord, QuestionResult, Record
from analytics.reporting.settings import Settings
from psychometrics.scale import on_scale
from questions.difficulty import difficulty_from_rank

SAME_WITHIN = 0.01


class BankDifficulty(NamedTuple):
    value: float
    sd: float
    source: str


@dataclass(frozen=True)
class Question:
    """Everything that a run knows about one question."""

    about: QuestionRecord
    run: Record = field(repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.about["name"]

    @property
    def is_analysed(self) -> bool:
        """False for one that was only rated. It has no `item` and no `judged`."""
        return self.name in self.run["items"]["items"]

    @property
    def item(self) -> ItemResult:
        return self.run["items"]["items"][self.name]

    @property
    def judged(self) -> QuestionResult:
        return self.run["evaluation"]["questions"][self.name]

    @property
    def measured(self) -> Interval | None:
        return self.judged["difficulty"] if self.is_analysed and "evaluation" in self.run else None

    @property
    def overruled_difficulty(self) -> float | None:
        """What the ontology alone predicted, in logits, if that was not the prediction in force."""
        predictions = self.about["predictions"]
        if "rank" not in predictions:
            return None
        logit = difficulty_from_rank(predictions["rank"])
        return None if abs(logit - predictions.get("predicted", math.inf)) < SAME_WITHIN else logit

    @property
    def ratings(self) -> list[int]:
        return list(self.about["ratings"].values())

    @property
    def mean_rating(self) -> float | None:
        return fmean(self.ratings) if self.ratings else None

    @property
    def rating_spread(self) -> float | None:
        return stdev(self.ratings) if len(self.ratings) > 1 else None

    @property
    def misjudgement(self) -> float | None:
        """Above 0 if the experts took it to be harder than it was."""
        if self.mean_rating is None or self.measured is None:
            return None
        return self.mean_rating - on_scale(self.measured["value"])


@dataclass(frozen=True)
class Report:
    record: Record
    # By pseudonym, for a reader who may know who the experts and creators are.
    names: Mapping[str, str] = field(default_factory=dict)
    # By item, as the bank has it now.
    bank: Mapping[int, BankDifficulty] = field(default_factory=dict)

    @property
    def items(self) -> ItemAnalysis:
        return self.record["items"]

    @cached_property
    def settings(self) -> Settings:
        return Settings.from_json(self.record["settings"])

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {about["name"]: Question(about, self.record) for about in self.record["questions"]}

    @cached_property
    def analysed(self) -> list[Question]:
        return [question for question in self.questions.values() if question.is_analysed]

    def person(self, pseudonym: str) -> str:
        return self.names.get(pseudonym, pseudonym)
