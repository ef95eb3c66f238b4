"""Storing a consultation and its parts."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Course
from config.errors import ConflictError
from questions.assistant.models import Consultation, Part

KEPT_FOR = timedelta(days=30)


@transaction.atomic
def begin(course: Course, parts: Sequence[Part], **fields: Any) -> Consultation:
    """Sends nothing. An author who asks the same again comes back to the replies that they have."""
    same = course.consultations.filter(is_accepted=False, parts__number=1, parts__request=parts[0].request, **fields)
    for consultation in same:
        if [part.asked for part in consultation.parts.all()[: len(parts)]] == [part.asked for part in parts]:
            return consultation
    return add(course.consultations.create(**fields), parts)


def add(consultation: Consultation, parts: Sequence[Part], first: int = 1) -> Consultation:
    for number, part in enumerate(parts, first):
        part.consultation, part.number = consultation, number
    Part.objects.bulk_create(parts, ignore_conflicts=True)
    return consultation


def unanswered(consultation: Consultation) -> Part | None:
    return next((part for part in consultation.parts.all() if not part.is_answered), None)


def save(part: Part, **fields: Any) -> None:
    """Provided that no one has changed it since it was read."""
    unchanged = Part.objects.filter(pk=part.pk, revision=part.revision, consultation__is_accepted=False)
    if not unchanged.update(revision=part.revision + 1, **fields):
        raise ConflictError("Meanwhile, this request got another reply, or was changed or deleted.")
    part.refresh_from_db(fields=["revision", *fields])


def accept(consultation: Consultation) -> None:
    """Call this in the transaction that takes what it found, so that a double click takes it once."""
    if not Consultation.objects.filter(pk=consultation.pk, is_accepted=False).update(is_accepted=True):
        raise ConflictError("This has been accepted already.")


def discard_old_consultations() -> None:
    """For housekeeping. What an author accepted is stored with the source or the question, and stays."""
    if old := Consultation.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).first():
        old.delete()
