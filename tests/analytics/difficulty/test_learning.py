from contextlib import nullcontext
from datetime import timedelta
from random import Random
from unittest.mock import Mock

import pytest
from django.utils import timezone

from analytics.difficulty import predicting, requests, track_record
from analytics.difficulty.examples import examples_of
from analytics.difficulty.released import calibrate_released
from analytics.difficulty.requests import (
    notice_practice,
    request_calibration,
    request_learning,
    start_due,
    start_learning,
)
from analytics.models import Calibration, OutdatedPrediction, Training
from analytics.prediction.encoders.sentences import Encoder
from analytics.prediction.model import Model
from analytics.responses.collecting import first_responses
from assessments.practice.embargo import released_difficulty
from jobs import api
from jobs.models import Job
from questions.bank import api as bank
from questions.bank import editing
from questions.models import Item, Question, Rating
from questions.ratings import api as ratings
from tests.analytics.difficulty.courses import item_of, learn, measure, measured_questions, settle, typed
from tests.analytics.prediction.banks import folder_of, simulated_bank
from tests.factories import make_author, make_member, make_question, make_test, run_jobs, take
from workspace.housekeeping import tidy

pytestmark = pytest.mark.usefixtures("without_catboost")

EASY = editing.Content("Which of these colours names case 1?", ["a", "b", "c"], 0)
HARD = editing.Content("Which of these tensors derives case 1?", ["a", "b", "c"], 0)


@pytest.fixture
def measured(author):
    questions = measured_questions(author)
    learn(author.course)
    return questions


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    def do(action, *arguments, **options):
        with django_capture_on_commit_callbacks(execute=True):
            result = action(*arguments, **options)
        settle()
        return result

    return do


def test_typed_and_edited_questions_are_predicted_without_training_again(author, measured, committing):
    question = committing(editing.write, author, EASY)
    easy = item_of(question)
    assert (easy.predicted_by, easy.difficulty_source) == ("model 1", "predicted")
    assert easy.difficulty == easy.predicted < -0.5 and easy.difficulty_sd == easy.predicted_sd < 1

    committing(editing.edit, author, question, HARD, based_on=1, cosmetic=False)
    assert item_of(question).predicted > 0.5
    committing(editing.edit, author, question, EASY, based_on=2, cosmetic=True)
    assert item_of(question).predicted == easy.predicted
    assert Training.objects.count() == 1 and not OutdatedPrediction.objects.exists()


def test_learners_get_nothing_from_a_model_that_learned_from_a_withheld_test(author, committing):
    questions = measured_questions(author)
    take(make_test(author.course, questions[:1], results="never"), [1])
    calibrate_released(Mock(job=Mock(course=author.course), owning=nullcontext), first_responses(author.course))
    new = item_of(committing(editing.write, author, HARD))
    learn(author.course)
    shown = Item.objects.values_list("difficulty", released_difficulty(author.course)).get(pk=new.pk)
    assert shown[0] > 0.5 and shown[1] == 0


def test_a_new_rating_moves_the_prediction(author, committing):
    expert, chance = make_member(author.course, "expert"), Random(0)
    questions, values = typed(author, simulated_bank(30)), [chance.randint(1, 5) for _ in range(30)]
    for question, value in zip(questions, values, strict=True):
        ratings.rate(expert, question.version, value)
    measure(questions, [value / 2 for value in values])
    learn(author.course)
    new = committing(editing.write, author, EASY)
    committing(ratings.rate, expert, new.version, 5)
    assert (item_of(new).predicted_by, item_of(new).predicted) == ("model 1", pytest.approx(2.5, abs=0.2))


def test_an_author_who_has_seen_the_results_does_not_teach_the_model(author):
    [question] = typed(author, simulated_bank(1))
    ratings.rate(author, question.version, 2, Rating.Kind.AUTHOR)
    measure([question], [2])
    item = question.version.item_id
    assert (examples_of([item])[item].rating, examples_of([item])[item].expert_rating) == (2, None)
    ratings.rate(author, question.version, 5, Rating.Kind.AUTHOR)
    assert examples_of([item])[item].rating is None


def test_served_and_given_difficulties_and_other_courses_are_left_alone(author):
    served, given = editing.write(author, EASY), editing.write(author, HARD)
    elsewhere = editing.write(make_author(), EASY)
    Item.objects.filter(question=served).update(first_served_at=timezone.now())
    Item.objects.filter(question=given).update(predicted_by="imported")
    measured_questions(author)
    learn(author.course)
    assert Training.objects.get().report["questions"] == 40
    assert [item_of(question).predicted for question in (served, given, elsewhere)] == [0, 0, 0]


def test_a_question_that_is_served_while_it_is_being_predicted_stays_frozen(author, measured, monkeypatch):
    question, predict = editing.write(author, HARD), Model.predict

    def interrupted(*arguments):
        Item.objects.filter(question=question).update(first_served_at=timezone.now())
        return predict(*arguments)

    monkeypatch.setattr(Model, "predict", interrupted)
    learn(author.course)
    assert item_of(question).predicted_by == "default"


