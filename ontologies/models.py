from typing import Any
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Course, Membership


def stored_name(instance: models.Model, filename: str) -> str:
    """Never the name that a user gave."""
    return f"ontologies/{uuid4().hex}"


class Ontology(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="ontologies")
    name = models.CharField(max_length=150)
    # The author's names and phrasings. They go by IRI, so they hold across versions.
    wording = models.JSONField(default=dict)
    # What to ask: the author's templates and ticks. They hold across versions.
    selection = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ontologies:ontology", args=[self.course_id, self.pk])

    def latest_version(self) -> "Version":
        return self.versions.latest("number")


class Upload(models.Model):
    """Files, and how to read them. It is kept as part of the version that it becomes, or else soon deleted."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    uploaded_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    ontology = models.ForeignKey(Ontology, models.CASCADE, null=True, related_name="+")  # None for a new ontology
    name = models.CharField(max_length=150)
    uses_hermit = models.BooleanField(default=False)
    # Both are lists with an entry for each sheet: see `knowledge.tabular`.
    preview = models.JSONField(default=list)
    mapping = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name


class Source(models.Model):
    """One file, exactly as it was uploaded."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="sources")
    name = models.CharField(max_length=150)
    file = models.FileField(upload_to=stored_name)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Version(models.Model):
    """Exists only once it has been read whole, and never changes."""

    ontology = models.ForeignKey(Ontology, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    upload = models.OneToOneField(Upload, models.RESTRICT, related_name="version")
    file = models.FileField(upload_to=stored_name)  # the reasoned triples: see `knowledge.storage`
    report = models.JSONField()  # see `knowledge.report`
    changes = models.JSONField(default=dict)  # since the version before: see `knowledge.changes`
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ontology", "number"], name="numbered_ontology_versions")]

    def __str__(self) -> str:
        return f"{self.ontology}, version {self.number}"

    def findings(self, *levels: str) -> list[dict[str, Any]]:
        return [finding for finding in self.report["findings"] if finding["level"] in levels]

    @property
    def is_table(self) -> bool:
        return all(file["syntax"] == "table" for file in self.report["files"])

    @property
    def has_table(self) -> bool:
        return any(file["syntax"] == "table" for file in self.report["files"])

    @property
    def blockers(self) -> list[dict[str, Any]]:
        return self.findings("blocker")

    @property
    def warnings(self) -> list[dict[str, Any]]:
        return self.findings("warning")
