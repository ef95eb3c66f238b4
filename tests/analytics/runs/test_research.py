"""What a researcher takes away, and what must not be lost or misstated on the way."""

import numpy as np
import pytest
from django.urls import reverse

from analytics.models import Analysis, AnalysisRun
from assessments.delivery import attempts
from assessments.models import Response
from tests.analytics.classes import analyse, predicted_test, sit
from tests.analytics.runs.test_views import DEFAULTS, DIFFICULTY, opened, rate, rows_of, table, url
from tests.factories import answer, client_of, make_member, make_test, run_jobs, take


@pytest.fixture
def researcher(course):
    return client_of(make_member(course, "researcher"))


def test_the_mean_mark_is_that_of_the_marks_page_when_learners_stop_early_or_resit(author):
    test = make_test(author.course, 4, attempts_allowed=2, mark_wrong=-0.5)
    for _ in range(5):
        answer(attempts.start(test, make_member(author.course)), [1, None, None, None])
    test.attempts.update(closed_at=test.opens_at, timed_out=True)
    take(test, [1, 1, 1, 1], test.attempts.first().learner)
    record = analyse(test).record
    marks = client_of(author).get(reverse("assessments:marks", args=[test.course_id, test.pk])).context["summary"]
    assert record["marks"]["scores"]["mean"] == pytest.approx(marks["mean"]) == 10
    assert sum(record["marks"]["scores"]["histogram"]["counts"]) == 5
    page = client_of(author).get(url(test)).text
    assert "<strong>10%</strong> mean mark" in page and "<strong>100%</strong> right, of the questions answered" in page


def test_new_settings_keep_the_earlier_run_unless_told_not_to_and_kept_runs_differ(author, researcher):
    test = make_test(author.course)
    take(test, [1, 2, 1])
    first = analyse(test)
    researcher.post(url(test, "settings"), DEFAULTS)
    assert not AnalysisRun.objects.filter(is_kept=True) and Analysis.objects.get().state == "current"
    for changes in ({"model": "2pl"}, {"bands": 3, "discards_run": "on"}):
        researcher.post(url(test, "settings"), DEFAULTS | changes)
        run_jobs()
    last = Analysis.objects.get().run
    researcher.post(url(test, "keep"), {"run": last.pk, "name": "For the paper"})
    assert set(AnalysisRun.objects.all()) == {first, last}
    listed = researcher.get(url(test, "methods")).context["kept_runs"]
    assert [(str(run), words) for run, words in listed] == [
        ("For the paper", "Bands of proficiency: 3"),
        (f"Run {first.pk}", "Default settings"),
    ]

    assert researcher.post(first.get_absolute_url() + "discard/").status_code == 403
    for run in (first, last):
        client_of(author).post(run.get_absolute_url() + "discard/")
    assert list(AnalysisRun.objects.values_list("pk", "is_kept")) == [(last.pk, False)]


def test_the_long_file_says_what_was_shown_and_written_until_that_is_erased(author, researcher):
    test = make_test(author.course, 6)
    attempt = take(test, [1, 2, "invalid", 3, "skip", 1])
    attempt.responses.filter(kind="invalid").update(reason='=Both, "A"\nand B')
    rate(expert := make_member(author.course, "expert"), test, [2, 5])
    analyse(test)

    def data(name):
        return rows_of(researcher.get(url(test, "data", name=name)))

    rows, shown = data("long"), [one["slot"] for one in attempt.layout]
    assert [row["option_text"] for row in rows] == ["Right", "Wrong", "NA", "Also wrong", "NA", "Right"]
    assert [int(row["position"]) for row in rows] == [shown.index(slot.pk) + 1 for slot in test.slots.all()]
    assert rows[0]["answered_at"] == Response.objects.get(slot__position=1).saved_at.isoformat(timespec="seconds")
    assert [row["invalid_reason"] for row in rows[1:3]] == ["NA", '\'=Both, "A" and B']
    assert [list(row.values()) for row in data("ratings")] == [
        ["q1", expert.pseudonym, "2"],
        ["q2", expert.pseudonym, "5"],
    ]
    client_of(author).post(reverse("workspace:erase", args=[author.course_id, attempt.learner_id]))
    assert {row["invalid_reason"] for row in data("long")} == {"NA"}


def test_any_background_gives_groups_and_each_learners_estimates_follow_their_answers(course, researcher):
    test = predicted_test(course, DIFFICULTY)
    sat = sit(test, 40, DIFFICULTY)
    for number, attempt in enumerate(sat):
        attempt.learner.background = {"Year": ["First", "Second", ""][number % 3]}
        attempt.learner.save()
    analyse(test)
    researcher.post(url(test, "settings"), DEFAULTS | {"group_by": "Year", "reference_group": "Second"})
    assert {row["Group"] for row in table(researcher, url(test, "questions"), "dif")} == {"First"}
    course.members.filter(pk=sat[0].learner_id).update(background={"Year": ""})
    assert "First (13), Second (13)" in opened(researcher, url(test, "questions"))

    persons, wide = (rows_of(researcher.get(url(test, "data", name=name))) for name in ("persons", "wide"))
    totals = [list(row.values()).count("1") for row in wide]
    assert np.corrcoef(totals, [float(row["ability"]) for row in persons])[0, 1] > 0.99
    assert all(row["trait_group"] == row["self_rating"] and row["group"] == row["background_Year"] for row in persons)
    assert len(table(researcher, url(test, "checks"), "eigenvalues")) == 6
