from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.courses import create_course
from accounts.forms import CourseForm
from accounts.models import Membership, Role
from accounts.permissions import course_view, signed_in
from accounts.views.entry import offers_demo_roles, sign_in_as
from config.pages import posted
from workspace.courses.overview import steps
from workspace.demo import demo_username

# Those who have one job in a course go straight to it.
HOMES = {
    Role.EXPERT: "questions:rate",
    Role.COACH: "progress:coached",
    Role.LEARNER: "assessments:mine",
    Role.RESEARCHER: "analytics:list",
}


def courses(request: HttpRequest) -> HttpResponse:
    memberships = signed_in(request).memberships.filter(is_active=True).select_related("course")
    archived_last = F("course__archived_at").desc(nulls_first=True)
    return render(request, "workspace/courses.html", {"memberships": memberships.order_by(archived_last, "-course")})


def new_course(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).may_create_courses:
        raise PermissionDenied
    form = CourseForm(posted(request))
    if form.is_valid():
        return redirect("workspace:course", create_course(signed_in(request), **form.cleaned_data).course_id)
    return render(request, "workspace/new_course.html", {"form": form})


@course_view(*Role)
def course(request: HttpRequest, member: Membership) -> HttpResponse:
    if not member.is_author:
        return redirect(HOMES[Role(member.role)], member.course_id)
    jobs = member.course.jobs.filter(requested_by__isnull=False).order_by("-pk")[:5]
    return render(request, "workspace/course.html", {"steps": steps(member.course), "jobs": jobs})


@login_not_required
@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    if not offers_demo_roles(request):
        raise Http404
    # Only the demo's own accounts have no password, whatever name somebody else signs up with.
    accounts = Membership.objects.filter(user__password__startswith="!").order_by("pk")
    member = get_object_or_404(accounts.filter(user__username=demo_username(request.POST.get("role", "")))[:1])
    assert member.user
    sign_in_as(request, member.user)
    return redirect("workspace:course", member.course_id)
