"""Work that is asked for again and again, such as an analysis as each learner finishes.

It has one job at a time, which meets every request made before it began. Afterwards it may rest, and what is asked for
meanwhile stays due. Each function takes the rows, of a `Recurring` model, that it is about.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from jobs.models import Job, Recurring
from jobs.running import Run

Work = TypeVar("Work", bound=Recurring)


def request(rows: QuerySet[Work], after: timedelta = timedelta()) -> None:
    """It always writes, so that a job that begins meanwhile waits for the caller's transaction, and sees it."""
    due_at = timezone.now() + after
    rows.update(due_at=Least(Coalesce("due_at", due_at), due_at))


def is_coming(rows: QuerySet[Work]) -> bool:
    """Whether a change that has been committed needs no request. It spares a learner's request a write."""
    is_held_up = Q(rests_until__gt=timezone.now()) | Q(job__status=Job.Status.RUNNING)
    return rows.filter(Q(is_held_up, due_at__isnull=False) | Q(job__status=Job.Status.WAITING)).exists()


def start_due(rows: QuerySet[Work], start_job: Callable[[Work], Job]) -> None:
    now = timezone.now()
    due = rows.filter(due_at__lte=now).exclude(rests_until__gt=now).exclude(job__status__in=Job.UNFINISHED)
    for row in due:
        with transaction.atomic():
            # Of several who find it due at once, only one changes the row.
            if _same(row).filter(job=row.job_id).exclude(due_at=None).update(due_at=None):
                hand_to(row, start_job(row))


def hand_to(row: Recurring, job: Job) -> None:
    """The job before is forgotten, unless someone started it, and may still be looking at its page."""
    _same(row).update(job=job, due_at=None)
    Job.objects.filter(pk=row.job_id or 0, requested_by=None).delete()


@contextmanager
def working(run: Run, rows: QuerySet[Work], rest: Callable[[float], float] = lambda worked: 0) -> Iterator[None]:
    """Around the job's work. `rest` turns the seconds for which it used the processor into seconds of rest."""
    run.progress("Starting")
    rows.update(due_at=None)
    started = time.process_time()
    try:
        yield
    finally:
        # After a failure too, which would otherwise be repeated at every request.
        seconds = rest(time.process_time() - started)
        rows.update(rests_until=timezone.now() + timedelta(seconds=seconds) if seconds else None)


def _same(row: Recurring) -> QuerySet[Recurring]:
    return type(row)._default_manager.filter(pk=row.pk)
