"""Sign-in slips, which carry a learner's first password. Only its hash is kept."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.courses import audit
from accounts.models import Membership, User
from accounts.passwords import SLIP_HASH_START, set_slip_password
from accounts.permissions import resettable_by


@dataclass
class Slip:
    user: User
    password: str = ""  # Empty for someone who has one already.


def unused(author: Membership) -> QuerySet[User]:
    """The course's learners who have never used their slip, if this is the course that makes it."""
    return _never_signed_in(author).filter(issuer=author.course_id)


def unused_from_elsewhere(author: Membership) -> list[str]:
    """The names of the other courses that make the slips of those who have never signed in."""
    others = _never_signed_in(author).exclude(issuer=author.course_id)
    return sorted(set(others.values_list("issuer_name", flat=True)))


def reissue(author: Membership) -> list[Slip]:
    slips = [Slip(user, set_slip_password(user)) for user in unused(author)]
    with transaction.atomic():
        User.objects.bulk_update([slip.user for slip in slips], ["password"], batch_size=250)
        audit(author, f"Made new sign-in slips: {len(slips)}")
    return slips


def _never_signed_in(author: Membership) -> QuerySet:
    """An account has one password, so one course makes its slips: the first that it is still in."""
    assert author.user
    here = author.course.members.filter(is_active=True).values("user")
    theirs = Membership.objects.filter(user=OuterRef("pk"), is_active=True, course__archived_at=None).order_by("pk")
    waiting = resettable_by(author.user).filter(pk__in=here, last_login=None, password__startswith=SLIP_HASH_START)
    return waiting.order_by("plain_name", "username").annotate(
        issuer=Subquery(theirs.values("course")[:1]), issuer_name=Subquery(theirs.values("course__name")[:1])
    )
