from typing import Any

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib.auth.hashers import Argon2PasswordHasher, make_password
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.http import urlsafe_base64_encode

from accounts.models import User

# Without the letters and digits that are mistaken for each other on paper or on a whiteboard.
READABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


class Hasher(Argon2PasswordHasher):
    """OWASP's Argon2id settings. Django's take 100 MB a sign-in, too much for a class that arrives at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


class _SlipHasher(Hasher):
    """A slip's 59 random bits need no stretching, so thousands are made at once. Signing in upgrades the hash."""

    memory_cost = 64
    time_cost = 1


# Tells a slip's password from one that its owner has chosen.
SLIP_HASH_START = f"argon2$argon2id$v=19$m={_SlipHasher.memory_cost},"


def set_slip_password(user: User) -> str:
    password = "-".join(get_random_string(4, READABLE.lower()) for _ in range(3))
    user.password = make_password(password, hasher=_SlipHasher())
    return password


class ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # A link made for a learner must not still work once they hold another role.
        roles = list(user.memberships.order_by("pk").values_list("pk", "role"))
        return f"{super()._make_hash_value(user, timestamp)}{roles}{user.is_administrator}{user.may_create_courses}"


reset_tokens = ResetTokens()


def reset_path(person: User) -> str:
    """Where the person can choose a new password, once, within three days."""
    lift_lockout(username=person.username)
    who = urlsafe_base64_encode(str(person.pk).encode())
    return reverse("accounts:reset_password", args=[who, reset_tokens.make_token(person)])


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The throttle counts every spelling of a name together."""
    return User.normalize_username((credentials or request.POST).get("username") or "")


def client_address(request: HttpRequest) -> str:
    """Only the last forwarded address is the proxy's own word. A visitor can write the others."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_PROXY else ""
    return forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")
