"""How learners' proficiency has changed since their coaches took them on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone

from accounts.coaching import begun
from accounts.courses import class_of
from accounts.models import Coaching, Course, Membership
from accounts.names import plain
from assessments.practice import history
from psychometrics.change import Interval, changes, mean_change
from psychometrics.confidence import Z_95

# A learner's very first answers count as their start even if the coach came before them, or there would be none.
BASELINE = 10
# Since the start, for a learner's change to be given.
FEWEST_ANSWERS = 5
FEWEST_LEARNERS, SMALL_GROUP = 3, 10
LIMITS = {"baseline": BASELINE, "answers": FEWEST_ANSWERS, "learners": FEWEST_LEARNERS, "small": SMALL_GROUP}


class Progress(NamedTuple):
    spell: Coaching
    change: Interval | None
    sd: float
    answers_before: int
    answers_after: int

    @property
    def is_former(self) -> bool:
        return self.spell.until is not None and self.spell.until <= timezone.now()


@dataclass(frozen=True)
class Group:
    """A coach's learners or, without a coach, those who never had one."""

    coach: Membership | None
    learners: list[Progress]

    @cached_property
    def measured(self) -> list[tuple[float, float]]:
        return [(learner.change.value, learner.sd) for learner in self.learners if learner.change]

    @cached_property
    def change(self) -> Interval | None:
        return mean_change(*np.array(self.measured).T) if len(self.measured) >= FEWEST_LEARNERS else None

    @property
    def is_small(self) -> bool:
        return len(self.measured) < SMALL_GROUP

    @property
    def name(self) -> str:
        return str(self.coach or "Without a coach")


def of_coach(coach: Membership, spells: QuerySet[Coaching]) -> Group:
    """Those of the spells that are this coach's, by the learners' names."""
    spells = spells.filter(coach=coach)
    answers = history.of_learners(coach.course, class_of(coach.course).filter(pk__in=spells.values("learner")))
    latest = _latest(spells.select_related("learner__user"))
    latest.sort(key=lambda spell: (spell.learner.user is None, plain(str(spell.learner))))
    return Group(coach, _progress(answers, latest))


def of_every_coach(course: Course) -> list[Group]:
    """By name, never by result. Last come the uncoached, split at the date on which the median spell began."""
    spells = _latest(begun(course))
    if not spells:
        return []
    since = median_low(spell.since for spell in spells)
    uncoached = class_of(course).exclude(pk__in=begun(course).values("learner")).values_list("pk", flat=True)
    spells += (Coaching(learner_id=learner, since=since) for learner in uncoached)
    by_coach = defaultdict(list)
    for progress in _progress(history.of_learners(course, class_of(course)), spells):
        by_coach[progress.spell.coach_id].append(progress)
    coaches = course.members.filter(pk__in=begun(course).values("coach")).select_related("user").in_bulk()
    groups = [Group(coaches.get(coach), learners) for coach, learners in by_coach.items()]
    return sorted(groups, key=lambda group: (group.coach is None, plain(group.name)))


def verdict(groups: Sequence[Group]) -> str:
    """Two groups are said to differ only if their intervals do not even overlap."""
    known = [group.change for group in groups if group.coach and group.change]
    if not known:
        return "It is too early to say how the coaches’ learners have changed"
    rising = sum(change.low > 0 for change in known)
    if len(known) == 1:
        return f"One coach’s learners can be measured, and they {'have improved' if rising else 'show no clear gain'}"
    differ = max(change.low for change in known) > min(change.high for change in known)
    comparison = "and some groups differ clearly" if differ else "with no clear difference between coaches"
    return f"The learners of {rising} of {len(known)} coaches have clearly improved, {comparison}"


def _latest(spells: QuerySet[Coaching]) -> list[Coaching]:
    """A learner who came back to a coach counts once."""
    return list({(spell.coach_id, spell.learner_id): spell for spell in spells.order_by("since")}.values())


def _progress(answers: np.ndarray, spells: Sequence[Coaching]) -> list[Progress]:
    """What a learner answered before a spell, against what they answered during it."""
    if not spells:
        return []
    by_learner = np.argsort(answers["learner"], kind="stable")
    learners = np.array([spell.learner_id for spell in spells])
    starts, ends = np.searchsorted(answers["learner"][by_learner], [learners, learners + 1])
    rows = np.concatenate([by_learner[start:end] for start, end in zip(starts, ends, strict=True)])
    number = np.repeat(np.arange(len(spells)), ends - starts)
    since = np.array([spell.since.timestamp() for spell in spells])
    until = np.array([spell.until.timestamp() if spell.until else np.inf for spell in spells])
    in_time = answers["at"][rows] < until[number]
    rows, number = rows[in_time], number[in_time]
    concept, difficulty, correct, at = (answers[field][rows] for field in ("concept", "difficulty", "correct", "at"))
    earlier_answers = np.arange(len(number)) - np.searchsorted(number, number)
    found = changes(number, concept, difficulty, correct, (at >= since[number]) & (earlier_answers >= BASELINE))

    progress = [Progress(spell, None, np.inf, 0, 0) for spell in spells]
    for place, change, sd, before, after in zip(*(values.tolist() for values in found), strict=True):
        interval = Interval.around(change, Z_95 * sd) if after >= FEWEST_ANSWERS else None
        progress[place] = Progress(spells[place], interval, sd, before, after)
    return progress
