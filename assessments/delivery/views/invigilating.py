"""An author watches a test, and gives extra time."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.courses import named, real_class_of
from accounts.models import Membership, Role
from accounts.permissions import course_view
from assessments.delivery import monitoring, timing
from assessments.delivery.forms import ExtraTimeForm
from assessments.overdue import close_overdue
from config.errors import InputError
from config.pages import page_of, public_link, wants_fragment
from config.phrases import counted

ABSENT_SHOWN, OUTAGES_SHOWN = 30, 3


@course_view(Role.AUTHOR)
def live(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    close_overdue(test.attempts.all())
    members, search = member.course.members.all(), request.GET.get("search", "")
    attempts = test.attempts.filter(learner__in=named(members, search))
    in_order = attempts.order_by(F("closed_at").desc(nulls_first=True), "learner__user__plain_name", "pk")
    page = page_of(request, in_order.select_related("learner__user").defer("layout"))
    context = {
        "test": test,
        "size": test.slots.count(),
        "counts": monitoring.headcount(test),
        "page": page,
        "rows": monitoring.with_progress(list(page)),
        "absent": members.filter(pk__in=named(monitoring.not_started(test), search)).by_name()[:ABSENT_SHOWN],
        "outages": test.outages.order_by("-pk")[:OUTAGES_SHOWN],
        "reports": monitoring.reports(test),
    }
    if wants_fragment(request):
        return render(request, "assessments/live_board.html", context)
    context |= {
        "link": public_link(request, test.join_path),
        "form": ExtraTimeForm(None, test),
        "learners": members.filter(pk__in=real_class_of(member.course)).by_name(),
        "extra_attempts": test.extra_attempts.usable().select_related("learner__user").order_by("start_by"),
        "extra_times": test.extra_times.select_related("learner__user").order_by("pk"),
    }
    return render(request, "assessments/live.html", context)


@require_POST
@course_view(Role.AUTHOR)
def extra_time(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = get_object_or_404(member.course.tests, pk=test_id)
    form = ExtraTimeForm(request.POST, test)
    try:
        if not form.is_valid():
            raise InputError("Choose a learner of this course, and from 0 to 1,440 minutes.")
        learner, minutes = form.cleaned_data["learner"], form.cleaned_data["minutes"]
        reach = timing.give_extra_time(member, test, learner, minutes)
    except InputError as error:
        messages.error(request, str(error))
    else:
        given = f"Extra time for {learner or 'everyone'} is now {counted(minutes, 'minute')}."
        reopened = f" It has reopened {counted(reach.reopened, 'attempt')}." if reach.reopened else ""
        messages.success(request, given + reopened)
        if reach.left_closed:
            messages.warning(
                request,
                f"It has not reopened {counted(reach.left_closed, 'attempt')} whose learner could have seen the keys. "
                "To reopen one all the same, choose the learner’s name.",
            )
    return redirect("assessments:live", test.course_id, test.pk)
