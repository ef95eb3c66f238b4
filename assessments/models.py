from datetime import UTC, datetime, timedelta

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import Course, Membership
from accounts.passwords import READABLE
from questions.models import Concept, Item, Level, Version

# In minutes.
LONGEST_TEST = 24 * 60
# An answer chosen in the last second must still be able to arrive, even after a retry.
GRACE = timedelta(seconds=20)


def new_join_code() -> str:
    return get_random_string(8, READABLE)


class Tests(models.QuerySet["Test"]):
    def finished(self) -> "Tests":
        """Those that have closed, that no one is still sitting, and that no one may still start."""
        return self.filter(
            ~Exists(Attempt.objects.taking_answers().filter(test=OuterRef("pk"))),
            ~Exists(ExtraTime.objects.usable().filter(test=OuterRef("pk"))),
            ~Exists(ExtraAttempt.objects.usable().filter(test=OuterRef("pk"))),
            opens_at__isnull=False,
            closes_at__lte=timezone.now(),
        )


class Test(models.Model):
    __test__ = False  # Not one for pytest to collect.

    class Results(models.TextChoices):
        AFTER_CLOSE = "after_close", "After the test has closed"
        AT_ONCE = "at_once", "As soon as each learner finishes"
        NEVER = "never", "Never"

    course = models.ForeignKey(Course, models.CASCADE, related_name="tests")
    title = models.CharField(max_length=150)
    join_code = models.CharField(max_length=8, unique=True, default=new_join_code)
    minutes = models.PositiveIntegerField(default=40)
    # A test is a draft until it has an opening time.
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    # When its times or anyone's allowances last changed, so that an attempt that starts at that moment can tell.
    retimed_at = models.DateTimeField(null=True)
    attempts_allowed = models.PositiveSmallIntegerField(default=1)
    results = models.CharField(max_length=12, choices=Results.choices, default=Results.AFTER_CLOSE)
    # Reopening an attempt withholds the keys again, but they cannot be unseen.
    keys_were_out = models.BooleanField(default=False)

    mark_right = models.FloatField(default=1)
    mark_wrong = models.FloatField(default=0)
    mark_skip = models.FloatField(default=0)

    shuffles_questions = models.BooleanField(default=True)
    shuffles_options = models.BooleanField(default=True)
    offers_skip = models.BooleanField(default=True)
    offers_invalid = models.BooleanField(default=True)
    asks_closing_questions = models.BooleanField(default=True)
    asks_grade = models.BooleanField(default=False)
    asks_consent = models.BooleanField(default=False)
    # With its quotas, this is the test's blueprint.
    valid_only = models.BooleanField(default=False)
    uses_practice = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = Tests.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assessments:test", args=[self.course_id, self.pk])

    @property
    def join_path(self) -> str:
        return reverse("assessments:join", args=[self.join_code])

    @property
    def state(self) -> str:
        now = timezone.now()
        if self.opens_at is None:
            return "draft"
        if self.closes_at and self.closes_at <= now:
            return "closed"
        return "open" if self.opens_at <= now else "scheduled"

    @property
    def waiting_answers(self) -> "models.QuerySet[LateAnswer]":
        return LateAnswer.objects.filter(attempt__test=self, status=LateAnswer.Status.WAITING)

    @property
    def is_in_extra_time(self) -> bool:
        """It has closed, but someone is still writing, or has the extra time to start."""
        return self.state == "closed" and (self.attempts.running().exists() or self.extra_times.usable().exists())

    @property
    def is_finished(self) -> bool:
        return self.state == "closed" and Test.objects.finished().filter(pk=self.pk).exists()


class Quota(models.Model):
    """One cell of a test's blueprint: so many questions of a level, in a concept. Without either, any will do."""

    test = models.ForeignKey(Test, models.CASCADE, related_name="quotas")
    concept = models.ForeignKey(Concept, models.CASCADE, null=True, related_name="+")
    level = models.CharField(max_length=6, choices=Level.choices, blank=True)
    count = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.count} {self.level or 'of any level'}" + (f" in {self.concept}" if self.concept else "")


class Slot(models.Model):
    """A question's place in a test."""

    test = models.ForeignKey(Test, models.CASCADE, related_name="slots")
    version = models.ForeignKey(Version, models.RESTRICT, related_name="slots")
    position = models.PositiveIntegerField()
    # It stays when the rest are drawn again.
    is_pinned = models.BooleanField(default=False)
    # It keeps its position when the rest are shuffled.
    is_fixed = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"Question {self.position} of {self.test}"


