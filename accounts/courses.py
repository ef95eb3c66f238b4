"""Courses and who is in them."""

from typing import TypeVar

from axes.models import AccessAttempt
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import AuditEntry, Course, Membership, Memberships, Role, User
from accounts.names import plain
from config.errors import InputError

Members = TypeVar("Members", bound=QuerySet[Membership])

NOT_ON_THE_LIST = (
    "This course is only for those on its class list. Sign in with the username on your slip, or ask your teacher."
)


@transaction.atomic
def create_course(author: User, name: str, time_zone: str = "UTC") -> Membership:
    course = Course.objects.create(name=name, time_zone=time_zone)
    return course.members.create(user=author, role=Role.AUTHOR)


def audit(actor: Membership, action: str, subject: Membership | None = None) -> None:
    AuditEntry.objects.create(course_id=actor.course_id, actor=actor, action=action[:400], subject=subject)


def named(members: Members, words: str) -> Members:
    """Those whose name or username contains the words."""
    if words := words.strip():
        in_name = Q(user__plain_name__contains=plain(words) or words)
        return members.filter(in_name | Q(user__username__icontains=words) | Q(label__icontains=words))
    return members


def class_of(course: Course) -> Memberships:
    return course.members.filter(role=Role.LEARNER, is_active=True)


def real_class_of(course: Course) -> Memberships:
    return class_of(course).filter(is_simulated=False)


def has_simulated_members(course: Course) -> bool:
    return course.members.filter(is_simulated=True).exists()


def enrol_learner(course: Course, user: User) -> Membership:
    """A member keeps the role that they have, and a link does not undo a removal."""
    if course.archived_at:
        raise InputError("This course is archived, so no one can join it.")
    if not course.admits_newcomers and not course.members.filter(user=user).exists():
        raise InputError(NOT_ON_THE_LIST)
    member, _ = course.members.get_or_create(user=user, defaults={"role": Role.LEARNER})
    if not member.is_active:
        raise InputError("You were removed from this course. Ask its author for a new invitation.")
    return member


@transaction.atomic
def change_role(actor: Membership, member: Membership, role: str) -> None:
    if role == member.role:
        return
    _keep_an_author(member)
    member.end_coachings()
    audit(actor, f"Changed the role from {member.role} to {role}", member)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def remove(actor: Membership, member: Membership) -> None:
    """Their attempts and ratings stay."""
    _keep_an_author(member)
    member.end_coachings()
    audit(actor, "Removed from the course", member)
    member.is_active = False
    member.save(update_fields=["is_active"])


def delete_if_idle(user_ids: list[int]) -> None:
    """An account with no course and no right is nothing but personal data."""
    idle = User.objects.filter(pk__in=user_ids, memberships=None, is_administrator=False, may_create_courses=False)
    AccessAttempt.objects.filter(username__in=idle.values("username")).delete()
    idle.delete()


def _keep_an_author(leaving: Membership) -> None:
    authors = leaving.course.members.select_for_update().filter(role=Role.AUTHOR, is_active=True)
    if list(authors) == [leaving]:
        raise InputError("A course needs an author. Make someone else an author first.")
