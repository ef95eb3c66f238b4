"""The results of a course's tests. No page here names a learner."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Membership
from analytics.forms import SettingsForm
from analytics.models import MEASURED_FROM, Analysis
from analytics.refreshing import change_settings, request_refresh
from analytics.views.access import analyst_view, with_charts
from assessments.models import Test
from config.pages import page_of, posted
from psychometrics.group_settings import GroupSettings
from questions.models import Item, Question


@analyst_view
def results(request: HttpRequest, member: Membership) -> HttpResponse:
    opened = member.course.tests.filter(opens_at__isnull=False).prefetch_related("analysis__run", "analysis__job")
    approved = member.course.questions.filter(status=Question.Status.APPROVED)
    sources = {source: Count("pk", filter=Q(current__item__difficulty_source=source)) for source in Item.Source.values}
    context = {
        "page": page_of(request, opened.order_by("-opens_at", "-pk"), size=25),
        "sources": approved.aggregate(**sources),
        "is_simulated": member.course.members.filter(is_simulated=True, attempts__isnull=False).exists(),
        "measured_from": MEASURED_FROM,
    }
    return render(request, "analytics/results.html", context)


@with_charts
@analyst_view
def dashboard(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = _test(member, test_id)
    if not Analysis.objects.filter(test=test).exists() and test.attempts.filter(closed_at__isnull=False).exists():
        request_refresh(test.pk)
    return render(request, "analytics/test.html", _standing(test))


@analyst_view
def news(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    """What an open dashboard polls for: only the parts that differ from what it shows."""
    context = _standing(_test(member, test_id))
    analysis = context["analysis"]
    context["is_new_run"] = request.GET.get("run") != str(analysis.run_id)
    if not context["is_new_run"] and request.GET.get("state") == analysis.state:
        return HttpResponse(status=204)
    return render(request, "analytics/news.html", context)


@require_POST
@analyst_view
def refresh(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    request_refresh(_test(member, test_id).pk)
    return redirect("analytics:test", member.course_id, test_id)


@analyst_view
def settings(request: HttpRequest, member: Membership, test_id: int) -> HttpResponse:
    test = _test(member, test_id)
    form = SettingsForm(posted(request), initial=asdict(GroupSettings(**_analysis(test).settings)))
    restores = "defaults" in request.POST
    if restores or form.is_valid():
        change_settings(member, test, {} if restores else form.cleaned_data)
        return redirect("analytics:test", member.course_id, test.pk)
    return render(request, "analytics/settings.html", {"test": test, "form": form})


@with_charts
@analyst_view
def kept_run(request: HttpRequest, member: Membership, test_id: int, run_id: int) -> HttpResponse:
    test = _test(member, test_id)
    run = get_object_or_404(test.analysis_runs, pk=run_id, is_kept=True)
    return render(request, "analytics/run.html", {"test": test, "run": run})


@require_POST
@analyst_view
def keep(request: HttpRequest, member: Membership, test_id: int, run_id: int) -> HttpResponse:
    test = _test(member, test_id)
    if test.analysis_runs.filter(Q(is_kept=True) | Q(pk=_analysis(test).run_id), pk=run_id).update(is_kept=True):
        return redirect("analytics:run", member.course_id, test.pk, run_id)
    messages.warning(request, "Newer results replaced that run before it could be kept. These are the newest.")
    return redirect("analytics:test", member.course_id, test.pk)


def _test(member: Membership, test_id: int) -> Test:
    """A draft is its author's own business."""
    tests = member.course.tests.all() if member.is_author else member.course.tests.filter(opens_at__isnull=False)
    return get_object_or_404(tests, pk=test_id)


def _analysis(test: Test) -> Analysis:
    return Analysis.objects.select_related("run", "job").filter(test=test).first() or Analysis(test=test)


def _standing(test: Test) -> dict[str, Any]:
    analysis = _analysis(test)
    kept = test.analysis_runs.filter(is_kept=True).defer("questions", "results").order_by("-pk")
    return {"test": test, "analysis": analysis, "run": analysis.run, "kept_runs": kept}
