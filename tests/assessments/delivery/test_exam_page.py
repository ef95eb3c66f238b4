"""The test page in a real browser. Most of these are faults that other testing systems have shipped."""

import time
from datetime import timedelta
from itertools import pairwise

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from accounts import courses
from assessments.delivery import attempts, second_chances, timing
from assessments.models import Attempt
from tests.assessments.helpers import chosen, set_time_left
from tests.browsing import assert_accessible, sign_up
from tests.factories import make_member, make_test, take

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def attempt(course):
    return attempts.start(make_test(course, shuffles_questions=False), make_member(course))


@pytest.fixture
def url(live_server, attempt):
    return live_server.url + reverse("assessments:attempt", args=[attempt.test.course_id, attempt.pk])


@pytest.fixture
def page(new_page, attempt):
    return new_page(attempt.learner)


def option(page, text):
    return page.get_by_role("radio", name=text, exact=text not in ("SKIP", "INVALID"))


def choose(page, number, text):
    page.get_by_role("button", name=f"Question {number},").click()
    option(page, text).check()


def saved(page):
    expect(page.locator("#saved")).to_have_text("All answers saved")


def test_a_whole_attempt_by_keyboard_on_a_phone_over_plain_http(course, new_page, live_server, settings):
    settings.ALLOWED_HOSTS = ["exam.test"]
    test = make_test(course, shuffles_questions=False, shuffles_options=False, results="at_once")
    page = new_page(viewport={"width": 360, "height": 700})
    sign_up(page, live_server.url.replace("localhost", "exam.test") + test.join_path, "Kim", "kim")
    assert_accessible(page)
    page.get_by_role("button", name="Start the test").press("Enter")
    expect(page.get_by_text("Question 1 of 3")).to_be_visible()
    assert page.evaluate("[isSecureContext, document.documentElement.scrollWidth]") == [False, 360]
    assert_accessible(page)

    page.locator("#number").focus()
    flag_and_key = ["Tab", "Space", "Tab", "Space", "Enter"]
    skip = ["Tab", "Tab", *["ArrowDown"] * 3, "Enter"]
    report = ["Tab", "Tab", "ArrowUp", "Tab", *"Typo", "Enter"]
    for key in flag_and_key + skip + report:
        page.keyboard.press(key)
    expect(page.get_by_text("Flagged for review: question 1.")).to_be_visible()
    assert_accessible(page)
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    page.get_by_label("Medium").check()
    page.get_by_role("button", name="Send").press("Enter")

    expect(page.get_by_text("1 out of 3")).to_be_visible()
    assert_accessible(page)
    attempt = Attempt.objects.get()
    assert chosen(attempt) == [1, "skip", "invalid"]
    assert attempt.responses.get(kind="invalid").reason == "Typo"
    assert all(response.seconds > 0 for response in attempt.responses.all())


def test_submitting_waits_for_every_answer(page, url):
    page.goto(url)
    choose(page, 2, "SKIP")
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_text("Still to answer: 1, 3.")).to_be_visible()
    expect(page.get_by_role("button", name="Submit my answers")).to_be_disabled()


def test_an_answer_chosen_just_before_time_runs_out_is_kept(page, url, attempt):
    held = []
    page.route("**/save/", lambda route: held.append(route))
    set_time_left(attempt, 4)
    page.goto(url)
    option(page, "Right").check()
    expect(page.get_by_role("heading", name="Time is up")).to_be_visible()
    assert chosen(attempt) == []

    page.unroute("**/save/")

    expect(page.get_by_text("How well do you know")).to_be_visible()
    assert held
    assert chosen(attempt) == [1]


def test_a_double_click_starts_and_submits_once(course, new_page, live_server):
    test, learner = make_test(course, 1, attempts_allowed=2), make_member(course)
    page = new_page(learner)
    page.goto(live_server.url + test.join_path)
    page.get_by_role("button", name="Start the test").dblclick()
    choose(page, 1, "Right")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Submit my answers").dblclick()
    expect(page.get_by_text("Your answers are submitted")).to_be_visible()
    assert chosen(Attempt.objects.get()) == [1]


def test_no_tab_takes_answers_while_another_shows_the_key(course, new_page, live_server):
    test = make_test(course, 1, results="at_once", asks_closing_questions=False)
    attempt = attempts.start(test, make_member(course))
    page = new_page(attempt.learner)
    page.goto(live_server.url + reverse("assessments:attempt", args=[course.pk, attempt.pk]))
    take(test, [2], attempt.learner)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_text("Right answer")).to_be_visible()

    option(page, "Right").click()

    expect(page.locator("#late")).to_be_visible()
    assert attempt.late_answers.get().keys_were_out
    assert chosen(attempt) == [2]


def test_a_stale_tab_does_not_close_an_extended_attempt(author, page, url, attempt):
    set_time_left(attempt, 3)
    page.goto(url)
    timing.give_extra_time(author, attempt.test, attempt.learner, 10)
    expect(page.get_by_role("timer")).to_contain_text("9:5")
    option(page, "Right").check()
    saved(page)
    attempt.refresh_from_db()
    assert (attempt.closed_at, chosen(attempt)) == (None, [1])


