"""Which question a learner meets next: a missed one that is due, else a new one, else the one seen longest ago."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from random import Random

import numpy as np
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Membership
from assessments.models import Turn
from assessments.practice import history
from assessments.practice.embargo import released_difficulty
from assessments.practice.opening import NO_CONCEPT, servable
from psychometrics.adaptive import best_question
from questions.models import Level

# A missed question comes back after so many others, or after the first wait. Each time that it is then answered
# right, it comes back after the next wait, until none is left.
OTHERS_BETWEEN = 4
WAITS = (timedelta(minutes=30), timedelta(days=1))

CANDIDATE = np.dtype([("version", "i8"), ("item", "i8"), ("concept", "i8"), ("difficulty", "f8")])


@dataclass
class Memory:
    """How a learner has fared with one item."""

    at: float  # Unix time of the latest answer
    turn: int  # how many practice answers they had given by then
    right_since_miss: int | None  # None if they have never missed it


class Standing:
    """A learner's record, and the questions on offer to them, from only what they may know."""

    def __init__(self, learner: Membership) -> None:
        difficulty = released_difficulty(learner.course, "current__item__")
        rows = servable(learner.course).values_list(
            "current", "current__item", Coalesce("concept", NO_CONCEPT), difficulty
        )
        self.offered = np.fromiter(rows.order_by("pk"), CANDIDATE)
        self.levels = history.level_numbers(self.offered["difficulty"])
        self.history = history.as_released(learner)
        self.proficiencies = history.proficiencies_in(self.history)

        fields = ("version__item", "option", "version__key", history.UnixTime("answered_at"), "reason")
        turns = list(learner.turns.filter(answered_at__isnull=False).order_by("answered_at", "pk").values_list(*fields))
        self.answered = len(turns)
        self.has_just_reviewed = bool(turns) and turns[-1][-1] == Turn.Reason.MISSED
        self.memories = self._remember([(item, option == key, at) for item, option, key, at, _ in turns])
        self.is_new = ~np.isin(self.offered["item"], list(self.memories))
        self.is_due = np.isin(
            self.offered["item"], [item for item, memory in self.memories.items() if self._is_due(memory)]
        )

    def within(self, concept: int | None, level: str = "") -> np.ndarray:
        """Which of the offered questions are of the kind asked for."""
        chosen = np.ones(len(self.offered), dtype=bool) if concept is None else self.offered["concept"] == concept
        return chosen & (self.levels == Level.values.index(level)) if level else chosen

    def in_order(self, concept: int | None, level: str, chance: Random) -> Iterator[tuple[int, str]]:
        """Versions' ids, the most suitable first, each with the reason for it."""
        chosen = self.within(concept, level)
        missed = self._longest_ago(chosen & self.is_due, Turn.Reason.MISSED)
        new = self._best_first(self.offered[chosen & self.is_new], chance)
        # Missed ones take every other turn at most, so that a bad start does not stop new ones from coming.
        for queue in (new, missed) if self.has_just_reviewed else (missed, new):
            yield from queue
        yield from self._longest_ago(chosen & ~self.is_new & ~self.is_due, Turn.Reason.REVISION)

    def _best_first(self, candidates: np.ndarray, chance: Random) -> Iterator[tuple[int, str]]:
        while len(candidates):
            best = best_question(
                candidates["difficulty"], *self.proficiencies.in_concepts(candidates["concept"]), chance
            )
            yield int(candidates["version"][best]), Turn.Reason.NEW
            candidates = np.delete(candidates, best)

    def _longest_ago(self, chosen: np.ndarray, reason: str) -> Iterator[tuple[int, str]]:
        for candidate in sorted(self.offered[chosen], key=lambda candidate: self.memories[candidate["item"]].at):
            yield int(candidate["version"]), reason

    def _remember(self, turns: list[tuple[int, bool, float]]) -> dict[int, Memory]:
        """A question missed in a released test comes back too."""
        firsts = self.history[["item", "correct", "at"]].tolist()
        memories = {item: Memory(at, 0, None if correct else 0) for item, correct, at in firsts}
        for number, (item, is_correct, at) in enumerate(turns, 1):
            earlier = memories[item].right_since_miss if item in memories else None
            memories[item] = Memory(at, number, (None if earlier is None else earlier + 1) if is_correct else 0)
        return memories

    def _is_due(self, memory: Memory) -> bool:
        if memory.right_since_miss is None or memory.right_since_miss >= len(WAITS):
            return False
        has_waited = timezone.now().timestamp() - memory.at >= WAITS[memory.right_since_miss].total_seconds()
        return has_waited or (memory.right_since_miss == 0 and self.answered - memory.turn >= OTHERS_BETWEEN)
