"""One-time links. Only a digest is stored, so a link can be shown just once."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Course, Invitation, Membership, User
from accounts.signals import invitation_accepted
from accounts.tokens import digest
from config.errors import InputError


def invite(course: Course | None = None, role: str = "", *, administrator: bool = False) -> str:
    """Return the new link's path."""
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(token_digest=digest(token), course=course, role=role, makes_administrator=administrator)
    return reverse("accounts:invitation", args=[token])


def invite_to_course(author: Membership, role: str) -> str:
    audit(author, f"Made an invitation for the role of {role}")
    return invite(author.course, role)


def invite_first_administrator() -> str | None:
    """A fresh link, which replaces earlier ones, for as long as there is no administrator."""
    if User.objects.filter(is_administrator=True).exists():
        return None
    Invitation.objects.filter(makes_administrator=True).delete()
    return invite(administrator=True)


def pending() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("expires_at")


def find(token: str) -> Invitation | None:
    return pending().filter(token_digest=digest(token)).first()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    if not Invitation.objects.select_for_update().filter(pk=invitation.pk).first():
        raise InputError("This link has just been used by someone else.")
    if invitation.course:
        invitation_accepted.send(None, invitation=invitation, member=_join(invitation.course, user, invitation.role))
    else:
        user.may_create_courses = True
        user.is_administrator |= invitation.makes_administrator
        user.save()
    Invitation.objects.filter(pk=invitation.pk).delete()


def _join(course: Course, user: User, role: str) -> Membership:
    if course.members.filter(user=user, is_active=True).exists():
        raise InputError("You are in this course already. The link stays unused, so you can pass it on.")
    member, _ = Membership.objects.update_or_create(
        course=course, user=user, defaults={"role": role, "is_active": True}
    )
    audit(member, f"Joined by invitation as {role}", member)
    return member
