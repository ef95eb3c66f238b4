from datetime import UTC, datetime

import pytest
from django.urls import reverse

from accounts import coaching, courses
from accounts.models import Coaching
from tests.factories import client_of, make_author, make_member


def assign(author, learners, coach, query="", **fields):
    data = {"learner": [learner.pk for learner in learners], "coach": coach.pk if coach else "none", **fields}
    return client_of(author).post(reverse("accounts:coaching", args=[author.course_id]) + query, data, follow=True).text


def spells(learner):
    found = learner.coached.order_by("since")
    return [(spell.coach, f"{spell.since:%m-%d}", spell.until and f"{spell.last_moment:%m-%d}") for spell in found]


@pytest.fixture
def coach(course):
    return make_member(course, "coach")


def test_many_learners_are_assigned_between_two_of_the_courses_days(author, course, coach):
    course.time_zone = "Asia/Tokyo"
    course.save()
    learners = [make_member(course) for _ in range(3)]
    page = assign(author, learners[:2], coach, since="2025-03-01", until="2025-03-31")
    period = datetime(2025, 2, 28, 15, tzinfo=UTC), datetime(2025, 3, 31, 15, tzinfo=UTC)
    assert set(Coaching.objects.values_list("learner", "since", "until")) == {(one.pk, *period) for one in learners[:2]}
    assert "from 1 Mar 2025 to 31 Mar 2025" in page


def test_a_stand_in_splits_a_spell_and_assigning_again_corrects_a_date(author, course, coach):
    learner, stand_in = make_member(course), make_member(course, "coach")
    assign(author, [learner], coach, since="2025-01-01")
    assign(author, [learner], coach, since="2025-02-01")
    assign(author, [learner], stand_in, since="2025-03-01", until="2025-03-31")
    assign(author, [learner], None, since="2025-06-01")
    assert spells(learner) == [(coach, "02-01", "02-28"), (stand_in, "03-01", "03-31"), (coach, "04-01", "05-31")]


def test_assigning_everyone_keeps_the_start_of_those_already_with_the_coach(author, course, coach):
    old, new, unmatched = (make_member(course, name=name) for name in ("Match 1", "Match 2", "Other"))
    assign(author, [old], coach, since="2025-01-01")
    assign(author, [], coach, "?search=match", everyone="on")
    assert spells(old) == [(coach, "01-01", None)]
    assert (coaching.coach_of(new), coaching.coach_of(unmatched)) == (coach, None)


def test_a_spell_to_come_gives_no_access_and_is_called_off_with_the_coach(author, course, coach):
    learner = make_member(course)
    assign(author, [learner], coach, since="2199-01-01")
    assert client_of(coach).get(reverse("progress:learner", args=[course.pk, learner.pk])).status_code == 404
    courses.remove(author, coach)
    assert not Coaching.objects.exists()


def test_a_bad_assignment_saves_nothing_and_says_why(author, course, coach):
    learner, other = make_member(course), make_author("Other").course
    assert "not be before the first" in assign(author, [learner], coach, since="2025-02-02", until="2025-02-01")
    assert "Give a year" in assign(author, [learner], coach, until="9999-12-31")
    assert "Tick some learners" in assign(author, [make_member(other), coach], coach)
    assert "valid choice" in assign(author, [learner], make_member(other, "coach"))
    assert not Coaching.objects.exists()
