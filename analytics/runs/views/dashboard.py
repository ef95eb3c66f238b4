"""The pages of an analysis. None names a learner, and a researcher sees no one's name."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from accounts.models import Membership
from analytics.access import analyst_view, with_charts
from analytics.reporting import rendering
from analytics.reporting.pages import PAGES
from analytics.reporting.pages import question as question_page
from analytics.reporting.report import BankDifficulty, Report
from analytics.runs import refreshing
from analytics.runs.forms import NarrowingForm
from analytics.runs.views import places, records
from analytics.runs.views.places import Place
from questions.models import Item


@with_charts
@analyst_view
def page(
    request: HttpRequest, member: Membership, page: str = "overview", name: str = "", **route: int
) -> HttpResponseBase:
    """One of `PAGES` or, with a `name`, a question's. The same address gives its tables as files, and its news."""
    if page not in PAGES:
        raise Http404
    place, name = places.find(request, member, route), places.name_in(name)
    place.here = place.url("question", name=name) if name else place.page(page)
    if "table" in request.GET:
        sections = _content(place, page, name).get("sections", [])
        return records.table_file(request, sections, partial(records.file_title, place))
    is_poll = "shown" in request.GET
    if not place.kept:
        refreshing.catch_up(place.analysis, is_poll=is_poll)
    context = {"place": place, "analysis": place.analysis, "run": place.run, "page": page, "name": name}
    standing = f"{place.analysis.run_id}-{place.analysis.state}"
    context["news_url"] = place.with_query(shown=standing)
    if is_poll and request.GET["shown"] == standing:
        return HttpResponse(status=204)
    if not is_poll or not request.GET["shown"].startswith(f"{place.analysis.run_id}-"):
        context |= _body(place, page, name)
    if is_poll:
        return render(request, "analytics/news.html", context)
    context["tabs"] = [(key, one.title, place.page(key)) for key, one in PAGES.items()]
    context["narrowing"] = None if place.kept else NarrowingForm(member, place.analysis)
    context["settings_url"] = place.page("settings")
    return render(request, "analytics/dashboard.html", context)


def _body(place: Place, page: str, name: str) -> dict[str, Any]:
    context = {"has_body": True, **_content(place, page, name)}
    if place.run and "sections" in context:
        notice = rendering.simulation_notice(place.run.record)
        context |= {"notice": notice, "body": rendering.render(context["sections"], place, is_simulated=bool(notice))}
        context |= records.offered(place) if page == "methods" else {}
    return context


def _content(place: Place, page: str, name: str) -> dict[str, Any]:
    """Empty while there is nothing to show."""
    if not place.run:
        return {}
    report = Report(place.run.record)
    if name:
        return _question(place, report, name)
    cohort = report.record["cohort"]
    if page == "experts":
        report = Report(report.record, names=_names(place.member, report))
    elif not (cohort["learners"] or cohort["declined"] or cohort["without_responses"] or report.record["narrowing"]):
        return {}
    return {"sections": PAGES[page].sections(report)}


def _question(place: Place, report: Report, name: str) -> dict[str, Any]:
    if name not in report.questions:
        raise Http404
    question, names = report.questions[name], list(report.questions)
    items = Item.objects.filter(question__course=place.member.course, pk=question.about["item"])
    rows = [] if place.kept else items.values_list("pk", "difficulty", "difficulty_sd", "difficulty_source")
    report = Report(report.record, bank={pk: BankDifficulty(value, sd, source) for pk, value, sd, source in rows})
    at = names.index(name)
    neighbours = {"previous": names[at - 1 : at] if at else [], "next": names[at + 1 : at + 2]}
    return {
        "question": question,
        "upload_marking": place.upload_marking(name) if place.manages_upload else "",
        "sections": question_page.sections(report, question),
        **{side: place.url("question", name=found[0]) for side, found in neighbours.items() if found},
    }


def _names(member: Membership, report: Report) -> dict[str, str]:
    if not member.is_author:
        return {}
    panel = report.record["panel"]
    people = member.course.members.filter(
        pseudonym__in=[one["person"] for one in (*panel["experts"], *panel["creators"])]
    )
    return {person.pseudonym: str(person) for person in people.select_related("user")}
