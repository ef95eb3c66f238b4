from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from assessments.models import Attempt, Test


def set_time_left(attempt, seconds):
    """As if the attempt had been started that much earlier."""
    attempt.refresh_from_db()
    shift = timezone.now() + timedelta(seconds=seconds) - attempt.deadline
    Attempt.objects.filter(pk=attempt.pk).update(
        started_at=attempt.started_at + shift, deadline=attempt.deadline + shift
    )
    attempt.refresh_from_db()


def chosen(attempt):
    """The ids of the chosen options, or the kinds of other answers, in the test's own order."""
    responses = attempt.responses.exclude(kind="").order_by("slot__position")
    return [response.option or response.kind for response in responses]


def minutes_left(attempt):
    attempt.refresh_from_db()
    return round((attempt.deadline - timezone.now()).total_seconds() / 60)


def pass_time(test, minutes):
    """As if everything about the test had happened that much earlier."""
    for rows, names in [
        (Test.objects.filter(pk=test.pk), ["opens_at", "closes_at", "retimed_at"]),
        (test.attempts.all(), ["started_at", "deadline", "closed_at"]),
        (test.extra_times.all(), ["start_by"]),
        (test.extra_attempts.all(), ["start_by"]),
        (test.outages.all(), ["began_at", "ended_at"]),
    ]:
        rows.update(**{name: F(name) - timedelta(minutes=minutes) for name in names})
    test.refresh_from_db()


def closing_in(minutes):
    return timezone.now() + timedelta(minutes=minutes)
