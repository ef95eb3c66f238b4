"""A course's responses as arrays, for statistics."""

import numpy as np

from accounts.models import Course
from assessments.marking import STATISTIC, Outcome, marked, rules
from assessments.models import Attempt, Slot

OUTCOMES = list(Outcome)
# By an outcome's position above: 1, 0, or NaN for one that statistics leave out.
SCORES = np.array([STATISTIC.get(outcome, np.nan) for outcome in OUTCOMES])

RESPONSE = np.dtype([(name, np.int64) for name in ("attempt", "slot", "item", "outcome", "learner", "test")])


def first_responses(course: Course) -> np.ndarray:
    """Each learner's first response to each item, from finished attempts, as an array of `RESPONSE`.

    A later response says more about the learner's memory than about the item.
    """
    finished = Attempt.objects.filter(test__course=course, closed_at__isnull=False)
    position = {outcome: number for number, outcome in enumerate(OUTCOMES)}
    answers = marked(finished, rules(Slot.objects.filter(test__course=course)))
    responses = np.fromiter(((*answer[:3], position[answer.outcome], 0, 0) for answer in answers), RESPONSE)
    if not len(responses):
        return responses
    # Read second, so that an attempt that finishes meanwhile is known here too.
    attempts = np.array(finished.order_by("pk").values_list("pk", "learner", "test"))
    _, responses["learner"], responses["test"] = attempts[np.searchsorted(attempts[:, 0], responses["attempt"])].T
    responses = responses[np.lexsort((responses["attempt"], responses["item"], responses["learner"]))]
    is_first = (np.diff(responses["learner"], prepend=-1) != 0) | (np.diff(responses["item"], prepend=-1) != 0)
    return responses[is_first]
