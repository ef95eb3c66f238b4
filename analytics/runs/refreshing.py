"""Keeping analyses up to date. This runs inside learners' requests, so it does next to nothing itself.

A test's own analysis follows its attempts. Narrowed ones and the whole course's wait until someone looks at them.
"""

from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Membership
from analytics.difficulty.requests import request_calibration
from analytics.models import Analysis, AnalysisRun, Upload
from analytics.reporting.settings import Settings
from analytics.runs import subjects
from assessments.models import Attempt, Test
from jobs import api, recurring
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
    if not recurring.is_coming(Analysis.objects.unnarrowed().filter(test=test_id)):
        course_id = Test.objects.values_list("course", flat=True).get(pk=test_id)
        mark_stale(Analysis.objects.about(course_id, test_id=test_id))


def request_upload_refresh(upload_id: int) -> None:
    course_id = Upload.objects.values_list("course", flat=True).get(pk=upload_id)
    mark_stale(Analysis.objects.about(course_id, upload_id=upload_id))


def mark_stale(analysis: Analysis, *, at_once: bool = False) -> None:
    row = Analysis.objects.filter(pk=analysis.pk)
    recurring.request(row)
    if at_once:
        row.update(rests_until=None)
    start_if_due(row)


def notice(analysis: Analysis) -> None:
    """Someone has opened it, so catch up with anything that changed unannounced."""
    if analysis.state == "current" and analysis.fingerprint != subjects.fingerprint(analysis):
        mark_stale(analysis)


def catch_up(analysis: Analysis, *, is_poll: bool = False) -> None:
    if not is_poll:
        notice(analysis)
    start_if_due(Analysis.objects.filter(pk=analysis.pk))
    analysis.refresh_from_db()


def change_settings(
    member: Membership, analysis: Analysis, settings: dict[str, Any], *, keeps_run: bool = True
) -> None:
    """The results that the old settings gave are kept, unless that is declined or they hold no learner."""
    whole = analysis.whole
    if Settings.from_json(settings) == Settings.from_json(whole.settings):
        return
    with transaction.atomic():
        if keeps_run:
            shown = Analysis.objects.filter(pk__in=[analysis.pk, whole.pk]).values("run")
            whole.runs.filter(pk__in=shown, summary__cohort__learners__gt=0).update(is_kept=True)
        Analysis.objects.filter(pk=whole.pk).update(settings=settings)
        recurring.request(whole.family())
        audit(member, f"Changed the analysis settings of “{whole}”")
    mark_stale(whole, at_once=True)


def start_due() -> None:
    """For housekeeping."""
    start_if_due(Analysis.objects.unnarrowed().exclude(test=None, upload=None))


def start_if_due(analyses: QuerySet[Analysis]) -> None:
    recurring.start_due(analyses.filter(course__delete_after=None), _start)


def _start(analysis: Analysis) -> Job:
    title, page = f"Analyse “{analysis}”", analysis.get_absolute_url()
    return api.start(refresh, analysis.course, title, queue=_queue(analysis), next_url=page, analysis_id=analysis.pk)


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

    row = Analysis.objects.filter(pk=analysis_id)
    with recurring.working(run, row, partial(_rest, run.job.course_id)):
        if not (analysis := row.first()):
            return
        leads = not (analysis.narrowing or analysis.is_of_course)
        fingerprint = subjects.fingerprint(analysis)
        try:
            fresh = computing.compute(run, analysis)
        finally:
            if leads:
                request_calibration(analysis.course_id)
    _publish(run, analysis, fresh, fingerprint)
    if leads:
        followers = analysis.family() | Analysis.objects.filter(course=analysis.course_id, test=None, upload=None)
        recurring.request(followers.exclude(pk=analysis_id))
        start_if_due(row)


def _rest(course_id: int, worked: float) -> float:
    if not Attempt.objects.filter(test__course=course_id, closed_at=None).exists():
        return 0
    # Each refresh is followed by a calibration, which reads all of the course's responses.
    answers = Item.objects.filter(question__course=course_id).aggregate(all=Sum("answers", default=0))["all"]
    return max(SHORTEST_REST_SECONDS, REST_FOR_WORK * worked, answers / MOST_QUICK_RESPONSES)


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
