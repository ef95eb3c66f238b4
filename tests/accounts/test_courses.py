import pytest
from django.urls import reverse

from accounts import courses
from config.errors import InputError
from tests.factories import client_of, make_author, make_member, make_test, take


def edit(author, member, **fields):
    return client_of(author).post(reverse("accounts:person", args=[author.course_id, member.pk]), fields, follow=True)


def test_the_last_author_can_neither_leave_nor_change_role(author):
    assert "needs an author" in edit(author, author, role="learner").text
    assert "needs an author" in edit(author, author, remove="").text
    make_member(author.course, "author")

    edit(author, author, role="expert")

    author.refresh_from_db()
    assert author.role == "expert"
    assert author.course.audit_log.get().action == "Changed the role from author to expert"


def test_a_removed_learner_keeps_their_answers_but_not_their_way_in(author, course):
    attempt = take(make_test(course), [1, 1, 2])

    edit(author, attempt.learner, remove="")

    assert attempt.responses.count() == 3
    assert client_of(attempt.learner).get(reverse("workspace:course", args=[course.pk])).status_code == 404
    with pytest.raises(InputError, match="removed"):
        courses.enrol_learner(course, attempt.learner.user)


def test_a_coach_sees_their_own_learners_for_as_long_as_they_are_theirs(author, course):
    coach, other_coach = make_member(course, "coach"), make_member(course, "coach")
    mine, theirs = make_member(course, name="Mine"), make_member(course, name="Theirs")
    take(make_test(course), [1, 1, 2], mine)
    edit(author, mine, role="learner", coach=coach.pk)
    edit(author, theirs, role="learner", coach=other_coach.pk)

    def page():
        return client_of(coach).get(reverse("progress:coached", args=[course.pk])).text

    assert ("Mine" in page(), "2 of 3" in page(), "Theirs" in page()) == (True, True, False)
    edit(author, mine, role="learner", coach=other_coach.pk)
    assert "Mine" not in page()


def test_another_courses_people_are_out_of_reach(author):
    stranger = make_member(make_author("Other").course, name="Stranger")
    assert edit(author, stranger, role="author").status_code == 404
    assert "Stranger" not in client_of(author).get(reverse("accounts:people", args=[author.course_id])).text
