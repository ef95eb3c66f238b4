"""Building a test from the approved questions."""

import random
from collections import Counter
from collections.abc import Mapping

from django.db import transaction

from accounts.models import Course
from assessments.models import Test
from assessments.slots import set_questions
from config.errors import InputError
from questions.bank import at_level, usable
from questions.models import Question


@transaction.atomic
def build_test(course: Course, title: str, minutes: int, counts: Mapping[str, int], seed: int | None = None) -> Test:
    """`counts` says how many questions of each level."""
    test = Test.objects.create(course=course, title=title, minutes=minutes)
    set_questions(test, _choose(course, counts, random.Random(seed)))
    return test


def _choose(course: Course, counts: Mapping[str, int], chance: random.Random) -> list[Question]:
    pools = {
        level: list(at_level(usable(course), level).order_by("pk").values_list("pk", "concept")) for level in counts
    }
    short = [
        f"{len(pools[level])} of the {count} {level}" for level, count in counts.items() if len(pools[level]) < count
    ]
    if short:
        raise InputError(
            f"Too few questions are approved: only {' and '.join(short)} ones. Approve more, or ask for fewer."
        )
    chosen = []
    used: Counter[int | None] = Counter()
    for level, count in counts.items():
        pool = pools[level]
        chance.shuffle(pool)
        for _ in range(count):
            question, concept = min(pool, key=lambda entry: used[entry[1]])
            pool.remove((question, concept))
            used[concept] += 1
            chosen.append(question)
    questions = course.questions.select_related("current").in_bulk(chosen)
    return [questions[pk] for pk in chosen]
