"""Which questions the author has opened for practice, and which of those may be served now."""

from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from accounts.models import Course
from assessments.disclosure.guard import guarded_slots
from assessments.marking.overruled import askable
from questions.models import Question

# Stands for the concept of the questions that have none.
NO_CONCEPT = 0


def concept_names(course: Course) -> dict[int, str]:
    """By id, in order, with the questions that have no concept last."""
    names = dict(course.concepts.values_list("pk", "name"))
    return names | {NO_CONCEPT: "Other questions" if names else "General"}


def half_of(questions: QuerySet[Question]) -> QuerySet[Question]:
    """What to open so that half of each concept is, spread over its difficulties. The rest is left for tests."""
    rows = questions.order_by("concept", "current__item__difficulty", "pk").values_list(
        "concept", "pk", "is_for_practice"
    )
    chosen = []
    for _, concept in groupby(rows, key=itemgetter(0)):
        is_open = {pk: is_for_practice for _, pk, is_for_practice in concept}
        closed = [pk for pk in is_open if not is_open[pk]]
        wanted = len(closed) - len(is_open) // 2
        chosen += [closed[(2 * step + 1) * len(closed) // (2 * wanted)] for step in range(wanted)]
    return questions.filter(pk__in=chosen)


def servable(course: Course) -> QuerySet[Question]:
    """Open and approved, in no test that is still to be released, and with a key that no re-marking has overruled."""
    return (
        askable(course).filter(is_for_practice=True).exclude(pk__in=guarded_slots(course).values("version__question"))
    )
