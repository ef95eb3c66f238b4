"""Archiving a course, which keeps all of it and changes none of it, and deleting one."""

import time
from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.courses import audit, delete_if_idle
from accounts.models import Course, Membership
from analytics.models import UploadedPerson
from assessments.models import Attempt, Response, Slot, Turn
from config.errors import InputError
from jobs.models import Job
from questions.models import Question
from workspace.courses.copying import abandoned_copy

SECONDS_AT_A_TIME = 0.5


@transaction.atomic
def archive(author: Membership) -> None:
    """No time that the author has set is touched. An open test with no closing time would never show its marks."""
    course, now = author.course, timezone.now()
    _refuse_during_a_test(course)
    course.tests.filter(opens_at__lte=now, closes_at=None).update(closes_at=now)
    course.invitations.all().delete()
    Course.objects.filter(pk=course.pk).update(archived_at=now)
    audit(author, "Archived the course")


def unarchive(author: Membership) -> None:
    Course.objects.filter(pk=author.course_id).update(archived_at=None)
    audit(author, "Took the course out of the archive")


@transaction.atomic
def delete(author: Membership) -> None:
    """It is out of everyone's reach at once. Its rows go afterwards, a few at a time."""
    course = author.course
    archive(author)
    course.jobs.filter(status__in=Job.UNFINISHED).update(status=Job.Status.CANCELLED)
    course.members.update(is_active=False)
    Course.objects.filter(pk=course.pk).update(delete_after=timezone.now())


def _refuse_during_a_test(course: Course) -> None:
    if Attempt.objects.filter(test__course=course, closed_at=None).exists():
        raise InputError("Learners are taking a test in this course. Close it, and try again in a minute.")


def purge_deleted() -> None:
    """For housekeeping: delete for a moment, in transactions short enough for an exam in another course."""
    course = Course.objects.filter(delete_after__lte=timezone.now()).first() or abandoned_copy()
    stop = time.monotonic() + SECONDS_AT_A_TIME
    for batch in _batches(course) if course else ():
        batch.delete()
        if time.monotonic() > stop:
            return


def _batches(course: Course) -> Iterator[QuerySet]:
    """The large tables, in an order that their links allow, then the course with whatever is left."""
    for rows, size in [
        (Response.objects.filter(attempt__test__course=course), 2000),
        (Turn.objects.filter(learner__course=course), 2000),
        (UploadedPerson.objects.filter(learner__course=course), 2000),
        (Attempt.objects.filter(test__course=course), 500),
        (Slot.objects.filter(test__course=course), 500),
        (course.embeddings.all(), 2000),
        (course.response_uploads.all(), 1),
        (Question.objects.filter(course=course), 100),
    ]:
        while ids := list(rows.order_by().values_list("pk", flat=True)[:size]):
            yield rows.model._base_manager.filter(pk__in=ids)
    while members := list(course.members.values_list("pk", "user")[:100]):
        yield Membership.objects.filter(pk__in=[pk for pk, _ in members])
        delete_if_idle([user for _, user in members if user])
    yield Course.objects.filter(pk=course.pk)
