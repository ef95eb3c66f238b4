import pytest
from django.urls import reverse

from assessments.delivery import attempts, timing
from config.errors import InputError
from tests.assessments.helpers import chosen, closing_in, minutes_left, pass_time
from tests.factories import answer, api_of, client_of, make_member, make_test, take


def live(author, test):
    return client_of(author).get(reverse("assessments:live", args=[test.course_id, test.pk])).text


@pytest.mark.parametrize("minutes_ago", [0.1, 4])
def test_given_just_after_a_time_out_it_is_given_whole_and_not_to_those_who_submitted(author, course, minutes_ago):
    test = make_test(course, closes_at=closing_in(10))
    cut_off, done = take(test, [1]), take(test, [1, 1, 1])
    pass_time(test, 10 + minutes_ago)

    timing.give_extra_time(author, test, None, 5)

    assert minutes_left(cut_off) == 5
    assert chosen(answer(cut_off, [None, 2])) == [1, 2]
    done.refresh_from_db()
    assert done.closed_at


def test_it_never_reopens_for_a_learner_who_could_have_seen_the_keys(author, course):
    test = make_test(course, closes_at=closing_in(10))
    waiting, looked = take(test, [1]), take(test, [1])
    pass_time(test, 11)
    looked.refresh_from_db()
    attempts.record_closing_answers(looked, "low", None)

    reach = timing.give_extra_time(author, test, None, 5)

    assert (reach.reopened, reach.left_closed, minutes_left(waiting), minutes_left(looked)) == (1, 1, 5, -1)


def test_what_would_help_no_one_is_refused_and_not_stored(author, course):
    test = make_test(course)
    done = take(test, [1, 1, 1])
    url = f"/api/courses/{course.pk}/tests/{test.pk}/extra-time/"
    assert api_of(author).put(url, {"minutes": 10, "learner": done.learner_id}).status_code == 400
    timing.close_now(author, test)
    pass_time(test, 60)
    assert api_of(author).put(url, {"minutes": 10}).status_code == 400
    assert not test.extra_times.exists()


def test_it_lets_a_learner_start_after_the_closing_time_and_the_keys_wait(author, course):
    test, slow, other = make_test(course, closes_at=closing_in(10)), make_member(course), make_member(course)
    done = take(test, [1, 1, 1])
    timing.give_extra_time(author, test, slow, 30)
    timing.give_extra_time(author, test, None, 2)
    pass_time(test, 15)
    start = reverse("assessments:start", args=[course.pk, test.pk])

    assert not attempts.may_see_results(done.learner, test)
    assert start in client_of(slow).get(reverse("assessments:mine", args=[course.pk])).text
    for learner in (slow, other):
        client_of(learner).post(start)
    assert not other.attempts.exists()
    assert minutes_left(slow.attempts.get()) == 27

    answer(slow.attempts.get(), [1, 1, 1], submit=True)
    assert attempts.may_see_results(done.learner, test)


def test_the_test_can_be_closed_while_extra_time_runs(author, course):
    test, absent = make_test(course, closes_at=closing_in(10)), make_member(course)
    writing = take(test, [1])
    timing.give_extra_time(author, test, None, 30)
    pass_time(test, 15)
    assert 'value="close"' in live(author, test)

    timing.close_now(author, test)

    test.refresh_from_db()
    assert minutes_left(writing) == 0
    assert 'value="close"' not in live(author, test)
    with pytest.raises(InputError):
        attempts.start(test, absent)


def test_taking_it_away_moves_no_deadline_into_the_past(author, course):
    test = make_test(course, minutes=10)
    timing.give_extra_time(author, test, None, 30)
    test.refresh_from_db()
    attempt = take(test, [1])
    pass_time(test, 20)
    timing.give_extra_time(author, test, None, 25)
    assert minutes_left(attempt) == 15
    timing.give_extra_time(author, test, None, 0)
    assert minutes_left(attempt) == 0


def test_two_learners_of_one_name_are_told_apart_in_the_list_and_in_the_form(author, course):
    test = make_test(course)
    namesakes = [make_member(course, name="Sam Lee") for _ in range(2)]
    take(test, [1], namesakes[0])
    page = live(author, test)
    for learner in namesakes:
        assert page.count(f"Sam Lee ({learner.user.username})") == 2
