import pytest

from assessments.delivery import attempts, downtime, timing
from assessments.models import Heartbeat, Outage
from tests.assessments.helpers import chosen, closing_in, minutes_left, pass_time
from tests.factories import answer, make_member, make_test, take
from workspace.housekeeping import tidy


def be_down(test, minutes):
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": closing_in(-minutes)})
    pass_time(test, minutes)


@pytest.mark.parametrize("is_swept", [False, True])
def test_an_outage_across_the_deadline_is_given_back_once_and_the_keys_wait(course, is_swept):
    test = make_test(course, minutes=10, closes_at=closing_in(20))
    earlier = take(test, [1])
    pass_time(test, 12)
    caught, done = take(test, [1]), take(test, [1, 1, 1])
    be_down(test, 30)
    if is_swept:
        tidy()

    downtime.beat()
    downtime.beat()

    tidy()
    assert (minutes_left(caught), minutes_left(earlier)) == (8, -32)
    assert chosen(answer(caught, [None, 2])) == [1, 2]
    assert list(test.attempts.running()) == [caught]
    assert not attempts.may_see_results(done.learner, test)
    assert test.outages.count() == 1


def test_extra_time_comes_on_top_of_what_was_given_back(author, course):
    test = make_test(course, minutes=10)
    attempt = take(test, [1])
    be_down(test, 30)
    downtime.beat()
    timing.give_extra_time(author, test, None, 5)
    assert minutes_left(attempt) == 15


@pytest.mark.parametrize(("closes_in", "down", "left"), [(40, 15, 40), (30, 15, 30), (50, 15, 40), (600, 595, 40)])
def test_whoever_could_not_start_loses_nothing_to_the_closing_time(course, closes_in, down, left):
    test = make_test(course, minutes=40, closes_at=closing_in(closes_in))
    be_down(test, down)
    downtime.beat()
    test.refresh_from_db()
    assert minutes_left(attempts.start(test, make_member(course))) == left


def test_a_test_that_no_one_was_sitting_stays_closed(course):
    test = make_test(course, closes_at=closing_in(10))
    take(test, [1, 1, 1])
    be_down(test, 7 * 24 * 60)
    downtime.beat()
    test.refresh_from_db()
    assert test.is_finished


def test_neither_a_first_start_nor_a_short_silence_is_an_outage(course):
    attempt = take(make_test(course), [1])
    deadline = attempt.deadline
    downtime.beat()
    Heartbeat.objects.update(at=closing_in(-0.05))
    downtime.beat()
    attempt.refresh_from_db()
    assert (attempt.deadline, Outage.objects.count()) == (deadline, 0)
