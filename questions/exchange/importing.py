"""Questions from a file into the bank: upload, preview, then import in the background."""

import json
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Course, Membership
from config.errors import InputError
from config.phrases import counted
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from psychometrics.scale import MIDDLE
from questions.bank import api as bank
from questions.bank import images, labelling
from questions.bank.content import Content
from questions.difficulty import PREDICTED_SD
from questions.exchange import duplicates
from questions.formats import reading
from questions.formats.columns import Layout
from questions.formats.quiz import MOST_CHARACTERS, Note, Quiz
from questions.formats.record import Record, one_line, pictures_in
from questions.formats.table import Table, UnclearLayoutError
from questions.formats.text.images import Picture
from questions.models import Item, Question, Rating, Tag, Upload, Version

KEPT_FOR = timedelta(days=1)


@dataclass
class Reading:
    """What an import would do. `quiz.records` are the new questions, and `quiz.left_out` includes the duplicates."""

    quiz: Quiz
    table: Table | None
    # What the author must say about a table before it can be read.
    doubt: str = ""


def upload(author: Membership, name: str, data: bytes) -> Upload:
    stored = Upload(course=author.course, name=one_line(name)[-200:])
    reading.check_size(stored.name, len(data))
    stored.file.save(secrets.token_hex(16), ContentFile(data))
    return stored


def find_upload(course: Course, upload_id: int) -> Upload:
    if found := course.question_uploads.filter(pk=upload_id).first():
        return found
    raise InputError("The file is no longer here. Upload it again.")


def read(upload: Upload, layout: Layout, progress: Callable[[], None] = lambda: None) -> Reading:
    with upload.file.open("rb") as file:
        opened = reading.open_file(upload.name, file.read(), layout)
    quiz = Quiz(upload.name, opened.format, set(upload.course.images.values_list("name", flat=True)), progress)
    try:
        opened.read(quiz)
    except UnclearLayoutError as error:
        return Reading(quiz, opened.table, str(error))
    duplicates.leave_out(quiz, upload.course)
    _note_what_the_bank_changes(quiz, upload.course)
    return Reading(quiz, opened.table)


def start_import(author: Membership, upload: Upload, layout: Layout | None = None, *, approve: bool = False) -> Job:
    return jobs.start(
        import_questions,
        author.course,
        f"Importing {upload}",
        by=author,
        queue=Queue.HEAVY,
        next_url=reverse("questions:preview_import", args=[author.course_id, upload.pk]),
        upload_id=upload.pk,
        layout=asdict(layout or Layout()),
        approve=approve,
    )


def import_questions(run: Run, upload_id: int, layout: dict[str, Any], approve: bool) -> None:
    course, author = run.job.course, run.job.requested_by
    source = find_upload(course, upload_id)
    course.question_uploads.filter(pk=upload_id).update(preview="")
    found = read(source, Layout(**layout), lambda: run.progress("Reading the file"))
    records = found.quiz.records
    if not records:
        raise InputError(found.doubt) if found.doubt else reading.nothing_to_import(found.quiz)
    for name in pictures_in(records):
        run.progress("Saving the pictures")
        if name in found.quiz.images:
            images.store(course, Picture(name, found.quiz.images[name]))
    tags = labelling.tags_named(course, (tag for record in records for tag in record.tags))
    drafts: list[bank.Draft] = []
    for record in records:
        run.progress("Checking the questions", len(drafts) / len(records))
        drafts.append(_draft(record, author, {tags[name] for name in record.tags}, approve))
    message = f"Imported {counted(len(drafts), 'question')} from {source}"
    left_out = f", and left out {len(found.quiz.left_out):,}." if found.quiz.left_out else "."
    bank.publish(run, drafts, message + left_out, reverse("questions:bank", args=[course.pk]) + f"?batch={run.job.pk}")
    if author:
        audit(author, message)


def discard_abandoned_uploads() -> None:
    for old in Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)[:10]:
        old.delete()


def _note_what_the_bank_changes(quiz: Quiz, course: Course) -> None:
    ids = set(course.questions.exclude(external_id="").values_list("external_id", flat=True))
    for record in quiz.records:
        if record.id in ids:
            quiz.changes.append(Note(record.place, "A different question has the same id. Both keep it."))
        elif record.id:
            ids.add(record.id)
        if record.creator:
            quiz.changes.append(Note(record.place, "The creator’s name is dropped: you become the creator."))
        if len(json.dumps(record.extra)) > MOST_CHARACTERS:
            quiz.changes.append(Note(record.place, f"These fields are dropped: {one_line(', '.join(record.extra))}."))
            record.extra = {}


def _draft(record: Record, author: Membership | None, tags: set[Tag], approve: bool) -> bank.Draft:
    content = Content(
        record.stem, record.options, record.answer, record.explanation, True, record.feedback, record.fixed
    )
    version = content.as_version(
        is_frozen=True, editor=author, passed_on=json.dumps(record.extra) if record.extra else ""
    )
    status = Question.Status.APPROVED if approve and not record.is_incomplete else Question.Status.DRAFT
    rating = None
    if author and record.rating:
        rating = Rating(rater=author, kind=Rating.Kind.AUTHOR, value=int(record.rating + 0.5))
    question = Question(external_id=record.id, status=status)
    return bank.Draft(question, _item(record, version), version, record.concept, list(tags), rating)


def _item(record: Record, version: Version) -> Item:
    """A given difficulty was measured on other learners, if at all, so here it is a prediction."""
    is_not_known = record.difficulty == 0 and record.extra.get("clues") == {}  # as `generate` writes it
    if record.difficulty is not None and not is_not_known:
        return bank.predicted_item(record.difficulty, record.difficulty_sd or PREDICTED_SD, Item.IMPORTED)
    if record.rating is not None:
        return bank.predicted_item(record.rating - MIDDLE, PREDICTED_SD, "ratings")
    return bank.new_item(version)
