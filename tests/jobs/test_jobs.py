from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from config.errors import InputError
from jobs import api
from jobs.models import Job
from jobs.running import execute
from tests.factories import client_of, make_member, run_jobs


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
