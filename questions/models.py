import json
from random import Random
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Course, Invitation, Membership
from jobs.models import Job
from ontologies.models import Version as OntologyVersion
from psychometrics.scale import LEVEL_BOUND
from questions.difficulty import shown_difficulty
from questions.difficulty.guessing import NOT_KNOWN
from questions.formats.option_order import fixed_by_wording
from questions.formats.text.images import SCHEME


class SearchableJSON(json.JSONEncoder):
    """SQLite keeps JSON as it was written, so a search would miss an accented letter that was escaped."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.ensure_ascii = False


class Level(models.TextChoices):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Concept(models.Model):
    """A named topic of the course."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="concepts")
    name = models.CharField(max_length=200)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="distinct_concepts")]

    def __str__(self) -> str:
        return self.name


class Tag(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=100)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="distinct_tags")]

    def __str__(self) -> str:
        return self.name


def image_path(image: "Image", name: str) -> str:
    return f"images/{image.course_id}/{name}"


class Image(models.Model):
    """A picture in some of the course's questions, named by its content."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="images")
    name = models.CharField(max_length=40)
    file = models.FileField(upload_to=image_path)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "course"], name="distinct_images")]

    def __str__(self) -> str:
        return self.name

    @property
    def markdown(self) -> str:
        return f"![]({SCHEME}{self.name})"


class Question(models.Model):
    """A question's identity. Its content is in its versions, and its statistics are in their items."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        APPROVED = "approved"
        REJECTED = "rejected"

    class Reason(models.TextChoices):
        WRONG = "wrong", "Wrong or ambiguous"
        WORDING = "wording", "Badly worded"
        OBVIOUS = "obvious", "The answer is obvious"
        OFF_TOPIC = "off_topic", "Not worth asking"
        REPEAT = "repeat", "Repeats another"
        OTHER = "other", "Another reason"
        # Set, and lifted again, by a change of wording.
        BY_WORDING = "by_wording", "Set aside by “What to ask” or the wording"

        @classmethod
        def offered(cls) -> list[tuple[str, str]]:
            return [(reason.value, reason.label) for reason in cls if reason != cls.BY_WORDING]

    # A job writes its questions without a course, where no lookup finds them, and then publishes them all at once.
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="questions")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="questions")
    # Empty only within the transaction that creates the question.
    current = models.OneToOneField("Version", models.RESTRICT, null=True, related_name="current_of")
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.DRAFT)
    reject_reason = models.CharField(max_length=10, choices=Reason.choices, blank=True)
    concept = models.ForeignKey(Concept, models.SET_NULL, null=True, related_name="questions")
    tags = models.ManyToManyField(Tag, related_name="questions")
    # The author's own id for an imported question, which their files of responses use too.
    external_id = models.CharField(max_length=200, blank=True)
    creator = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    # Why the newest version of its ontology makes it wrong.
    objections = models.TextField(blank=True)
    # The author has opened it for practice, where learners are shown its key.
    is_for_practice = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["course", "status"])]

    def __str__(self) -> str:
        return f"Question {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("questions:question", args=[self.course_id, self.pk])

    @property
    def version(self) -> "Version":
        assert self.current
        return self.current


