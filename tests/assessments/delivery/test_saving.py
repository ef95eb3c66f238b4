import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts import courses
from assessments.delivery import attempts, shown_questions
from assessments.delivery.saving import Change, save
from assessments.models import Attempt
from tests.assessments.helpers import chosen, set_time_left
from tests.factories import answer, client_of, make_member, make_question, make_test


@pytest.fixture
def attempt(course):
    return attempts.start(make_test(course, shuffles_questions=False, shuffles_options=False), make_member(course))


def exam_of(attempt):
    page = client_of(attempt.learner).get(reverse("assessments:attempt", args=[attempt.test.course_id, attempt.pk]))
    return json.loads(re.search(r'<script id="exam"[^>]*>(.*?)</script>', page.text, re.S)[1])


def post(token, *changes, **more):
    body = json.dumps({"token": token, "changes": changes, **more})
    return Client(enforce_csrf_checks=True).post(reverse("assessments:save"), body, content_type="application/json")


def in_parallel(function, arguments):
    def call(argument):
        try:
            return function(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        return list(pool.map(call, arguments))


@pytest.mark.parametrize("seed", range(5))
def test_the_highest_sequence_wins_however_saves_are_delayed_or_repeated(attempt, seed):
    chance = random.Random(seed)
    changes = [Change(number % 3, chance.choice([0, 1, 2, "skip", "invalid"]), number + 1) for number in range(12)]
    for change in chance.sample(changes * 2, 24):
        state = save(attempt.pk, [change])
    assert [answer["choice"] for answer in state["answers"]] == [change.choice for change in changes[-3:]]


def test_time_and_flags_never_disturb_an_answer(attempt):
    set_time_left(attempt, 600)
    save(attempt.pk, [Change(0, 2, 5, seconds=8)])
    state = save(attempt.pk, [Change(0, flagged=True), Change(0, seconds=3), Change(1, seconds=10**6)])
    assert state["answers"][0] == {"choice": 2, "sequence": 5, "reason": "", "flagged": True, "seconds": 8}
    assert state["answers"][1]["seconds"] == pytest.approx(1800, abs=5)
    assert chosen(attempt) == [3]


def test_submitting_needs_every_question_answered(attempt):
    assert answer(attempt, [1, "skip", None], submit=True).closed_at is None
    assert chosen(attempt) == [1, "skip"]
    assert answer(attempt, [None, None, "invalid"], submit=True).closed_at is not None
    assert chosen(answer(attempt, [2, 2, 2])) == [1, "skip", "invalid"]


def test_a_save_within_the_grace_period_counts_and_a_later_one_is_told_so(attempt):
    token = exam_of(attempt)["token"]
    set_time_left(attempt, -10)
    assert post(token, {"position": 0, "choice": 0, "sequence": 1}).json()["closed"] is False

    set_time_left(attempt, -25)
    late = post(token, {"position": 1, "choice": 0, "sequence": 2})

    assert (late.status_code, late.json()["closed"]) == (200, True)
    assert chosen(attempt) == [1]


def test_a_removed_learner_can_save_nothing(author, attempt):
    token = exam_of(attempt)["token"]
    courses.remove(author, attempt.learner)
    assert post(token, {"position": 0, "choice": 0, "sequence": 1}).status_code == 403
    assert (attempt.responses.count(), attempt.late_answers.count()) == (0, 0)


def test_a_token_is_the_only_way_to_an_attempt(attempt):
    token = exam_of(attempt)["token"]
    other = attempts.start(attempt.test, make_member(attempt.test.course))
    forged = exam_of(other)["token"].split(":")[0] + token[token.index(":") :]

    assert post(forged, {"position": 0, "choice": 0, "sequence": 1}).status_code == 403
    theirs = reverse("assessments:attempt", args=[attempt.test.course_id, other.pk])
    assert client_of(attempt.learner).get(theirs).status_code == 404


@pytest.mark.parametrize(
    "change",
    [
        {"position": 3, "choice": 0, "sequence": 9},
        {"position": -1, "choice": 0, "sequence": 9},
        {"position": 1, "choice": 3, "sequence": 9},
        {"position": 1, "choice": -1, "sequence": 9},
        {"position": 1, "choice": "option", "sequence": 9},
        {"position": 1, "choice": True, "sequence": 9},
        {"position": 1, "choice": 0, "sequence": 2**70},
        {"position": 1, "seconds": float("nan")},
        {"position": 1, "mark": 1},
        "nonsense",
    ],
)
def test_a_bad_change_is_refused_and_nothing_is_half_saved(attempt, change):
    response = post(exam_of(attempt)["token"], {"position": 0, "choice": 0, "sequence": 1}, change)
    assert (response.status_code, chosen(attempt)) == (400, [])


def test_any_text_can_be_the_reason_for_a_report(attempt):
    reason = "Two\0 keys \ud83d" + "x" * 600
    state = post(
        exam_of(attempt)["token"], {"position": 0, "choice": "invalid", "sequence": 1, "reason": reason}
    ).json()
    assert state["answers"][0]["reason"].startswith("Two keys ?x")


def test_a_save_takes_three_queries_although_the_browser_sends_its_session(attempt, django_assert_num_queries):
    client = client_of(attempt.learner)
    body = {"token": exam_of(attempt)["token"], "changes": [{"position": 0, "choice": 1, "sequence": 1}]}
    with django_assert_num_queries(3):
        assert client.post(reverse("assessments:save"), body, "application/json").status_code == 200


def test_skip_and_invalid_are_refused_where_they_are_not_offered(course):
    attempt = attempts.start(make_test(course, offers_skip=False, offers_invalid=False), make_member(course))
    token = exam_of(attempt)["token"]
    for choice in ("skip", "invalid"):
        assert post(token, {"position": 0, "choice": choice, "sequence": 1}).status_code == 400


def test_what_the_browser_gets_is_the_same_whichever_option_is_the_key(course):
    question = make_question(course, explanation="Because.")
    attempt = attempts.start(make_test(course, [question]), make_member(course))

    def seen():
        shown_questions.versions.cache_clear()
        shown_questions.rendered.cache_clear()
        exam = exam_of(attempt)
        return exam["questions"], exam["state"]["answers"], save(attempt.pk, [Change(0, 1, 1)])["answers"]

    seen()
    before = seen()
    question.versions.update(key=2, explanation="Otherwise.")
    assert seen() == before
    assert set(before[0][0]) == {"stem", "options", "is_lettered"}


@pytest.mark.django_db(transaction=True)
def test_simultaneous_starts_and_saves_make_one_attempt_with_the_latest_answers(course):
    test, learner = make_test(course, shuffles_questions=False, shuffles_options=False), make_member(course)
    in_parallel(lambda _: attempts.start(test, learner), range(6))
    attempt = Attempt.objects.get()

    in_parallel(lambda number: save(attempt.pk, [Change(number % 2, number % 3, number)]), range(1, 31))

    assert chosen(attempt) == [1, 3]
