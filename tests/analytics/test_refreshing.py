from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone

from analytics import runs
from analytics.models import Analysis, AnalysisRun, Participant
from analytics.refreshing import change_settings, request_refresh
from analytics.reporting.evaluation import evaluate
from analytics.reporting.records import Learner
from assessments import attempts
from assessments.models import Marking
from jobs.models import Job
from jobs.running import execute
from psychometrics.group_settings import GroupSettings
from tests.analytics.classes import analyse, generated, predicted_test, sit
from tests.factories import answer, make_member, make_question, make_test, run_jobs, take

DIFFICULTY = np.linspace(-2, 2, 12)


def run_out_of_time(test, answers):
    attempt = answer(attempts.start(test, make_member(test.course)), answers)
    test.attempts.filter(pk=attempt.pk).update(deadline=timezone.now() - timedelta(minutes=1))
    attempts.close_overdue(test.attempts.all())


def counts(run, *names):
    return [tuple(question[name] for name in names) for question in run.results["questions"]]


def test_finished_attempts_queue_one_refresh_between_them(course, django_capture_on_commit_callbacks):
    test = make_test(course)
    for _ in range(3):
        with django_capture_on_commit_callbacks(execute=True):
            take(test, [1, 2, 1])
    assert Analysis.objects.get().state == "updating"
    assert len(run_jobs()) == 1

    analysis = Analysis.objects.get()
    assert (analysis.state, analysis.run.cohort["learners"]) == ("current", 3)


def test_a_learner_pays_one_query_while_a_refresh_waits(course, django_assert_num_queries):
    test = make_test(course)
    request_refresh(test.pk)
    with django_assert_num_queries(1):
        request_refresh(test.pk)


@pytest.mark.parametrize("overtakes", [False, True])
def test_an_attempt_that_finishes_during_a_refresh_is_not_missed(course, monkeypatch, overtakes):
    test, compute = make_test(course), runs.compute
    take(test, [1, 2, 1])

    def interrupted(*arguments):
        fresh = compute(*arguments)
        monkeypatch.undo()
        take(test, [1, 1, 1])
        request_refresh(test.pk)
        if overtakes:  # as a second worker could
            execute(Job.objects.get(status="waiting").pk)
        return fresh

    monkeypatch.setattr(runs, "compute", interrupted)
    request_refresh(test.pk)
    execute(Job.objects.get().pk)
    assert Analysis.objects.get().state == ("current" if overtakes else "updating")
    run_jobs()
    assert Analysis.objects.get().run.cohort["learners"] == 2
    assert (AnalysisRun.objects.count(), Participant.objects.count(), Job.objects.count()) == (1, 2, 1)


def test_a_test_deleted_before_its_refresh_is_no_fault(course):
    test = make_test(course)
    request_refresh(test.pk)
    test.delete()
    assert [job.status for job in run_jobs()] == ["done"]


def test_skips_count_as_wrong_while_reports_and_blanks_are_left_out(course):
    test = make_test(course)
    take(test, [1, "skip", "invalid"])
    run_out_of_time(test, [2, 1, None])
    answer(attempts.start(test, make_member(course)), [1, 1, 1])  # still under way
    assert counts(analyse(test), "answers", "correct", "skips", "reports") == [(2, 1, 0, 0), (2, 1, 1, 0), (0, 0, 0, 1)]


def test_re_marking_reaches_the_results(author):
    test = make_test(author.course, 2)
    take(test, [2, 1])
    first, second = test.slots.all()
    Marking.objects.create(slot=first, accepted=[2], by=author)
    Marking.objects.create(slot=second, accepted=[1], is_void=True, by=author)
    run = analyse(test)
    assert counts(run, "answers", "correct") == [(1, 1), (0, 0)]
    assert [question["is_void"] for question in run.questions] == [False, True]


def test_only_first_responses_and_first_self_ratings_count(course):
    seen, new, learner = make_question(course), make_question(course), make_member(course)
    take(make_test(course, [seen]), [2], learner)
    test = make_test(course, [seen, new], attempts_allowed=2)
    attempts.record_closing_answers(take(test, [1, 2], learner), "low", 4)
    attempts.record_closing_answers(take(test, [1, 1], learner), "high", 10)
    assert list(analyse(test).participants.values_list("learner", *Learner._fields)) == [(learner.pk, ".0", "low", 4)]


def test_who_is_left_out_is_counted(course):
    test = make_test(course)
    take(test, [1, 1, 1])
    run_out_of_time(test, [])
    answer(attempts.start(test, make_member(course), declines_research=True), [2, 2, 2], submit=True)
    run = analyse(test)
    assert run.cohort == {"learners": 1, "simulated": 0, "declined": 1, "without_responses": 1}
    assert counts(run, "answers") == [(1,)] * 3


def test_questions_without_a_current_ontology_score_are_measured_but_not_judged(course):
    questions = [generated(course, 1), generated(course, 1, scores_are_stale=True), make_question(course)]
    test = make_test(course, questions)
    sit(test, 10, [0, 0, 0])
    results = analyse(test).results["questions"]
    assert [question["is_judged"] for question in results] == [True, False, False]
    assert all(question["difficulty"] for question in results)


def test_predictions_have_no_say_in_what_they_are_judged_against(course):
    right, wrong = predicted_test(course, DIFFICULTY), predicted_test(course, -DIFFICULTY)
    for test in (right, wrong):
        sit(test, 20, DIFFICULTY)
    assert counts(analyse(right), "difficulty") == counts(analyse(wrong), "difficulty")


def test_a_kept_run_outlives_later_ones_and_can_be_repeated_from_what_it_stores(author):
    test = predicted_test(author.course, DIFFICULTY)
    sit(test, 40, DIFFICULTY)
    change_settings(author, test, {"equal_groups": True, "seed": 7})
    kept = analyse(test)
    test.analysis_runs.update(is_kept=True)
    sit(test, 10, DIFFICULTY, seed=1)
    change_settings(author, test, {})
    assert analyse(test).results != kept.results

    kept.refresh_from_db()
    learners = [Learner(*row) for row in kept.participants.order_by("pk").values_list(*Learner._fields)]
    assert evaluate(kept.questions, learners, GroupSettings(**kept.settings)) == kept.results
