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
from questions.bank import api as bank
from questions.generated import generator_of, sources_of
from questions.generation import Generator, Request


def start_generating(author: Membership, ontology: Ontology, request: Request) -> Job:
    return jobs.start(
        generate,
        author.course,
        f"Generating {counted(request.count, 'question')} from {ontology}",
        by=author,
        queue=Queue.HEAVY,
        next_url=reverse("questions:what_to_ask", args=[author.course_id, ontology.pk]),
        ontology_id=ontology.pk,
        wishes=asdict(replace(request, seed=request.seed or secrets.randbits(31))),
    )


def generate(run: Run, ontology_id: int, wishes: dict[str, Any]) -> None:
    run.progress("Opening the source")
    ontology = run.job.course.ontologies.filter(pk=ontology_id).first()
    if not ontology:
        raise InputError("The source has been deleted.")
    version = ontology.latest_version()
    request, generator = Request(**wishes), generator_of(version)
    _check_templates(request, generator)
    batch = generator.generate(
        request, sources_of(ontology), lambda done, wanted: run.progress("Writing questions", done / wanted)
    )
    if not batch.questions:
        raise InputError(batch.shortfall)
    drafts = [bank.generated_draft(question, version, request.audience) for question in batch.questions]
    new_questions = reverse("questions:bank", args=[ontology.course_id]) + f"?batch={run.job.pk}"
    bank.publish(run, drafts, ready_to_vet(len(drafts), batch.shortfall), new_questions)


def _check_templates(request: Request, generator: Generator) -> None:
    listed = {one.template.id: one.template for one in generator.templates}
    for template_id in request.templates:
        if template_id not in listed:
            raise InputError(f"The source has no template with the id “{template_id}”.")
        if problem := generator.problem(listed[template_id]):
            raise InputError(f"Template “{template_id}”: {problem}")
    is_open = not (request.templates or request.sizes or request.patterns or request.topics)
    if is_open and listed and not any(template.is_on for template in listed.values()):
        raise InputError("No template is ticked. Tick some on “What to ask”.")


def ready_to_vet(count: int, advice: str) -> str:
    return f"{counted(count, 'new question is', 'new questions are')} ready to vet. {advice}"