class Item(models.Model):
    """What statistics are about: the versions of a question that differ only cosmetically. All values are logits."""

    class Source(models.TextChoices):
        PREDICTED = "predicted"
        BLENDED = "blended"
        MEASURED = "measured"

    IMPORTED, CARRIED_OVER = "imported", "earlier course"

    question = models.ForeignKey(Question, models.CASCADE, related_name="items")

    predicted = models.FloatField()
    predicted_sd = models.FloatField()
    predicted_by = models.CharField(max_length=100)
    # The prediction never changes after this, so that it can be judged fairly.
    first_served_at = models.DateTimeField(null=True)
    # A language model's, from 1 to 5. It is no person's, so it is kept apart from the ratings.
    assistant_rating = models.FloatField(null=True)

    # From the answers alone. This, and never the blend, is what a prediction is compared with.
    measured = models.FloatField(null=True)
    measured_sd = models.FloatField(null=True)
    answers = models.PositiveIntegerField(default=0)

    # The one difficulty that the product uses.
    difficulty = models.FloatField()
    difficulty_sd = models.FloatField()
    difficulty_source = models.CharField(max_length=10, choices=Source.choices, default=Source.PREDICTED)

    def __str__(self) -> str:
        return f"Item {self.pk} of question {self.question_id}"

    @property
    def level(self) -> str:
        if self.difficulty < -LEVEL_BOUND:
            return Level.LOW
        return Level.HIGH if self.difficulty > LEVEL_BOUND else Level.MEDIUM

    @property
    def shown_difficulty(self) -> float:
        return shown_difficulty(self.difficulty)

    @property
    def is_known(self) -> bool:
        """If not, its difficulty is the middle of the scale, for want of anything better."""
        return bool(self.answers) or self.predicted_by != NOT_KNOWN

    @property
    def is_given(self) -> bool:
        """Whether its prediction came with it, from a file or an earlier course."""
        return self.predicted_by in (self.IMPORTED, self.CARRIED_OVER)


class Version(models.Model):
    """A question's content. It never changes once frozen; until then a generated draft is reworded in place."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(default=1)
    item = models.ForeignKey(Item, models.CASCADE, related_name="versions")
    is_frozen = models.BooleanField(default=False)
    editor = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    stem = models.TextField()
    # [{"id": 1, "text": "..."}]. The ids survive cosmetic edits, and never reach a learner's browser.
    # An option may also have "feedback", and "fixed" if the author has said whether it keeps its place.
    options = models.JSONField(encoder=SearchableJSON)
    key = models.PositiveSmallIntegerField()
    explanation = models.TextField(blank=True)
    # Typed and imported text is Markdown. Generated text is plain: no character in it has a special meaning.
    is_markdown = models.BooleanField(default=False)
    # Both follow from the text, for the bank's filters: see `questions.bank.proofreading.index_text`.
    flaws = models.CharField(max_length=300, blank=True)
    search_text = models.TextField(blank=True)

    # Only for generated questions: `source`, `scores`, `rank`, `level` and `valid` as the generator gave them.
    ontology_version = models.ForeignKey(OntologyVersion, models.RESTRICT, null=True, related_name="+")
    source = models.JSONField(null=True, encoder=SearchableJSON)
    # The key's position among the source's options, whatever has been edited since.
    source_answer = models.PositiveSmallIntegerField(default=0)
    scores = models.JSONField(null=True)
    audience = models.CharField(max_length=10, blank=True)
    rank = models.FloatField(null=True)
    level = models.CharField(max_length=6, choices=Level.choices, blank=True)
    valid = models.BooleanField(null=True)
    # What its source gave the first guess: see `questions.difficulty.guessing`.
    clues = models.JSONField(null=True)
    # The options were edited by hand, so the source and the scores describe other options.
    scores_are_stale = models.BooleanField(default=False)
    # Only for imported questions: the file's other fields, as JSON. They are unchecked, and kept for exports.
    passed_on = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="numbered_question_versions")]

    def __str__(self) -> str:
        return self.stem

    @property
    def texts(self) -> list[str]:
        return [option["text"] for option in self.options]

    @property
    def option_ids(self) -> list[int]:
        return [option["id"] for option in self.options]

    @property
    def answer(self) -> int:
        """The key's position."""
        return self.option_ids.index(self.key)

    @property
    def is_true_false(self) -> bool:
        return sorted(text.lower() for text in self.texts) == ["false", "true"]

    @property
    def feedback(self) -> list[str]:
        return [option.get("feedback", "") for option in self.options]

    @property
    def has_own_order(self) -> bool:
        """Whether its author, rather than its options' wording, has said which options keep their places."""
        return any("fixed" in option for option in self.options)

    @property
    def fixed(self) -> list[bool]:
        """For each option, whether it keeps its place when the others are shuffled."""
        by_wording = fixed_by_wording(tuple(self.texts))
        return [option.get("fixed", default) for option, default in zip(self.options, by_wording, strict=True)]

    def shuffled_option_ids(self, random: Random) -> list[int]:
        places = list(zip(self.option_ids, self.fixed, strict=True))
        free = [option_id for option_id, is_fixed in places if not is_fixed]
        random.shuffle(free)
        return [option_id if is_fixed else free.pop() for option_id, is_fixed in places]

    def options_in(self, order: list[int]) -> list[dict[str, Any]]:
        return sorted(self.options, key=lambda option: order.index(option["id"]))


