from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Course, Membership


class Queue(models.TextChoices):
    QUICK = "quick"
    HEAVY = "heavy"


class Job(models.Model):
    """The truth about a piece of background work. A Celery message only says which row to look at."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (Status.WAITING, Status.RUNNING)

    course = models.ForeignKey(Course, models.CASCADE, related_name="jobs")
    requested_by = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    title = models.CharField(max_length=300)
    function = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=8, choices=Queue.choices)
    # False for work that only follows a change already made, which stopping would leave half applied.
    is_cancellable = models.BooleanField(default=True)

    status = models.CharField(max_length=10, choices=Status.choices, default=Status.WAITING, db_index=True)
    step = models.CharField(max_length=200, blank=True)
    fraction = models.FloatField(null=True)
    message = models.TextField(blank=True)
    next_url = models.CharField(max_length=500, blank=True)
    # What it made for download, and the name that it is offered under. The name outlasts the file.
    file = models.FileField(upload_to="downloads", blank=True)
    file_name = models.CharField(max_length=255, blank=True)

    tries = models.PositiveSmallIntegerField(default=0)
    # When it was last sent or, once it runs, its worker's last heartbeat.
    seen_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["seen_at"], condition=~models.Q(file=""), name="jobs_with_files")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:job", args=[self.course_id, self.pk])

    @property
    def is_finished(self) -> bool:
        return self.status not in self.UNFINISHED

    def has_file_for(self, member: Membership) -> bool:
        """Only the person who asked may take it, since the course's log names them."""
        return bool(self.file) and self.requested_by_id == member.pk


class Recurring(models.Model):
    """How a piece of work stands that is done again whenever something changes. See `jobs.recurring`."""

    # The newest.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # When the next job should start, if something has changed since the last one began.
    due_at = models.DateTimeField(null=True, db_index=True)
    # None starts before this. It is empty if the last job needed no rest.
    rests_until = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def state(self) -> str:
        if self.due_at or (self.job and not self.job.is_finished):
            return "updating"
        return "stopped" if self.job and self.job.status != Job.Status.DONE else "current"
