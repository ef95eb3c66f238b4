"""From uploaded files to a new version. Until the last step, the course has nothing to show for them."""

import hashlib
import io
import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.courses import audit
from accounts.models import Membership
from config.errors import InputError
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies.indexes import index_of
from ontologies.knowledge import Options
from ontologies.knowledge.changes import compare
from ontologies.knowledge.child import make_record, preview_tables
from ontologies.knowledge.report import describe, main_language
from ontologies.knowledge.storage import open_index
from ontologies.models import Ontology, Source, Upload, Version
from ontologies.signals import version_ready

ABANDONED_AFTER = timedelta(days=2)
DISCARDED = "These files have been discarded. Upload them again."
FIRST_PAGE = "questions:what_to_ask"  # where a new source leads; it takes the ids of the course and the source
MAY_HOLD_TABLES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".zip", ".gz")


def upload(
    member: Membership,
    files: Sequence[File],
    name: str = "",
    *,
    ontology: Ontology | None = None,
    hermit: bool = False,
    previews: bool = True,
    choices: Sequence[dict[str, Any]] = (),
) -> Job:
    """Start reading the files as a new ontology, or as one's next version. With `previews`, a table waits in one.

    `choices` say how to read tables, over those of the last version: see `knowledge.tabular.choices`.
    """
    sources = [Source(name=_plain_name(file.name or "")) for file in files]
    for source, file in zip(sources, files, strict=True):
        source.file.save(source.name, file, save=False)  # before the transaction, which must be short
    with transaction.atomic():
        received = Upload.objects.create(
            course=member.course,
            uploaded_by=member,
            ontology=ontology,
            name=ontology.name if ontology else name or _title(sources[0].name),
            uses_hermit=hermit,
            mapping=[*(ontology.latest_version().upload.mapping if ontology else []), *choices],
        )
        received.sources.set(sources, bulk=False)
        return _start(member, received, is_confirmed=not previews)


def read_again(member: Membership, ontology: Ontology) -> Job:
    """The latest files as the next version, so that the author can change how their tables are read."""
    last = ontology.latest_version().upload
    with ExitStack() as stack:
        files = [File(stack.enter_context(source.file.open("rb")), source.name) for source in last.sources.all()]
        return upload(member, files, ontology=ontology, hermit=last.uses_hermit)


def preview_again(member: Membership, received: Upload, choices: list[dict[str, Any]]) -> Job:
    with transaction.atomic():
        received.mapping = choices
        received.save(update_fields=["mapping"])
        return _start(member, received, is_confirmed=False)


def confirm_mapping(member: Membership, received: Upload, mapping: list[dict[str, Any]]) -> Job:
    with transaction.atomic():
        received.mapping = mapping
        received.save(update_fields=["mapping"])
        return _start(member, received, is_confirmed=True)


def read(run: Run, upload_id: int, is_confirmed: bool) -> None:
    if version := Version.objects.filter(upload=upload_id).first():  # confirmed twice
        run.update(next_url=version.ontology.get_absolute_url())
        return
    received = Upload.objects.filter(pk=upload_id).first()
    if not received:
        raise InputError(DISCARDED)
    if not received.ontology_id and (twin := _same_files_as(received)):
        with run.publishing(
            f"These files are already here, as “{twin}”, so nothing was added.", twin.get_absolute_url()
        ):
            received.delete()
        return
    options = Options(hermit=received.uses_hermit, mapping=received.mapping)

    def progress(done: float, step: str) -> None:
        run.progress(step, done)

    try:
        with _local_copies(received) as paths:
            is_seen = is_confirmed and received.preview
            preview = preview_tables(paths, options, progress) if not is_seen and _may_hold_tables(paths) else []
            if preview and not is_confirmed:
                with run.publishing(next_url=_preview_url(received)):
                    Upload.objects.filter(pk=received.pk).update(preview=_storable(preview))
            else:
                if preview:  # what was guessed now holds for later versions too
                    received.mapping = _storable([sheet["mapping"] for sheet in preview])
                with _earlier_record(received) as earlier:
                    record = make_record(paths, options, progress, earlier=earlier)
                _publish(run, received, record)
    except InputError as error:
        if not received.preview:
            received.delete()
        raise InputError(_storable(str(error))) from error


def discard_abandoned_uploads() -> None:
    """Those that were cancelled, or whose table preview was never confirmed."""
    if abandoned := Upload.objects.filter(version=None, created_at__lt=timezone.now() - ABANDONED_AFTER).first():
        abandoned.delete()


def _start(member: Membership, received: Upload, is_confirmed: bool) -> Job:
    if received.ontology_id:
        form = reverse("ontologies:new_version", args=[received.course_id, received.ontology_id])
    else:
        form = reverse("ontologies:upload", args=[received.course_id])
    return jobs.start(
        read,
        member.course,
        f"Reading {received}",
        by=member,
        queue=Queue.HEAVY,
        next_url=_preview_url(received) if received.preview else form,
        upload_id=received.pk,
        is_confirmed=is_confirmed,
    )


