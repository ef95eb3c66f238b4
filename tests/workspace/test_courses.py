"""Copying, archiving and deleting a course, and a person's data in it."""

import json
import math
from datetime import timedelta

import pytest
from django.apps import apps
from django.core import serializers
from django.urls import reverse
from django.utils import timezone

from accounts.models import Course, User
from assessments.delivery import attempts
from assessments.marking import api as marking
from ontologies.api import index_of
from questions.authoring.generating import start_generating
from questions.generation import Request
from questions.models import Item, Rating
from tests.factories import answer, api_of, client_of, make_author, make_member, make_test, make_user, run_jobs, take
from tests.ontologies.helpers import make_ontology
from workspace.backups.writing import stored_files
from workspace.housekeeping import tidy

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def test(author, course):
    """Of generated questions, taken by three learners and analysed."""
    start_generating(author, make_ontology(author), Request(count=3, seed=1))
    run_jobs()
    course.questions.update(status="approved")
    test = make_test(course, list(course.questions.all()))
    for answers in ([1, 2, 3], [1, 1, "skip"], [2, 2, 1]):
        take(test, answers)
    run_jobs()
    return test


def manage(author, action, **fields):
    url = reverse("workspace:manage", args=[author.course_id])
    return client_of(author).post(url, {"action": action, **fields}, follow=True)


def whole_database():
    return "".join(serializers.serialize("json", model._base_manager.all()) for model in apps.get_models())


def test_a_copy_has_the_material_and_the_priors_and_outlives_the_original(author, course, test):
    question = course.questions.earliest("pk")
    question.tags.add(course.tags.create(name="Week 1"))
    Rating.objects.create(item=question.version.item, rater=make_member(course, "expert"), value=4)
    measured = Item.objects.get(question=question)
    stems = [slot.version.stem for slot in test.slots.all()]

    manage(author, "copy", name="Next year")
    assert [job.status for job in run_jobs()][:1] == ["done"]
    manage(author, "delete", confirmation=course.name)
    while Course.objects.count() > 1:
        tidy()

    copy = Course.objects.get()
    again, twin = copy.tests.get(), copy.questions.get(tags__name="Week 1")
    item = twin.version.item
    assert [member.user for member in copy.members.exclude(user=None)] == [author.user]
    assert (again.state, again.attempts.count(), again.join_code != test.join_code) == ("draft", 0, True)
    assert [slot.version.stem for slot in again.slots.all()] == stems
    assert measured.answers == 3
    assert (item.predicted, item.difficulty, item.answers, item.measured) == (measured.difficulty,) * 2 + (0, None)
    assert item.predicted_sd == pytest.approx(math.hypot(measured.difficulty_sd, 0.3))
    assert [rating.value for rating in item.ratings.all()] == [4]
    assert index_of(twin.version.ontology_version).individuals
    assert "The facts behind it" in client_of(author).get(twin.get_absolute_url()).text


def test_an_archived_course_is_read_only_and_waits_for_a_running_test(author, course, test):
    running = attempts.start(test, make_member(course))
    assert "are taking a test" in manage(author, "archive").text
    answer(running, [1, 1, 1], submit=True)
    reopen = reverse("assessments:change_state", args=[course.pk, test.pk])

    manage(author, "archive")

    assert client_of(author).post(reopen, {"action": "open"}).status_code == 403
    assert client_of(author).get(reverse("assessments:marks", args=[course.pk, test.pk])).status_code == 200
    assert course.tests.get().state == "closed"
    manage(author, "unarchive")
    client_of(author).post(reopen, {"action": "open"})
    assert course.tests.get().state == "open"