def test_a_model_is_not_judged_by_a_question_that_it_knew(author, measured, committing):
    committing(editing.edit, author, measured[0], HARD, based_on=1, cosmetic=False)
    copy = committing(editing.write, author, editing.Content.of(measured[1].version))
    fresh = committing(editing.write, author, EASY)
    measured[0].refresh_from_db()
    measure([measured[0], copy, fresh], [1, 1, item_of(fresh).predicted + 0.25])
    *_, row = track_record.track_record(author.course)
    assert (row["name"], row["questions"], row["mae"], row["held"]) == ("Model 1", 1, pytest.approx(0.25), 1)
    assert track_record.known_to_their_model(author.course) == 2


def test_it_trains_again_as_measurements_accumulate_or_move(author, measured):
    waiting, first = editing.write(author, HARD), Training.objects.get().file
    measured_questions(author, 2, seed=1)
    learn(author.course)
    assert item_of(waiting).predicted_by == "model 1"
    measured_questions(author, 2, seed=2)
    learn(author.course)
    assert item_of(waiting).predicted_by == "model 2" and not first.storage.exists(first.name)
    measure(measured[:5], [3] * 5)
    learn(author.course)
    assert item_of(waiting).predicted_by == "model 3"


def test_predictions_go_back_when_the_measurements_are_withdrawn(author, measured, committing):
    question = committing(editing.write, author, HARD)
    request_calibration(author.course_id)  # It finds that the course has no responses.
    settle()
    assert (item_of(question).predicted_by, item_of(question).difficulty) == ("default", 0)


def test_a_lost_model_is_trained_again(author, measured, committing):
    file = Training.objects.get().file
    file.storage.delete(file.name)
    assert item_of(committing(editing.write, author, HARD)).predicted_by == "model 2"


def test_a_large_bank_takes_several_jobs(author, measured, monkeypatch):
    monkeypatch.setattr(predicting, "PER_JOB", 2)
    new = typed(author, simulated_bank(5, seed=1))
    assert [job.queue for job in learn(author.course)] == ["heavy"] * 3
    assert {item_of(question).predicted_by for question in new} == {"model 1"}


def test_a_course_without_a_model_starts_no_work(author, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        ratings.rate(author, make_question(author.course).version, 3)
    assert settle() == []


def test_housekeeping_starts_the_learning_when_it_is_due(course):
    request_learning(course.pk, after=timedelta(hours=1))
    tidy()
    assert not Job.objects.exists()
    request_learning(course.pk)
    tidy()
    assert len(run_jobs()) == 1


def test_a_person_who_asks_gets_a_training(author, measured):
    automatic = start_learning(author.course_id)
    asked = start_learning(author.course_id, by=author)
    assert asked != automatic and start_learning(author.course_id, by=author) == asked
    settle()
    assert Training.objects.count() == 2


def test_asking_for_a_calibration_that_waits_costs_one_query(course, django_assert_num_queries):
    request_calibration(course.pk)
    with django_assert_num_queries(1):
        notice_practice(course.pk)
    assert len(run_jobs()) == 1


def test_a_long_calibration_is_followed_by_a_rest(course, monkeypatch):
    monkeypatch.setattr(requests, "LONG_SECONDS", -1)
    monkeypatch.setattr(requests, "REST_FACTOR", 1e6)
    for expected in (1, 0):
        request_calibration(course.pk)
        start_due()
        assert len(run_jobs()) == expected
    Calibration.objects.update(rests_until=timezone.now())
    start_due()
    assert [job.queue for job in run_jobs()] == ["heavy"]


def test_each_text_is_embedded_once(author, minilm, settings, monkeypatch, tmp_path, committing):
    seen, embed = [], Encoder.__call__
    monkeypatch.setattr(Encoder, "__call__", lambda self, texts: seen.extend(texts) or embed(self, texts))
    question, *_ = measured_questions(author, 20)
    learn(author.course)
    assert "meaning" not in Training.objects.last().report["reliance"]

    settings.ENCODERS = [folder_of(minilm, tmp_path / "encoder")]
    learn(author.course)
    committing(start_learning, author.course_id, by=author)
    new = committing(editing.write, author, editing.Content(HARD.stem, question.version.texts, 0))
    assert item_of(new).predicted_by == "model 3" and "meaning" in Training.objects.last().report["reliance"]
    assert [seen.count(text) for text in (HARD.stem, question.version.stem, *question.version.texts)] == [1] * 5


def test_a_jobs_questions_are_predicted_once_they_are_published(author, measured, django_capture_on_commit_callbacks):
    api.start(publish_one, author.course, "Import", by=author)
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()
    settle()
    assert item_of(author.course.questions.latest("pk")).predicted_by == "model 1"


def publish_one(run):
    """As generating and importing do."""
    version = HARD.as_version()
    bank.publish(run, [bank.Draft(Question(), bank.new_item(version), version)], "", "")
