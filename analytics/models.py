from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Membership
from analytics.reporting.report import Report
from assessments.models import Test
from jobs.models import Job
from questions.models import Level

# With this many answers, an item's difficulty owes little to its prediction, and the item holds the scale's origin.
MEASURED_FROM = 30


class Analysis(models.Model):
    """How a test is analysed, and how that stands."""

    test = models.OneToOneField(Test, models.CASCADE, related_name="analysis")
    # The fields of `GroupSettings` that someone has chosen.
    settings = models.JSONField(default=dict)
    run = models.ForeignKey("AnalysisRun", models.SET_NULL, null=True, related_name="+")
    # The newest refresh. The run is stale for as long as this is not done.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # False if no chain of shared learners or questions joins the test to the bulk of the course's responses.
    is_linked = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Analysis of {self.test}"

    @property
    def state(self) -> str:
        if self.job is None or self.job.status == Job.Status.DONE:
            return "current"
        return "stopped" if self.job.is_finished else "updating"


class AnalysisRun(models.Model):
    """One computation, with all that is needed to repeat it. The next one replaces it, unless it is kept."""

    FORMAT = 1

    test = models.ForeignKey(Test, models.CASCADE, related_name="analysis_runs")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    is_kept = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    release = models.CharField(max_length=40)

    # The JSON fields' shapes are in `analytics.reporting.records`.
    format = models.PositiveSmallIntegerField(default=FORMAT)
    settings = models.JSONField()
    questions = models.JSONField()
    cohort = models.JSONField()
    results = models.JSONField()

    def __str__(self) -> str:
        return f"Run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("analytics:run", args=[self.test.course_id, self.test_id, self.pk])

    @cached_property
    def report(self) -> Report:
        return Report(self.questions, self.cohort, self.results)


class Participant(models.Model):
    """A learner's part in a run's inputs. It is a row so that erasing the person can reach the grade."""

    run = models.ForeignKey(AnalysisRun, models.CASCADE, related_name="participants")
    learner = models.ForeignKey(Membership, models.CASCADE, related_name="participations")
    outcomes = models.TextField()
    self_rating = models.CharField(max_length=6, choices=Level.choices, blank=True)
    grade = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"Participant {self.pk}"
