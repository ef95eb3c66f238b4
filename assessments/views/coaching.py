from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.courses import learners_of
from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments import marking
from assessments.models import Attempt
from config.pages import page_of


@course_view(Role.COACH)
def coached(request: HttpRequest, member: Membership) -> HttpResponse:
    page = page_of(request, learners_of(member).select_related("user").order_by("user__name", "pk"))
    finished = Attempt.objects.filter(learner__in=list(page), closed_at__isnull=False)
    scores, results = marking.scores(finished), defaultdict(list)
    for attempt in finished.select_related("test").filter(pk__in=scores).order_by("closed_at"):
        results[attempt.learner_id].append((attempt, scores[attempt.pk]))
    rows = [(learner, results[learner.pk]) for learner in page]
    return render(request, "assessments/coached.html", {"page": page, "rows": rows})
