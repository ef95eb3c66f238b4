"""The study preset's pages."""

from collections import Counter
from operator import itemgetter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from accounts.models import Membership, Role
from accounts.permissions import course_view
from analytics.access import analyst_view
from analytics.models import Study
from analytics.reporting import columns, rendering
from analytics.reporting.blocks import Cell, Column, Note, Section, Table, present
from analytics.runs.views.records import table_file
from analytics.studies import preset
from config.errors import InputError
from config.pages import id_in
from questions.models import Level, Question


class TableLinks(rendering.Links):
    def table(self, key: str, file_format: str) -> str:
        return "?" + urlencode({"table": key, "format": file_format})


@analyst_view
def listing(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {
        "studies": preset.studies_of(member.course).order_by("-pk"),
        "ontologies": member.course.ontologies.all(),
        "patterns": preset.PATTERNS.values(),
        "needs": preset.NEEDS,
        "each_level": preset.EACH_LEVEL,
        "minutes": preset.MINUTES,
    }
    return render(request, "analytics/studies.html", context)


@require_POST
@course_view(Role.AUTHOR)
def start(request: HttpRequest, member: Membership) -> HttpResponse:
    return redirect(
        preset.start(member, get_object_or_404(member.course.ontologies, pk=id_in(request.POST, "ontology")))
    )


@analyst_view
def study(request: HttpRequest, member: Membership, study_id: int) -> HttpResponseBase:
    found = get_object_or_404(preset.studies_of(member.course), pk=study_id)
    sections = [_stems(found)]
    if "table" in request.GET:
        return table_file(request, sections, lambda title: f"{found} {title}")
    approved = preset.blueprint_of(found).pool()
    drafts = member.course.questions.filter(status=Question.Status.DRAFT, tags=found.tag_id or 0)
    levels = [
        (level, approved.filter(current__level=level).count(), drafts.filter(current__level=level).count())
        for level in Level.values
    ]
    context = {
        "study": found,
        "report": rendering.render(sections, TableLinks()),
        "levels": levels,
        "to_vet": sum(waiting for _, _, waiting in levels),
        "approved": sum(count for _, count, _ in levels),
        "is_short": "short" in request.GET or any(count < preset.EACH_LEVEL for _, count, _ in levels),
        "each_level": preset.EACH_LEVEL,
        "minutes": preset.MINUTES,
    }
    return render(request, "analytics/study.html", context)


@require_POST
@course_view(Role.AUTHOR)
def build(request: HttpRequest, member: Membership, study_id: int) -> HttpResponse:
    found = get_object_or_404(preset.studies_of(member.course), pk=study_id)
    try:
        return redirect(found.test or preset.build_test(found, may_be_short="short" in request.POST))
    except InputError as error:
        messages.error(request, f"{error} Questions that would give each other away cannot share a test.")
        return redirect(found.get_absolute_url() + "?short")


def _stems(study: Study) -> Section:
    sources = study.test.slots.values_list("version__source", flat=True) if study.test else []
    in_test = Counter(map(preset.pattern_of, sources))
    rows = [
        {**pattern._asdict(), **study.counts[name], "in_test": in_test[name]}
        for name, pattern in preset.PATTERNS.items()
    ]
    shown = [
        Column(
            "Pattern", lambda row: Cell(row["title"], (row["title"],), f"As in “{row['example']}”"), is_number=False
        ),
        Column("Stems", _stems_cell, group="This ontology", parts=("", "all counted")),
        columns.count("Easier for experts", itemgetter("valid"), group="This ontology"),
        columns.share(
            "Share", lambda row: row["valid"] / row["stems"] if row["stems"] else None, group="This ontology"
        ),
        columns.count("Stems", itemgetter("published_stems"), group="The published study"),
        columns.count("Easier for experts", itemgetter("published_valid"), group="The published study"),
        columns.share(
            "Share", lambda row: row["published_valid"] / row["published_stems"], group="The published study"
        ),
        *([columns.count("In the test", itemgetter("in_test"))] if study.test else []),
    ]
    strays = sum(count for pattern, count in in_test.items() if pattern not in preset.PATTERNS)
    warning = Note(
        f"The test departs from the study: {strays} of its questions have none of these patterns.", "warning"
    )
    intro = (
        "The study keeps the stems that should be easier for an expert than for a beginner, and calls them valid."
        f" Only stems that make a sound question are counted, and counting stops at {preset.MOST_COUNTED:,}."
    )
    return Section(
        "Stems of the study’s patterns",
        intro,
        present(Table("stems", "By pattern", shown, rows), warning if strays else None),
    )


def _stems_cell(row: dict[str, Any]) -> Cell:
    return Cell(f"{row['stems']:,}", (row["stems"], row["is_complete"]), "" if row["is_complete"] else "or more")
