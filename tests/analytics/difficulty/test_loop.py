"""A simulated course goes round the loop, from typed questions to answers and back to better predictions."""

import numpy as np
import pytest

from analytics.difficulty import track_record
from analytics.difficulty.requests import request_calibration
from assessments.delivery import attempts
from tests.analytics.classes import sit
from tests.analytics.difficulty.courses import item_of, settle, typed
from tests.analytics.prediction.banks import simulated_bank
from tests.factories import make_member, make_test

QUESTIONS = 30


def state(questions, truth):
    items = list(map(item_of, questions))
    [source] = {item.difficulty_source for item in items}
    return source, np.mean((np.array([item.difficulty for item in items]) - truth) ** 2) ** 0.5


@pytest.mark.sqlite_only
@pytest.mark.usefixtures("without_catboost")
def test_questions_go_from_predicted_to_measured_and_new_ones_are_predicted_ever_better(
    author, django_capture_on_commit_callbacks
):
    course, first_errors = author.course, []
    for term in range(3):
        bank = simulated_bank(QUESTIONS, seed=term)
        truth = [one.difficulty for one in bank]
        with django_capture_on_commit_callbacks(execute=True):
            questions = typed(author, bank)
        settle()
        frozen, history = [item_of(question).predicted for question in questions], [state(questions, truth)]
        test = make_test(course, questions)
        attempts.start(test, make_member(course))
        for learners in (8, 100):
            sit(test, learners, truth, seed=term + learners, simulated=True)
            request_calibration(course.pk)
            settle()
            history.append(state(questions, truth))

        sources, errors = zip(*history, strict=True)
        assert sources == ("predicted", "blended", "measured")
        assert errors[0] > errors[1] > errors[2]
        assert [item_of(question).predicted for question in questions] == frozen
        first_errors.append(errors[0])

    assert first_errors[0] > first_errors[1] > first_errors[2]
    assert first_errors[2] < 0.6 * first_errors[0]
    record = track_record.track_record(course)
    assert [(row["name"], row["questions"]) for row in record] == [
        (name, QUESTIONS) for name in ("Not known", "Model 1", "Model 2")
    ]
    assert record[2]["rmse"] < record[0]["rmse"] and record[2]["share_held"] >= 0.8