class Markings(models.QuerySet["Marking"]):
    def standing(self) -> "Markings":
        """The re-markings that have not been undone, oldest first."""
        return self.filter(undoes=None, undone_by=None).order_by("pk")


class Marking(models.Model):
    """A decision on how a slot is marked. The newest holds; without one, the question's key does."""

    slot = models.ForeignKey(Slot, models.CASCADE, related_name="markings")
    accepted = models.JSONField(help_text="The ids of the options that count as right.")
    is_void = models.BooleanField(default=False)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    by = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    objects = Markings.as_manager()

    def __str__(self) -> str:
        return "Void" if self.is_void else f"Accept {self.accepted}"


def _has_made(number: OuterRef) -> Exists:
    return Exists(Attempt.objects.filter(test=OuterRef("test"), learner=OuterRef("learner"), number=number))


class ExtraTimes(models.QuerySet["ExtraTime"]):
    def usable(self) -> "ExtraTimes":
        """Those with which someone could yet start after the closing time."""
        is_in_class = Q(learner=None) | Q(learner__is_active=True)
        return self.filter(is_in_class, ~_has_made(OuterRef("test__attempts_allowed")), start_by__gt=timezone.now())


class ExtraTime(models.Model):
    """Minutes beyond both the time limit and the closing time: for one learner or, without one, for all."""

    test = models.ForeignKey(Test, models.CASCADE, related_name="extra_times")
    learner = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    minutes = models.PositiveIntegerField()
    # Until then it also lets them start after the closing time. Closing the test by hand empties it.
    start_by = models.DateTimeField(null=True)

    objects = ExtraTimes.as_manager()

    def __str__(self) -> str:
        return f"{self.minutes} minutes for {self.learner or 'everyone'}"


class ExtraAttempts(models.QuerySet["ExtraAttempt"]):
    def usable(self) -> "ExtraAttempts":
        return self.filter(~_has_made(OuterRef("number")), learner__is_active=True, start_by__gt=timezone.now())


class ExtraAttempt(models.Model):
    """One learner may make the attempt of this number, with the whole time limit, even if the test has closed."""

    test = models.ForeignKey(Test, models.CASCADE, related_name="extra_attempts")
    learner = models.ForeignKey(Membership, models.CASCADE, related_name="extra_attempts")
    number = models.PositiveSmallIntegerField()
    start_by = models.DateTimeField()

    objects = ExtraAttempts.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["test", "learner", "number"], name="numbered_extra_attempts")]

    def __str__(self) -> str:
        return f"Attempt {self.number} for {self.learner}"


