from datetime import timedelta

from django.utils import timezone

from assessments.models import Attempt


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
