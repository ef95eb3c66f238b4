from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.utils.module_loading import import_string

from accounts.models import Course
from analytics.difficulty.requests import start_learning
from analytics.prediction import storage
from assessments.marking import api as marking
from questions.bank import editing
from questions.generated import generator_of
from tests.factories import client_of, run_jobs
from workspace.backups.restoring import restore

# Made by that release: the demo's ontology with a changed wording, 40 questions, a test that 33 simulated learners
# sat, ratings, practice, a kept analysis run and a trained model.
FIRST_RELEASE = Path(__file__).with_name("backup-0.1.0.zip")
# A smaller demo with a kept run and a trained model, and a second course: a table with chosen columns and a changed
# wording; generated, edited, typed and imported questions; a test; simulated responses, uploaded. One job of each of
# that release's twelve kinds is waiting.
SECOND_RELEASE = Path(__file__).with_name("backup-0.2.0.zip")
WAITING_JOBS = range(18, 30)


def failing_pages(member, pages):
    client = client_of(member)
    return [page for page in pages if client.get(f"/courses/{member.course_id}/{page}", follow=True).status_code != 200]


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
    assert not failing_pages(author, pages)

    editing.write(author, editing.Content("Which is new?", ["This", "That"], 0))
    start_learning(course.pk)
    assert {job.status for job in run_jobs()} == {"done"}
    assert course.trainings.count() == 1


@pytest.mark.django_db(transaction=True)
def test_what_the_second_release_stored_still_opens_and_its_waiting_jobs_run():
    restore(SECOND_RELEASE, replace=True)

    with ZipFile(SECOND_RELEASE) as archive:
        files = [name.removeprefix("files/") for name in archive.namelist() if name.startswith("files/")]
    assert len(files) == 17 and all(map(default_storage.exists, files))
    demo, geography = Course.objects.order_by("pk")
    check_the_demo(demo)
    check_the_course_from_a_table(geography)

    finished = {job.pk: job for job in run_jobs()}
    assert finished.keys() >= set(WAITING_JOBS)
    assert [(job.title, job.message) for job in finished.values() if job.status != "done"] == []
    assert geography.ontologies.get().latest_version().number == 2
    assert geography.questions.filter(current__stem="Which is the largest ocean?").exists()
    assert geography.questions.exclude(current__ontology_version=None).count() > 12
    assert [upload.response_count for upload in geography.response_uploads.order_by("pk")] == [80, 32]
    assert geography.analyses.get(test=None, upload=None).run.summary["cohort"]["learners"] == 21
    assert Course.objects.get(name="Geography, next term").questions.count() >= 17
    assert demo.studies.get().tag and demo.trainings.count() == 2


def check_the_demo(course):
    author, exam, ontology = course.members.get(role="author"), course.tests.earliest("pk"), course.ontologies.get()
    scores = marking.scores(exam.attempts.all())
    assert [scores[pk].marks for pk in (1, 2, 3)] == [7, 17, 16]

    generator, questions = generator_of(ontology.latest_version()), course.questions.order_by("pk")
    assert len(questions) == 90
    assert all(generator.reword(one.version.source, one.version.source_answer) for one in questions)

    run, training = exam.analyses.get().runs.get(is_kept=True), course.trainings.get()
    assert run.record["cohort"]["learners"] == 33
    with training.file.open("rb") as file:
        model, _ = storage.from_bytes(file.read())
    assert model.report == training.report

    pages = ["", "progress/", "results/", "results/prediction/", f"tests/{exam.pk}/"]
    kept = ("overview", "questions", "predictions", "experts", "checks", "methods", "report", "data/wide")
    assert not failing_pages(author, pages + [f"results/runs/{run.pk}/{page}/" for page in kept])
    assert not failing_pages(course.members.get(user__username="demo-learner"), ["", "practice/"])


def check_the_course_from_a_table(course):
    author, test, ontology = course.members.get(role="author"), course.tests.get(), course.ontologies.get()
    (score,) = marking.scores(test.attempts.all()).values()
    assert (score.marks, score.out_of) == (2, 4)

    edited, _, reworded = course.questions.order_by("pk")[:3]
    assert edited.versions.count() == 2 and edited.version.stem.startswith("Think of the map.")
    generator = generator_of(ontology.latest_version())
    assert "governed from" in generator.reword(reworded.version.source, reworded.version.source_answer).stem
    assert course.questions.get(external_id="nile").version.options[0]["feedback"] == "Through its delta."

    upload = course.response_uploads.get(is_ready=True)
    pages = [f"questions/{pk}/" for pk in course.questions.values_list("pk", flat=True)]
    pages += [f"ontologies/{ontology.pk}/", f"questions/wording/{ontology.pk}/", f"results/uploaded/{upload.pk}/"]
    assert not failing_pages(author, pages)
