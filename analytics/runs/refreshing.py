"""Keeping analyses up to date. This runs inside learners' requests, so it does next to nothing itself.

A test's own analysis follows its attempts. Narrowed ones and the whole course's wait until someone looks at them.
"""

import time
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Membership
from analytics.difficulty.requests import request_calibration
from analytics.models import Analysis, AnalysisRun, Upload
from analytics.runs import subjects
from assessments.models import Attempt, Test
from jobs import api
from jobs.models import Job, Queue
from jobs.running import Run
from questions.models import Item

# About what the quick queue can analyse in a second or two.
MOST_QUICK_RESPONSES = 50_000
# While learners are taking a test, an analysis rests nine times as long as it worked.
SHORTEST_REST_SECONDS, REST_FOR_WORK = 5, 9
FORGOTTEN_AFTER = timedelta(days=30)


def request_refresh(test_id: int, **_: Any) -> None:
    """A refresh that has not started will see this change too, so most calls cost one query."""
    own = Analysis.objects.unnarrowed().filter(test=test_id)
    must_wait = Q(rests_until__gt=timezone.now()) | Q(job__status=Job.Status.RUNNING)
    if not own.filter(Q(must_wait, is_stale=True) | Q(job__status=Job.Status.WAITING)).exists():
        course_id = Test.objects.values_list("course", flat=True).get(pk=test_id)
        mark_stale(Analysis.objects.about(course_id, test_id=test_id))


def request_upload_refresh(upload_id: int) -> None:
    course_id = Upload.objects.values_list("course", flat=True).get(pk=upload_id)
    mark_stale(Analysis.objects.about(course_id, upload_id=upload_id))


def mark_stale(analysis: Analysis, *, at_once: bool = False) -> None:
    fields = {"rests_until": timezone.now()} if at_once else {}
    Analysis.objects.filter(pk=analysis.pk).exclude(job__status=Job.Status.WAITING).update(is_stale=True, **fields)
    start_if_due(Analysis.objects.filter(pk=analysis.pk))


def notice(analysis: Analysis) -> None:
    """Someone has opened it, so catch up with anything that changed unannounced."""
    if analysis.state == "current" and analysis.fingerprint != subjects.fingerprint(analysis):
        mark_stale(analysis)


def catch_up(analysis: Analysis, *, is_poll: bool = False) -> None:
    if not is_poll:
        notice(analysis)
    start_if_due(Analysis.objects.filter(pk=analysis.pk))
    analysis.refresh_from_db()


def change_settings(member: Membership, whole: Analysis, settings: dict[str, Any]) -> None:
    with transaction.atomic():
        Analysis.objects.filter(pk=whole.pk).update(settings=settings)
        whole.family().update(is_stale=True)
        audit(member, f"Changed the analysis settings of “{whole}”")
    mark_stale(whole, at_once=True)


def start_due() -> None:
    """For housekeeping."""
    start_if_due(Analysis.objects.unnarrowed().exclude(test=None, upload=None))


def start_if_due(analyses: QuerySet[Analysis]) -> None:
    due = analyses.filter(is_stale=True, rests_until__lte=timezone.now()).exclude(job__status__in=Job.UNFINISHED)
    for analysis in due.filter(course__delete_after=None):
        queue = _queue(analysis)
        with transaction.atomic():
            # Of several who find it due at once, only one changes the row.
            if Analysis.objects.filter(pk=analysis.pk, is_stale=True, job=analysis.job_id).update(is_stale=False):
                title, page = f"Analyse “{analysis}”", analysis.get_absolute_url()
                job = api.start(refresh, analysis.course, title, queue=queue, next_url=page, analysis_id=analysis.pk)
                Analysis.objects.filter(pk=analysis.pk).update(job=job)
                Job.objects.filter(pk=analysis.job_id or 0).delete()


def _queue(analysis: Analysis) -> str:
    size = subjects.items_of(analysis.whole).aggregate(earlier=Sum("answers", default=0))["earlier"]
    if analysis.test:
        size = max(size, analysis.test.attempts.count() * analysis.test.slots.count())
    elif analysis.upload:
        size = analysis.upload.response_count
    else:
        size += Item.objects.filter(question__course=analysis.course_id, ratings__isnull=False).count() * 10
    return Queue.QUICK if size <= MOST_QUICK_RESPONSES else Queue.HEAVY


def refresh(run: Run, analysis_id: int) -> None:
    """The job."""
    # Imported here, so that only a worker pays for loading the estimator.
    from analytics.runs import computing

    row, started = Analysis.objects.filter(pk=analysis_id), time.monotonic()
    if not (analysis := row.first()):
        return
    leads = not (analysis.narrowing or analysis.is_of_course)
    fingerprint = subjects.fingerprint(analysis)
    try:
        fresh = computing.compute(run, analysis)
    finally:
        # After a failure too, which would otherwise be repeated for every learner who finishes.
        row.update(rests_until=timezone.now() + _rest(analysis, time.monotonic() - started))
        if leads:
            request_calibration(analysis.course_id)
    _publish(run, analysis, fresh, fingerprint)
    if leads:
        followers = analysis.family() | Analysis.objects.filter(course=analysis.course_id, test=None, upload=None)
        followers.exclude(pk=analysis_id).filter(is_stale=False).update(is_stale=True)
        start_if_due(row)


def _rest(analysis: Analysis, worked: float) -> timedelta:
    if not Attempt.objects.filter(test__course=analysis.course_id, closed_at=None).exists():
        return timedelta()
    # Each refresh is followed by a calibration, which reads all of the course's responses.
    answers = Item.objects.filter(question__course=analysis.course_id).aggregate(all=Sum("answers", default=0))["all"]
    return timedelta(seconds=max(SHORTEST_REST_SECONDS, REST_FOR_WORK * worked, answers / MOST_QUICK_RESPONSES))


def _publish(run: Run, analysis: Analysis, fresh: AnalysisRun, fingerprint: str) -> None:
    row = Analysis.objects.filter(pk=analysis.pk)
    try:
        with run.publishing():
            # Its test or its tag may have been deleted meanwhile.
            if row.select_for_update():
                fresh.save()
                row.update(run=fresh, fingerprint=fingerprint)
                _forget_replaced(fresh.analysis)
    finally:
        if not fresh.pk:
            fresh.results.delete(save=False)
            fresh.responses.delete(save=False)


def _forget_replaced(whole: Analysis) -> None:
    whole.family().exclude(pk=whole.pk).filter(run__created_at__lt=timezone.now() - FORGOTTEN_AFTER).delete()
    unused = whole.runs.filter(is_kept=False).exclude(pk__in=whole.family().exclude(run=None).values("run"))
    # Locked first, so that a run that someone is keeping at this moment is spared.
    whole.runs.filter(pk__in=list(unused.select_for_update().values_list("pk", flat=True))).delete()
