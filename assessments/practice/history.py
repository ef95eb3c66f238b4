"""Learners' first answers, in tests and in practice, as arrays from which proficiency is worked out."""

from typing import Any

import numpy as np
from django.db.models import F, FloatField, Func, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce

from accounts.models import Course, Membership
from assessments.marking.api import STATISTIC, marked
from assessments.marking.overruled import overruled_items
from assessments.models import Attempt, Turn
from assessments.practice.embargo import released_attempts, released_difficulty
from assessments.practice.opening import NO_CONCEPT
from psychometrics.proficiency import Proficiencies, proficiencies
from psychometrics.scale import LEVEL_BOUND
from questions.models import Item, Version

DID_NOT_KNOW = -1
# `at` is Unix time. `correct` is 1, 0, or NaN for an answer that statistics leave out.
FIELDS = [("learner", "i8"), ("item", "i8"), ("correct", "f8"), ("at", "f8")]
ANSWER = np.dtype([*FIELDS, ("concept", "i8"), ("difficulty", "f8")])
PRACTISED = np.dtype([*FIELDS, ("option", "i8"), ("seconds", "f8")])


class UnixTime(Func):
    """Reading numbers is several times quicker than reading dates."""

    template = "EXTRACT(EPOCH FROM %(expressions)s)::float"
    output_field = FloatField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="(julianday(%(expressions)s) - 2440587.5) * 86400", **extra)


def of_learners(course: Course, learners: QuerySet[Membership], difficulty: str = "difficulty") -> np.ndarray:
    """An array of `ANSWER`, oldest first, with the named field of each item as its difficulty.

    It includes withheld tests, so it is for staff alone.
    """
    attempts, turns = Attempt.objects.filter(learner__in=learners), Turn.objects.filter(learner__in=learners)
    return _history(course, attempts, turns, F(difficulty))


def as_released(learner: Membership) -> np.ndarray:
    """The same for one learner, from only what they may know."""
    course = learner.course
    return _history(course, released_attempts(learner), learner.turns.all(), released_difficulty(course))


def proficiencies_in(history: np.ndarray) -> Proficiencies:
    return proficiencies(history["learner"], history["concept"], history["difficulty"], history["correct"])


def level_numbers(difficulty: np.ndarray) -> np.ndarray:
    """Positions in `Level.values`."""
    return (difficulty >= -LEVEL_BOUND).astype(int) + (difficulty > LEVEL_BOUND)


def first_in_practice(course: Course, turns: QuerySet[Turn]) -> np.ndarray:
    """An array of `PRACTISED`. Answers to a question whose key has since proved wrong are left out."""
    columns = ("learner", "version", UnixTime("answered_at"), Coalesce("option", DID_NOT_KNOW), "seconds")
    rows = turns.filter(is_first=True).values_list(*columns).iterator(10_000)
    read = np.fromiter(rows, [("learner", "i8"), ("version", "i8"), ("at", "f8"), ("option", "i8"), ("seconds", "f8")])
    version_ids, which = np.unique(read["version"], return_inverse=True)
    versions = Version.objects.filter(pk__in=version_ids.tolist()).order_by("pk")
    item, key, key_now = _columns(versions, "item", "key", "question__current__key")[:, which]
    found = np.empty(len(read), PRACTISED)
    for field in ("learner", "at", "option", "seconds"):
        found[field] = read[field]
    found["item"], found["correct"] = item, read["option"] == key
    return found[(key == key_now) & ~np.isin(item, list(overruled_items(course)))]


def _history(course: Course, attempts: QuerySet[Attempt], turns: QuerySet[Turn], difficulty: Combinable) -> np.ndarray:
    tested, practised = _in_tests(attempts), first_in_practice(course, turns)
    answers = {field: np.concatenate([tested[field], practised[field]]) for field, _ in FIELDS}
    item_ids, item = np.unique(answers["item"], return_inverse=True)
    oldest_first = np.lexsort((item, answers["at"]))
    _, firsts = np.unique((answers["learner"] * len(item_ids) + item)[oldest_first], return_index=True)
    kept = oldest_first[np.sort(firsts)]
    kept = kept[~np.isnan(answers["correct"][kept])]

    items = Item.objects.filter(pk__in=item_ids.tolist()).order_by("pk")
    history = np.empty(len(kept), ANSWER)
    for field, values in answers.items():
        history[field] = values[kept]
    about = _columns(items, Coalesce("question__concept", NO_CONCEPT), difficulty)
    history["concept"], history["difficulty"] = about[:, item[kept]]
    return history


def _in_tests(attempts: QuerySet[Attempt]) -> np.ndarray:
    finished = attempts.filter(closed_at__isnull=False)
    known = {pk: (learner, at) for pk, learner, at in finished.values_list("pk", "learner", UnixTime("started_at"))}
    answers = marked(finished).values_list("attempt", "slot__version__item", "outcome")
    rows = (
        (sitting[0], item, STATISTIC.get(outcome, np.nan), sitting[1])
        for attempt, item, outcome in answers.iterator(10_000)
        if (sitting := known.get(attempt))
    )
    return np.fromiter(rows, FIELDS)


def _columns(rows: QuerySet[Any], *fields: Any) -> np.ndarray:
    return np.array(list(rows.values_list(*fields)), dtype=float).reshape(-1, len(fields)).T
