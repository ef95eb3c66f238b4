"""Where and when each of a run's responses was given. It is looked up afresh, since a learner's words can be erased."""

from datetime import UTC, datetime

import numpy as np

from analytics.models import Analysis
from assessments.models import Attempt, Response
from jobs.batching import batches

# The place in the learner's own order from 1, when the answer was last saved, and the reason for an INVALID report.
Circumstances = tuple[int | None, datetime | None, str]


def look_up(analysis: Analysis, attempts: np.ndarray, items: list[int], times: np.ndarray) -> list[Circumstances]:
    """For each response, its attempt's id or 0, its item's id, and the Unix time that the run has for it."""
    in_tests: dict[tuple[int, int], Circumstances] = {}
    for batch in batches(np.unique(attempts[attempts > 0]).tolist()):
        layouts = Attempt.objects.filter(pk__in=batch).values_list("pk", "layout")
        places = {pk: {shown["slot"]: place for place, shown in enumerate(layout, 1)} for pk, layout in layouts}
        fields = ("attempt", "slot", "slot__version__item", "saved_at", "kind", "reason")
        for attempt, slot, item, at, kind, reason in Response.objects.filter(attempt__in=batch).values_list(*fields):
            in_tests[attempt, item] = places[attempt].get(slot), at, reason if kind == Response.Kind.INVALID else ""
    # An uploaded response with no time of its own is dated by its upload.
    stand_ins = [at.timestamp() for at in analysis.course.response_uploads.values_list("created_at", flat=True)]
    is_timed = (attempts == 0) & ~np.isnan(times) & ~np.isin(times, stand_ins)
    return [
        in_tests.get((attempt, item)) or (None, datetime.fromtimestamp(at, UTC) if has_time else None, "")
        for attempt, item, at, has_time in zip(attempts.tolist(), items, times.tolist(), is_timed.tolist(), strict=True)
    ]
