"""Closing the attempts whose time has run out."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from assessments.models import GRACE, Attempt
from assessments.signals import announce_results


def close_overdue(attempts: QuerySet[Attempt]) -> None:
    """Called by the server's sweep, and by every page whose answer depends on it."""
    overdue = attempts.filter(closed_at=None, deadline__lt=timezone.now() - GRACE)
    for test_id in set(overdue.values_list("test", flat=True)):
        with transaction.atomic():
            overdue.filter(test=test_id).update(closed_at=F("deadline"), timed_out=True)
            announce_results(test_id)
