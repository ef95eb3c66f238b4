"""With a course's calibration row standing for any recurring work."""

import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from analytics.models import Calibration
from jobs import api, recurring
from jobs.models import Job
from tests.factories import run_jobs

ROWS = Calibration.objects


@pytest.fixture(autouse=True)
def row(course):
    return Calibration.objects.create(course=course)


def work(run, rest=0, asked_meanwhile=False, fails=False):
    with recurring.working(run, ROWS, lambda worked: rest):
        if asked_meanwhile:
            ask()
            assert recurring.is_coming(ROWS) and Job.objects.count() == 1
        assert not fails


def start_due(**arguments):
    recurring.start_due(ROWS, lambda row: api.start(work, row.course, "Working", **arguments))


def ask(**arguments):
    recurring.request(ROWS)
    start_due(**arguments)


def test_one_job_meets_every_request_made_before_it_began():
    for _ in range(3):
        ask()
    assert len(run_jobs()) == 1
    start_due()
    assert (run_jobs(), ROWS.get().state) == ([], "current")


def test_a_request_during_the_work_is_met_by_the_next_job_which_replaces_the_last():
    ask(asked_meanwhile=True)
    assert [job.status for job in run_jobs()] == ["done"]
    start_due()
    assert (len(run_jobs()), Job.objects.count()) == (1, 1)


@pytest.mark.parametrize("fails", [False, True])
def test_it_rests_after_success_and_after_failure(fails):
    ask(rest=60, fails=fails)
    run_jobs()
    assert ROWS.get().state == ("stopped" if fails else "current")
    ask()
    assert run_jobs() == []
    ROWS.update(rests_until=timezone.now())
    start_due()
    assert len(run_jobs()) == 1


def test_a_later_request_does_not_put_off_an_earlier_one():
    recurring.request(ROWS)
    recurring.request(ROWS, after=timedelta(hours=1))
    start_due()
    assert len(run_jobs()) == 1


@pytest.mark.django_db(transaction=True)
def test_of_several_who_ask_at_once_one_starts_it():
    together = threading.Barrier(4)

    def learner():
        together.wait()
        ask()
        connection.close()

    threads = [threading.Thread(target=learner) for _ in range(together.parties)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [job.pk for job in Job.objects.all()] == [ROWS.get().job_id]
