"""The way through the drafts, and what they have come to so far."""

from django.db.models import QuerySet

from accounts.models import Course
from questions.bank import api as bank
from questions.models import Level, Question

# The tally says whether there are enough for a test, so it need not count a large bank to the end.
TALLY_LIMIT = 100


def next_in(queue: QuerySet[Question], after: int = 0) -> Question | None:
    """The queue is a ring: what was skipped comes round again."""
    return _first(queue.filter(pk__gt=after), "pk") or _first(queue, "pk")


def previous_in(queue: QuerySet[Question], before: int) -> Question | None:
    return _first(queue.filter(pk__lt=before), "-pk") or _first(queue, "-pk")


def tally(course: Course) -> dict[str, int]:
    """How many questions of each level could go into a test, up to `TALLY_LIMIT`."""
    return {level: bank.at_level(bank.usable(course), level)[:TALLY_LIMIT].count() for level in Level.values}


def _first(questions: QuerySet[Question], order: str) -> Question | None:
    return questions.select_related("current__item", "concept").order_by(order).first()
