"""A worker's side of a job: claiming it, showing that it is alive, and ending it exactly once."""

import logging
import os
import secrets
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from config import disk
from config.errors import InputError
from config.pages import file_name
from config.scratch import scratch_folder
from jobs.batching import Row, batches
from jobs.models import Job

HEARTBEAT_SECONDS = 4
PROGRESS_SECONDS = 0.3

logger = logging.getLogger(__name__)


class StoppedError(Exception):
    """The job was cancelled, deleted or given to another worker."""


class Run:
    """One try at a job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._step = ""
        self._reported_at = 0.0

    def progress(self, step: str, fraction: float | None = None) -> None:
        """Say what is being done. Cheap enough to call often, and raises if the job is to stop."""
        if step == self._step and time.monotonic() - self._reported_at < PROGRESS_SECONDS:
            return
        self._step, self._reported_at = step, time.monotonic()
        if not self.update(step=step[:200], fraction=fraction):
            raise StoppedError

    def batches(self, step: str, rows: Sequence[Row], size: int) -> Iterator[Sequence[Row]]:
        """Reports its progress before each one."""
        for done, batch in enumerate(batches(rows, size)):
            self.progress(step, done * size / len(rows))
            yield batch

    @contextmanager
    def owning(self, **fields: Any) -> Iterator[None]:
        """A short transaction that happens only if this try still owns the job."""
        with transaction.atomic():
            if not self.update(**fields):
                raise StoppedError
            yield

    def publishing(self, message: str = "", next_url: str = "") -> AbstractContextManager[None]:
        """The last transaction: its writes and the job's end happen together, once, or not at all."""
        return self.owning(status=Job.Status.DONE, message=message, next_url=next_url or self.job.next_url)

    def publish_file(self, content: bytes, title: str, extension: str) -> None:
        """End the job with a file, which its page offers to the person who asked for it."""
        file = self.job.file
        file.save(secrets.token_hex(16), ContentFile(content), save=False)
        if not self.update(status=Job.Status.DONE, file=file.name, file_name=file_name(title, extension)):
            file.delete(save=False)
            raise StoppedError

    def update(self, **fields: Any) -> bool:
        """Write to the job's row, provided that this try still owns it."""
        owned = Job.objects.filter(pk=self.job.pk, status=Job.Status.RUNNING, tries=self.job.tries)
        return bool(owned.update(seen_at=timezone.now(), **fields))


def execute(job_id: int) -> None:
    with transaction.atomic():
        waiting = Job.objects.filter(pk=job_id, status=Job.Status.WAITING)
        if not waiting.update(status=Job.Status.RUNNING, tries=F("tries") + 1, seen_at=timezone.now()):
            return
        run = Run(Job.objects.get(pk=job_id))
    began = time.monotonic()
    try:
        with _heartbeat(run), _own_temporary_folder():
            import_string(run.job.function)(run, **run.job.arguments)
        run.update(status=Job.Status.DONE)
    except StoppedError:
        pass
    except InputError as error:
        run.update(status=Job.Status.FAILED, message=str(error))
    except Exception as error:
        logger.exception("Job %s failed", job_id)
        cause = f"Ontoquiz met a fault of its own ({type(error).__name__}). The server's log has the details."
        run.update(status=Job.Status.FAILED, message=disk.IS_FULL if disk.is_to_blame(error) else cause)
    status = Job.objects.filter(pk=job_id).values_list("status", flat=True).first() or "gone"
    logger.info("Job %s (%s) is %s after %.1f s", job_id, run.job.function, status, time.monotonic() - began)


@contextmanager
def _own_temporary_folder() -> Iterator[None]:
    """Every temporary file of the job and of its child processes goes there. A worker runs one job at a time."""
    usual = tempfile.gettempdir()
    with scratch_folder(Path(usual)) as folder:
        tempfile.tempdir = os.environ["TMPDIR"] = str(folder)
        try:
            yield
        finally:
            tempfile.tempdir = os.environ["TMPDIR"] = usual


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError):  # A missed beat is made up by the next.
                run.update()
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
