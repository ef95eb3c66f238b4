"""What there is to practise in each concept: as its author sees it, and as a learner does."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Count, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import Course
from assessments.disclosure.exposure import unexposed
from assessments.models import Turn
from assessments.practice.choosing import Standing
from assessments.practice.opening import NO_CONCEPT, concept_names, servable
from questions.bank import api as bank
from questions.models import Level


@dataclass(frozen=True)
class Stock:
    concept: int
    name: str
    approved: int
    for_tests: int
    opened: int
    held_back: int
    answers: int


@dataclass(frozen=True)
class Offer:
    concept: int
    name: str
    by_level: dict[str, int]
    new: int
    due: int


def stocks(course: Course) -> list[Stock]:
    usable = bank.usable(course)
    kinds = (usable, unexposed(course, usable), usable.filter(is_for_practice=True), servable(course))
    approved, for_tests, opened, served = (_by_concept(questions, "concept") for questions in kinds)
    turns = Turn.objects.filter(learner__course=course, answered_at__isnull=False)
    answers = _by_concept(turns, "version__question__concept")
    return [
        Stock(pk, name, approved[pk], for_tests[pk], opened[pk], opened[pk] - served[pk], answers[pk])
        for pk, name in concept_names(course).items()
        if approved[pk]
    ]


def offers(course: Course, standing: Standing) -> list[Offer]:
    found = []
    for pk, name in concept_names(course).items():
        if (chosen := standing.within(pk)).any():
            by_level = dict(zip(Level.values, np.bincount(standing.levels[chosen], minlength=3).tolist(), strict=True))
            found.append(
                Offer(pk, name, by_level, int(standing.is_new[chosen].sum()), int(standing.is_due[chosen].sum()))
            )
    return found


def _by_concept(rows: QuerySet[Any], concept: str) -> Counter[int]:
    return Counter(dict(rows.annotate(group=Coalesce(concept, NO_CONCEPT)).values_list("group").annotate(Count("pk"))))
