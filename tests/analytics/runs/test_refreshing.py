from datetime import timedelta

import numpy as np
import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from analytics.items.analysis import analyse as analyse_items
from analytics.items.settings import ItemSettings
from analytics.items.table import Item as Column
from analytics.items.table import ResponseTable
from analytics.models import Analysis, AnalysisRun, Training
from analytics.runs import computing, refreshing
from analytics.runs.refreshing import change_settings, request_refresh, start_due
from assessments.delivery import attempts
from assessments.models import Marking
from assessments.overdue import close_overdue
from jobs.api import cancel
from jobs.models import Job
from jobs.running import execute
from questions.models import Item
from tests.analytics.classes import analyse, generated, predicted_test, sit
from tests.factories import answer, make_member, make_question, make_test, run_jobs, take

DIFFICULTY = np.linspace(-2, 2, 12)


def run_out_of_time(test, answers):
    attempt = answer(attempts.start(test, make_member(test.course)), answers)
    test.attempts.filter(pk=attempt.pk).update(deadline=timezone.now() - timedelta(minutes=1))
    close_overdue(test.attempts.all())


def counts(run, *names):
    return [tuple(item[name] for name in names) for item in run.record["items"]["items"].values()]


def measured(run):
    return [question["difficulty"] for question in run.record["evaluation"]["questions"].values()]


def refreshes():
    return Job.objects.filter(function__endswith="refreshing.refresh")


def learners_analysed():
    return Analysis.objects.get().run.summary["cohort"]["learners"]


def test_finished_attempts_queue_one_refresh_between_them(course, django_capture_on_commit_callbacks):
    test = make_test(course)
    for _ in range(3):
        with django_capture_on_commit_callbacks(execute=True):
            take(test, [1, 2, 1])
    assert (Analysis.objects.get().state, refreshes().count()) == ("updating", 1)
    run_jobs()
    assert (Analysis.objects.get().state, learners_analysed()) == ("current", 3)
    assert {item.answers for item in Item.objects.all()} == {3}


def test_while_a_class_is_at_work_the_analysis_rests_and_a_learner_pays_one_query(course, django_assert_num_queries):
    test = make_test(course)
    attempts.start(test, make_member(course))
    take(test, [1, 1, 1])
    request_refresh(test.pk)
    with django_assert_num_queries(1):
        request_refresh(test.pk)
    run_jobs()

    take(test, [1, 2, 2])
    request_refresh(test.pk)
    with django_assert_num_queries(1):
        request_refresh(test.pk)
    start_due()
    assert (run_jobs(), Analysis.objects.get().state) == ([], "updating")

    Analysis.objects.update(rests_until=timezone.now())
    start_due()
    run_jobs()
    assert (Analysis.objects.get().state, learners_analysed()) == ("current", 2)


def test_a_large_analysis_leaves_the_quick_queue_free(course, monkeypatch):
    monkeypatch.setattr(refreshing, "MOST_QUICK_RESPONSES", 30)
    small, large = make_test(course), make_test(course)
    for test, learners in ((small, 10), (large, 11)):
        sit(test, learners, [0, 0, 0])
        request_refresh(test.pk)
    assert [job.queue for job in refreshes().order_by("pk")] == ["quick", "heavy"]


def test_an_attempt_that_finishes_during_a_refresh_is_not_missed(course, monkeypatch):
    test, compute = make_test(course), computing.compute
    take(test, [1, 2, 1])

    def interrupted(*arguments):
        fresh = compute(*arguments)
        monkeypatch.undo()
        take(test, [1, 1, 1])
        request_refresh(test.pk)
        return fresh

    monkeypatch.setattr(computing, "compute", interrupted)
    request_refresh(test.pk)
    execute(refreshes().get().pk)
    assert (Analysis.objects.get().state, learners_analysed()) == ("updating", 1)
    run_jobs()
    assert (learners_analysed(), AnalysisRun.objects.count(), refreshes().count()) == (2, 1, 1)


@pytest.mark.parametrize("mishap", [lambda test: cancel(refreshes().get()), lambda test: test.delete()])
def test_a_refresh_that_cannot_publish_leaves_no_files(course, monkeypatch, mishap):
    test, compute, made = make_test(course), computing.compute, []

    def interrupted(*arguments):
        fresh = compute(*arguments)
        made.extend([fresh.results.name, fresh.responses.name])
        mishap(test)
        return fresh

    monkeypatch.setattr(computing, "compute", interrupted)
    request_refresh(test.pk)
    assert {job.status for job in run_jobs()} <= {"done", "cancelled"}
    assert [default_storage.exists(name) for name in made] == [False, False]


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
    assert counts(analyse(test), "n", "correct", "skips", "reports") == [(2, 1, 0, 0), (2, 1, 1, 0), (0, 0, 0, 1)]


