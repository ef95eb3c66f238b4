from collections import Counter
from datetime import UTC, datetime

from django.forms import model_to_dict
from django.urls import reverse

from assessments.assembly import building
from assessments.assembly.forms import BlueprintForm
from assessments.delivery import attempts
from questions.bank import api as bank
from questions.models import Item
from tests.factories import client_of, make_author, make_member, make_question, make_test


def build(author, **counts):
    fields = {"title": "Exam", "minutes": 40, "low": 0, "medium": 0, "high": 0, **counts}
    return client_of(author).post(reverse("assessments:new", args=[author.course_id]), fields)


def act(author, test, action):
    url = reverse("assessments:change_state", args=[test.course_id, test.pk])
    return client_of(author).post(url, {"action": action}, follow=True).text


def change(author, test, **fields):
    current = {name: value for name, value in model_to_dict(test).items() if value is not None}
    response = client_of(author).post(reverse("assessments:settings", args=[test.course_id, test.pk]), current | fields)
    test.refresh_from_db()
    return response


def test_a_test_takes_approved_questions_by_level_spread_over_concepts(author, course):
    for difficulty in (-1, 0, 1):
        for concept in ["Rivers"] * 5 + ["Cities"]:
            make_question(course, difficulty=difficulty, concept=concept)
        make_question(course, difficulty=difficulty, status="draft")
        make_question(make_author("Other").course, difficulty=difficulty)

    build(author, low=2, medium=1, high=3)

    versions = [slot.version for slot in course.tests.get().slots.all()]
    assert Counter(version.item.level for version in versions) == {"low": 2, "medium": 1, "high": 3}
    assert {(version.question.status, version.question.course) for version in versions} == {("approved", course)}
    assert sum(version.question.concept.name == "Cities" for version in versions) >= 2


def test_a_shortage_is_named_and_builds_nothing(author, course):
    make_question(course, difficulty=1)
    assert "1 of the 8 high" in build(author, high=8).text
    assert not course.tests.exists()


def test_opening_a_test_shows_its_code_and_none_of_its_questions(author, course):
    test = make_test(course, opens_at=None)

    page = act(author, test, "open")

    assert f"{test.join_code[:4]}-{test.join_code[4:]}" in page
    assert not any(slot.version.stem in page for slot in test.slots.all())


def test_a_test_with_a_rejected_question_does_not_open(author, course):
    test = make_test(course, opens_at=None)
    bank.set_status(course.questions.filter(current=test.slots.all()[1].version), "rejected")

    assert "number 2" in act(author, test, "open")
    assert "number 2" in change(author, test, opens_at="2030-01-01T09:00").text
    assert test.state == "draft"


def test_a_started_test_cannot_be_deleted(author, course):
    started, unused = make_test(course), make_test(course)
    attempts.start(started, make_member(course))
    act(author, started, "delete")
    act(author, unused, "delete")
    assert list(course.tests.all()) == [started]


def test_times_are_typed_in_the_courses_time_zone(author, course):
    course.time_zone = "Asia/Kolkata"
    course.save()
    test = make_test(course, opens_at=None)

    change(author, test, opens_at="2030-01-01T09:00")

    assert test.opens_at == datetime(2030, 1, 1, 3, 30, tzinfo=UTC)
    assert "cannot close before" in change(author, test, closes_at="2030-01-01T08:00").text


def test_a_longer_limit_reaches_attempts_under_way(author, course):
    test = make_test(course, minutes=40)
    attempt = attempts.start(test, make_member(course))
    change(author, test, minutes=60)
    attempt.refresh_from_db()
    assert (attempt.deadline - attempt.started_at).total_seconds() == 3600


def test_questions_of_unknown_difficulty_make_a_test_without_levels(author, course):
    for number in range(5):
        make_question(course, options=[f"{letter}{number}" for letter in "abc"])
    course.questions.first().items.update(difficulty=1)
    Item.objects.filter(difficulty=0).update(predicted_by="default")
    offered = {name: field.initial for name, field in BlueprintForm(None, course).fields.items() if field.initial}
    assert offered == {"minutes": 40, "any": 5}
    form = BlueprintForm(offered | {"title": "Rivers"}, course)
    assert form.is_valid()
    test = building.build(form.blueprint(), "Rivers", 40)
    assert "4 not known yet" in client_of(author).get(test.get_absolute_url()).text
