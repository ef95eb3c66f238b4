import pytest
from django.urls import reverse

from assessments.delivery import attempts
from tests.factories import answer, api_of, client_of, make_member, make_test

YEAR = {"action": "add", "name": "Year", "text": "Which year are you in?", "answers": "First\r\n Second \n\nFirst"}


@pytest.fixture
def ask(author):
    client, address = client_of(author), reverse("accounts:research", args=[author.course_id])

    def ask(**fields):
        response = client.post(address, YEAR | fields)
        author.course.refresh_from_db()
        return response

    return ask


def test_questions_are_added_changed_and_refused_without_losing_what_was_typed(ask, course):
    ask()
    assert "Typed again" in ask(name="year", text="Typed again").text
    assert "Only one" in ask(name="Other", answers="Only one").text
    ask(action="change", answers="First\nSecond\nThird")
    assert course.background_questions == [
        {"name": "Year", "text": YEAR["text"], "answers": ["First", "Second", "Third"]}
    ]


def test_a_learner_answers_withdraws_and_is_erased(ask, author, course):
    ask()
    ask(name="Language", answers="Hindi\nTamil")
    learner = make_member(course)
    client, address = client_of(learner), reverse("accounts:about_you", args=[course.pk])

    def stored():
        return course.members.get(pk=learner.pk).background

    client.post(address, {"answer-Year": "Ninth"})
    assert stored() == {}
    assert client.post(address, {"answer-Year": "First", "next": "//example.org/"}).url == address
    assert stored() == {"Year": "First", "Language": ""}
    api_of(learner).put(f"/api/courses/{course.pk}/members/my-background/", {"answers": {"Language": "Tamil"}})
    assert b"Tamil" in client.get(f"/courses/{course.pk}/my-data/").getvalue()
    ask(action="delete")
    assert stored() == {"Language": "Tamil"}
    client_of(author).post(reverse("workspace:erase", args=[course.pk, learner.pk]))
    assert stored() == {}


def test_learners_read_the_consent_text_and_are_asked_once_unless_they_declined(ask, course):
    ask()
    ask(action="consent", consent_text="Approved as <b>17</b>.")
    test = make_test(course, 1, asks_consent=True, asks_closing_questions=False)
    for declines in (False, True):
        client = client_of(learner := make_member(course))
        assert "Approved as &lt;b&gt;17" in client.get(reverse("assessments:start", args=[course.pk, test.pk])).text
        attempt = answer(attempts.start(test, learner, declines_research=declines), [1], submit=True)
        finished = reverse("assessments:finished", args=[course.pk, attempt.pk])
        assert (YEAR["text"] in client.get(finished).text) != declines
        after = client.post(reverse("accounts:about_you", args=[course.pk]), {"next": finished}, follow=True)
        assert after.redirect_chain == [(finished, 302)] and YEAR["text"] not in after.text
