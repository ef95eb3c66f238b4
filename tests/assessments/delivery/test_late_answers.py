import pytest
from django.urls import reverse

from assessments.delivery import saving, second_chances, timing
from assessments.delivery.saving import Change, save
from assessments.marking import api as marking
from assessments.models import Attempt
from tests.assessments.helpers import chosen, pass_time
from tests.factories import answer, api_of, client_of, make_test, take


@pytest.fixture
def test(course):
    return make_test(course, minutes=10, shuffles_questions=False, shuffles_options=False)


@pytest.fixture
def attempt(test):
    attempt = take(test, [2])
    pass_time(test, 11)
    return attempt


def waiting(test):
    return list(test.waiting_answers.order_by("slot__position", "pk").values_list("option", "keys_were_out"))


def decide(author, test, **fields):
    url = reverse("assessments:late_answers", args=[test.course_id, test.pk])
    assert client_of(author).post(url, fields, follow=True).status_code == 200


def test_they_count_only_once_the_author_accepts_them(author, test, attempt):
    answer(attempt, [1, 1, "skip"])
    assert (chosen(attempt), waiting(test)) == ([2], [(1, False), (1, False), (None, False)])
    first, second, third = test.waiting_answers.order_by("slot__position").values_list("pk", flat=True)

    decide(author, test, answer=[third], decline="")
    decide(author, test, answer=[first, second], accept="")

    assert (chosen(attempt), waiting(test)) == ([1, 1], [])
    assert marking.scores(test.attempts.all())[attempt.pk].marks == 2


def test_a_repeat_an_older_choice_and_a_declined_one_are_not_news(author, test, attempt):
    latest = Change(1, 0, 10**9)
    for change in (latest, latest, Change(1, 2, 10**9 - 1), Change(0, 1, 10**9), Change(2, flagged=True, seconds=4)):
        save(attempt.pk, [change])
    assert waiting(test) == [(1, False)]
    decide(author, test, answer=[test.waiting_answers.get().pk], decline="")
    save(attempt.pk, [latest])
    assert waiting(test) == []


def test_one_sent_after_the_keys_is_marked_and_does_not_replace_one_from_before(author, test, attempt):
    answer(attempt, [3])
    timing.close_now(author, test)
    answer(attempt, [2])
    answer(attempt, [1])
    assert waiting(test) == [(3, False), (1, True)]

    decide(author, test, newest=test.waiting_answers.latest("pk").pk, count=1, accept="")

    assert (chosen(attempt), waiting(test)) == ([3], [(1, True)])


def test_keys_that_were_out_stay_out_although_a_reopening_hides_them(author, test, attempt):
    other = take(test, [1, 1, 1])
    timing.close_now(author, test)
    second_chances.reopen(author, other, 5)
    answer(attempt, [1])
    assert waiting(test) == [(1, True)]


def test_an_answer_that_changed_after_the_author_looked_is_not_accepted(author, test, attempt):
    url = f"/api/courses/{test.course_id}/tests/{test.pk}/late-answers/"
    answer(attempt, [3, 3])
    seen = api_of(author).get(url).json()["results"]
    assert [(each["position"], each["option"]) for each in seen] == [(1, 2), (2, 2)]
    answer(attempt, [1])

    assert api_of(author).post(url, {"answers": [each["id"] for each in seen], "accept": True}).status_code == 409
    decide(author, test, newest=seen[-1]["id"], count=2, accept="")
    assert chosen(attempt) == [2]

    assert api_of(author).post(url, {"answers": [seen[1]["id"]], "accept": True}).status_code == 204
    assert chosen(attempt) == [2, 3]


def test_a_save_that_the_sweep_overtakes_is_kept_and_told_so(test, monkeypatch):
    attempt, rows = take(test, [2]), saving._rows

    def closed_meanwhile(*arguments):
        Attempt.objects.update(closed_at=attempt.started_at, timed_out=True)
        return rows(*arguments)

    monkeypatch.setattr(saving, "_rows", closed_meanwhile)
    assert save(attempt.pk, [Change(1, 0, 10**9)])["closed"]
    assert waiting(test) == [(1, False)]


def test_of_two_accepted_for_one_question_the_later_wins_in_either_order(author, test, attempt):
    answer(attempt, [3, 3])
    timing.close_now(author, test)
    answer(attempt, [1, 1])
    (first, after_first), (second, after_second) = (
        test.waiting_answers.filter(slot__position=position).order_by("pk").values_list("pk", flat=True)
        for position in (1, 2)
    )
    decide(author, test, answer=[first, after_first, after_second], accept="")
    decide(author, test, answer=[second], accept="")
    assert (chosen(attempt), waiting(test)) == ([1, 1], [])
