"""Receiving, importing and removing an upload. Pages and housekeeping import this, so only the job loads NumPy."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Course, Membership, Role
from analytics.difficulty.requests import request_calibration
from analytics.models import Upload, UploadedFile, UploadedPerson, UploadedQuestion
from analytics.response_files.layout import UnclearError
from analytics.runs import refreshing
from analytics.uploads.choices import Choices
from config.errors import InputError
from config.phrases import counted
from jobs import api
from jobs.batching import taking_turns
from jobs.models import Job, Queue
from jobs.running import Run
from questions.models import Item, Version

if TYPE_CHECKING:
    from analytics.uploads.files import Files
    from analytics.uploads.matching import Matched

KEPT_FOR = timedelta(days=1)
# Few enough to write in under 50 ms.
BATCH = 200


def receive(author: Membership, title: str, files: Mapping[str, File]) -> Upload:
    """`files` are by purpose: "responses", and any of "key", "persons" and "seconds"."""
    names = {purpose: "".join(filter(str.isprintable, file.name or ""))[-200:] for purpose, file in files.items()}
    upload = author.course.response_uploads.create(title=title or names["responses"][:150], uploaded_by=author)
    for purpose, file in files.items():
        UploadedFile(upload=upload, purpose=purpose, name=names[purpose]).file.save(secrets.token_hex(16), file)
    return upload


def preview(member: Membership, files: "Files", choices: Choices) -> "Matched":
    from analytics.uploads.matching import match_upload

    matched = match_upload(files, choices, member.course if member.is_author else None)
    _refuse_repeat(member.course, matched.digests)
    return matched


@transaction.atomic
def start_import(author: Membership, upload: Upload, choices: Choices) -> Job:
    upload = Upload.objects.select_for_update().get(pk=upload.pk)
    if upload.job is None or (upload.job.is_finished and not upload.is_ready):
        upload.job = api.start(
            import_responses,
            author.course,
            f"Importing “{upload}”",
            by=author,
            queue=Queue.HEAVY,
            next_url=upload.get_absolute_url(),
            upload_id=upload.pk,
            choices=asdict(choices),
        )
        upload.save(update_fields=["job"])
    return upload.job


def import_responses(run: Run, upload_id: int, choices: dict[str, Any]) -> None:
    """The job. What it writes counts for nothing until its last step."""
    from analytics.responses import uploaded
    from analytics.uploads.files import read_files

    upload, chosen = run.job.course.response_uploads.filter(pk=upload_id, is_ready=False).first(), Choices(**choices)
    if upload is None or (member := run.job.requested_by) is None:
        raise InputError("The files are no longer here. Upload them again.")
    run.progress("Reading the files")
    matched, joins = preview(member, read_files(upload), chosen), chosen.joins_calibration and member.is_author
    if any(matched.known) and chosen.same_people not in ("yes", "no"):
        raise UnclearError("Some of the ids are known in this course. Say whether they are the same people.")
    while upload.persons.exists():
        with taking_turns(), run.owning():
            _take_back_persons(upload)
    with run.owning():
        upload.questions.all().delete()
    _save_questions(run, upload, matched.columns)
    _save_persons(run, upload, matched, are_known=chosen.same_people == "yes")
    upload.record.delete(save=False)
    upload.record.save(secrets.token_hex(16), ContentFile(uploaded.write(matched.rows, matched.times)), save=False)
    Upload.objects.filter(pk=upload.pk).update(record=upload.record.name)

    message = f"Imported {counted(len(matched.rows), 'response')} as “{upload}”"
    digests = matched.digests
    with run.publishing(f"{message}.", reverse("analytics:upload_results", args=[upload.course_id, upload.pk])):
        _refuse_repeat(upload.course, digests)
        Upload.objects.filter(pk=upload.pk).update(
            is_ready=True,
            joins_calibration=joins,
            digest=digests[0],
            notes=matched.notes,
            response_count=len(matched.rows),
            left_out=matched.left_out,
        )
        upload.files.all().delete()
        audit(member, message)
        refreshing.request_upload_refresh(upload.pk)
        if joins:
            request_calibration(upload.course_id)


def _refuse_repeat(course: Course, digests: list[str]) -> None:
    if earlier := course.response_uploads.filter(is_ready=True, digest__in=digests).first():
        raise InputError(f"These responses are here already, as “{earlier}”. To import them afresh, delete that first.")


def _save_questions(run: Run, upload: Upload, columns: list[UploadedQuestion]) -> None:
    for batch in run.batches("Saving the questions", columns, BATCH):
        for column in batch:
            column.upload = upload
        with taking_turns(), run.owning():
            UploadedQuestion.objects.bulk_create(batch)
            mark_served([column.version for column in batch if column.version])


def mark_served(versions: list[Version]) -> None:
    """Their wording and their predictions must stay what these answers were given to."""
    Version.objects.filter(pk__in=[version.pk for version in versions]).update(is_frozen=True)
    unserved = Item.objects.filter(pk__in=[version.item_id for version in versions], first_served_at=None)
    unserved.update(first_served_at=timezone.now())


def _save_persons(run: Run, upload: Upload, matched: "Matched", are_known: bool) -> None:
    learners = {position: pk for position, pk in enumerate(matched.known) if pk and are_known}
    for positions in run.batches("Saving the persons", range(len(matched.ids)), BATCH):
        new = {
            position: Membership(course=upload.course, role=Role.LEARNER, is_active=False, label=matched.ids[position])
            for position in positions
            if position not in learners
        }
        with taking_turns(), run.owning():
            Membership.objects.bulk_create(new.values())
            learners |= {position: member.pk for position, member in new.items()}
            UploadedPerson.objects.bulk_create(
                UploadedPerson(
                    upload=upload,
                    learner_id=learners[position],
                    position=position,
                    background=matched.backgrounds[position],
                    **matched.persons.found[position]._asdict(),
                )
                for position in positions
            )


@transaction.atomic
def set_calibration(author: Membership, upload: Upload, joins: bool) -> None:
    if Upload.objects.filter(pk=upload.pk, joins_calibration=not joins).update(joins_calibration=joins):
        audit(author, f"Put “{upload}” into the calibration" if joins else f"Took “{upload}” out of the calibration")
        request_calibration(upload.course_id)


@transaction.atomic
def remove(upload: Upload, author: Membership | None = None) -> None:
    if upload.job:
        api.cancel(upload.job)
    if upload.is_ready and author:
        audit(author, f"Deleted the uploaded responses “{upload}”")
    while not upload.is_ready and upload.persons.exists():
        _take_back_persons(upload)
    _erase_ids(upload)
    upload.delete()
    if upload.joins_calibration:
        request_calibration(upload.course_id)


def _erase_ids(upload: Upload) -> None:
    """Persons whom no other upload has lose their ids. Their rows stay, since a kept run may point to them."""
    elsewhere = UploadedPerson.objects.filter(upload__course=upload.course_id).exclude(upload=upload)
    own = Membership.objects.filter(pk__in=upload.persons.values("learner"), user=None)
    own.exclude(pk__in=elsewhere.values("learner")).update(label="")


def _take_back_persons(upload: Upload) -> None:
    """A batch of those that an unfinished import wrote. The memberships that it made go too: no run has used them."""
    batch = UploadedPerson.objects.filter(pk__in=list(upload.persons.values_list("pk", flat=True)[:BATCH]))
    learners = list(batch.values_list("learner", flat=True))
    batch.delete()
    made = Membership.objects.filter(pk__in=learners, user=None, joined_at__gte=upload.created_at).exclude(label="")
    made.filter(uploaded=None).delete()


def discard_abandoned_uploads() -> None:
    """For housekeeping. What a failed or cancelled import wrote goes at once, and its files after a day."""
    idle = Upload.objects.filter(is_ready=False).exclude(job__status__in=Job.UNFINISHED)
    for upload in idle.filter(Exists(UploadedPerson.objects.filter(upload=OuterRef("pk"))))[:10]:
        with taking_turns():
            # Unless the author has just tried again.
            if Upload.objects.select_for_update().filter(pk=upload.pk, job=upload.job_id):
                _take_back_persons(upload)
    for upload in idle.filter(created_at__lt=timezone.now() - KEPT_FOR, persons=None)[:10]:
        remove(upload)
