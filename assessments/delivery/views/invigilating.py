"""An author watches a test, and gives extra time."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.courses import named
from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.delivery import monitoring, timing
from assessments.delivery.forms import ExtraTimeForm
from assessments.overdue import close_overdue
from config.pages import page_of, public_link, wants_fragment


@course_view(Role.AUTHOR)
def live(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    close_overdue(test.attempts.all())
    attempts = test.attempts.filter(learner__in=named(member.course.members.all(), request.GET.get("search", "")))
    in_order = attempts.order_by(F("closed_at").desc(nulls_first=True), "learner__user__name", "pk")
    page = page_of(request, in_order.select_related("learner__user").defer("layout"))
    context = {
        "test": test,
        "size": test.slots.count(),
        "counts": monitoring.headcount(test),
        "page": page,
        "rows": monitoring.with_progress(list(page)),
        "reports": monitoring.reports(test),
    }
    if wants_fragment(request):
        return render(request, "assessments/live_board.html", context)
    context |= {
        "link": public_link(request, test.join_path),
        "form": ExtraTimeForm(None, test),
        "extra_times": test.extra_times.select_related("learner__user").order_by("pk"),
    }
    return render(request, "assessments/live.html", context)


@require_POST
@course_view(Role.AUTHOR)
def extra_time(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    form = ExtraTimeForm(request.POST, test)
    if form.is_valid():
        learner, minutes = form.cleaned_data["learner"], form.cleaned_data["minutes"]
        timing.give_extra_time(member, test, learner, minutes)
        messages.success(request, f"Extra time for {learner or 'everyone'} is now {minutes} minutes.")
    else:
        messages.error(request, "Choose a learner of this course, and from 0 to 1,440 minutes.")
    return redirect("assessments:live", test.course_id, test.pk)
