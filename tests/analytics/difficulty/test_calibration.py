import numpy as np
import pytest

from analytics.models import Analysis
from assessments.models import Marking
from questions.models import Item
from tests.analytics.classes import analyse, predicted_test, sit
from tests.factories import make_author, make_member, make_question, make_test, take

DIFFICULTY = np.linspace(-1.5, 1.5, 10)


def stored(test, field):
    return np.array(test.slots.values_list(f"version__item__{field}", flat=True))


def test_difficulty_goes_from_predicted_to_blended_to_measured(course):
    test = predicted_test(course, -DIFFICULTY)
    history = []
    for seed, learners in enumerate((0, 6, 200)):
        sit(test, learners, DIFFICULTY, seed=seed)
        analyse(test)
        error = np.abs(stored(test, "difficulty") - DIFFICULTY).mean()
        history.append((*set(stored(test, "difficulty_source")), error, stored(test, "difficulty_sd").mean()))

    sources, errors, uncertainties = zip(*history, strict=True)
    assert sources == ("predicted", "blended", "measured")
    assert errors[0] > errors[1] > 0.3 > errors[2]
    assert uncertainties[0] > uncertainties[1] > uncertainties[2]
    assert stored(test, "predicted") == pytest.approx(-DIFFICULTY)
    assert set(stored(test, "answers")) == {206}


def test_the_blend_leans_on_the_prediction_and_the_measurement_does_not(course):
    test = predicted_test(course, [-2, 2])
    for answers in ([1, 1], [2, 2]) * 2:
        take(test, answers)
    analyse(test)
    low, high = stored(test, "difficulty")
    assert -2 < low < -0.5 and 0.5 < high < 2
    assert stored(test, "measured") == pytest.approx([0, 0], abs=0.01)


def test_a_stronger_class_does_not_move_the_scale(course):
    first = predicted_test(course, DIFFICULTY)
    sit(first, 100, DIFFICULTY)
    analyse(first)
    before = [stored(first, field).mean() for field in ("difficulty", "measured")]

    common = [slot.version.question for slot in first.slots.all()]
    second = make_test(course, [*common, make_question(course)])
    sit(second, 200, [*DIFFICULTY, 1], mean=1.5, seed=1)
    analyse(second)
    assert [stored(first, field).mean() for field in ("difficulty", "measured")] == pytest.approx(before, abs=1e-3)
    assert stored(second, "difficulty")[-1] == pytest.approx(1, abs=0.4)


def test_calibrating_twice_changes_nothing(course):
    test = predicted_test(course, DIFFICULTY / 2)
    sit(test, 40, DIFFICULTY)
    analyse(test)
    before = stored(test, "difficulty")
    analyse(test)
    assert stored(test, "difficulty") == pytest.approx(before, abs=1e-3)


def test_a_retake_does_not_calibrate(course):
    test, learner = make_test(course, 1, attempts_allowed=2), make_member(course)
    take(test, [2], learner)
    take(test, [1], learner)
    analyse(test)
    item = Item.objects.get()
    assert item.answers == 1 and item.difficulty > 0


def test_a_voided_question_goes_back_to_its_prediction(author):
    test = predicted_test(author.course, [0.7])
    sit(test, 40, [-2])
    analyse(test)
    Marking.objects.create(slot=test.slots.get(), accepted=[1], is_void=True, by=author)
    analyse(test)
    item = Item.objects.get()
    assert (item.difficulty, item.difficulty_source, item.measured, item.answers) == (0.7, "predicted", None, 0)


def test_another_course_is_left_alone(course):
    own, other = make_test(course), make_test(make_author().course)
    for test in (own, other):
        take(test, [1, 1, 1])
    analyse(own)
    assert (set(stored(own, "answers")), set(stored(other, "answers"))) == ({1}, {0})


def test_a_test_is_not_linked_until_it_shares_a_learner_or_a_question(course):
    main, apart = make_test(course), make_test(course)
    learner = sit(main, 5, [0, 0, 0])[0].learner
    take(apart, [1, 2, 1])
    analyse(main)
    analyse(apart)
    assert dict(Analysis.objects.values_list("test", "is_linked")) == {main.pk: True, apart.pk: False}

    take(apart, [1, 2, 1], learner)
    analyse(apart)
    assert not Analysis.objects.filter(is_linked=False).exists()
