"""Enrolling a class, with a slip for each new learner to sign in with. Only a password's hash is kept."""

from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from accounts.class_lists import Listed
from accounts.courses import audit
from accounts.models import Membership, Role, User
from accounts.names import plain
from accounts.passwords import set_slip_password
from accounts.permissions import resettable_by


@dataclass
class Slip:
    user: User
    password: str = ""  # Empty for someone who has one already.


@dataclass
class Enrolment:
    slips: list[Slip] = field(default_factory=list)
    already_here: int = 0
    left_out: list[str] = field(default_factory=list)


def enrol(author: Membership, learners: list[Listed]) -> Enrolment:
    """Whoever is in the course already stays as they are, so a longer list can be imported again."""
    enrolment = Enrolment()
    members = {member.user: member for member in author.course.members.select_related("user") if member.user}
    by_name = {user.name.casefold(): user for user in members}
    by_username = User.objects.in_bulk([learner.username for learner in learners], field_name="username")
    taken = set(User.objects.values_list("username", flat=True)) | {learner.username for learner in learners}
    for learner in learners:
        user = by_username.get(learner.username) if learner.username else by_name.get(learner.name.casefold())
        if user is None:
            user = User(name=learner.name, username=learner.username or _new_username(learner.name, taken))
            enrolment.slips.append(Slip(user, set_slip_password(user)))
        elif user in members and members[user].is_active:
            enrolment.already_here += 1
        elif user in members:
            enrolment.left_out.append(f"{learner.name} was removed from this course. Send them an invitation.")
        elif user.name.casefold() == learner.name.casefold():
            enrolment.slips.append(Slip(user))
        else:
            cause = f"the username {learner.username} belongs to an account with another name"
            enrolment.left_out.append(f"{learner.name}: {cause}. If it is theirs, send them an invitation.")
    _save(author, enrolment.slips)
    return enrolment


@transaction.atomic
def _save(author: Membership, slips: list[Slip]) -> None:
    User.objects.bulk_create(slip.user for slip in slips if slip.password)
    Membership.objects.bulk_create(
        Membership(course=author.course, user=slip.user, role=Role.LEARNER) for slip in slips
    )
    author.course.members.all().mark_namesakes()
    author.course.has_class_list = True
    author.course.save(update_fields=["has_class_list"])
    if slips:
        audit(author, f"Enrolled learners from a class list: {len(slips)}")


def _new_username(name: str, taken: set[str]) -> str:
    stem = username = slugify(plain(name)).replace("-", ".")[:40] or "learner"
    while username in taken:
        username = stem + get_random_string(4, "23456789")
    taken.add(username)
    return username


def unused(author: Membership) -> QuerySet[User]:
    """The course's learners who have never signed in."""
    assert author.user
    here = author.course.members.filter(is_active=True).values("user")
    return resettable_by(author.user).filter(pk__in=here, last_login=None).order_by("plain_name")


def reissue(author: Membership) -> Enrolment:
    slips = [Slip(user, set_slip_password(user)) for user in unused(author)]
    with transaction.atomic():
        User.objects.bulk_update([slip.user for slip in slips], ["password"], batch_size=250)
        audit(author, f"Made new sign-in slips: {len(slips)}")
    return Enrolment(slips)
