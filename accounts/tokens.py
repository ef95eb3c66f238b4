"""Secrets that are shown once and stored only as digests: personal API tokens, and invitations' tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from accounts.models import Token, User
from config.errors import InputError

MOST_TOKENS = 50
# Noting every use would make each read a write.
USE_NOTED_EVERY = timedelta(hours=1)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(user: User, name: str) -> str:
    if user.tokens.count() >= MOST_TOKENS:
        raise InputError(f"You have {MOST_TOKENS} tokens, which is the limit. Revoke one first.")
    secret = f"oq_{secrets.token_urlsafe(32)}"
    user.tokens.create(name=name, digest=digest(secret))
    return secret


def owner_of(secret: str) -> User | None:
    token, now = Token.objects.select_related("user").filter(digest=digest(secret)).first(), timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token.user if token else None