class Decision(models.Model):
    """Something that an author did while vetting, kept for a while so that they can undo it."""

    by = models.ForeignKey(Membership, models.CASCADE, related_name="decisions")
    summary = models.CharField(max_length=300)
    # The question that was in view, to come back to.
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="+")
    # An edit is undone from the version that it made.
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.summary


class Change(models.Model):
    """Something that happened to a question. `questions.bank.changes` uses these to refuse a stale action."""

    class Part(models.TextChoices):
        TEXT = "text"
        STATUS = "status"
        CONCEPT = "concept"
        TAGS = "tags"
        # A flag from a new version of its source, or an expert's report of a fault.
        DOUBTS = "doubts"

    course = models.ForeignKey(Course, models.CASCADE, related_name="question_changes")
    question = models.ForeignKey(Question, models.CASCADE, related_name="changes")
    part = models.CharField(max_length=10, choices=Part.choices)
    # In words, with {} for the question.
    what = models.TextField()
    by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    # For Undo. A change that has been undone, like the change that undid it, stands in the way of no earlier undoing.
    decision = models.ForeignKey(Decision, models.SET_NULL, null=True, related_name="changes")
    before = models.JSONField(default=dict)
    is_undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.what.replace("{}", f"question {self.question_id}", 1)


class Round(models.Model):
    """A set of questions put before experts, to be rated."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="rounds")
    title = models.CharField(max_length=150)
    instructions = models.TextField(blank=True)
    questions = models.ManyToManyField(Question, related_name="rounds")
    # With none named, it is for every expert of the course, including those who join later.
    experts = models.ManyToManyField(Membership, related_name="rounds")
    # Whoever accepts one of these is added to a round that names its experts.
    invitations = models.ManyToManyField(Invitation, related_name="rounds")
    is_open = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("questions:round", args=[self.course_id, self.pk])


class Upload(models.Model):
    """A file of questions, kept for a day while it is previewed and imported."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="question_uploads")
    name = models.CharField(max_length=200)
    file = models.FileField(upload_to="imports")
    # As JSON, if making it was too much for a request and a job did.
    preview = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name


class Rating(models.Model):
    """A person's estimate of an item's difficulty, from 1 to 5."""

    class Kind(models.TextChoices):
        EXPERT = "expert"
        # An author's own is not blind, so it is never counted among the experts'.
        AUTHOR = "author"

    item = models.ForeignKey(Item, models.CASCADE, related_name="ratings")
    rater = models.ForeignKey(Membership, models.CASCADE, related_name="ratings")
    kind = models.CharField(max_length=6, choices=Kind.choices, default=Kind.EXPERT)
    value = models.PositiveSmallIntegerField()
    rated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "rater", "kind"], name="one_rating_each")]

    def __str__(self) -> str:
        return f"{self.value} of 5"


class Remark(models.Model):
    """What an expert said beside a rating, or in place of one. Without text or a fault, they could not judge."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="remarks")
    rater = models.ForeignKey(Membership, models.CASCADE, related_name="remarks")
    text = models.TextField(blank=True)
    is_fault = models.BooleanField(default=False)
    # The expert left the page before rating, so the question is still to be rated.
    is_interim = models.BooleanField(default=False)
    # The author has dealt with the fault.
    is_settled = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "rater"], name="one_remark_each")]

    def __str__(self) -> str:
        return self.text
