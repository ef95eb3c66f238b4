"""How the course's difficulties are predicted, and how well."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.courses import has_simulated_members
from accounts.models import Membership, Role
from accounts.permissions import course_view
from analytics.access import analyst_view, with_charts
from analytics.difficulty import track_record
from analytics.difficulty.examples import FEWEST_ANSWERS, FEWEST_MEASURED, measured_items
from analytics.difficulty.requests import start_learning
from analytics.models import Predictor
from analytics.prediction.report_page import Presentation


@with_charts
@analyst_view
def page(request: HttpRequest, member: Membership) -> HttpResponse:
    course = member.course
    measured = measured_items(course).count()
    training = course.trainings.last() if measured >= FEWEST_MEASURED else None
    context: dict[str, Any] = {
        **_activity(member),
        "measured": measured,
        "fewest_measured": FEWEST_MEASURED,
        "fewest_answers": FEWEST_ANSWERS,
        "coverage": track_record.coverage(course),
        "track_record": track_record.track_record(course),
        "known": track_record.known_to_their_model(course),
        "is_simulated": has_simulated_members(course),
    }
    if training:
        shown = Presentation(training.report)
        context |= {"training": training, "shown": shown, "figure": json.dumps(shown.figure)}
    return render(request, "analytics/prediction/page.html", context)


@analyst_view
def activity(request: HttpRequest, member: Membership) -> HttpResponse:
    """What the page polls for while there is work to come."""
    context = _activity(member) | {"is_polled": True}
    return render(request, "analytics/prediction/activity.html", context)


@require_POST
@course_view(Role.AUTHOR)
def train(request: HttpRequest, member: Membership) -> HttpResponse:
    return redirect(start_learning(member.course_id, by=member))


def _activity(member: Membership) -> dict[str, Any]:
    predictor = Predictor.objects.select_related("job").filter(course=member.course).first() or Predictor()
    return {"job": predictor.job, "is_due": predictor.due_at is not None}
