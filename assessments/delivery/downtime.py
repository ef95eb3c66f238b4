"""Giving back the time in which no answer could be saved: a crash, a restart, a sleeping laptop or a full disk."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from assessments.delivery.retiming import move_deadlines
from assessments.models import GRACE, Attempt, Heartbeat, Test
from assessments.signals import announce_results

BEAT_EVERY = timedelta(seconds=2)
# A shorter silence is well within the grace period.
SHORTEST_OUTAGE = timedelta(seconds=10)


def beat() -> None:
    """Every web server calls this all the time. A gap between the calls of all of them is an outage."""
    now = timezone.now()
    if Heartbeat.objects.filter(at__gt=now - SHORTEST_OUTAGE).update(at=Greatest("at", Value(now))):
        return
    with transaction.atomic():
        last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        now = timezone.now()
        if now - last.at >= SHORTEST_OUTAGE:
            _give_back(last.at, now)
        Heartbeat.objects.update(at=now)


def _give_back(began: datetime, ended: datetime) -> None:
    # The sweep goes on while only the web server is down, so it may have closed some meanwhile.
    was_unfinished = Q(closed_at=None) | Q(timed_out=True, closed_at=F("deadline"))
    caught = Attempt.objects.filter(was_unfinished, deadline__gte=began - GRACE)
    tests = Test.objects.filter(Q(pk__in=caught.values("test")) | Q(opens_at__lt=ended, closes_at__gt=ended))
    for test in tests.select_for_update().order_by("pk"):
        if caught.filter(test=test, timed_out=True).update(closed_at=None, timed_out=False):
            announce_results(test.pk)
        moved = move_deadlines(caught.filter(test=test), ended - began)
        shortens_later_starts = test.closes_at and test.closes_at - timedelta(minutes=test.minutes) < ended
        if moved or shortens_later_starts:
            test.outages.create(began_at=began, ended_at=ended)
            Test.objects.filter(pk=test.pk).update(retimed_at=ended)
