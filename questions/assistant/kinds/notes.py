"""Facts from an author's notes. They become a source only once the author has confirmed them."""

from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import reverse

from accounts.models import Membership
from config.errors import ConflictError, InputError
from config.pages import file_name
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies.api import upload
from ontologies.models import Version
from questions.assistant import parts
from questions.assistant.grid import Line
from questions.assistant.models import Consultation, Part
from questions.assistant.notes import documents
from questions.assistant.notes.workbook import workbook_of
from questions.assistant.tasks import facts as task
from questions.assistant.tasks.facts import Fact
from questions.assistant.tasks.replies import Reading, text_in

SCHEMA = task.SCHEMA
HEADINGS = ["Kind", "Thing", "Property", "Value"]


def begin(author: Membership, name: str, notes: File) -> Job:
    """Pasted text comes as a file too."""
    consultation = Consultation(course=author.course, kind=Consultation.Kind.NOTES, subject=name)
    consultation.file.save("notes", notes, save=False)  # before the transaction, which must be short
    with transaction.atomic():
        consultation.save()
        consultation.job = jobs.start(
            read_notes,
            author.course,
            f"Reading {name}",
            by=author,
            queue=Queue.HEAVY,
            next_url=reverse("questions:assistant:begin_notes", args=[author.course_id]),
            consultation_id=consultation.pk,
            name=notes.name,
        )
        consultation.save(update_fields=["job"])
    return consultation.job


def read_notes(run: Run, consultation_id: int, name: str) -> None:
    if not (consultation := Consultation.objects.filter(pk=consultation_id).first()):
        raise InputError("These notes have been deleted.")
    try:
        with consultation.file.open("rb") as file:
            text = documents.text_of(name, file.read(), lambda: run.progress("Reading the notes"))
    except InputError:
        consultation.delete()
        raise
    with run.publishing(next_url=consultation.get_absolute_url()):
        parts.add(consultation, [Part(request=task.request(one), asked={"notes": one}) for one in task.parts_of(text)])
    consultation.file.delete()


def read(part: Part, reply: str) -> Reading:
    return task.read(reply, part.asked["notes"], part.found)


def keep(part: Part) -> None:
    """The parts still to be asked learn its kinds and properties, so that all make one set of tables."""
    every = list(part.consultation.parts.all())
    facts = kept_facts(every)
    for other in every:
        if not other.revision:
            Part.objects.filter(pk=other.pk).update(request=task.request(other.asked["notes"], facts))


def follow_up(consultation: Consultation) -> None:
    """There is none."""


def kept_facts(every: Sequence[Part]) -> list[Fact]:
    return [Fact.of(entry) for part in every for entry in part.found.get("facts", ()) if entry["is_kept"]]


def lines_of(part: Part) -> list[Line]:
    notes, entries = task.Passage(part.asked["notes"]), part.found.get("facts", [])
    return [
        Line(number, list(fact[:-1]), entry["is_kept"], fact.quote, task.doubt(fact, notes))
        for number, (entry, fact) in enumerate(zip(entries, map(Fact.of, entries), strict=True), 1)
    ]


@transaction.atomic
def save(part: Part, lines: Sequence[Line], seen: int) -> None:
    """The grid as the author has it, who saw that revision of the part. A quotation cannot be edited."""
    if [line[:3] for line in lines] == [line[:3] for line in lines_of(part)]:
        return
    if seen != part.revision:
        raise ConflictError("Meanwhile, these facts were changed or added to. To save yours over that, try again.")
    entries = []
    for line, entry in zip(lines, part.found["facts"], strict=True):
        typed = dict(zip(Fact._fields, line.cells, strict=False))
        try:
            cells = {name: text_in(typed, name, task.LONGEST[name], is_needed=line.is_kept) for name in typed}
        except InputError as error:
            raise InputError(f"Fact {line.number}: {error} Mend it, or untick it.") from error
        entries.append(entry | cells | {"is_kept": line.is_kept})
    parts.save(part, found={"facts": entries})
    keep(part)


def accept(author: Membership, consultation: Consultation) -> Job:
    """The consultation stays open, so that its facts are not lost if the table cannot be read.

    Accepting it again, as after a reply to a further part, makes the next version of its source.
    """
    if consultation.job and consultation.is_busy:
        if "upload_id" not in consultation.job.arguments:
            raise ConflictError("The assistant is still at work on these notes. Let it finish, or cancel it.")
        return consultation.job  # a double click
    if not (facts := kept_facts(list(consultation.parts.all()))):
        raise InputError("Tick the facts to keep.")
    data, choices = workbook_of(facts)
    file = ContentFile(data, file_name(consultation.subject, "xlsx"))
    job = upload(author, [file], consultation.subject, ontology=consultation.ontology, previews=False, choices=choices)
    Consultation.objects.filter(pk=consultation.pk).update(job=job)
    return job


def note_source(version: Version, **_: Any) -> None:
    """Tells a consultation which source has come of it."""
    waiting = Consultation.objects.filter(course=version.ontology.course_id, kind=Consultation.Kind.NOTES)
    waiting.filter(job__arguments__upload_id=version.upload_id).update(ontology=version.ontology)