def test_the_countdown_follows_the_closing_time_and_ignores_the_browsers_clock(course, new_page, live_server):
    test = make_test(course, minutes=40, closes_at=timezone.now() + timedelta(minutes=7, seconds=59))
    page = new_page(make_member(course))
    page.clock.set_system_time(timezone.now() + timedelta(hours=5))
    page.goto(live_server.url + test.join_path)
    expect(page.get_by_text("you have 7 minutes")).to_be_visible()
    page.get_by_role("button", name="Start the test").click()
    expect(page.get_by_role("timer")).to_contain_text("7:")

    page.clock.set_system_time(timezone.now() - timedelta(hours=5))
    page.wait_for_timeout(600)

    assert page.get_by_role("timer").inner_text().startswith("7:")


def test_retries_back_off_however_fast_the_learner_answers(page, url, attempt):
    tries = []

    def fail_three_times(route):
        tries.append(time.monotonic())
        if len(tries) <= 3:
            route.fulfill(status=503, body="Busy")
        else:
            route.continue_()

    page.route("**/save/", fail_three_times)
    page.goto(url)
    option(page, "Wrong").check()
    expect(page.locator("#saved")).to_have_text("1 answer not saved yet")
    while len(tries) < 4:
        option(page, "Wrong").check()
        option(page, "Right").check()

    gaps = [later - earlier for earlier, later in pairwise(tries[:4])]
    assert all(gap > least for gap, least in zip(gaps, (0.4, 0.9, 1.9), strict=True))
    saved(page)
    assert chosen(attempt) == [1]


def test_an_answer_chosen_during_a_retry_is_sent_as_soon_as_the_retry_succeeds(page, url, attempt):
    page.clock.install()
    page.route("**/save/", lambda route: route.fulfill(status=503, body="Busy"))
    page.goto(url)
    page.clock.pause_at(timezone.now() + timedelta(seconds=10))
    option(page, "Wrong").check()
    expect(page.locator("#saved")).to_have_text("1 answer not saved yet")
    held = []
    page.route("**/save/", lambda route: held.append(route), times=1)
    with page.expect_request("**/save/"):
        page.clock.run_for(1000)
    option(page, "Right").check()
    page.route("**/save/", lambda route: route.continue_())

    held[0].continue_()

    expect(page.locator("#saved")).to_have_text("Saving…")
    page.clock.run_for(1)
    saved(page)
    assert chosen(attempt) == [1]


def test_answers_given_offline_survive_a_closed_tab_and_an_expired_sign_in(page, url, attempt):
    context = page.context
    page.goto(url)
    context.set_offline(True)
    choose(page, 1, "Right")
    choose(page, 2, "SKIP")
    expect(page.locator("#saved")).to_have_text("2 answers not saved yet")
    page.close()
    context.set_offline(False)
    assert chosen(attempt) == []

    page = context.new_page()
    page.goto(url)
    Session.objects.all().delete()
    choose(page, 3, "Wrong")

    saved(page)
    assert chosen(attempt) == [1, "skip", 2]
    assert page.evaluate("Object.keys(localStorage).filter(key => key.endsWith('choice'))") == []


def test_another_device_resumes_the_same_paper_and_its_later_choice_wins(course, new_page, live_server):
    attempt = attempts.start(make_test(course, 6), make_member(course))
    url = live_server.url + reverse("assessments:attempt", args=[course.pk, attempt.pk])
    laptop, phone = new_page(attempt.learner), new_page(attempt.learner)
    laptop.goto(url)
    choose(laptop, 1, "Also wrong")
    saved(laptop)
    laptop.context.set_offline(True)
    option(laptop, "Wrong").check()

    phone.goto(url)
    phone.get_by_role("button", name="Question 1, answered").click()
    expect(option(phone, "Also wrong")).to_be_checked()
    assert phone.locator("#question").inner_text() == laptop.locator("#question").inner_text()
    option(phone, "Right").check()
    saved(phone)
    laptop.context.set_offline(False)

    expect(option(laptop, "Right")).to_be_checked()
    assert chosen(attempt) == [1]


def test_a_learner_back_after_the_deadline_sends_what_was_left_and_is_led_back_in_when_reopened(
    author, page, url, attempt
):
    context = page.context
    page.goto(url)
    context.set_offline(True)
    choose(page, 1, "Right")
    page.close()
    context.set_offline(False)
    Attempt.objects.update(deadline=timezone.now() - timedelta(minutes=1))

    page = context.new_page()
    page.route("**/save/", lambda route: route.abort())
    page.goto(url)
    expect(page.locator("#leftovers")).to_contain_text("1 answer")
    page.unroute("**/save/")
    expect(page.locator("#late")).to_contain_text("1 answer")
    expect(page.locator("#leftovers")).to_be_hidden()
    assert chosen(attempt) == []

    second_chances.reopen(author, attempt, 10)
    expect(page.get_by_role("timer")).to_contain_text("9:")
    expect(page.get_by_role("button", name="Question 1, answered")).to_be_visible()

    courses.remove(author, attempt.learner)
    option(page, "Right").click()
    expect(page.locator("#shut-out")).to_be_visible()
    expect(page.locator("#question")).to_be_hidden()
    assert chosen(attempt) == [1]
