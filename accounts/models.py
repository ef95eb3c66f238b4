import secrets
import unicodedata
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from accounts.names import plain
from config.rows import first


class PlainNameField(models.TextField):
    """Follows the row's `name`, in bulk inserts too. Databases disagree on how to sort and search accented letters."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, plain(model_instance.name))
        return super().pre_save(model_instance, add)


class UserManager(BaseUserManager["User"]):
    def get(self, *conditions: Any, **fields: Any) -> "User":
        """Django looks the visitor up by id for every page, and here that builds no query."""
        is_by_id = not conditions and list(fields) == ["pk"] and isinstance(fields["pk"], int)
        return (is_by_id and first(User, "id = %s", fields["pk"])) or super().get(*conditions, **fields)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))


class User(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True)
    name = models.CharField(max_length=150)
    plain_name = PlainNameField(default="", editable=False, db_index=True)
    is_administrator = models.BooleanField(default=False)
    may_create_courses = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: Any) -> str:
        """Phones capitalise the first letter, so case never matters."""
        return unicodedata.normalize("NFKC", username).strip().lower()


class Token(models.Model):
    """Lets a script act as its owner, through the API."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Course(models.Model):
    """Owns everything else. Every lookup starts from a course that the person belongs to."""

    name = models.CharField(max_length=150)
    time_zone = models.CharField(max_length=64, default="UTC")
    has_class_list = models.BooleanField(default=False)
    admits_anyone = models.BooleanField(default=False)
    # Shown wherever a test asks for consent to research.
    consent_text = models.TextField(blank=True, max_length=10_000)
    # See `accounts.background`.
    background_questions = models.JSONField(default=list)
    archived_at = models.DateTimeField(null=True)
    # Set on a deleted course, and on a copy until it is whole. Neither has an active member.
    delete_after = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def admits_newcomers(self) -> bool:
        """By a test's link or code. Otherwise a learner could make a second account, and read the paper with it."""
        return self.admits_anyone or not self.has_class_list


class Role(models.TextChoices):
    AUTHOR = "author"
    EXPERT = "expert"
    RESEARCHER = "researcher"
    COACH = "coach"
    LEARNER = "learner"


ROLE_PURPOSES = {
    Role.AUTHOR: "Builds questions and tests, and sees everything.",
    Role.EXPERT: "Rates how hard the questions are.",
    Role.RESEARCHER: "Reads the analyses, and never sees a learner's name.",
    Role.COACH: "Follows the results of their own learners.",
    Role.LEARNER: "Takes tests, and practises.",
}


def new_pseudonym() -> str:
    return f"P-{secrets.token_hex(5)}"


class Memberships(models.QuerySet["Membership"]):
    def by_name(self) -> "Memberships":
        by_name = models.F("user__plain_name").asc(nulls_last=True)
        return self.select_related("user").order_by(by_name, "user__username", "pk")

    def mark_namesakes(self) -> None:
        """Among these, who are members of one course."""
        names = self.exclude(user=None).values("user__plain_name").annotate(bearers=models.Count("pk"))
        is_shared = models.Q(user__plain_name__in=names.filter(bearers__gt=1).values("user__plain_name"))
        self.filter(is_shared, has_namesake=False).update(has_namesake=True)
        self.filter(has_namesake=True).exclude(is_shared).update(has_namesake=False)


class Membership(models.Model):
    """A person's place in a course. Records point here, not to the person, so that they can outlive the link."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role.choices)
    pseudonym = models.CharField(max_length=16, default=new_pseudonym)
    # What to call someone who has no account, such as a rater in an imported table.
    label = models.CharField(max_length=150, blank=True)
    is_active = models.BooleanField(default=True)
    is_simulated = models.BooleanField(default=False)
    has_namesake = models.BooleanField(default=False)
    # {name: answer}, to the course's background questions. An empty answer is "prefer not to say".
    background = models.JSONField(default=dict)
    joined_at = models.DateTimeField(default=timezone.now)

    objects = Memberships.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "user"], name="one_membership_per_course"),
            models.UniqueConstraint(fields=["course", "pseudonym"], name="distinct_pseudonyms"),
        ]

    def __str__(self) -> str:
        return self.distinct_name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.user:
            namesakes = Membership.objects.filter(course=self.course_id, user__plain_name=self.user.plain_name)
            self.has_namesake = bool(namesakes.update(has_namesake=True))
        super().save(*args, **kwargs)

    @property
    def distinct_name(self) -> str:
        """With the username, if someone else in the course has the same name."""
        return f"{self.name} ({self.user.username})" if self.has_namesake and self.user else self.name

    @property
    def name(self) -> str:
        if self.user:
            return self.user.name
        return f"Simulated {self.role} {self.pseudonym}" if self.is_simulated else self.label or self.pseudonym

    @property
    def is_author(self) -> bool:
        return self.role == Role.AUTHOR

    @property
    def background_answers(self) -> list[tuple[dict[str, Any], str | None]]:
        """Each of the course's questions with their answer, which is None if they have not been asked."""
        return [(question, self.background.get(question["name"])) for question in self.course.background_questions]

    @property
    def owes_background_answers(self) -> bool:
        return not self.course.archived_at and any(answer is None for _, answer in self.background_answers)

    def end_coachings(self) -> None:
        """As coach or as learner. Those that have not begun are called off."""
        now = timezone.now()
        for coachings in (self.coachings.all(), self.coached.all()):
            coachings.filter(since__gt=now).delete()
            coachings.filter(models.Q(until=None) | models.Q(until__gt=now)).update(until=now)


class Coaching(models.Model):
    """A spell with a coach, up to but not including `until`. A learner's spells never overlap."""

    coach = models.ForeignKey(Membership, models.CASCADE, related_name="coachings")
    learner = models.ForeignKey(Membership, models.CASCADE, related_name="coached")
    since = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.coach} coaches {self.learner}"

    @property
    def last_moment(self) -> datetime | None:
        """For showing: a spell that ends at midnight ends on the day before."""
        return self.until and self.until - timedelta(microseconds=1)


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(days=14)


class Invitation(models.Model):
    """A link that lets one person in: to a course in a role or, without a course, to the installation."""

    token_digest = models.CharField(max_length=64, unique=True)
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=12, choices=Role.choices, blank=True)
    makes_administrator = models.BooleanField(default=False)
    expires_at = models.DateTimeField(default=in_two_weeks)

    def __str__(self) -> str:
        if self.course:
            return f"{self.role} in {self.course}"
        return "administrator" if self.makes_administrator else "teacher"


class AuditEntry(models.Model):
    """Who changed a role, a key or a mark. People are pointed to, never named in the text."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="audit_log")
    actor = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    action = models.CharField(max_length=400)
    subject = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.action
