"""Telling workers about jobs. A message only names a job's row, so one that is lost can be sent again."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from config import broker
from jobs.models import Job, Queue

# After a failure, so that many jobs do not each wait for the same silent broker.
PAUSE_SECONDS = 5

logger = logging.getLogger(__name__)
_paused_until = 0.0


def send(job: Job) -> None:
    global _paused_until
    from config.celery import app  # Slow to import, and most requests start no job.

    if time.monotonic() < _paused_until:
        return
    try:
        with app.connection_for_write() as connection:
            app.send_task("jobs.run", args=[job.pk], queue=job.queue, retry=False, connection=connection)
    except Exception as error:  # Each transport has errors of its own.
        _paused_until = time.monotonic() + PAUSE_SECONDS
        logger.warning("Job %s could not be queued, and will be sent again: %s", job.pk, error)


def broker_answers() -> bool:
    from config.celery import app

    try:
        with app.connection_for_write() as connection:
            connection.default_channel.queue_declare(Queue.QUICK.value)
    except Exception:
        return False
    return True


def tend_queue_file() -> None:
    """Clear out what has been delivered, and make the file anew if it is missing or damaged."""
    if not (path := broker.queue_file()):
        return
    try:
        with closing(sqlite3.connect(path, timeout=broker.PATIENCE_SECONDS)) as queue, queue:
            is_sound = queue.execute("PRAGMA quick_check").fetchone() == ("ok",)
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")
    except sqlite3.DatabaseError as error:
        # A file that is busy, or on a full disk, is not damaged.
        is_sound = error.sqlite_errorcode not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    if not is_sound:
        _make_anew(path)


def _make_anew(path: Path) -> None:
    from config.celery import app

    if path.stat().st_size:
        logger.warning("%s was damaged, and is made anew. No job is lost.", path)
        path.unlink()
    with app.connection_for_write() as connection:
        channel = connection.default_channel
        channel.queue_cls.metadata.create_all(channel.session.bind)
