"""Shortcuts to the rows that tests need, through the product's own functions wherever there is one."""

from datetime import timedelta
from itertools import count

from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from accounts import tokens
from accounts.courses import create_course
from accounts.models import User
from assessments.assembly.slots import set_questions
from assessments.delivery import attempts, saving
from assessments.models import Test
from jobs.models import Job
from jobs.running import execute
from questions.bank import api as bank
from questions.models import Question, Version

numbers = count(1)


def make_user(name=None, **fields):
    number = next(numbers)
    return User.objects.create(**{"username": f"user{number}", "name": name or f"Person {number}", **fields})


def make_author(course_name="Geography"):
    """The author's membership of a new course."""
    return create_course(make_user(may_create_courses=True), course_name)


def make_member(course, role="learner", name=None):
    return course.members.create(user=make_user(name), role=role)


def client_of(member):
    client = Client()
    client.force_login(getattr(member, "user", member), backend="django.contrib.auth.backends.ModelBackend")
    return client


def api_of(member):
    client = APIClient()
    client.default_format = "json"
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {tokens.issue(getattr(member, 'user', member), 'Test')}")
    return client


def make_question(
    course,
    stem=None,
    options=("Right", "Wrong", "Also wrong"),
    *,
    difficulty=0.0,
    status="approved",
    concept="",
    **version,
):
    """The first option is the key."""
    version = Version(
        stem=stem or f"Question {next(numbers)}?", options=bank.numbered_options(options), key=1, **version
    )
    version.is_frozen = status == "approved"
    draft = bank.Draft(
        Question(course=course, status=status), bank.predicted_item(difficulty, 1.0, "test"), version, concept
    )
    bank.save_drafts(course, [draft])
    return draft.question


def make_test(course, questions=3, **fields):
    """An open test of the given questions, or of so many new ones."""
    test = Test.objects.create(
        **{"course": course, "title": "Rivers", "opens_at": timezone.now() - timedelta(hours=1), **fields}
    )
    set_questions(test, [make_question(course) for _ in range(questions)] if isinstance(questions, int) else questions)
    return test


def answer(attempt, answers, *, submit=False):
    """`answers` follows the test's own order. Each is an option's id (1 is the key), "skip", "invalid" or None."""
    given = dict(zip(attempt.test.slots.values_list("pk", flat=True), answers, strict=False))
    changes = [
        saving.Change(position, place["options"].index(choice) if isinstance(choice, int) else choice, next(numbers))
        for position, place in enumerate(attempt.layout)
        if (choice := given.get(place["slot"])) is not None
    ]
    saving.save(attempt.pk, changes, submit=submit)
    attempt.refresh_from_db()
    return attempt


def take(test, answers, learner=None):
    """A submitted attempt."""
    return answer(attempts.start(test, learner or make_member(test.course)), answers, submit=True)


def run_jobs():
    """Do here what a worker would. Tests that need the real one use `Server`."""
    done = []
    while job := Job.objects.filter(status="waiting").order_by("pk").first():
        execute(job.pk)
        job.refresh_from_db()
        done.append(job)
    return done
