"""Checking generated questions against a new version of their source."""

from typing import Any

from jobs import api as jobs
from jobs.models import Queue
from jobs.running import Run
from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.generated import generator_of, in_batches, made_from
from questions.models import Question


def start_checking(version: OntologyVersion, **_: Any) -> None:
    ontology = version.ontology
    if made_from(ontology).exists():
        title = f"Checking the questions against {version}"
        jobs.start(check, ontology.course, title, queue=Queue.HEAVY, ontology_id=ontology.pk)


def check(run: Run, ontology_id: int) -> None:
    """Flag every question whose key or distractors the newest version makes wrong, and clear the rest."""
    ontology = Ontology.objects.filter(pk=ontology_id).first()
    if not ontology:
        return
    newest = ontology.latest_version()
    generator = generator_of(newest)
    for batch in in_batches(run, made_from(ontology).exclude(ontology_version=newest), "Checking"):
        questions = [
            Question(
                pk=version.question_id,
                objections="\n".join(generator.objections(version.source, version.source_answer)),
            )
            for version in batch
        ]
        with run.owning():
            Question.objects.bulk_update(questions, ["objections"])