class Heartbeat(models.Model):
    """The one row says when a web server last showed that it could take answers."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Up at {self.at}"


class Outage(models.Model):
    """A time in which the server was down while a test ran."""

    test = models.ForeignKey(Test, models.CASCADE, related_name="outages")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Down from {self.began_at} to {self.ended_at}"


class Attempts(models.QuerySet["Attempt"]):
    def running(self) -> "Attempts":
        return self.filter(closed_at=None, deadline__gt=timezone.now())

    def over(self) -> "Attempts":
        return self.exclude(closed_at=None, deadline__gte=timezone.now() - GRACE)

    def taking_answers(self) -> "Attempts":
        """Those that could still be saved to, whether or not the sweep has closed the others yet."""
        return self.filter(closed_at=None, deadline__gte=timezone.now() - GRACE)


class Attempt(models.Model):
    test = models.ForeignKey(Test, models.CASCADE, related_name="attempts")
    learner = models.ForeignKey(Membership, models.CASCADE, related_name="attempts")
    number = models.PositiveSmallIntegerField(default=1)
    # Frozen at the start, in the learner's order: [{"slot": id, "version": id, "options": [ids]}].
    layout = models.JSONField()
    started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    timed_out = models.BooleanField(default=False)
    # Such an attempt is marked like any other, but stays out of every research export.
    declines_research = models.BooleanField(default=False)

    self_rating = models.CharField(max_length=6, choices=Level.choices, blank=True)
    grade = models.FloatField(null=True, blank=True, help_text="The learner's course grade, from 0 to 10.")

    objects = Attempts.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["test", "learner", "number"], name="numbered_attempts")]
        indexes = [models.Index(fields=["deadline"], condition=models.Q(closed_at=None), name="open_attempts")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    @property
    def owes_closing_answers(self) -> bool:
        """An archived course could not take them, so its marks do not wait."""
        return self.test.asks_closing_questions and not self.self_rating and not self.learner.course.archived_at

    @property
    def is_over(self) -> bool:
        """It takes no more answers, whether or not the sweep has closed it yet."""
        return self.closed_at is not None or timezone.now() > self.deadline + GRACE

    @property
    def is_running(self) -> bool:
        """False during the grace period, when only answers already on their way are expected."""
        return self.closed_at is None and timezone.now() < self.deadline


class Response(models.Model):
    """What a learner chose. Whether it was right is never stored: see `assessments.marking.api`."""

    class Kind(models.TextChoices):
        OPTION = "option"
        SKIP = "skip"
        INVALID = "invalid"

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="responses", db_index=False)
    slot = models.ForeignKey(Slot, models.RESTRICT, related_name="responses")
    # Empty while the question has been seen or flagged, but not answered.
    kind = models.CharField(max_length=8, choices=Kind.choices, blank=True)
    option = models.PositiveSmallIntegerField(null=True)
    reason = models.CharField(max_length=500, blank=True)
    is_flagged = models.BooleanField(default=False)
    seconds = models.FloatField(default=0)
    # Saves are numbered, so that one that arrives late or twice changes nothing.
    sequence = models.BigIntegerField(default=0)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "slot"], name="one_response_each")]

    def __str__(self) -> str:
        return f"Response {self.pk}"


class LateAnswer(models.Model):
    """An answer that reached the server after its attempt had closed. It counts only if an author accepts it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="late_answers", db_index=False)
    slot = models.ForeignKey(Slot, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Response.Kind.choices)
    option = models.PositiveSmallIntegerField(null=True)
    reason = models.CharField(max_length=500, blank=True)
    seconds = models.FloatField(default=0)
    sequence = models.BigIntegerField()
    arrived_at = models.DateTimeField(default=timezone.now)
    keys_were_out = models.BooleanField()
    status = models.CharField(max_length=8, choices=Status.choices, default=Status.WAITING)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "slot", "sequence"], name="distinct_late_answers")]

    def __str__(self) -> str:
        return f"Late answer {self.pk}"

    @property
    def chosen_at(self) -> datetime | None:
        """What the learner's device says: the test page numbers its saves by the server's clock, in milliseconds."""
        began, arrived = self.attempt.started_at.timestamp(), self.arrived_at.timestamp()
        seconds = self.sequence / 1000
        return datetime.fromtimestamp(seconds, UTC) if began <= seconds <= arrived + 1 else None


class Turn(models.Model):
    """One question put to a learner in practice, and their answer."""

    class Reason(models.TextChoices):
        NEW = "new"
        MISSED = "missed"
        REVISION = "revision"

    learner = models.ForeignKey(Membership, models.CASCADE, related_name="turns")
    version = models.ForeignKey(Version, models.RESTRICT, related_name="turns")
    # The options' ids, in the order shown.
    order = models.JSONField()
    # What the learner asked for. No level means adaptive.
    is_mixed = models.BooleanField(default=False)
    concept = models.ForeignKey(Concept, models.SET_NULL, null=True, related_name="+")
    level = models.CharField(max_length=6, choices=Level.choices, blank=True)
    reason = models.CharField(max_length=8, choices=Reason.choices)
    served_at = models.DateTimeField(default=timezone.now)

    answered_at = models.DateTimeField(null=True)
    # Empty in an answered turn if the learner did not know.
    option = models.PositiveSmallIntegerField(null=True)
    seconds = models.FloatField(default=0)
    # The learner had met the item neither in practice nor in a test. Only such answers measure anything.
    is_first = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["learner", "version"], condition=models.Q(answered_at=None), name="one_open_turn_each"
            )
        ]

    def __str__(self) -> str:
        return f"Turn {self.pk}"

    @property
    def is_correct(self) -> bool:
        return self.option == self.version.key


class ReleasedDifficulty(models.Model):
    """An item's difficulty as it would be without the tests whose results are withheld. Kept only while any are."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="released")
    # The prediction as it stood before the withheld answers could train the predictor.
    predicted = models.FloatField()
    predicted_sd = models.FloatField()
    difficulty = models.FloatField()
    holds_origin = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Released difficulty of item {self.pk}"
