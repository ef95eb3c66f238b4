from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Course
from jobs.models import Job
from ontologies.models import Ontology
from questions.models import Item


def notes_path(consultation: "Consultation", name: str) -> str:
    return f"notes/{uuid4().hex}"


class Consultation(models.Model):
    """One thing that an author asks of an assistant, in one request or several."""

    class Kind(models.TextChoices):
        TEMPLATES = "templates"
        OPINION = "opinion"
        NOTES = "notes"

    course = models.ForeignKey(Course, models.CASCADE, related_name="consultations")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    # The name of the source, or of the notes.
    subject = models.CharField(max_length=150)
    # The source that templates are for, or that notes have become.
    ontology = models.ForeignKey(Ontology, models.CASCADE, null=True, related_name="consultations")
    # Notes, until their text has been read.
    file = models.FileField(upload_to=notes_path, blank=True)
    # The newest job that worked on it, and why that stopped early if it did.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    problem = models.TextField(blank=True)
    # The author has taken what they wanted of it.
    is_accepted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        lead = {"templates": "Templates for", "opinion": "A second opinion on", "notes": "Facts from"}[self.kind]
        return f"{lead} {self.subject}"

    def get_absolute_url(self) -> str:
        return reverse("questions:assistant:consultation", args=[self.course_id, self.pk])

    @property
    def is_busy(self) -> bool:
        return bool(self.job and not self.job.is_finished)


class Part(models.Model):
    """One request, and what was sound in the replies to it."""

    consultation = models.ForeignKey(Consultation, models.CASCADE, related_name="parts")
    number = models.PositiveSmallIntegerField()
    request = models.TextField()
    # What a reply is checked against. It is never sent.
    asked = models.JSONField(default=dict)
    # See `tasks.replies.Reading`.
    found = models.JSONField(default=dict)
    faults = models.JSONField(default=list)
    # The connected model's name; empty if the reply was pasted.
    model = models.CharField(max_length=200, blank=True)
    # Counts the replies and the author's edits, so that no one overwrites what they have not seen.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["consultation", "number"], name="numbered_parts")]

    def __str__(self) -> str:
        return f"Part {self.number}"

    def get_absolute_url(self) -> str:
        return f"{self.consultation.get_absolute_url()}?part={self.number}"

    @property
    def is_answered(self) -> bool:
        return bool(self.revision) and (any(self.found.values()) or not self.faults)


class Opinion(models.Model):
    """What an assistant made of a question, without its key. It is no `Rating`, so it never counts as an expert's."""

    item = models.OneToOneField(Item, models.CASCADE, related_name="opinion")
    # The ids of the options that it takes for right. None if it could not judge.
    right = models.JSONField(null=True)
    difficulty = models.PositiveSmallIntegerField(null=True)
    reason = models.TextField(blank=True)
    model = models.CharField(max_length=200, blank=True)
    # It disagrees with the key, and no author has cleared that.
    is_flagged = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["item"], condition=models.Q(is_flagged=True), name="flagged_opinions")]

    def __str__(self) -> str:
        return f"An opinion of item {self.item_id}"
