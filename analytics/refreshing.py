"""Keeping analyses up to date. This runs inside learners' requests, so it does next to nothing itself."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts.courses import audit
from accounts.models import Membership
from analytics.models import Analysis, AnalysisRun
from assessments.models import Test
from jobs import api
from jobs.models import Job
from jobs.running import Run


def request_refresh(test_id: int, **_: Any) -> None:
    """A refresh that has not started will see this change too, so at most one ever waits."""
    waiting = Analysis.objects.filter(test=test_id, job__status=Job.Status.WAITING)
    if waiting.exists():
        return
    with transaction.atomic():
        analysis, _created = Analysis.objects.select_for_update().get_or_create(test_id=test_id)
        if waiting.exists():
            return
        test = analysis.test
        page = reverse("analytics:test", args=[test.course_id, test_id])
        analysis.job = api.start(refresh, test.course, f"Analyse “{test}”", next_url=page, test_id=test_id)
        analysis.save(update_fields=["job"])


def change_settings(member: Membership, test: Test, settings: dict[str, Any]) -> None:
    with transaction.atomic():
        Analysis.objects.update_or_create(test=test, defaults={"settings": settings})
        audit(member, f"Changed the analysis settings of “{test}”")
    request_refresh(test.pk)


def refresh(run: Run, test_id: int) -> None:
    """The job: recalibrate the course, then analyse the test."""
    # Imported here, so that only a worker pays for loading the estimator.
    from analytics import calibration, runs
    from analytics.responses import first_responses

    analysis = Analysis.objects.select_related("test").filter(test=test_id).first()
    if analysis is None:
        return
    run.progress("Reading the responses")
    responses = first_responses(run.job.course)
    run.progress("Calibrating the course’s questions")
    calibration.recalibrate(run, responses)
    run.progress("Comparing predicted with actual difficulty")
    fresh = runs.compute(run, analysis, responses)
    with run.publishing():
        # Once its job is gone, a slower and older refresh can no longer publish over this one.
        _earlier_refreshes(run.job).delete()
        Analysis.objects.filter(pk=analysis.pk).update(run=fresh)
        _delete_replaced(fresh)


def _delete_replaced(fresh: AnalysisRun) -> None:
    others = fresh.test.analysis_runs.exclude(pk=fresh.pk).exclude(job__gt=fresh.job_id)
    # Locked first, so that a run that someone is keeping at this moment is spared.
    replaced = list(others.filter(is_kept=False).select_for_update().values_list("pk", flat=True))
    others.filter(pk__in=replaced).delete()


def _earlier_refreshes(job: Job) -> QuerySet[Job]:
    return job.course.jobs.filter(function=job.function, arguments__test_id=job.arguments["test_id"], pk__lt=job.pk)
