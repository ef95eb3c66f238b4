import errno
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from config import disk
from config.errors import InputError
from jobs import api
from jobs.models import Job
from jobs.running import execute
from tests.factories import api_of, client_of, make_member, run_jobs


def add_concept(run, meanwhile=""):
    run.progress("Working", 0.5)
    if meanwhile == "cancelled":
        api.cancel(run.job)
    if meanwhile == "given up for dead" and run.job.tries == 1:
        fall_silent(run.job)
        execute(run.job.pk)
    with run.publishing("Added.", "/"):
        run.job.course.concepts.create(name=f"Try {run.job.tries}")


def fail(run, users_fault):
    with run.publishing():
        run.job.course.concepts.create(name="Half")
        raise InputError("a.ttl, line 3: cut short.") if users_fault else KeyError("private detail")


def fall_silent(job):
    Job.objects.filter(pk=job.pk).update(seen_at=timezone.now() - timedelta(minutes=5))
    api.recover()
    job = Job.objects.get(pk=job.pk)
    return job.status


def concepts(course):
    return list(course.concepts.values_list("name", flat=True))


def test_a_second_message_for_a_job_does_nothing(course):
    job = api.start(add_concept, course, "Adding")
    execute(job.pk)
    execute(job.pk)
    assert concepts(course) == ["Try 1"]


def test_a_worker_that_was_given_up_for_dead_cannot_publish(course):
    api.start(add_concept, course, "Adding", meanwhile="given up for dead")
    assert [job.status for job in run_jobs()] == ["done"]
    assert concepts(course) == ["Try 2"]


def test_a_cancelled_job_publishes_nothing(course):
    api.start(add_concept, course, "Adding", meanwhile="cancelled")
    assert [job.status for job in run_jobs()] == ["cancelled"]
    assert concepts(course) == []


def test_a_job_that_must_finish_cannot_be_cancelled(author, course):
    page = api.start(add_concept, course, "Adding", by=author, is_cancellable=False).get_absolute_url()
    client_of(author).post(page)
    assert api_of(author).post(f"/api{page}cancel/").status_code == 409
    assert [job.status for job in run_jobs()] == ["done"]


def test_a_failure_saves_nothing_and_shows_only_what_is_meant_for_users(course):
    api.start(fail, course, "Reading", users_fault=True)
    api.start(fail, course, "Reading", users_fault=False)
    theirs, ours = run_jobs()
    assert (theirs.status, theirs.message) == ("failed", "a.ttl, line 3: cut short.")
    assert ours.status == "failed"
    assert "private detail" not in ours.message
    assert concepts(course) == []


def test_a_job_that_keeps_killing_its_worker_fails_with_that_cause(course):
    job = api.start(add_concept, course, "Adding")
    statuses = []
    for tries in (1, 2, 3):
        Job.objects.update(status="running", tries=tries)
        statuses.append(fall_silent(job))
    assert statuses == ["waiting", "waiting", "failed"]
    assert "worker stopped 3 times" in Job.objects.get().message


def test_a_job_with_a_heartbeat_is_left_alone(course):
    api.start(add_concept, course, "Adding")
    Job.objects.update(status="running", tries=1)
    api.recover()
    assert Job.objects.get().status == "running"


def test_the_page_shows_progress_and_then_leads_on(author, course):
    job = api.start(add_concept, course, "Adding", by=author)
    client = client_of(author)
    assert "Waiting for its turn" in client.get(job.get_absolute_url()).text
    assert client_of(make_member(course, "researcher")).get(job.get_absolute_url()).status_code == 404

    run_jobs()

    assert client.get(job.get_absolute_url(), headers={"HX-Request": "true"}).headers["HX-Refresh"] == "true"
    assert client.get(job.get_absolute_url()).url == reverse("workspace:courses")


def export(run, cancelled=False):
    if cancelled:
        api.cancel(run.job)
    run.publish_file(b"a,b", "Zoë’s marks", "csv")


def test_a_file_is_for_the_one_who_asked_and_for_a_day(author, course):
    job = api.start(export, course, "Exporting", by=author, next_url="/")
    run_jobs()
    address, client = reverse("jobs:file", args=[course.pk, job.pk]), client_of(author)
    api.discard_old_files()

    assert address in client.get(job.get_absolute_url()).text
    assert (client.get(address).getvalue(), client.get(address).filename) == (b"a,b", "zoës-marks.csv")
    assert api_of(author).get(f"/api{address}").getvalue() == b"a,b"
    assert client_of(make_member(course, "author")).get(address).status_code == 404

    stored = Job.objects.get().file.name
    Job.objects.update(seen_at=timezone.now() - timedelta(hours=25))
    api.discard_old_files()
    assert (client.get(address).status_code, default_storage.exists(stored)) == (404, False)
    assert address not in client.get(job.get_absolute_url()).text


def test_a_cancelled_export_leaves_no_file(course, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    api.start(export, course, "Exporting", cancelled=True)
    assert [(job.status, bool(job.file)) for job in run_jobs()] == [("cancelled", False)]
    assert list(tmp_path.glob("*/*")) == []


def run_out_of_room(run):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_job_that_fills_the_disk_says_so(course):
    api.start(run_out_of_room, course, "Filling")
    assert [job.message for job in run_jobs()] == [disk.IS_FULL]


HOLD_A_FOLDER = """
import sys, pathlib, config.scratch
with config.scratch.scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "theirs").touch()
    print(flush=True)
    input()
"""


def litter(run):
    Path(tempfile.mkdtemp(), "ours").touch()
    subprocess.run([sys.executable, "-c", "import tempfile; tempfile.mkstemp()"], check=True)


def test_temporary_files_go_with_their_job_and_a_killed_jobs_go_with_the_next(course, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-c", HOLD_A_FOLDER, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other_worker:
        other_worker.stdout.readline()
        execute(api.start(litter, course, "Littering").pk)
        assert len(list(tmp_path.iterdir())) == len(list(tmp_path.rglob("theirs"))) == 1
        other_worker.kill()

    execute(api.start(litter, course, "Littering").pk)
    assert list(tmp_path.iterdir()) == []
