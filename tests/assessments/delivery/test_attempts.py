from collections import Counter
from datetime import timedelta
from itertools import permutations

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import enrolling
from accounts.class_lists import Listed
from accounts.models import Course, Membership, User
from assessments.delivery import attempts, joining, shown_questions, timing
from config.errors import InputError
from tests.assessments.helpers import minutes_left, set_time_left
from tests.browsing import PASSWORD
from tests.factories import answer, api_of, client_of, make_member, make_question, make_test, make_user, take
from workspace.housekeeping import tidy


def finished_page(attempt, **closing_answers):
    url = reverse("assessments:finished", args=[attempt.test.course_id, attempt.pk])
    client = client_of(attempt.learner)
    return (client.post(url, closing_answers, follow=True) if closing_answers else client.get(url)).text


def test_a_newcomer_joins_by_a_code_typed_carelessly(course):
    test, client = make_test(course), Client()
    code = f" {test.join_code[:4].lower()}-{test.join_code[4:]} "
    link = client.post(reverse("assessments:enter_code"), {"code": code}).url

    page = client.post(
        link, {"name": "New", "username": "new", "password1": PASSWORD, "password2": PASSWORD}, follow=True
    )

    assert "Start the test" in page.text
    assert course.members.get(user__username="new").role == "learner"


@pytest.mark.parametrize("times", [{"opens_at": None}, {"closes_at": timezone.now()}])
def test_the_link_of_a_draft_or_closed_test_admits_no_one(course, times):
    link = reverse("assessments:join", args=[make_test(course, **times).join_code])
    Client().post(link, {"name": "New", "username": "new", "password1": PASSWORD, "password2": PASSWORD})
    assert course.members.count() == 1


def test_a_link_makes_only_so_many_accounts_in_an_hour(course, monkeypatch):
    monkeypatch.setattr(joining, "MOST_NEWCOMERS", 2)
    link = make_test(course).join_path

    def sign_up(username):
        fields = {"name": "New", "username": username, "password1": PASSWORD, "password2": PASSWORD}
        return Client().post(link, fields).status_code

    assert [sign_up(username) for username in ("one", "two", "three")] == [302, 302, 429]
    assert not User.objects.filter(username="three").exists()
    assert client_of(make_user()).post(link).status_code == 302

    course.members.update(joined_at=timezone.now() - timedelta(minutes=61))
    assert sign_up("three") == 302


def test_a_class_of_two_thousand_can_all_sign_up(course):
    users = User.objects.bulk_create(User(username=f"learner{n}", last_login=timezone.now()) for n in range(2000))
    course.members.bulk_create(Membership(course=course, user=user, role="learner") for user in users)
    assert not joining.is_flooded(course)


def test_a_test_starts_only_while_open_and_as_often_as_allowed(course):
    learner = make_member(course)
    with pytest.raises(InputError, match="not open yet"):
        attempts.start(make_test(course, opens_at=timezone.now() + timedelta(hours=1)), learner)
    test = make_test(course, attempts_allowed=2)
    assert [take(test, [1, 1, 1], learner).number for _ in range(2)] == [1, 2]
    with pytest.raises(InputError, match="used all"):
        attempts.start(test, learner)


def test_resuming_gives_the_same_questions_in_the_same_order(course):
    test, learner = make_test(course, 10), make_member(course)
    first = attempts.start(test, learner)
    again = attempts.start(test, learner)
    assert (again.pk, again.layout, again.deadline) == (first.pk, first.layout, first.deadline)


def test_shuffling_puts_the_key_everywhere(course):
    test = make_test(course, 10)
    layouts = [attempts.lay_out(test) for _ in range(60)]
    positions = Counter(place["options"].index(1) for layout in layouts for place in layout)
    assert min(positions[position] for position in range(3)) > 130
    assert len({layout[0]["slot"] for layout in layouts}) > 5


def test_the_closing_time_cuts_the_limit_short_and_extra_time_goes_beyond_both(author, course):
    test = make_test(course, minutes=40, closes_at=timezone.now() + timedelta(minutes=10))
    one, other, later = attempts.start(test, make_member(course)), take(test, [1]), make_member(course)
    assert minutes_left(one) == 10

    timing.give_extra_time(author, test, one.learner, 15)
    timing.give_extra_time(author, test, None, 5)
    timing.give_extra_time(author, test, None, 5)

    assert [minutes_left(attempt) for attempt in (one, other, attempts.start(test, later))] == [30, 15, 15]
    timing.close_now(author, test)
    assert minutes_left(one) == 0


@pytest.mark.parametrize("extra", [0, 15])
def test_an_attempt_that_starts_as_the_test_is_closed_does_not_miss_it(author, course, extra):
    as_read_a_moment_ago, late = make_test(course), make_member(course)
    attempts.start(as_read_a_moment_ago, make_member(course))
    timing.give_extra_time(author, as_read_a_moment_ago, late, extra)
    timing.close_now(author, as_read_a_moment_ago)
    assert minutes_left(attempts.start(as_read_a_moment_ago, late)) == 0


def test_the_server_closes_an_abandoned_attempt_after_the_grace_period(course):
    attempt = answer(attempts.start(make_test(course), make_member(course)), [1])
    closed = []
    for seconds in (-5, -25):
        set_time_left(attempt, seconds)
        tidy()
        attempt.refresh_from_db()
        closed.append(attempt.closed_at)
    assert closed == [None, attempt.deadline]
    assert attempt.timed_out


