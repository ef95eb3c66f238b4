"""When the machine fails: a damaged queue, a frozen broker, no workers, a full disk."""

import errno
import signal
import sqlite3
from contextlib import closing
from datetime import timedelta
from urllib.request import urlopen

import psutil
import pytest
import redis
from django.core.files.base import ContentFile
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from config import broker, disk
from config.celery import app
from config.storage import WholeFiles
from jobs import api, messages
from jobs.models import Job
from tests import services
from tests.factories import api_of, client_of
from tests.jobs.test_jobs import add_concept
from tests.services import wait_for


def health(query=""):
    reply = Client().get(f"/healthz{query}")
    return reply.status_code, [line.partition(":")[0] for line in reply.text.splitlines()]


def test_jobs_that_no_worker_takes_are_reported_but_a_long_job_is_not(author, course):
    first, second = (api.start(add_concept, course, "Adding", queue="heavy") for _ in range(2))
    assert health() == (200, ["ok"])

    Job.objects.update(created_at=timezone.now() - timedelta(minutes=2))
    assert health() == (503, ["heavy queue"])
    assert health("?only=pages") == (200, ["ok"])
    assert client_of(author).get(second.get_absolute_url()).context["is_unattended"]

    Job.objects.filter(pk=first.pk).update(status="running", tries=1)
    assert health() == (200, ["ok"])


def test_a_disk_that_is_nearly_full_is_reported(db, monkeypatch):
    monkeypatch.setattr(disk, "LOW", 2 * disk.free_bytes())
    assert health() == (503, ["disk"])


def test_a_database_that_does_not_answer_is_reported(db):
    def refuse(*_):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        assert health() == health("?only=pages") == (503, ["database"])


def test_a_frozen_redis_is_reported_and_waited_for_once(course, monkeypatch, caplog):
    with services.redis() as url, redis.from_url(url) as server:
        monkeypatch.setenv("REDIS_URL", url)
        monkeypatch.setattr(broker, "PATIENCE_SECONDS", 0.3)
        monkeypatch.setitem(app.conf, "CELERY_BROKER_URL", broker.url())
        monkeypatch.setitem(app.conf, "CELERY_BROKER_TRANSPORT_OPTIONS", broker.transport_options())
        monkeypatch.setattr(messages, "_paused_until", 0)
        jobs, process = (
            [api.start(add_concept, course, "Adding") for _ in range(3)],
            psutil.Process(server.info()["process_id"]),
        )

        process.send_signal(signal.SIGSTOP)
        for job in jobs:
            messages.send(job)
        assert len(caplog.records) == 1
        assert health() == (503, ["broker"])

        process.send_signal(signal.SIGCONT)
        messages._paused_until = 0
        api.recover(resend_after=timedelta(0))
        assert server.llen("quick") == 3


@pytest.mark.sqlite_only
def test_work_goes_on_after_the_queue_is_damaged_in_a_folder_with_an_awkward_name(unstarted_server, course, tmp_path):
    folder = (tmp_path / "data").rename(tmp_path / "100%25; why? #1+é")
    unstarted_server.command += ["--data-dir", str(folder)]
    (folder / "queue.sqlite3").write_bytes(b"damaged before it starts" * 200)

    with unstarted_server as server:
        (folder / "queue.sqlite3").write_bytes(b"and again as it runs" * 200)
        api.start(add_concept, course, "Adding")
        waiting = Job.objects.filter(status="waiting")
        # Instead of waiting for it to be sent again.
        wait_for(lambda: not waiting.update(seen_at=timezone.now() - api.RESEND_AFTER))
        wait_for(course.concepts.exists)
        assert urlopen(f"{server.url}/healthz").read() == b"ok"
    assert {path.name for path in tmp_path.iterdir()} == {folder.name, "serve.log"}


@pytest.mark.sqlite_only
def test_a_full_database_is_explained_on_pages_and_in_the_api(author, course):
    client, script = client_of(author), api_of(author)
    client.raise_request_exception = script.raise_request_exception = False

    def fill(execute, sql, *rest):
        """SQLite's own error, from a limit of its own."""
        if sql.startswith("INSERT"):
            with closing(sqlite3.connect(":memory:")) as full, connection.wrap_database_errors:
                full.executescript("PRAGMA max_page_count=1; CREATE TABLE more (room)")
        return execute(sql, *rest)

    with connection.execute_wrapper(fill):
        page = client.post("/courses/new/", {"name": "New", "time_zone": "UTC"})
        reply = script.post("/api/courses/", {"name": "New"})

    assert (page.status_code, reply.status_code) == (507, 507)
    assert reply.json() == {"detail": disk.IS_FULL} and disk.IS_FULL in page.text
    assert not disk.is_to_blame(OperationalError("database is locked"))


def test_no_part_of_a_file_stays_on_a_full_disk(tmp_path):
    class TooLarge(ContentFile):
        def chunks(self):
            yield b"half"
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError):
        WholeFiles(tmp_path).save("upload", TooLarge(b"half and half"))
    assert list(tmp_path.iterdir()) == []
