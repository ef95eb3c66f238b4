"""Taking a run away: as a report, as response data, or by keeping it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from analytics.access import analyst_view
from analytics.models import AnalysisRun
from analytics.reporting.blocks import Section, tables_in
from analytics.runs import downloads, keeping
from analytics.runs.forms import RunNameForm
from analytics.runs.views import places
from analytics.runs.views.places import Place
from config.pages import download, id_in
from jobs.models import Job
from tables.writing import FORMATS


def offered(place: Place) -> dict[str, Any]:
    """For the page of methods and data."""
    names = downloads.data_files_of(_run(place))
    return {
        "data_files": [(*downloads.DATA_FILES[name], place.url("data", name=name)) for name in names],
        "report_url": place.url("report"),
        "keep_url": place.url("keep"),
        "kept_runs": [(run, keeping.settings_in_words(run)) for run in keeping.kept_runs(place.analysis.whole)],
    }


def file_title(place: Place, what: str) -> str:
    return downloads.title_of(_run(place), what)


def table_file(request: HttpRequest, sections: Sequence[Section], name: Callable[[str], str]) -> HttpResponseBase:
    """The table that the query asks for. `name` makes the file's name from its title."""
    table, file_format = tables_in(sections).get(request.GET["table"]), request.GET.get("format")
    if not table or file_format not in FORMATS:
        raise Http404
    return download(table.as_file(file_format), name(table.title), file_format)


@analyst_view
def report(request: HttpRequest, member: Membership, **route: int) -> HttpResponseBase:
    return _file_or_job(places.find(request, member, route), downloads.REPORT)


@analyst_view
def data(request: HttpRequest, member: Membership, name: str, **route: int) -> HttpResponseBase:
    place = places.find(request, member, route)
    return _file_or_job(place, data_file_named(place, name))


def data_file_named(place: Place, name: str) -> str:
    if name not in downloads.data_files_of(_run(place)):
        raise Http404
    return name


def _file_or_job(place: Place, name: str) -> HttpResponseBase:
    return file_of(place, name) if downloads.is_quick(_run(place), name) else redirect(job_for(place, name))


def file_of(place: Place, name: str) -> HttpResponseBase:
    return download(*downloads.make(place.member, _run(place), name))


def job_for(place: Place, name: str) -> Job:
    kept = _run(place) if _run(place).is_kept else None
    return downloads.start_making(place.member, place.analysis, kept, name, place.page("methods"))


@require_POST
@analyst_view
def keep(request: HttpRequest, member: Membership, **route: int) -> HttpResponse:
    place = places.find(request, member, route)
    run_id = id_in(request.POST, "run")
    if not (form := RunNameForm(request.POST)).is_valid():
        messages.error(request, f"The run’s name: {form.errors['name'][0]}")
        return redirect(place.page("methods"))
    if keeping.keep(place.analysis.whole, run_id, form.cleaned_data["name"]):
        return redirect("analytics:run", member.course_id, run_id)
    messages.warning(request, "Newer results replaced that run before it could be kept. These are the newest.")
    return redirect(place.page("methods"))


@require_POST
@course_view(Role.AUTHOR)
def discard(request: HttpRequest, member: Membership, run_id: int) -> HttpResponse:
    place = places.find(request, member, {"run_id": run_id})
    keeping.discard(member, _run(place))
    messages.success(request, "The run is no longer kept.")
    return redirect(place.analysis)


def _run(place: Place) -> AnalysisRun:
    if not place.run:
        raise Http404
    return place.run
