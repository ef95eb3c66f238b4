"""Courses of simulated questions, and the passing of time."""

from django.utils import timezone

from analytics.difficulty.requests import start_due, start_learning
from analytics.models import Predictor
from questions.bank import editing
from questions.models import Item
from tests.analytics.prediction.banks import simulated_bank
from tests.factories import run_jobs


def typed(author, bank):
    contents = (editing.Content(one.example.stem, one.example.options, one.example.answer) for one in bank)
    return [editing.write(author, content) for content in contents]


def measure(questions, difficulties):
    for question, difficulty in zip(questions, difficulties, strict=True):
        Item.objects.filter(pk=question.version.item_id).update(
            measured=difficulty,
            measured_sd=0.2,
            difficulty=difficulty,
            difficulty_source="measured",
            answers=100,
            first_served_at=timezone.now(),
        )


def measured_questions(author, count=40, seed=0):
    bank = simulated_bank(count, seed)
    questions = typed(author, bank)
    measure(questions, [one.difficulty for one in bank])
    return questions


def settle():
    """Do all that housekeeping and the workers would do in the next minutes. Gives the jobs."""
    done = run_jobs()
    while Predictor.objects.exclude(due_at=None).update(due_at=timezone.now()):
        start_due()
        done += run_jobs()
    assert [job.message for job in done if job.status == "failed"] == []
    return done


def learn(course):
    start_learning(course.pk)
    return settle()


def item_of(question):
    return Item.objects.get(versions__current_of=question)
