"""Beyond one machine: PostgreSQL, Redis, separate workers and an HTTPS proxy."""

import logging
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
from django.test import Client

from accounts import invitations
from accounts.passwords import client_address
from config.logs import WithoutAddresses
from jobs.api import HEARTBEAT_LAPSE, RESEND_AFTER
from tests import services
from tests.services import wait_for

CHECKOUT = Path(__file__).parents[2]
START_JOBS = """
from jobs.api import start
from tests.workspace.test_deployment import add_concept
course, _ = Course.objects.get_or_create(name="Jobs")
for name, queue in {jobs}:
    start(add_concept, course, name, queue=queue)
"""


def add_concept(run):
    """Unique names would hide a job that ended twice, so each try adds its own."""
    while run.job.title == "stuck" and run.job.tries == 1:
        run.progress("Waiting to be killed")
        time.sleep(0.1)
    with run.publishing():
        run.job.course.concepts.create(name=f"{run.job.title} {run.job.tries}")


@contextmanager
def worker(queue, environment):
    command = [sys.executable, "-m", "celery", "--app", "config.celery", "worker", "--pool", "solo", "--queues", queue]
    with subprocess.Popen(command, env=environment, cwd=CHECKOUT) as process:
        try:
            yield process
        finally:
            process.kill()


def test_every_job_ends_once_after_a_worker_is_killed_and_redis_restarts(tmp_path):
    port = services.free_port()
    with services.postgresql() as url, psycopg.connect(url, autocommit=True) as database, ExitStack() as running:
        server = services.Server(tmp_path, "--no-workers", DATABASE_URL=url, REDIS_URL=f"redis://127.0.0.1:{port}")
        environment = server.environment | {"ONTOQUIZ_DATA_DIR": str(tmp_path / "data")}

        def start(*jobs):
            command = [sys.executable, "-m", "workspace", "shell", "-c", START_JOBS.format(jobs=jobs)]
            subprocess.run(command, env=environment, cwd=CHECKOUT, check=True, timeout=60)

        def statuses():
            return dict(database.execute("SELECT title, status FROM jobs_job"))

        def are_all_done():
            # Instead of waiting for a lost message to be sent again.
            database.execute("UPDATE jobs_job SET seen_at = now() - %s WHERE status = 'waiting'", [RESEND_AFTER])
            return set(statuses().values()) == {"done"}

        with services.redis(port):
            running.enter_context(server)
            running.enter_context(worker("quick", environment))
            with worker("heavy", environment):
                start(("stuck", "heavy"), ("behind it", "heavy"), ("quick", "quick"))
                wait_for(lambda: statuses() == {"stuck": "running", "behind it": "waiting", "quick": "done"})
        start(("without a broker", "quick"))
        running.enter_context(services.redis(port))
        running.enter_context(worker("heavy", environment))
        database.execute("UPDATE jobs_job SET seen_at = seen_at - %s", [HEARTBEAT_LAPSE])  # instead of waiting it out

        wait_for(are_all_done, 120)
        added = [name for (name,) in database.execute("SELECT name FROM questions_concept")]
        assert sorted(added) == ["behind it 1", "quick 1", "stuck 2", "without a broker 1"]


def test_the_deployment_check_is_clean_behind_an_https_proxy(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ONTOQUIZ_", "DJANGO_"))}
    environment |= {"ONTOQUIZ_DATA_DIR": str(tmp_path), "ONTOQUIZ_PUBLIC_URL": "https://quiz.example.edu"}
    command = [sys.executable, "-m", "workspace", "check", "--deploy", "--fail-level", "WARNING"]
    assert "no issues (1 silenced)" in subprocess.check_output(command, env=environment, text=True)


@pytest.mark.parametrize(("is_proxied", "address"), [(True, "198.51.100.7"), (False, "127.0.0.1")])
def test_a_forwarded_address_is_believed_only_from_the_proxy(rf, settings, is_proxied, address):
    settings.BEHIND_PROXY = is_proxied
    assert client_address(rf.get("/", headers={"X-Forwarded-For": "203.0.113.1, 198.51.100.7"})) == address


def test_a_failed_request_is_logged_without_its_token(db, monkeypatch, caplog):
    path = invitations.invite()
    monkeypatch.setattr(invitations, "pending", None)
    assert any(isinstance(each, WithoutAddresses) for handler in logging.root.handlers for each in handler.filters)

    Client(raise_request_exception=False).get(path)

    assert "GET /invitation/<token>/ failed with 500" in caplog.text
    assert path.split("/")[2] not in caplog.text
