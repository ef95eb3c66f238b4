"""Taking a run away: as a report, as response data, or by keeping it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.dateformat import format as format_date
from django.utils.timezone import localtime
from django.views.decorators.http import require_POST

from accounts.courses import audit
from accounts.models import Membership
from analytics.access import analyst_view
from analytics.models import AnalysisRun
from analytics.reporting.blocks import Section, tables_in
from analytics.reporting.document import run_report
from analytics.runs.views import places
from analytics.runs.views.places import Place
from config.pages import download, id_in
from tables.writing import FORMATS

DATA_FILES = {
    "wide": ("Responses, wide", "A row for each learner and a column for each question: 1, 0 or NA."),
    "long": ("Responses, long", "A row for each response, with the option chosen, SKIP, INVALID and the seconds."),
    "persons": ("Learners", "Each one’s self-rating, grade and group."),
    "questions": ("Questions", "Each one’s stem, concept, key, predictions and ratings."),
}
# A wide table of a sparse log would be almost all NA.
MOST_WIDE_CELLS = 20_000_000


def offered(place: Place) -> dict[str, Any]:
    """For the page of methods and data."""
    return {
        "data_files": [(*DATA_FILES[name], place.url("data", name=name)) for name in _data_files(_run(place))],
        "report_url": place.url("report"),
        "keep_url": "" if place.kept else place.url("keep"),
        "kept_runs": place.analysis.whole.runs.filter(is_kept=True).select_related("analysis").order_by("-pk"),
    }


def file_title(place: Place, what: str) -> str:
    """A file travels without its page, so its name says if it is simulated."""
    cohort = _run(place).summary["cohort"]
    simulated = " simulated" if cohort["simulated"] or cohort["simulated_experts"] else ""
    return f"{str(place.analysis)[:60]} {what}{simulated}"


def table_file(request: HttpRequest, sections: Sequence[Section], name: Callable[[str], str]) -> HttpResponseBase:
    """The table that the query asks for. `name` makes the file's name from its title."""
    table, file_format = tables_in(sections).get(request.GET["table"]), request.GET.get("format")
    if not table or file_format not in FORMATS:
        raise Http404
    return download(table.as_file(file_format), name(table.title), file_format)


@analyst_view
def report(request: HttpRequest, member: Membership, **route: int) -> HttpResponseBase:
    return report_file(places.find(request, member, route))


def report_file(place: Place) -> HttpResponseBase:
    run, member = _run(place), place.member
    narrowing = f" Only the questions {run.summary['narrowing']}." if run.summary["narrowing"] else ""
    subtitle = f"{member.course}. {run}, made on {format_date(localtime(run.created_at), 'j F Y, H:i T')}.{narrowing}"
    return download(run_report(run.record, subtitle).encode(), file_title(place, "report"), "html")


@analyst_view
def data(request: HttpRequest, member: Membership, name: str, **route: int) -> HttpResponseBase:
    return data_file(places.find(request, member, route), name)


def data_file(place: Place, name: str) -> HttpResponseBase:
    # Imported here, so that pages do not pay for loading NumPy.
    from analytics.runs.data_files import ResponseData

    if name not in _data_files(_run(place)):
        raise Http404
    content = ResponseData(_run(place)).as_csv(name)
    audit(place.member, f"Downloaded the pseudonymised data of “{place.analysis}” ({name})")
    return download(content, file_title(place, name), "csv")


@require_POST
@analyst_view
def keep(request: HttpRequest, member: Membership, **route: int) -> HttpResponse:
    place = places.find(request, member, route)
    run_id = id_in(request.POST, "run")
    if place.analysis.whole.runs.filter(pk=run_id).update(is_kept=True):
        return redirect("analytics:run", member.course_id, run_id)
    messages.warning(request, "Newer results replaced that run before it could be kept. These are the newest.")
    return redirect(place.page("methods"))


def _run(place: Place) -> AnalysisRun:
    if not place.run:
        raise Http404
    return place.run


def _data_files(run: AnalysisRun) -> list[str]:
    items = run.record["items"]
    fits = items["persons"] * len(items["order"]) <= MOST_WIDE_CELLS
    return [name for name in DATA_FILES if fits or name != "wide"]
