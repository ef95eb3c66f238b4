from django.db import models
from django.utils import timezone

from accounts.models import Course


class Ontology(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="ontologies")
    name = models.CharField(max_length=150)
    # The author's names and phrasings. They go by IRI, so they hold across versions.
    wording = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def latest_version(self) -> "Version":
        return self.versions.latest("number")


class Version(models.Model):
    """Exists only once it has been read whole, and never changes."""

    ontology = models.ForeignKey(Ontology, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ontology", "number"], name="numbered_ontology_versions")]

    def __str__(self) -> str:
        return f"{self.ontology}, version {self.number}"