def _publish(run: Run, received: Upload, record: bytes) -> None:
    run.progress("Checking what will limit the questions", 0.93)
    index = open_index(io.BytesIO(record))
    previous = received.ontology.latest_version() if received.ontology else None
    language = previous.ontology.wording.get("language", "en") if previous else main_language(index)
    version = Version(upload=received, report=_storable(describe(index, language)), number=1)
    if previous:
        run.progress("Comparing with the last version", 0.97)
        version.number, version.changes = previous.number + 1, _storable(compare(index_of(previous), index, language))
    version.file.save("record", ContentFile(record), save=False)
    try:
        with run.owning():
            _add_version(received, version, language)
            page = "ontologies:versions" if previous else FIRST_PAGE
            with run.publishing(
                f"{received} has been read.", reverse(page, args=[received.course_id, version.ontology_id])
            ):
                transaction.on_commit(partial(version_ready.send, Version, version=version))
    except Exception:
        version.file.delete(save=False)
        raise


def _add_version(received: Upload, version: Version, language: str) -> None:
    if received.ontology_id:
        ontology = Ontology.objects.select_for_update().filter(pk=received.ontology_id).first()
        if not ontology or ontology.latest_version().number + 1 != version.number:
            raise InputError("Someone else changed or deleted this source meanwhile. Upload the files again.")
    else:
        wording = {} if language == "en" else {"language": language}
        ontology = received.course.ontologies.create(name=received.name, wording=wording)
    if not Upload.objects.filter(pk=received.pk).update(ontology=ontology, preview=[], mapping=received.mapping):
        raise InputError(DISCARDED)
    version.ontology = ontology
    version.save()
    if received.uploaded_by:
        audit(received.uploaded_by, f"Uploaded {version}")


@contextmanager
def _local_copies(received: Upload) -> Iterator[list[Path]]:
    """Under their own names, which messages use. The storage need not be on this machine."""
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for source in received.sources.all():
            paths.append(Path(folder, str(source.pk), source.name))
            paths[-1].parent.mkdir()
            with source.file.open("rb") as stored, paths[-1].open("wb") as copy:
                shutil.copyfileobj(stored, copy)
        yield paths


@contextmanager
def _earlier_record(received: Upload) -> Iterator[str]:
    """The path of a copy of the last version's record, if that was read from tables."""
    previous = received.ontology.latest_version() if received.ontology else None
    if not previous or not previous.has_table:
        yield ""
        return
    with tempfile.TemporaryDirectory() as folder:
        with previous.file.open("rb") as stored, Path(folder, "record").open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        yield copy.name


def _same_files_as(received: Upload) -> Ontology | None:
    """A source of the course that has, or once had, just these files, whatever their names."""

    def sizes(upload: Upload) -> list[int]:
        return sorted(source.file.size for source in upload.sources.all())

    def digests(upload: Upload) -> set[bytes]:
        with ExitStack() as stack:
            files = [stack.enter_context(source.file.open("rb")) for source in upload.sources.all()]
            return {hashlib.file_digest(file, "sha256").digest() for file in files}

    others = Upload.objects.filter(course=received.course_id, version__isnull=False).only("ontology")
    wanted = sizes(received)
    for other in others.prefetch_related("sources"):
        with suppress(FileNotFoundError):
            if sizes(other) == wanted and digests(other) == digests(received):
                return other.ontology
    return None


def _may_hold_tables(paths: list[Path]) -> bool:
    def is_zip(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(2) == b"PK"

    return any(path.name.lower().endswith(MAY_HOLD_TABLES) or is_zip(path) for path in paths)


def _preview_url(received: Upload) -> str:
    return reverse("ontologies:tables", args=[received.course_id, received.pk])


def _plain_name(name: str) -> str:
    """A file name that any system accepts, and that leads nowhere else."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", Path(name).name).strip(". ")
    name = name.encode()[-150:].decode(errors="ignore")
    return f"_{name}" if re.match(r"(con|prn|aux|nul|com\d|lpt\d)?(\.|$)", name, re.IGNORECASE) else name


def _title(file_name: str) -> str:
    words = re.sub(r"[_\s-]+", " ", re.sub(r"(\.\w{1,6}){1,2}$", "", file_name)).strip() or "Source"
    return words[0].upper() + words[1:]


def _storable(value: Any) -> Any:
    """PostgreSQL stores no NUL character, and a label may hold one."""
    return json.loads(re.sub(r"(\\\\)|\\u0000", lambda escape: escape[1] or "\\ufffd", json.dumps(value)))
