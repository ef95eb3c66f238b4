import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from analytics.difficulty.requests import request_calibration
from assessments.delivery import attempts
from assessments.marking import remarking
from assessments.models import ReleasedDifficulty, Turn
from assessments.practice import embargo, turns
from assessments.practice.choosing import Standing
from assessments.practice.opening import servable
from config.errors import InputError
from questions.models import Item
from tests.assessments.practice.helpers import close, open_questions, practise
from tests.factories import answer, client_of, make_member, make_question, make_test, run_jobs, take

HOUR = timedelta(hours=1)


@pytest.mark.parametrize("results", ["after_close", "at_once", "never"])
@pytest.mark.parametrize("state", ["draft", "scheduled", "open", "overtime", "closed"])
def test_a_tests_questions_are_served_only_once_it_is_over_and_released(author, course, state, results):
    test = make_test(course, open_questions(author, [0]), results=results, asks_closing_questions=False)
    learner = take(test, [1]).learner
    if state == "overtime":
        attempts.start(test, make_member(course))
    if state in ("overtime", "closed"):
        close(test)
    test.opens_at = {"draft": None, "scheduled": timezone.now() + HOUR}.get(state, test.opens_at)
    test.save()

    assert servable(course).exists() == (state == "closed" and results != "never")
    assert embargo.released_attempts(learner).exists() == attempts.may_see_results(learner, test)


def test_a_question_put_into_a_test_meanwhile_shows_no_key(author, course):
    questions = open_questions(author, [0, 0, 3], explanation="The secret.")
    learner = make_member(course)
    (answered,), waiting = practise(learner, [True]), turns.serve(learner)
    make_test(course, questions[:2])

    client = client_of(learner)
    for turn in (answered, waiting):
        page = client.post(reverse("practice:turn", args=[course.pk, turn.pk]), {"position": 0}, follow=True).text
        assert "not available" in page and "The secret." not in page
    assert turns.serve(learner).version == questions[2].version


def test_a_twin_of_a_tests_question_is_not_served(author, course):
    stem = "Which river flows through Cairo?"
    make_test(course, [make_question(course, stem, ("Nile", "Congo", "Niger"))])
    open_questions(author, [0], stem=stem, options=("Nile", "Amazon", "Volga"))
    (harmless,) = open_questions(author, [3])
    assert {turn.version for turn in practise(make_member(course), [True] * 2)} == {harmless.version}


def test_old_answers_cannot_be_leafed_through(author, course):
    open_questions(author, [0])
    (turn,) = practise(make_member(course), [True])
    Turn.objects.update(answered_at=F("answered_at") - 2 * HOUR)
    assert client_of(turn.learner).get(reverse("practice:turn", args=[course.pk, turn.pk])).status_code == 302


def test_practice_and_progress_wait_while_the_learner_sits_a_test(author, course):
    open_questions(author, [0, 0])
    learner = make_member(course)
    turn = turns.serve(learner)
    attempt = attempts.start(make_test(course), learner)
    for step in (lambda: turns.serve(learner), lambda: turns.answer(turn, 0)):
        with pytest.raises(InputError, match="paused"):
            step()
    for page in ("practice:home", "progress:mine"):
        assert "You are taking a test" in client_of(learner).get(reverse(page, args=[course.pk])).text
    answer(attempt, [1, 1, 1], submit=True)
    assert turns.serve(learner) == turn


def test_a_key_that_a_re_marking_overruled_is_not_taught(author, course):
    test = make_test(course, open_questions(author, [0]))
    take(test, [2])
    close(test)
    slot = test.slots.get()
    remarking.remark(author, slot, remarking.Decision(frozenset([1, 2])))
    assert not servable(course).exists()
    remarking.remark(author, slot, remarking.Decision(frozenset([2])))
    assert servable(course).get().version.key == 2


def test_no_result_shows_before_the_closing_answers(course):
    attempt = take(make_test(course, results="at_once"), [1, 1, 1])
    assert not len(Standing(attempt.learner).history)
    attempts.record_closing_answers(attempt, "low", None)
    assert len(Standing(attempt.learner).history) == 3


def calibrate(course):
    request_calibration(course.pk)
    assert {job.status for job in run_jobs()} == {"done"}


def all_that_is_seen(learner):
    client, standing = client_of(learner), Standing(learner)
    pages = [client.get(reverse(page, args=[learner.course_id])).text for page in ("practice:home", "progress:mine")]
    numbers = standing.offered.tolist(), standing.proficiencies.mean.tolist(), standing.is_due.tolist()
    return [re.sub(r"\b\w{64}\b", "token", page) for page in pages], numbers


def test_what_a_learner_sees_is_the_same_however_a_withheld_test_went(author, course):
    open_questions(author, [-1, -0.5, -0.4, 0, 0.4, 0.5, 1, 2])
    learner, other = make_member(course), make_member(course)
    practise(learner, [True, False, True, True])
    practise(other, [False, True, False])
    calibrate(course)
    questions = [make_question(course, concept="Rivers") for _ in range(8)]
    test = make_test(course, questions, asks_closing_questions=False)

    withheld, items, released = [], [], []
    for choice in (1, 2):
        with transaction.atomic():
            take(test, [choice] * 8, learner)
            take(test, [1, 2] * 4, other)
            calibrate(course)
            # As a predictor would that had been trained on the test.
            Item.objects.filter(first_served_at=None).update(predicted=choice, difficulty=choice)
            calibrate(course)
            withheld.append(all_that_is_seen(learner))
            items.append(list(Item.objects.filter(versions__turns__learner=learner).values_list("difficulty")))
            close(test)
            released.append(Standing(learner).proficiencies.mean[0])
            calibrate(course)
            assert not ReleasedDifficulty.objects.exists()
            transaction.set_rollback(True)
        test.refresh_from_db()

    assert withheld[0] == withheld[1]
    assert items[0] != items[1]
    assert released[0] > released[1] + 0.5


def test_practice_still_moves_what_learners_see_while_a_test_is_withheld_for_good(author, course):
    take(make_test(course, results="never"), [1, 2, 1])
    calibrate(course)
    hard, _ = open_questions(author, [0, 0])
    for _ in range(6):
        learner = make_member(course)
        for _ in range(2):
            turn = turns.serve(learner)
            turns.answer(turn, turn.order.index(2 if turn.version == hard.version else 1))
    calibrate(course)
    assert Standing(learner).levels.tolist() == [2, 0]
