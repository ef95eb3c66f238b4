import csv
import io

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from assessments.delivery import attempts
from assessments.gradebook import views
from assessments.marking import api as marking
from assessments.signals import results_changed
from tests.assessments.helpers import set_time_left
from tests.factories import answer, client_of, make_member, make_test, run_jobs, take


@pytest.fixture
def test(course):
    """In the first question, Ann chose the key, Bo and Cy a distractor each, and Di reported it."""
    test = make_test(course, 2)
    for name, first in [("Ann", 1), ("Bo", 2), ("Cy", 3), ("Di", "invalid")]:
        take(test, [first, 1], make_member(course, name=name))
    return test


@pytest.fixture
def url(test):
    return reverse("assessments:remark", args=[test.course_id, test.pk, test.slots.first().pk])


def marks(test):
    return [(score.marks, score.out_of) for _, score in sorted(marking.scores(test.attempts.all()).items())]


def statistics(test):
    rows = sorted(row for row in marking.marked(test.attempts.all()) if row.slot_id == test.slots.first().pk)
    return [marking.STATISTIC.get(row.outcome) for row in rows]


@pytest.mark.parametrize(
    ("decision", "expected_marks", "expected_statistics"),
    [
        ({"accepted": [2]}, [(1, 2), (2, 2), (1, 2), (1, 2)], [0, 1, 0, None]),
        ({"accepted": [1, 2]}, [(2, 2), (2, 2), (1, 2), (1, 2)], [1, 1, 0, None]),
        ({"is_void": "on"}, [(1, 1)] * 4, [None] * 4),
    ],
)
def test_a_wrong_key_can_be_remarked(author, test, url, decision, expected_marks, expected_statistics):
    client_of(author).post(url, decision)
    assert marks(test) == expected_marks
    assert statistics(test) == expected_statistics


def test_a_preview_names_who_is_affected_and_changes_nothing(author, test, url):
    before = marks(test)
    page = client_of(author).get(url, {"preview": "", "accepted": [2]})
    assert [str(effect.attempt.learner) for effect in page.context["effects"]] == ["Ann", "Bo"]
    assert "rises in 1 and falls in 1" in page.text
    assert marks(test) == before


def test_remarkings_are_logged_announced_and_undone_one_by_one(author, test, url, django_capture_on_commit_callbacks):
    client, history, announced = client_of(author), [marks(test)], []

    def listen(test_id, **_):
        announced.append(test_id)

    results_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        for decision in ({"accepted": [2]}, {"accepted": [2]}, {"is_void": "on"}):
            client.post(url, decision)
            history.append(marks(test))
        first, second = test.slots.first().markings.order_by("pk")
        client.post(url, {"undo": second.pk})
        assert "undone or replaced already" in client.post(url, {"undo": second.pk}).text
        assert marks(test) == history[1]
        client.post(url, {"undo": first.pk})

    assert marks(test) == history[0]
    assert announced == [test.pk] * 4
    assert [
        entry.action.split(": ")[1] for entry in author.course.audit_log.filter(action__contains="mark").order_by("pk")
    ] == [
        "“Wrong” is right",
        "void for everyone",
        "“Wrong” is right",
        "“Right” is right",
    ]


def test_accepting_nothing_is_refused(author, test, url):
    assert "Accept at least one" in client_of(author).post(url, {"anything": ""}).text
    assert not test.slots.first().markings.exists()


def test_the_live_view_shows_progress_and_reports_as_they_come(author, course, test):
    make_member(course, name="Absent")
    answer(attempts.start(test, make_member(course, name="Eve")), ["invalid"]).responses.update(reason="Two are right")

    page = client_of(author).get(reverse("assessments:live", args=[course.pk, test.pk]), headers={"HX-Request": "true"})

    assert page.context["counts"] == {"not_started": 1, "under_way": 1, "submitted": 4, "out_of_time": 0}
    assert all(text in page.text for text in ("2 reports", "Two are right", "1 of 2"))


def test_the_gradebook_exports_the_same_marks_as_csv_and_xlsx(author, course, test):
    test.attempts_allowed = 2
    test.save()
    take(test, [1, 1], course.members.get(user__name="Bo"))
    make_member(course, name="=Absent()")
    url = reverse("assessments:marks", args=[course.pk, test.pk])

    text = client_of(author).get(url, {"format": "csv"}).getvalue().decode("utf-8-sig")
    sheet = load_workbook(io.BytesIO(client_of(author).get(url, {"format": "xlsx"}).getvalue())).active

    rows = [(row["name"], row["marks"], row["best attempt"]) for row in csv.DictReader(io.StringIO(text))]
    assert rows[:4] == [("'=Absent()", "", ""), ("Ann", "2.0", "True"), ("Bo", "1.0", "False"), ("Bo", "2.0", "True")]
    assert [cell.value for cell in sheet["G"]] == ["marks", None, 2, 1, 2, 1, 1]


@pytest.mark.parametrize("page", ["assessments:marks", "assessments:live"])
def test_a_larger_class_takes_no_more_queries(author, course, test, page, django_assert_max_num_queries):
    client, url = client_of(author), reverse(page, args=[course.pk, test.pk])
    with django_assert_max_num_queries(30) as few:
        client.get(url)
    count = len(few)
    for _ in range(20):
        take(test, [1, "invalid"])
    with django_assert_max_num_queries(count):
        client.get(url)


def test_attempts_stay_labelled_after_the_limit_goes_back_and_the_columns_add_up(author, course, test):
    course.tests.update(attempts_allowed=2)
    test.refresh_from_db()
    set_time_left(take(test, [None, "skip"], course.members.get(user__name="Bo")), -60)
    course.tests.update(attempts_allowed=1)
    for name in ("Zoë", "Łukasz"):
        make_member(course, name=name)
    client, url = client_of(author), reverse("assessments:marks", args=[course.pk, test.pk])

    assert "attempt 2" in client.get(url).text
    rows = list(csv.DictReader(io.StringIO(client.get(url, {"format": "csv"}).getvalue().decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == ["Ann", "Bo", "Bo", "Cy", "Di", "Łukasz", "Zoë"]
    assert [row["unanswered"] for row in rows[:3]] == ["0", "0", "1"]
    counted = ("right", "wrong", "skipped", "invalid", "unanswered")
    assert {sum(int(row[column]) for column in counted) for row in rows[:5]} == {2}


def test_a_large_gradebook_is_written_by_a_job(author, course, test, monkeypatch):
    course.time_zone = "Asia/Kolkata"
    course.save()
    client, url = client_of(author), reverse("assessments:marks", args=[course.pk, test.pk])
    at_once = client.get(url, {"format": "csv"}).getvalue()
    monkeypatch.setitem(views.MOST_WRITTEN_AT_ONCE, "csv", 3)

    progress = client.get(url, {"format": "csv"}).url
    [job] = [job for job in run_jobs() if job.get_absolute_url() == progress]

    with job.file.open() as written:
        assert written.read() == at_once
