"""The demo: a finished course, made through the same functions that the pages call."""

from datetime import timedelta
from importlib.resources import files
from random import Random

from django.contrib.auth.hashers import make_password
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from accounts.courses import create_course
from accounts.models import Membership, Role, User
from assessments.assembly.building import build_test
from assessments.assembly.slots import question_ids
from assessments.models import Test
from config.errors import InputError
from jobs.models import Job
from jobs.running import execute
from ontologies.api import upload
from questions.authoring.generating import start_generating
from questions.bank import api as bank
from questions.generation import Request
from questions.models import Level, Question
from questions.ratings import rounds
from workspace.demo import demo_username, simulation
from workspace.demo.practice import hold_practice

SEED = 1
QUESTIONS, LEFT_TO_VET = 120, 30
LEARNERS, EXPERTS = 54, 3
FOR_EXPERTS = "The learners are second-year students, at the end of a first course on algorithms."


def ensure_demo() -> None:
    if User.objects.filter(username=demo_username(Role.AUTHOR)).exists():
        return
    print("Building the demo course. This happens once.", flush=True)
    # One transaction, so that an interrupted build leaves nothing and starts again.
    with transaction.atomic():
        members = _enrol()
        _write_questions(members[Role.AUTHOR])
        abilities = _hold_exam(members[Role.AUTHOR])
        _open_quiz(members[Role.AUTHOR])
        hold_practice(members, abilities, Random(SEED))
    _work()


def _enrol() -> dict[Role, Membership]:
    users = {
        role: User.objects.create(
            username=demo_username(role),
            name=f"Demo {role}",
            password=make_password(None),
            may_create_courses=role == Role.AUTHOR,
        )
        for role in Role
    }
    author = create_course(users.pop(Role.AUTHOR), "Data structures and algorithms")
    return {Role.AUTHOR: author} | {
        role: author.course.members.create(user=user, role=role) for role, user in users.items()
    }


def _write_questions(author: Membership) -> None:
    ontology = ContentFile(files("workspace.demo").joinpath("dsa.ttl").read_bytes(), "dsa.ttl")
    upload(author, [ontology], "Data structures and algorithms")
    _work()
    start_generating(author, author.course.ontologies.get(), Request(count=QUESTIONS, seed=SEED))
    _work()
    vetted = author.course.questions.order_by("pk")[: QUESTIONS - LEFT_TO_VET]
    bank.set_status(author.course.questions.filter(pk__in=vetted), Question.Status.APPROVED)


def _hold_exam(author: Membership) -> dict[Membership, float]:
    """Returns the simulated learners' abilities."""
    test = build_test(author.course, "Mid-term test (simulated class)", 40, dict.fromkeys(Level.values, 8), SEED)
    test.opens_at = timezone.now() - timedelta(days=7)
    test.closes_at = test.opens_at + timedelta(hours=1)
    test.save()
    chance = Random(SEED)
    difficulties = simulation.true_difficulties(test, chance)
    learners = simulation.simulated_members(author.course, Role.LEARNER, LEARNERS)
    abilities = simulation.sit(test, learners, difficulties, chance)
    simulation.rate(simulation.simulated_members(author.course, Role.EXPERT, EXPERTS), difficulties, chance)
    rounds.start(author, "How hard is the mid-term?", question_ids(test), instructions=FOR_EXPERTS)
    return dict(zip(learners, abilities, strict=True))


def _open_quiz(author: Membership) -> None:
    test = build_test(author.course, "Try it: a short quiz", 10, dict.fromkeys(Level.values, 2), SEED + 1)
    test.opens_at, test.results, test.attempts_allowed = timezone.now(), Test.Results.AT_ONCE, 20
    test.save()


def _work() -> None:
    """The workers have not started yet."""
    while job := Job.objects.filter(status=Job.Status.WAITING).order_by("pk").first():
        execute(job.pk)
        job.refresh_from_db()
        if job.status == Job.Status.FAILED:
            raise InputError(f"The demo could not be built. {job.title}: {job.message}")