def test_the_closing_questions_come_after_a_time_out_and_before_the_mark(course):
    attempt = answer(attempts.start(make_test(course, results="at_once", asks_grade=True), make_member(course)), [1, 2])
    set_time_left(attempt, -3600)
    assert "How well do you know" in finished_page(attempt)
    assert "Your mark is" not in finished_page(attempt)
    assert "less than or equal to 10" in finished_page(attempt, self_rating="high", grade=11)

    assert "1 out of 3" in finished_page(attempt, self_rating="high", grade=9.5)

    finished_page(attempt, self_rating="low")
    attempt.refresh_from_db()
    assert (attempt.self_rating, attempt.grade) == ("high", 9.5)


def test_keys_wait_for_the_close_and_for_the_last_learner_with_extra_time(author, course):
    question = make_question(course, explanation="The reason why.")
    test = make_test(course, [question], asks_closing_questions=False)
    done, slow = take(test, [2]), attempts.start(test, make_member(course))
    assert "The reason why" not in finished_page(done)

    test.closes_at = timezone.now()
    test.save()
    assert "The reason why" not in finished_page(done)

    set_time_left(slow, -60)
    assert "The reason why" in finished_page(done)


def test_keys_are_hidden_during_a_second_attempt_and_under_never(course):
    test = make_test(course, results="at_once", attempts_allowed=2, asks_closing_questions=False)
    first = take(test, [1, 1, 1])
    assert "Right answer" in finished_page(first)
    attempts.start(test, first.learner)
    assert "Right answer" not in finished_page(first)

    withheld = make_test(course, results="never", asks_closing_questions=False)
    assert "Your mark is" not in finished_page(take(withheld, [1, 1, 1]))


def test_consent_must_be_answered_and_either_answer_starts_the_test(course):
    test, learner = make_test(course, asks_consent=True), make_member(course)
    url = reverse("assessments:start", args=[course.pk, test.pk])
    client_of(learner).post(url)
    assert not test.attempts.exists()
    client_of(learner).post(url, {"consent": "no"})
    assert test.attempts.get().declines_research


@pytest.mark.parametrize(
    ("wrong", "skip", "advised"), [(0, 0, False), (-0.25, 0, False), (-0.5, 0, True), (0, 0.34, True)]
)
def test_skip_is_advised_only_where_it_costs_nothing(course, wrong, skip, advised):
    test = make_test(course, mark_wrong=wrong, mark_skip=skip)
    page = client_of(make_member(course)).get(reverse("assessments:start", args=[course.pk, test.pk]))
    assert ("rather than guess" in page.text) == advised


def test_fixed_questions_and_options_stay_in_place_while_the_rest_are_shuffled(course):
    questions = [make_question(course, options=("Red", "Green", "Blue", "None of the above")) for _ in range(5)]
    test = make_test(course, questions)
    test.slots.filter(position__in=[1, 4]).update(is_fixed=True)
    positions = dict(test.slots.values_list("pk", "position"))

    layouts = [attempts.lay_out(test) for _ in range(150)]

    orders = {tuple(positions[place["slot"]] for place in layout) for layout in layouts}
    assert orders == {(1, second, third, 4, fifth) for second, third, fifth in permutations([2, 3, 5])}
    options = {tuple(place["options"]) for layout in layouts for place in layout}
    assert options == {(*first, 4) for first in permutations([1, 2, 3])}


def test_a_course_grade_is_neither_asked_for_nor_kept_unless_the_author_chose_to(course):
    attempt = take(make_test(course), [1, 1, 1])
    assert 'name="grade"' not in finished_page(attempt)
    finished_page(attempt, self_rating="high", grade=9)
    attempt.refresh_from_db()
    assert (attempt.self_rating, attempt.grade) == ("high", None)


def test_a_class_list_keeps_strangers_out_until_the_author_lets_them_in(author, course):
    test = make_test(course)
    (slip,) = enrolling.enrol(author, [Listed("Kim Lee", "kim")]).slips
    stranger = make_user()
    fields = {"name": "Kim again", "username": "kim2", "password1": PASSWORD, "password2": PASSWORD}

    assert Client().post(test.join_path, fields).url == f"{reverse('accounts:sign_in')}?next={test.join_path}"
    assert client_of(stranger).post(test.join_path).status_code == 403
    assert api_of(stranger).post("/api/courses/join/", {"code": test.join_code}).status_code == 400
    assert course.members.count() == 2
    assert not User.objects.filter(username="kim2").exists()
    assert client_of(slip.user).get(test.join_path).url == reverse("assessments:start", args=[course.pk, test.pk])

    Course.objects.update(admits_anyone=True)
    Client().post(test.join_path, fields)
    assert course.members.filter(user__username="kim2").exists()


def test_options_that_name_each_other_are_shown_with_their_letters(course):
    questions = [make_question(course, options=("Red", "Green", "Both A and B")), make_question(course)]
    test = make_test(course, questions, shuffles_questions=False)
    assert [each["is_lettered"] for each in shown_questions.questions(test, attempts.lay_out(test))] == [True, False]
