"""Asking for calibration and training. This runs inside people's requests, so it does next to nothing itself."""

import time
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Membership
from analytics.models import OutdatedPrediction, Predictor, Training
from jobs import api
from jobs.batching import batches, taking_turns
from jobs.models import Job, Queue
from jobs.running import Run
from questions.models import Item, Version

# A calibration that takes the processor this long is followed by a rest several times longer, and the next goes to
# the heavy queue. Otherwise a class that practises all day would keep the quick queue busy all day.
LONG_SECONDS, REST_FACTOR = 2, 5
# A class finishes one by one, and training after each learner would be wasted.
SETTLING = timedelta(seconds=30)


def request_calibration(course_id: int, **_: Any) -> None:
    """A calibration that has not started will see these answers too, so at most one ever waits."""
    is_coming = Q(calibration__status=Job.Status.WAITING) | Q(owes_calibration=True, rests_until__gt=timezone.now())
    coming = Predictor.objects.filter(is_coming, course=course_id)
    if coming.exists():
        return
    with transaction.atomic():
        predictor = _locked(course_id)
        if coming.exists():
            return
        predictor.owes_calibration = bool(predictor.rests_until and predictor.rests_until > timezone.now())
        if not predictor.owes_calibration:
            queue = Queue.HEAVY if predictor.rests_until else Queue.QUICK
            predictor.calibration = api.start(calibrate, predictor.course, "Calibrate the questions", queue=queue)
        predictor.save(update_fields=["calibration", "owes_calibration"])


def calibrate(run: Run) -> None:
    # Imported here, so that only a worker pays for loading the estimator.
    from analytics.difficulty.calibration import recalibrate
    from analytics.difficulty.examples import FEWEST_MEASURED, measured_items
    from analytics.responses.collecting import first_responses

    started = time.process_time()
    run.progress("Reading the responses")
    responses = first_responses(run.job.course)
    run.progress("Calibrating the course’s questions")
    recalibrate(run, responses)
    if measured_items(run.job.course).count() >= FEWEST_MEASURED or run.job.course.trainings.exists():
        request_learning(run.job.course_id, after=SETTLING)
    seconds = time.process_time() - started
    rests_until = timezone.now() + timedelta(seconds=REST_FACTOR * seconds) if seconds > LONG_SECONDS else None
    with run.publishing():
        Predictor.objects.filter(course=run.job.course).update(rests_until=rests_until)
        # Once its job is gone, a slower and older calibration can no longer write over this one.
        _earlier(run.job).delete()


def request_learning(course_id: int, after: timedelta = timedelta()) -> None:
    """Have the course's model and predictions brought up to date. Requests that come meanwhile are met with it."""
    due_at = timezone.now() + after
    Predictor.objects.get_or_create(course_id=course_id)
    Predictor.objects.filter(Q(due_at=None) | Q(due_at__gt=due_at), course=course_id).update(due_at=due_at)


def notice_questions(course_id: int, **_: Any) -> None:
    if Training.objects.filter(course=course_id).exists():
        request_learning(course_id)


def notice_edit(version: Version, **_: Any) -> None:
    notice_changes([version.item_id])


def notice_changes(item_ids: Collection[int], **_: Any) -> None:
    """Something that these items' predictions rest on has changed."""
    courses: set[int] = set()
    for batch in batches(list(item_ids)):
        items = Item.objects.filter(pk__in=batch, first_served_at=None, question__course__trainings__isnull=False)
        if changed := dict(items.values_list("pk", "question__course")):
            with taking_turns():
                OutdatedPrediction.objects.bulk_create(OutdatedPrediction(item_id=item) for item in changed)
            courses.update(changed.values())
    for course_id in courses:
        request_learning(course_id)


def start_due() -> None:
    """For housekeeping. A course has one learning job at a time, and what falls due during it waits for the next."""
    owing = Predictor.objects.filter(owes_calibration=True).exclude(rests_until__gt=timezone.now())
    for course_id in owing.values_list("course", flat=True):
        request_calibration(course_id)
    due = Predictor.objects.filter(due_at__lte=timezone.now()).exclude(job__status__in=Job.UNFINISHED)
    for course_id in due.values_list("course", flat=True):
        start_learning(course_id)


@transaction.atomic
def start_learning(course_id: int, by: Membership | None = None) -> Job:
    """When a person asks, it trains even if the measurements are as they were."""
    predictor = _locked(course_id)
    if predictor.job and not predictor.job.is_finished:
        if by is None or predictor.job.requested_by_id:
            return predictor.job
        api.cancel(predictor.job)
    predictor.job = api.start(
        learn,
        predictor.course,
        "Learn the questions’ difficulty",
        by=by,
        queue=Queue.HEAVY,
        next_url=reverse("analytics:prediction", args=[course_id]),
    )
    predictor.due_at = None
    predictor.save(update_fields=["job", "due_at"])
    return predictor.job


def learn(run: Run) -> None:
    from analytics.difficulty.predicting import update_predictions
    from analytics.difficulty.training import current_model

    if not update_predictions(run, current_model(run)):
        request_learning(run.job.course_id)
    with run.publishing():
        # Someone may still be looking at the page of a job that they started.
        _earlier(run.job).filter(requested_by=None).delete()


def _locked(course_id: int) -> Predictor:
    return Predictor.objects.select_for_update().get_or_create(course_id=course_id)[0]


def _earlier(job: Job) -> QuerySet[Job]:
    return job.course.jobs.filter(function=job.function, pk__lt=job.pk)
