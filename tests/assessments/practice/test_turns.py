from datetime import timedelta

import numpy as np
import pytest
from django.db.models import F
from django.urls import reverse

from analytics.responses.collecting import SCORES, first_responses
from assessments.models import Turn
from assessments.practice import turns
from assessments.practice.opening import NO_CONCEPT
from config.errors import InputError
from questions.bank import editing
from questions.models import Item
from tests.assessments.practice.helpers import close, open_questions, practise
from tests.factories import client_of, make_author, make_member, make_question, make_test, run_jobs, take


@pytest.fixture
def learner(course):
    return make_member(course)


def difficulties(done):
    return [turn.version.item.difficulty for turn in done]


def test_adaptive_questions_follow_the_learner(author, course):
    open_questions(author, np.linspace(-3, 3, 41))
    rising, falling = (difficulties(practise(make_member(course), [is_right] * 5)) for is_right in (True, False))
    assert abs(rising[0]) < 0.4 and rising[-1] > 1 and falling[-1] < -1


def test_a_chosen_concept_and_level_hold_even_when_nothing_is_new(author, learner):
    rivers = open_questions(author, [-1, 0, 1, 2])
    open_questions(author, [1, 1], concept="Lakes")
    done = practise(learner, [True] * 4, rivers[0].concept_id, "high")
    assert difficulties(done) == [1, 2, 1, 2]
    assert [(turn.reason, turn.is_first) for turn in done] == [("new", True)] * 2 + [("revision", False)] * 2


def test_questions_without_a_concept_can_be_practised(author, learner):
    (loose,) = open_questions(author, [3], concept="")
    open_questions(author, [0])
    assert {turn.version for turn in practise(learner, [True] * 2, NO_CONCEPT)} == {loose.version}


def test_a_missed_question_comes_back_soon_and_once_more_a_day_later(author, learner):
    open_questions(author, [0] * 20)
    missed, *later = practise(learner, [False] + [True] * 11)
    assert [place for place, turn in enumerate(later) if turn.version == missed.version] == [4]

    for comes_back in (True, False):
        learner.turns.update(answered_at=F("answered_at") - timedelta(days=2))
        assert (practise(learner, [True, True])[0].version == missed.version) == comes_back


def test_missed_questions_never_crowd_out_new_ones(author, learner):
    open_questions(author, [0] * 20)
    assert [turn.reason for turn in practise(learner, [False] * 11)][5:] == ["missed", "new"] * 3


def test_a_question_missed_in_a_released_test_comes_back_but_measures_nothing(author, course, learner):
    questions = open_questions(author, [0, 0, 0])
    test = make_test(course, questions[:2], asks_closing_questions=False)
    take(test, [1, 2], learner)
    close(test)
    test.attempts.update(started_at=F("started_at") - timedelta(hours=1))
    (turn,) = practise(learner, [True])
    assert (turn.version, turn.reason, turn.is_first) == (questions[1].version, "missed", False)


def test_only_first_answers_feed_the_calibration_and_serving_freezes_the_prediction(author, course, learner):
    (question,) = open_questions(author, [0])
    turns.serve(learner)
    assert Item.objects.get(question=question).first_served_at

    practise(learner, [False, True])
    take(make_test(course, [question]), [1], learner)

    assert SCORES[first_responses(course)["outcome"]].tolist() == [0]


def test_an_answer_asks_for_a_calibration(author, learner, django_capture_on_commit_callbacks):
    open_questions(author, [0, 0])
    with django_capture_on_commit_callbacks(execute=True):
        wrong, right = practise(learner, [False, True])
    run_jobs()
    harder, easier = (Item.objects.get(pk=turn.version.item_id) for turn in (wrong, right))
    assert (harder.difficulty_source, harder.answers) == ("blended", 1)
    assert harder.difficulty > easier.difficulty


def test_answers_to_a_question_whose_key_was_wrong_are_dropped(author, course, learner):
    (question,) = open_questions(author, [0])
    practise(learner, [False])
    corrected = editing.Content(question.version.stem, question.version.texts, 1)
    editing.edit(author, question, corrected, based_on=1, cosmetic=False)
    assert not len(first_responses(course))
    assert practise(learner, [True])[0].is_first


def test_double_clicks_and_second_tabs_change_nothing(author, learner):
    (question,) = open_questions(author, [0])
    first, again, other_tab = turns.serve(learner), turns.serve(learner), turns.serve(learner, question.concept_id)
    assert first == again == other_tab and first.order == other_tab.order

    turns.answer(first, first.order.index(2))
    turns.answer(other_tab, first.order.index(1))

    assert list(Turn.objects.values_list("option", "is_first")) == [(2, True)]


@pytest.mark.parametrize(("claimed", "stored"), [("12.5", 12.5), ("9999", 60), ("", 60)])
def test_the_time_is_the_pages_own_within_what_has_passed(author, learner, claimed, stored):
    open_questions(author, [0])
    turn = turns.serve(learner)
    Turn.objects.update(served_at=F("served_at") - timedelta(seconds=60))
    client_of(learner).post(address(turn), {"position": "skip", "seconds": claimed})
    turn.refresh_from_db()
    assert turn.answered_at and turn.option is None
    assert stored <= turn.seconds < stored + 10


def address(turn):
    return reverse("practice:turn", args=[turn.learner.course_id, turn.pk])


def test_the_explanation_comes_with_the_answer_and_not_before(author, learner):
    open_questions(author, [0], stem="Is **this** <script>it</script>?", explanation="Because.", is_markdown=True)
    client, turn = client_of(learner), turns.serve(learner)
    asked = client.get(address(turn)).text
    assert "<strong>this</strong> &lt;script&gt;" in asked and "Because." not in asked and "Right answer" not in asked
    for bad in ({}, {"position": 3}, {"position": "x"}, {"position": 0, "seconds": "nan"}):
        assert "Choose an answer" in client.post(address(turn), bad).text

    answered = client.post(address(turn), {"position": turn.order.index(2)}, follow=True).text

    assert "Not this time" in answered and "Because." in answered


def test_only_opened_and_approved_questions_of_the_course_are_served(author, course, learner):
    make_question(course)
    open_questions(author, [0], status="draft")
    (foreign,) = open_questions(make_author("Other"), [0])
    with pytest.raises(InputError, match="no question"):
        turns.serve(learner)
    client_of(learner).post(reverse("practice:next", args=[course.pk]), {"concept": foreign.concept_id})
    assert not Turn.objects.exists()


def test_a_turn_is_its_learners_alone(author, course, learner):
    open_questions(author, [0])
    (turn,) = practise(learner, [True])
    assert client_of(make_member(course)).get(address(turn)).status_code == 404