def test_re_marking_reaches_the_results(author):
    test = make_test(author.course, 2)
    take(test, [2, 1])
    first, second = test.slots.all()
    Marking.objects.create(slot=first, accepted=[2], by=author)
    Marking.objects.create(slot=second, accepted=[1], is_void=True, by=author)
    run = analyse(test)
    assert counts(run, "n", "correct") == [(1, 1), (0, 0)]
    assert [option["is_key"] for option in run.record["items"]["items"]["1"]["options"]] == [False, True, False]
    assert [question["is_void"] for question in run.record["questions"]] == [False, True]


def test_only_first_responses_and_first_self_ratings_count(course):
    seen, new, learner = make_question(course), make_question(course), make_member(course)
    take(make_test(course, [seen]), [2], learner)
    test = make_test(course, [seen, new], attempts_allowed=2)
    attempts.record_closing_answers(take(test, [1, 2], learner), "low", 4)
    attempts.record_closing_answers(take(test, [1, 1], learner), "high", 10)
    run = analyse(test)
    assert counts(run, "n", "correct") == [(0, 0), (1, 0)]
    assert run.record["evaluation"]["groups"]["sizes"] == [1, 0, 0]


def test_who_is_left_out_is_counted(course):
    test = make_test(course)
    take(test, [1, 1, 1])
    run_out_of_time(test, [])
    answer(attempts.start(test, make_member(course), declines_research=True), [2, 2, 2], submit=True)
    run = analyse(test)
    assert (
        run.record["cohort"].items() >= {"learners": 1, "simulated": 0, "declined": 1, "without_responses": 1}.items()
    )
    assert counts(run, "n") == [(1,)] * 3


def test_only_a_fair_prediction_is_judged(course):
    sources = ["ontology", "ontology", "default", "model 1", "model 1" + Training.KNEW, "imported"]
    questions = [generated(course, 1), generated(course, 1, scores_are_stale=True)]
    questions += [make_question(course) for _ in range(4)]
    for question, source in zip(questions, sources, strict=True):
        question.items.update(predicted_by=source)
    test = make_test(course, questions)
    sit(test, 10, [0] * 6)
    run = analyse(test)
    is_judged = ["predicted" in question["predictions"] for question in run.record["questions"]]
    assert is_judged == [True, False, False, True, False, False]
    assert list(run.record["questions"][-1]["predictions"]) == ["given"]
    assert all(measured(run))


def test_what_predictions_are_judged_against_owes_nothing_to_them_or_to_the_model_chosen(author):
    right, wrong = predicted_test(author.course, DIFFICULTY), predicted_test(author.course, -DIFFICULTY)
    for test in (right, wrong):
        sit(test, 20, DIFFICULTY)
    change_settings(author, Analysis.objects.about(author.course_id, test_id=wrong.pk), {"model": "2pl"})
    assert measured(analyse(right)) == measured(analyse(wrong))
    assert counts(analyse(right), "b") != counts(analyse(wrong), "b")


def test_a_kept_run_outlives_later_ones_and_can_be_repeated_from_what_it_stores(author):
    test = predicted_test(author.course, DIFFICULTY)
    sit(test, 40, DIFFICULTY)
    analysis = Analysis.objects.about(author.course_id, test_id=test.pk)
    change_settings(author, analysis, {"model": "2pl"})
    analyse(test)
    analysis.runs.update(is_kept=True)
    sit(test, 10, DIFFICULTY, seed=1)
    change_settings(author, analysis, {})
    assert analyse(test).summary["cohort"]["learners"] == 50

    kept = analysis.runs.get(is_kept=True)
    with kept.responses.open("rb") as file, np.load(file) as stored:
        table = ResponseTable([Column(name) for name in kept.record["items"]["order"]], 40, stored["rows"])
        table.rows["option"] = -1
    again = analyse_items(table, ItemSettings(**kept.record["items"]["settings"]))
    assert [(item["a"], item["b"]) for item in again["items"].values()] == counts(kept, "a", "b")
