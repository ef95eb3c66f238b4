from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils.module_loading import import_string

from accounts.models import Course
from analytics.difficulty.requests import start_learning
from assessments.marking import api as marking
from questions.bank import editing
from questions.generated import generator_of
from tests.factories import client_of, run_jobs
from workspace.backups.restoring import restore

# Made by that release: the demo's ontology with a changed wording, 40 questions, a test that 33 simulated learners
# sat, ratings, practice, a kept analysis run and a trained model.
FIRST_RELEASE = Path(__file__).with_name("backup-0.1.0.zip")


def test_the_migrations_are_up_to_date(db, capsys):
    call_command("makemigrations", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


@pytest.mark.django_db(transaction=True)
def test_what_the_first_release_stored_still_opens():
    restore(FIRST_RELEASE, replace=True)

    course = Course.objects.get()
    functions = set(course.jobs.values_list("function", flat=True))
    assert functions and all(callable(import_string(name)) for name in functions)
    author, test, ontology = course.members.get(role="author"), course.tests.get(), course.ontologies.get()
    scores = marking.scores(test.attempts.all())
    assert [scores[pk].marks for pk in (1, 2, 3)] == [9, 9, 18]

    generator, questions = generator_of(ontology.latest_version()), course.questions.order_by("pk")
    assert len(questions) == 40
    assert all(generator.reword(one.version.source, one.version.source_answer) for one in questions)

    run = test.analyses.get().run
    pages = [f"ontologies/{ontology.pk}/", f"questions/wording/{ontology.pk}/", f"questions/{questions[0].pk}/"]
    pages += ["questions/vet/", f"results/runs/{run.pk}/", f"results/runs/{run.pk}/data/wide/", "results/prediction/"]
    client = client_of(author)
    assert {client.get(f"/courses/{course.pk}/{page}").status_code for page in pages} == {200}

    editing.write(author, editing.Content("Which is new?", ["This", "That"], 0))
    start_learning(course.pk)
    assert {job.status for job in run_jobs()} == {"done"}
    assert course.trainings.count() == 1
