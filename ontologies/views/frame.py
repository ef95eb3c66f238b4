"""What the pages of one ontology share."""

from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from accounts.models import Membership
from ontologies.indexes import browser_of
from ontologies.knowledge.browsing import Browser

# What the pages call things: as an ontology's author does, and as a table's does.
WORDS = {
    "classes": ("Classes", "Kinds"),
    "properties": ("Properties", "Columns"),
    "individuals": ("Individuals", "Things"),
    "facts": ("Facts", "Facts"),
    "Class": ("Class", "Kind"),
    "Property": ("Property", "Column"),
    "Individual": ("Individual", "Thing"),
    "Other": ("Other", "Other"),
}


class Frame:
    """An ontology at the version that `?version=` names, or else its latest."""

    def __init__(self, request: HttpRequest, member: Membership, ontology_id: int) -> None:
        self.request = request
        self.ontology = get_object_or_404(member.course.ontologies, pk=ontology_id)
        self.version = latest = self.ontology.latest_version()
        if (number := request.GET.get("version", "")).isdecimal():
            self.version = get_object_or_404(self.ontology.versions, number=number[:9])
        self.is_old = self.version != latest
        self.kept = {"version": self.version.number} if self.is_old else {}

    @cached_property
    def words(self) -> dict[str, str]:
        return {name: pair[self.version.is_table] for name, pair in WORDS.items()}

    @cached_property
    def browser(self) -> Browser:
        return browser_of(self.version)

    @cached_property
    def entity_url(self) -> str:
        """An entity's page, but for its IRI."""
        return self.url("entity", iri="")

    @property
    def query(self) -> str:
        return f"?{urlencode(self.kept)}" if self.kept else ""

    def url(self, route: str, /, **query: Any) -> str:
        path = reverse(f"ontologies:{route}", args=[self.ontology.course_id, self.ontology.pk])
        return f"{path}?{urlencode(self.kept | query)}"

    @property
    def context(self) -> dict[str, Any]:
        """What ontologies/frame.html needs."""
        return {"frame": self, "ontology": self.ontology, "version": self.version, "entity_url": self.entity_url}

    def render(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, f"ontologies/{template}.html", self.context | context)
