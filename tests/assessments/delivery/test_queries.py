from django.contrib.sessions.models import Session
from django.urls import reverse

from assessments.models import Attempt
from config.rows import first
from tests.assessments.helpers import closing_in
from tests.factories import client_of, make_test, take


def test_a_row_read_by_sql_is_what_django_would_read(course):
    attempt = take(make_test(course, closes_at=closing_in(5)), [1, 1, 1])
    for row in (attempt, attempt.test, attempt.learner, attempt.learner.user, course):
        read, expected = first(type(row), "id = %s", row.pk), type(row).objects.filter(pk=row.pk).values().get()
        assert {name: repr(getattr(read, name)) for name in expected} == {
            name: repr(value) for name, value in expected.items()
        }


def test_an_id_that_is_too_large_finds_nothing(db):
    assert first(Attempt, "id = %s", 10**30) is None


def test_an_expired_session_signs_no_one_in(author):
    client, page = client_of(author), reverse("assessments:list", args=[author.course_id])
    assert client.get(page).status_code == 200
    Session.objects.update(expire_date=closing_in(-1))
    assert client.get(page).url.startswith(reverse("accounts:sign_in"))
