import json
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from accounts.models import Course, Membership
from analytics.reporting.records import Record
from assessments.models import Test
from jobs.models import Job, Recurring
from questions.models import Level, Version

# With this many answers, an item's difficulty owes little to its prediction, and the item holds the scale's origin.
MEASURED_FROM = 30
# What tells one of a course's analyses from another.
SUBJECT_FIELDS = ("test", "upload", "concept", "tag", "creator")


class Analyses(models.QuerySet["Analysis"]):
    def unnarrowed(self) -> "Analyses":
        return self.filter(concept=None, tag=None, creator=None)

    def about(self, course_id: int, **chosen: int | None) -> "Analysis":
        """Made, and due, if it is new. `chosen` has the ids of what it is of and of what it is narrowed to."""
        unchosen: dict[str, Any] = dict.fromkeys(f"{name}_id" for name in SUBJECT_FIELDS)
        return self.get_or_create({"due_at": timezone.now}, course_id=course_id, **{**unchosen, **chosen})[0]


class Analysis(Recurring):
    """Of a test, of an upload or, with neither, of the whole course; perhaps narrowed to some of the questions."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="analyses")
    test = models.ForeignKey(Test, models.CASCADE, null=True, related_name="analyses")
    upload = models.ForeignKey("Upload", models.CASCADE, null=True, related_name="analyses")
    concept = models.ForeignKey("questions.Concept", models.CASCADE, null=True, related_name="+")
    tag = models.ForeignKey("questions.Tag", models.CASCADE, null=True, related_name="+")
    creator = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")

    # What someone has chosen of `analytics.reporting.settings`. A narrowed analysis uses those of its `whole`.
    settings = models.JSONField(default=dict)
    run = models.ForeignKey("AnalysisRun", models.SET_NULL, null=True, related_name="+")
    # See `analytics.runs.subjects.fingerprint`.
    fingerprint = models.CharField(max_length=64, blank=True)
    # False if no chain of shared learners or questions joins the test to the bulk of the course's responses.
    is_linked = models.BooleanField(default=True)

    objects = Analyses.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "course",
                *(Coalesce(name, 0, output_field=models.BigIntegerField()) for name in SUBJECT_FIELDS),
                name="distinct_analyses",
            )
        ]

    def __str__(self) -> str:
        return str(self.test or self.upload or "The whole course")

    def get_absolute_url(self) -> str:
        route = {name: pk for name, pk in (("test_id", self.test_id), ("upload_id", self.upload_id)) if pk}
        arguments = {"course_id": self.course_id, "page": "overview", **route}
        return reverse("analytics:page", kwargs=arguments, query=self.narrowed_to)

    @property
    def is_of_course(self) -> bool:
        return not (self.test_id or self.upload_id)

    @property
    def narrowed_to(self) -> dict[str, int]:
        chosen = {"concept": self.concept_id, "tag": self.tag_id, "creator": self.creator_id}
        return {name: pk for name, pk in chosen.items() if pk}

    @property
    def narrowing(self) -> str:
        """In words that follow "the questions", and that name no one."""
        parts = [
            f"in “{self.concept}”" if self.concept else "",
            f"tagged “{self.tag}”" if self.tag else "",
            f"by {self.creator.pseudonym}" if self.creator else "",
        ]
        return " and ".join(filter(None, parts))

    @cached_property
    def whole(self) -> "Analysis":
        if not self.narrowed_to:
            return self
        return Analysis.objects.about(self.course_id, test_id=self.test_id, upload_id=self.upload_id)

    def family(self) -> Analyses:
        """The analyses of the same responses, narrowed or not."""
        return Analysis.objects.filter(course=self.course_id, test=self.test_id, upload=self.upload_id)


class AnalysisRun(models.Model):
    """One computation, with what is needed to repeat it. The next one replaces it, unless it is kept."""

    # Never a narrowed one, so that a kept run outlives the concept or the tag that it was narrowed to.
    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="runs")
    is_kept = models.BooleanField(default=False)
    name = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # What a list shows of it.
    summary = models.JSONField()
    # In files, because writing them to the database would keep learners' saves waiting.
    results = models.FileField(upload_to="runs")
    # NumPy's npz: `rows` of a response table, each person's membership (`learners`) and `self_ratings`, and what
    # else `analytics.runs.data_files` reads.
    responses = models.FileField(upload_to="runs")

    def __str__(self) -> str:
        return self.name or f"Run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("analytics:run", args=[self.analysis.course_id, self.pk])

    @cached_property
    def record(self) -> Record:
        with self.results.open("rb") as file:
            return json.load(file)


class Upload(models.Model):
    """Responses collected elsewhere. Until it is ready it holds only the author's files, and counts for nothing."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="response_uploads")
    title = models.CharField(max_length=150)
    uploaded_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    is_ready = models.BooleanField(default=False)
    joins_calibration = models.BooleanField(default=False)
    # See `analytics.responses.uploaded`. It names no one: persons and questions are positions.
    record = models.FileField(upload_to="responses", blank=True)
    # Of the responses, however the file spelled them, so that the same ones are never taken twice.
    digest = models.CharField(max_length=64, blank=True)
    response_count = models.PositiveIntegerField(default=0)
    # [[what, why, how many responses]]: questions and counts, never persons.
    left_out = models.JSONField(default=list)
    # How the files were read, in sentences that name no one.
    notes = models.JSONField(default=list)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["created_at"], condition=models.Q(is_ready=False), name="unready_uploads")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("analytics:upload", args=[self.course_id, self.pk])

    def columns(self) -> list["UploadedQuestion"]:
        return list(self.questions.select_related("version__item"))


