"""Generating questions into the bank."""

import secrets
from dataclasses import asdict, replace
from typing import Any

from django.urls import reverse

from accounts.models import Membership
from config.errors import InputError
from config.phrases import counted
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.bank import api as bank
from questions.bank import labelling
from questions.generated import generator_of, sources_of
from questions.generation import Request
from questions.models import Question, Version


def start_generating(author: Membership, ontology: Ontology, request: Request) -> Job:
    return jobs.start(
        generate,
        author.course,
        f"Generating {counted(request.count, 'question')} from {ontology}",
        by=author,
        queue=Queue.HEAVY,
        next_url=reverse("questions:generate", args=[author.course_id]) + f"?ontology={ontology.pk}",
        ontology_id=ontology.pk,
        wishes=asdict(replace(request, seed=request.seed or secrets.randbits(31))),
    )


def generate(run: Run, ontology_id: int, wishes: dict[str, Any]) -> None:
    run.progress("Opening the ontology")
    ontology = run.job.course.ontologies.filter(pk=ontology_id).first()
    if not ontology:
        raise InputError("The ontology has been deleted.")
    version = ontology.latest_version()
    request = Request(**wishes)
    batch = generator_of(version).generate(
        request, sources_of(ontology), lambda done, wanted: run.progress("Writing questions", done / wanted)
    )
    if not batch.questions:
        raise InputError(batch.shortfall)
    drafts = [draft_from(question.as_json(), version, request.audience) for question in batch.questions]
    new_questions = reverse("questions:bank", args=[ontology.course_id]) + f"?batch={run.job.pk}"
    bank.publish(run, drafts, ready_to_vet(len(drafts), batch.shortfall), new_questions)


def ready_to_vet(count: int, advice: str) -> str:
    return f"{counted(count, 'new question is', 'new questions are')} ready to vet. {advice}"


def draft_from(record: dict[str, Any], origin: OntologyVersion, audience: str) -> bank.Draft:
    version = Version(
        options=bank.numbered_options(record["options"]),
        key=record["answer"] + 1,
        source_answer=record["answer"],
        ontology_version=origin,
        audience=audience,
        **{name: record[name] for name in ("stem", "explanation", "source", "scores", "rank", "level", "valid")},
    )
    tags = labelling.tags_named(origin.ontology.course, record["tags"]) if record.get("tags") else {}
    return bank.Draft(Question(), bank.new_item(version), version, record["concept"] or "", list(tags.values()))