def test_archiving_keeps_schedules_admits_no_one_and_shows_every_mark(author, course):
    attempt, now = take(make_test(course), [1, 1, 2]), timezone.now()
    times = [(now + timedelta(days=first), now + timedelta(days=9)) for first in (-1, 7)]
    kept = [make_test(course, opens_at=opens, closes_at=closes) for opens, closes in times]

    manage(author, "archive")

    client = client_of(attempt.learner)
    assert client.get(reverse("assessments:finished", args=[course.pk, attempt.pk])).context["score"].marks == 2
    assert api_of(make_user()).post("/api/courses/join/", {"code": kept[0].join_code}).status_code == 400
    assert client.post(reverse("assessments:start", args=[course.pk, kept[0].pk])).status_code == 403
    manage(author, "unarchive")
    assert list(course.tests.order_by("pk").values_list("opens_at", "closes_at"))[1:] == times


def test_deleting_takes_every_row_and_file_of_one_course_and_nothing_else():
    other = make_author("Other")
    kept = take(make_test(other.course), [1, 1, 1])
    run_jobs()
    counts, files = {model: model._base_manager.count() for model in apps.get_models()}, set(stored_files())
    author = make_author("Doomed")
    make_ontology(author)
    doomed = make_test(author.course)
    take(doomed, [1, 2, 3])
    take(doomed, [1, 1, 1], author.course.members.create(user=kept.learner.user, role="learner"))
    run_jobs()

    assert "Nothing was deleted" in manage(author, "delete", confirmation="doomed?").text
    manage(author, "delete", confirmation="Doomed")
    assert client_of(author).get(reverse("workspace:course", args=[author.course_id])).status_code == 404
    while Course.objects.count() > 1:
        tidy()

    grown = {model.__name__ for model, count in counts.items() if model._base_manager.count() != count}
    assert grown == {"User", "Session"}
    assert User.objects.count() == counts[User] + 1  # The teacher.
    assert set(stored_files()) == files


def test_erasing_leaves_no_trace_of_the_person_and_the_same_statistics(author, course, test):
    learner = make_member(course, name="Unusual Name")
    attempt = take(test, [1, "invalid", 2], learner)
    attempt.responses.filter(kind="invalid").update(reason="Unusual reason")
    attempts.record_closing_answers(attempt, "high", 9.123456)
    run_jobs()
    secrets = ["Unusual Name", "Unusual reason", "9.123456", f'"{learner.user.username}"']
    assert all(secret in whole_database() for secret in secrets)

    def statistics():
        difficulties = list(Item.objects.order_by("pk").values_list("measured", flat=True))
        return sorted(marking.marked(test.attempts.all())), pytest.approx(difficulties, abs=1e-3)

    before = statistics()
    client_of(author).post(reverse("workspace:erase", args=[course.pk, learner.pk]))

    assert not [secret for secret in secrets if secret in whole_database()]
    run_jobs()
    assert statistics()[0] == before[0]
    assert list(Item.objects.order_by("pk").values_list("measured", flat=True)) == before[1]


def test_a_learners_own_export_withholds_what_their_results_page_does(author, course, test):
    learner = test.attempts.earliest("pk").learner

    def attempt_in(client, route, *args):
        return json.loads(client.get(reverse(route, args=[course.pk, *args])).getvalue())["attempts"][0]

    own = attempt_in(client_of(learner), "workspace:own_data")
    authors = attempt_in(client_of(author), "workspace:persons_data", learner.pk)

    assert (own["marks"], set(own["answers"][0])) == (None, {"number", "kind", "reason", "seconds"})
    assert (authors["out_of"], len({answer["question"] for answer in authors["answers"]})) == (3, 3)


def test_a_learners_own_export_has_no_marks_until_they_have_rated_themselves(course, test):
    course.tests.update(results="at_once", asks_closing_questions=True)
    test.attempts.update(self_rating="")
    attempt = test.attempts.earliest("pk")

    def out_of():
        data = client_of(attempt.learner).get(reverse("workspace:own_data", args=[course.pk])).getvalue()
        return json.loads(data)["attempts"][0]["out_of"]

    assert out_of() is None
    attempts.record_closing_answers(attempt, "low", None)
    assert out_of() == 3
