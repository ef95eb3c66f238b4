import pytest
from django.urls import reverse
from lxml import html

from assessments.delivery import attempts, timing
from tests.assessments.helpers import closing_in, minutes_left, pass_time
from tests.factories import api_of, client_of, make_member, make_test


class Tab:
    """The "Rules and times" page, as a browser holds it."""

    def __init__(self, author, test):
        self.client, self.url = client_of(author), reverse("assessments:settings", args=[test.course_id, test.pk])
        self.page = self.client.get(self.url)

    def save(self, **typed):
        (form,) = html.fromstring(self.page.text).xpath("//form[.//*[@name='title']]")
        self.page = self.client.post(self.url, dict(form.form_values()) | typed)
        return self.page.status_code == 302


def test_an_old_tab_does_not_reopen_a_closed_test_and_keeps_what_was_typed(author, course):
    test = make_test(course)
    tab = Tab(author, test)
    timing.close_now(author, test)

    assert not tab.save(title="Lakes")
    test.refresh_from_db()
    closes_at = test.closes_at
    assert (test.state, test.title) == ("closed", "Rivers")

    assert tab.save()
    test.refresh_from_db()
    assert (test.closes_at, test.title) == (closes_at, "Lakes")


def test_an_old_tab_does_not_undo_a_colleagues_change(author, course):
    test = make_test(course)
    mine, theirs = Tab(author, test), Tab(make_member(course, "author"), test)
    assert theirs.save(results="never", asks_consent="on")
    assert not mine.save(minutes=50)
    assert mine.save()
    test.refresh_from_db()
    assert (test.results, test.asks_consent, test.minutes, test.offers_skip) == ("never", True, 50, True)


def test_an_old_open_button_does_not_reopen_a_closed_test(author, course):
    test, url = make_test(course, closes_at=closing_in(-1)), "assessments:change_state"
    for seen, state in [("draft", "closed"), ("closed", "open")]:
        client_of(author).post(reverse(url, args=[course.pk, test.pk]), {"action": "open", "seen": seen})
        test.refresh_from_db()
        assert test.state == state


@pytest.mark.parametrize(
    ("minutes", "closes_in", "left"), [(60, None, 55), (60, 20, 25), (20, 100, 15), (1, None, 0), (40, 10, 15)]
)
def test_new_times_reach_an_attempt_under_way_and_its_extra_time_stays(author, course, minutes, closes_in, left):
    test = make_test(course, minutes=40, closes_at=closing_in(30))
    attempt = attempts.start(test, make_member(course))
    timing.give_extra_time(author, test, attempt.learner, 5)
    pass_time(test, 10)
    times = {"minutes": minutes, "closes_at": closes_in and closing_in(closes_in)}
    assert api_of(author).patch(f"/api/courses/{course.pk}/tests/{test.pk}/", times).status_code == 200
    assert minutes_left(attempt) == left
