"""What is happening in a test right now."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Max, Q, QuerySet

from accounts.courses import real_class_of
from accounts.models import Membership
from assessments.marking import api as marking
from assessments.models import Attempt, Response, Slot, Test

REASONS_SHOWN = 5


@dataclass
class Reports:
    """The INVALID answers to one question."""

    slot: Slot
    count: int
    latest_reasons: list[str]
    is_void: bool


def headcount(test: Test) -> dict[str, int]:
    counts = test.attempts.aggregate(
        under_way=Count("pk", filter=Q(closed_at=None)),
        submitted=Count("pk", filter=Q(closed_at__isnull=False, timed_out=False)),
        out_of_time=Count("pk", filter=Q(timed_out=True)),
    )
    return counts | {"not_started": not_started(test).count()}


def not_started(test: Test) -> QuerySet[Membership]:
    return real_class_of(test.course).exclude(pk__in=test.attempts.values("learner"))


def with_progress(attempts: QuerySet[Attempt] | list[Attempt]) -> list[tuple[Attempt, dict[str, object]]]:
    """Each attempt with how many questions it has `answered`, and its `last_answer`."""
    answers = Response.objects.filter(attempt__in=list(attempts)).exclude(kind="").values("attempt")
    progress = {
        row["attempt"]: dict(row) for row in answers.annotate(answered=Count("pk"), last_answer=Max("saved_at"))
    }
    return [(attempt, progress.get(attempt.pk, {"answered": 0})) for attempt in attempts]


def reports(test: Test) -> list[Reports]:
    """The most reported question first."""
    reasons = defaultdict(list)
    invalid = Response.objects.filter(slot__test=test, kind=Response.Kind.INVALID).order_by("-saved_at")
    for slot_id, reason in invalid.values_list("slot", "reason"):
        reasons[slot_id].append(reason)
    slots = test.slots.filter(pk__in=reasons)
    rules = marking.rules(slots)
    found = [
        Reports(
            slot, len(reasons[slot.pk]), list(filter(None, reasons[slot.pk]))[:REASONS_SHOWN], rules[slot.pk].is_void
        )
        for slot in slots.select_related("version")
    ]
    return sorted(found, key=lambda report: -report.count)