class UploadedFile(models.Model):
    """A file as the author gave it. It may name people, so it is kept only until it is imported, or for a day."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files")
    purpose = models.CharField(max_length=10)  # "responses", "key", "persons" or "seconds"
    name = models.CharField(max_length=200)
    file = models.FileField(upload_to="imports")

    def __str__(self) -> str:
        return self.name


class UploadedQuestion(models.Model):
    """A question as its file has it, and the bank's version of it if there is one."""

    # In an analysis, one that is not in the bank has this plus its position for its item's id.
    OUTSIDE_THE_BANK = 2**32

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="questions")
    version = models.ForeignKey(Version, models.RESTRICT, null=True, related_name="uploaded")
    position = models.PositiveIntegerField()
    # Without one, it goes by its place.
    own_id = models.CharField(max_length=150, blank=True)
    stem = models.TextField(blank=True)
    concept = models.CharField(max_length=200, blank=True)
    rating = models.FloatField(null=True)
    # As the file writes them. Empty where they are the version's, or unknown.
    options = models.JSONField(default=list)
    # The positions of the options that the upload was marked by, or None for the version's key.
    keys = models.JSONField(null=True)
    # Those that count instead, once it has been re-marked.
    accepted = models.JSONField(null=True)
    is_void = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"Question {self.name} of {self.upload}"

    @property
    def name(self) -> str:
        return self.own_id or str(self.position + 1)

    @property
    def item_id(self) -> int:
        return self.version.item_id if self.version else self.OUTSIDE_THE_BANK + self.position

    @property
    def option_ids(self) -> list[int]:
        return self.version.option_ids if self.version and not self.options else list(range(1, len(self.options) + 1))

    @property
    def first_keys(self) -> list[int]:
        return self.keys if self.keys is not None else [self.version.answer] if self.version else []

    @property
    def right(self) -> list[int]:
        return self.first_keys if self.accepted is None else self.accepted

    @property
    def is_as_in_bank(self) -> bool:
        return bool(self.version and not self.options and self.right == [self.version.answer])


class UploadedPerson(models.Model):
    """Someone without an account is an inactive learner, whose label is their id in the file."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="persons")
    learner = models.ForeignKey(Membership, models.CASCADE, related_name="uploaded")
    position = models.PositiveIntegerField()
    self_rating = models.CharField(max_length=6, choices=Level.choices, blank=True)
    grade = models.FloatField(null=True)
    group = models.CharField(max_length=100, blank=True)
    # {heading: value}, of every column that could group the persons.
    background = models.JSONField(default=dict)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"Person {self.position + 1} of {self.upload}"


class Calibration(Recurring):
    """The measuring of all of a course's questions on one scale."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="calibration")

    def __str__(self) -> str:
        return f"Calibration of {self.course}"


class Predictor(Recurring):
    """The training of a course's model, and its predicting."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="predictor")

    def __str__(self) -> str:
        return f"Predictor of {self.course}"


class Training(models.Model):
    """A model of the course's difficulties. Only the newest predicts, and only it keeps its file."""

    LABEL, KNEW = "model ", ", which knew the question"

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
        return self.label()

    def label(self, knew: bool = False) -> str:
        """For `Item.predicted_by`. A model that `knew` a question, in any version, is never judged by it."""
        return f"{self.LABEL}{self.number}{self.KNEW if knew else ''}"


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


class Study(models.Model):
    """A repeat of the published study on one ontology. Its questions are those that bear its tag."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="studies")
    ontology_version = models.ForeignKey("ontologies.Version", models.CASCADE, related_name="+")
    # It shows only once this has put its questions into the bank.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    tag = models.ForeignKey("questions.Tag", models.SET_NULL, null=True, related_name="+")
    test = models.ForeignKey(Test, models.SET_NULL, null=True, related_name="+")
    # {pattern: {"stems": 38, "valid": 16, "is_complete": true}}
    counts = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Study of {self.ontology_version.ontology}"

    def get_absolute_url(self) -> str:
        return reverse("analytics:study", args=[self.course_id, self.pk])
