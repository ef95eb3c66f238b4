"""Choosing what to analyse, and how."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.models import Membership
from analytics.access import analyst_view
from analytics.models import MEASURED_FROM, Analysis
from analytics.reporting.pages import PAGES
from analytics.runs import refreshing, subjects
from analytics.runs.forms import SettingsForm
from analytics.runs.views import places
from config.pages import as_id, id_in, page_of, posted
from questions.models import Item, Question


@analyst_view
def results(request: HttpRequest, member: Membership) -> HttpResponse:
    course = member.course
    page = page_of(request, course.tests.exclude(opens_at=None).order_by("-opens_at", "-pk"), size=25)
    analyses = course.analyses.unnarrowed().select_related("run", "job")
    of_tests = {analysis.test_id: analysis for analysis in analyses.filter(test__in=list(page))}
    of_uploads = {analysis.upload_id: analysis for analysis in analyses.exclude(upload=None)}
    uploads = course.response_uploads.filter(is_ready=True).order_by("-pk")
    approved = course.questions.filter(status=Question.Status.APPROVED)
    sources = {source: Count("pk", filter=Q(current__item__difficulty_source=source)) for source in Item.Source.values}
    context = {
        "page": page,
        "tests": [(test, of_tests.get(test.pk)) for test in page],
        "uploads": [(upload, of_uploads.get(upload.pk)) for upload in uploads],
        "sources": approved.aggregate(**sources),
        "is_simulated": course.members.filter(is_simulated=True, attempts__isnull=False).exists(),
        "measured_from": MEASURED_FROM,
    }
    return render(request, "analytics/results.html", context)


@analyst_view
def narrow(request: HttpRequest, member: Membership) -> HttpResponse:
    """From the narrowing form to the address that it stands for."""
    kind, _, number = request.GET.get("source", "").partition("-")
    route = {f"{kind}_id": as_id(number)} if kind in ("test", "upload") else {}
    page = request.GET.get("page") if request.GET.get("page") in PAGES else "overview"
    query = {name: pk for name in subjects.NARROWINGS if (pk := id_in(request.GET, name))}
    return redirect(
        reverse("analytics:page", kwargs={"course_id": member.course_id, "page": page, **route}, query=query)
    )


@require_POST
@analyst_view
def refresh(request: HttpRequest, member: Membership, **route: int) -> HttpResponse:
    place = places.find(request, member, route)
    refreshing.mark_stale(place.analysis, at_once=True)
    return redirect(place.page("overview"))


@analyst_view
def settings(request: HttpRequest, member: Membership, **route: int) -> HttpResponse:
    place = places.find(request, member, route)
    whole: Analysis = place.analysis.whole
    form, restores = SettingsForm(posted(request), whole), "defaults" in request.POST
    if restores or form.is_valid():
        chosen = {} if restores else form.cleaned_data
        refreshing.change_settings(member, place.analysis, chosen, keeps_run="discards_run" not in request.POST)
        return redirect(place.page("overview"))
    return render(request, "analytics/settings.html", {"analysis": whole, "back": place.page("overview"), "form": form})
