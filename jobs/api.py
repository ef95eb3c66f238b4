"""Starting, cancelling and recovering background work. `jobs.running` is the worker's side."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Course, Membership
from jobs.messages import send, tend_queue_file
from jobs.models import Job, Queue

MOST_TRIES = 3
HEARTBEAT_LAPSE = timedelta(seconds=20)
RESEND_AFTER = timedelta(seconds=15)
UNATTENDED_AFTER = timedelta(minutes=1)
# What a job made for download may hold people who are erased later.
FILES_KEPT_FOR = timedelta(days=1)

logger = logging.getLogger(__name__)


def start(
    function: Callable[..., None],
    course: Course,
    title: str,
    *,
    by: Membership | None = None,
    queue: str = Queue.QUICK,
    next_url: str = "",
    is_cancellable: bool = True,
    **arguments: Any,
) -> Job:
    """Have a worker call `function(run, **arguments)`, where `run` is a `jobs.running.Run`.

    The arguments are JSON, and the function must be safe to call twice. `next_url` is where the job's page
    leads afterwards, unless the job names a better place when it publishes.
    """
    job = Job.objects.create(
        course=course,
        requested_by=by,
        title=title[:300],
        function=f"{function.__module__}.{function.__name__}",
        arguments=arguments,
        queue=queue,
        next_url=next_url,
        is_cancellable=is_cancellable,
    )
    transaction.on_commit(partial(send, job))
    return job


def visible_to(member: Membership) -> QuerySet[Job]:
    return member.course.jobs.all() if member.is_author else member.course.jobs.filter(requested_by=member)


def cancel(job: Job) -> None:
    """A running job stops at its next report of progress, and can no longer publish."""
    unfinished = Job.objects.filter(pk=job.pk, status__in=Job.UNFINISHED)
    unfinished.filter(is_cancellable=True).update(status=Job.Status.CANCELLED)


def recover(*, resend_after: timedelta = RESEND_AFTER) -> None:
    """Send again what lost its worker or its message. A spare message does no harm."""
    tend_queue_file()
    now = timezone.now()
    orphans = Job.objects.filter(status=Job.Status.RUNNING, seen_at__lt=now - HEARTBEAT_LAPSE)
    unanswered = Job.objects.filter(status=Job.Status.WAITING, seen_at__lte=now - resend_after)
    for job in orphans | unanswered:
        unchanged = Job.objects.filter(pk=job.pk, status=job.status, seen_at=job.seen_at)
        if job.tries >= MOST_TRIES:
            cause = f"Its worker stopped {job.tries} times before it could finish, perhaps for lack of memory."
            unchanged.update(status=Job.Status.FAILED, message=cause)
        elif unchanged.update(status=Job.Status.WAITING, seen_at=now):
            if job.status == Job.Status.RUNNING:
                logger.warning("Job %s lost its worker, and is sent again", job.pk)
            send(job)


def is_unattended(queue: str) -> bool:
    """Whether jobs have been waiting for a while in which no worker was at work on the queue."""
    since, jobs = timezone.now() - UNATTENDED_AFTER, Job.objects.filter(queue=queue)
    if not jobs.filter(status=Job.Status.WAITING, created_at__lt=since).exists():
        return False
    return not jobs.filter(tries__gt=0, seen_at__gte=since).exclude(status=Job.Status.WAITING).exists()


def discard_old_files() -> None:
    """For housekeeping."""
    for job in Job.objects.exclude(file="").filter(seen_at__lt=timezone.now() - FILES_KEPT_FOR)[:10]:
        job.file.delete()
