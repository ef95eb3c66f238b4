from importlib import import_module

from django.apps import apps

from assessments.delivery import attempts
from tests.assessments.helpers import closing_in, minutes_left
from tests.factories import make_member, make_test, take

migration = import_module("assessments.migrations.0003_keep_promises_to_stored_tests")


def test_a_stored_test_goes_on_asking_for_grades_only_if_it_has_begun(course):
    begun, silent, _unstarted = make_test(course), make_test(course, asks_closing_questions=False), make_test(course)
    for test in (begun, silent):
        take(test, [1])
    migration.keep_asking_for_grades(apps, None)
    assert list(course.tests.filter(asks_grade=True)) == [begun]


def test_stored_extra_time_lets_its_learner_start_after_the_closing_time(course):
    test, learner = make_test(course, closes_at=closing_in(-12)), make_member(course)
    test.extra_times.create(minutes=5)
    test.extra_times.create(learner=learner, minutes=10)
    migration.let_extra_time_start_late(apps, None)
    assert minutes_left(attempts.start(test, learner)) == 3
