from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Course, Membership
from analytics.reporting.report import Report
from assessments.models import Test
from jobs.models import Job
from questions.models import Level, Version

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


class Upload(models.Model):
    """Responses collected elsewhere. Until it is ready it holds only the author's files, and counts for nothing."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="response_uploads")
    title = models.CharField(max_length=150)
    is_ready = models.BooleanField(default=False)
    joins_calibration = models.BooleanField(default=False)
    # See `analytics.uploads.record`. It names no one: persons and questions are positions.
    record = models.FileField(upload_to="responses", blank=True)
    # Of the responses, however the file spelled them, so that the same ones are never taken twice.
    digest = models.CharField(max_length=64, blank=True)
    response_count = models.PositiveIntegerField(default=0)
    # [[what, why, how many responses]]: questions and counts, never persons.
    left_out = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["created_at"], condition=models.Q(is_ready=False), name="unready_uploads")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("analytics:upload", args=[self.course_id, self.pk])

    def columns(self) -> list[Version]:
        return [column.version for column in self.questions.select_related("version__item")]


class UploadedFile(models.Model):
    """A file as the author gave it. It may name people, so it is kept only until it is imported, or for a day."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files")
    purpose = models.CharField(max_length=10)  # "responses", "key" or "persons"
    name = models.CharField(max_length=200)
    file = models.FileField(upload_to="imports")

    def __str__(self) -> str:
        return self.name


class UploadedQuestion(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="questions")
    version = models.ForeignKey(Version, models.RESTRICT, related_name="uploaded")
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"Question {self.position + 1} of {self.upload}"


class UploadedPerson(models.Model):
    """Someone without an account is an inactive learner, whose label is their id in the file."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="persons")
    learner = models.ForeignKey(Membership, models.CASCADE, related_name="uploaded")
    position = models.PositiveIntegerField()
    self_rating = models.CharField(max_length=6, choices=Level.choices, blank=True)
    grade = models.FloatField(null=True)
    group = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"Person {self.position + 1} of {self.upload}"


class Predictor(models.Model):
    """How a course's calibration and learned difficulty stand."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="predictor")
    calibration = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # The newest job that trains and predicts, and when the next should start.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"Predictor of {self.course}"


class Training(models.Model):
    """A model of the course's difficulties. Only the newest predicts, and only it keeps its file."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="trainings")
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    # See `analytics.prediction.storage`.
    file = models.FileField(upload_to="models", blank=True)
    # An `analytics.prediction.report.Report`.
    report = models.JSONField()
    # The encoders that the installation asked for: {name: why it could not be used, or ""}.
    encoders = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["course", "number"], name="numbered_trainings")]

    def __str__(self) -> str:
        return f"model {self.number}"


class OutdatedPrediction(models.Model):
    """An item whose ratings, concept or wording changed after a model predicted it."""

    item = models.ForeignKey("questions.Item", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Outdated prediction of item {self.item_id}"


class Embedding(models.Model):
    """What an encoder made of one text. It can always be made again."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="embeddings")
    # Of the encoder and the text together.
    digest = models.CharField(max_length=32)
    # Little-endian half-precision floats.
    vector = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "digest"], name="distinct_embeddings")]

    def __str__(self) -> str:
        return self.digest
