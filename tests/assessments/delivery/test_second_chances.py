import pytest
from django.urls import reverse

from accounts import courses
from assessments.delivery import attempts, second_chances, timing
from config.errors import InputError
from tests.assessments.helpers import chosen, closing_in, minutes_left, pass_time
from tests.factories import answer, api_of, client_of, make_member, make_test, take


@pytest.fixture
def test(course):
    return make_test(course, closes_at=closing_in(10), asks_closing_questions=False)


def help_by_page(author, test, learner, **fields):
    url = reverse("assessments:learner", args=[test.course_id, test.pk, learner.pk])
    assert client_of(author).post(url, fields, follow=True).status_code == 200
    test.refresh_from_db()


@pytest.mark.parametrize("answers", [[2], [2, 2, 2]], ids=["timed out", "submitted"])
@pytest.mark.parametrize("by", ["page", "API"])
def test_one_attempt_of_a_closed_test_is_reopened_with_its_answers(author, test, answers, by):
    attempt, other = take(test, answers), take(test, [1])
    pass_time(test, 600)

    if by == "page":
        help_by_page(author, test, attempt.learner, reopen=attempt.pk, minutes=7)
    else:
        api_of(author).post(f"/api/courses/{test.course_id}/attempts/{attempt.pk}/reopen/", {"minutes": 7})

    assert (minutes_left(attempt), chosen(attempt), test.state) == (7, answers, "closed")
    assert not attempts.may_see_results(other.learner, test)
    assert chosen(answer(other, [2, 2])) == [1]
    assert chosen(answer(attempt, [None, 1, 1], submit=True)) == [2, 1, 1]
    assert (attempt.timed_out, attempts.may_see_results(other.learner, test)) == (False, True)
    assert test.course.audit_log.latest("pk").subject == attempt.learner


def test_a_reopened_attempt_keeps_its_time_when_more_is_given(author, test):
    attempt = take(test, [1])
    pass_time(test, 600)
    second_chances.reopen(author, attempt, 7)
    timing.give_extra_time(author, test, attempt.learner, 5)
    api_of(author).patch(f"/api/courses/{test.course_id}/tests/{test.pk}/", {"minutes": 30})
    assert minutes_left(attempt) == 12


def test_only_the_latest_closed_attempt_of_a_learner_in_the_class_is_reopened(author, course):
    test = make_test(course, attempts_allowed=2)
    first, removed = take(test, [1, 1, 1]), take(test, [1, 1, 1])
    running = attempts.start(test, first.learner)
    courses.remove(author, removed.learner)
    for attempt in (first, running, removed):
        with pytest.raises(InputError):
            second_chances.reopen(author, attempt, 5)
    assert list(test.attempts.running()) == [running]
    assert minutes_left(running) == 40


@pytest.mark.parametrize("by", ["page", "API"])
def test_one_learner_gets_one_more_whole_attempt_at_a_closed_test(author, test, by):
    first, other = take(test, [2, 2, 2]), take(test, [1, 1, 1])
    pass_time(test, 600)

    for _double_click in range(2):
        if by == "page":
            help_by_page(author, test, first.learner)
        else:
            url = f"/api/courses/{test.course_id}/tests/{test.pk}/another-attempt/"
            assert api_of(author).post(url, {"learner": first.learner_id}).json()["number"] == 2

    test.refresh_from_db()
    assert not attempts.may_see_results(first.learner, test)
    second = attempts.start(test, first.learner)
    assert (second.number, minutes_left(second), chosen(first)) == (2, 40, [2, 2, 2])
    answer(second, [1, 1, 1], submit=True)
    assert attempts.may_see_results(other.learner, test)
    for learner in (first.learner, other.learner):
        with pytest.raises(InputError):
            attempts.start(test, learner)


def test_a_later_sitting_arranged_in_advance_outlasts_closing_by_hand(author, test):
    absent = make_member(test.course)
    second_chances.allow_another_attempt(author, test, absent)
    timing.close_now(author, test)
    pass_time(test, 600)
    assert not test.is_finished
    assert minutes_left(attempts.start(test, absent)) == 40


@pytest.mark.parametrize("how", ["expires", "withdrawn"])
def test_an_attempt_that_is_never_started_does_not_hold_the_results_for_ever(author, test, how):
    absent = make_member(test.course)
    pass_time(test, 600)
    second_chances.allow_another_attempt(author, test, absent, closing_in(60))

    if how == "expires":
        pass_time(test, 61)
    else:
        help_by_page(author, test, absent, withdraw="")

    assert test.is_finished
    with pytest.raises(InputError):
        attempts.start(test, absent)
