"""From an address to the analysis or the kept run that it shows, and back."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlencode

from accounts.models import Membership
from analytics.access import uploads_of
from analytics.models import Analysis, AnalysisRun
from analytics.reporting.rendering import Links
from analytics.reporting.report import Question
from config.pages import id_in


@dataclass
class Place(Links):
    member: Membership
    analysis: Analysis
    # The arguments that pick its routes.
    route: dict[str, int]
    kept: AnalysisRun | None = None
    # The page being shown.
    here: str = ""

    @property
    def run(self) -> AnalysisRun | None:
        return self.kept or self.analysis.run

    @property
    def refresh_url(self) -> str:
        return self.url("refresh")

    def url(self, view: str, **arguments: str) -> str:
        path, query = self._path(view, **arguments), urlencode(self.analysis.narrowed_to)
        return f"{path}?{query}" if query else path

    def _path(self, view: str, **arguments: str) -> str:
        if "name" in arguments:
            arguments["name"] = slug_of(arguments["name"])
        return reverse(f"analytics:{view}", kwargs={"course_id": self.member.course_id, **self.route, **arguments})

    def with_query(self, **query: Any) -> str:
        return self.here + ("&" if "?" in self.here else "?") + urlencode(query)

    def page(self, key: str) -> str:
        if key == "settings":
            return "" if self.kept else self.url("settings")
        return self.url("page", page=key)

    def question(self, question: Question) -> str:
        """Never narrowed, since a question's curves need the learners' other answers."""
        return self._path("question", name=question.name)

    def table(self, key: str, file_format: str) -> str:
        return self.with_query(table=key, format=file_format)

    def remedy(self, question: Question, remedy: str) -> tuple[str, str] | None:
        """What a kept run speaks of may be gone by now, and a researcher may change only their own uploads."""
        about, course = question.about, self.member.course_id
        if remedy == "remark" and self.manages_upload:
            return "Re-mark", self.upload_marking(question.name)
        if self.kept or not self.member.is_author:
            return None
        if remedy == "remark" and "slot" in about:
            return "Re-mark", reverse("assessments:remark", args=[course, about["test"], about["slot"]])
        return ("Edit", reverse("questions:edit", args=[course, about["question"]])) if "question" in about else None

    @cached_property
    def manages_upload(self) -> bool:
        upload_id = self.analysis.upload_id
        return bool(upload_id and not self.kept and uploads_of(self.member).filter(pk=upload_id).exists())

    def upload_marking(self, name: str) -> str:
        arguments = [self.member.course_id, self.analysis.upload_id]
        return reverse("analytics:upload_marking", args=arguments, query={"question": name})


def slug_of(name: str) -> str:
    """A question's id in a file may hold anything."""
    return name if re.fullmatch(r"[A-Za-z0-9][\w-]*", name, re.ASCII) else f"_{name.encode().hex()}"


def name_in(slug: str) -> str:
    try:
        return bytes.fromhex(slug[1:]).decode() if slug.startswith("_") else slug
    except ValueError as error:
        raise Http404 from error


def find(request: HttpRequest, member: Membership, route: dict[str, int]) -> Place:
    course = member.course
    if "run_id" in route:
        runs = AnalysisRun.objects.filter(analysis__course=course, is_kept=True)
        kept = get_object_or_404(runs, pk=route["run_id"])
        return Place(member, kept.analysis, route, kept)
    if "test_id" in route:
        # A draft is its author's own business.
        get_object_or_404(
            course.tests.all() if member.is_author else course.tests.exclude(opens_at=None), pk=route["test_id"]
        )
    if "upload_id" in route:
        get_object_or_404(course.response_uploads, pk=route["upload_id"], is_ready=True)
    choices: dict[str, Any] = {"concept": course.concepts, "tag": course.tags, "creator": course.members}
    narrowing = {
        f"{name}_id": get_object_or_404(rows, pk=id_in(request.GET, name)).pk
        for name, rows in choices.items()
        if request.GET.get(name)
    }
    return Place(member, Analysis.objects.about(course.pk, **route, **narrowing), route)
