"""Asking for calibration and training. This runs inside people's requests, so it does next to nothing itself."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse

from accounts.models import Membership
from analytics.models import Calibration, OutdatedPrediction, Predictor, Training
from jobs import api, recurring
from jobs.batching import batches, taking_turns
from jobs.models import Job, Queue
from jobs.running import Run
from questions.models import Item, Version

# A calibration that takes the processor this long is followed by a rest several times longer, and the next goes to
# the heavy queue. Otherwise a class that practises all day would keep the quick queue busy all day.
LONG_SECONDS, REST_FACTOR = 2, 5
# A class finishes one by one, and training after each learner would be wasted.
SETTLING = timedelta(seconds=30)


def request_calibration(course_id: int) -> None:
    Calibration.objects.get_or_create(course_id=course_id)
    row = Calibration.objects.filter(course=course_id)
    recurring.request(row)
    recurring.start_due(row, _start_calibration)


def notice_practice(course_id: int, **_: Any) -> None:
    if not recurring.is_coming(Calibration.objects.filter(course=course_id)):
        request_calibration(course_id)


def _start_calibration(calibration: Calibration) -> Job:
    queue = Queue.HEAVY if calibration.rests_until else Queue.QUICK
    return api.start(calibrate, calibration.course, "Calibrate the questions", queue=queue)


def calibrate(run: Run) -> None:
    # Imported here, so that only a worker pays for loading the estimator.
    from analytics.difficulty.calibration import recalibrate
    from analytics.difficulty.examples import FEWEST_MEASURED, measured_items
    from analytics.responses.collecting import first_responses

    course, row = run.job.course, Calibration.objects.filter(course=run.job.course_id)
    with recurring.working(run, row, lambda worked: REST_FACTOR * worked if worked > LONG_SECONDS else 0):
        run.progress("Reading the responses")
        responses = first_responses(course)
        run.progress("Calibrating the course’s questions")
        recalibrate(run, responses)
        if measured_items(course).count() >= FEWEST_MEASURED or course.trainings.exists():
            request_learning(course.pk, after=SETTLING)
    with run.publishing():
        recurring.start_due(row, _start_calibration)


def request_learning(course_id: int, after: timedelta = timedelta()) -> None:
    """Have the course's model and predictions brought up to date. Requests that come meanwhile are met with it."""
    Predictor.objects.get_or_create(course_id=course_id)
    recurring.request(Predictor.objects.filter(course=course_id), after)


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
    """For housekeeping."""
    recurring.start_due(Calibration.objects.all(), _start_calibration)
    recurring.start_due(Predictor.objects.all(), _start_learning)


@transaction.atomic
def start_learning(course_id: int, by: Membership | None = None) -> Job:
    """At once. When a person asks, it trains even if the measurements are as they were."""
    predictor, _ = Predictor.objects.select_for_update().get_or_create(course_id=course_id)
    if predictor.job and not predictor.job.is_finished:
        if by is None or predictor.job.requested_by_id:
            return predictor.job
        api.cancel(predictor.job)
    job = _start_learning(predictor, by)
    recurring.hand_to(predictor, job)
    return job


def _start_learning(predictor: Predictor, by: Membership | None = None) -> Job:
    page = reverse("analytics:prediction", args=[predictor.course_id])
    title = "Learn the questions’ difficulty"
    return api.start(learn, predictor.course, title, by=by, queue=Queue.HEAVY, next_url=page)


def learn(run: Run) -> None:
    from analytics.difficulty.predicting import update_predictions
    from analytics.difficulty.training import current_model

    with recurring.working(run, Predictor.objects.filter(course=run.job.course_id)):
        if not update_predictions(run, current_model(run)):
            request_learning(run.job.course_id)
