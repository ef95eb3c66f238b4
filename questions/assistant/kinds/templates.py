"""An assistant's templates for a source. Nothing changes on “What to ask” until the author accepts them."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db import transaction

from accounts.models import Membership
from config.errors import InputError
from jobs.models import Job
from ontologies.models import Ontology
from questions.assistant import parts
from questions.assistant.models import Consultation, Part
from questions.assistant.tasks import templates as task
from questions.assistant.tasks.replies import Reading, storable
from questions.authoring import selecting
from questions.authoring.wording import change_wording
from questions.generated import generator_of
from questions.generation import Generator, Selection
from questions.generation.template_list import PROPOSED

SCHEMA = task.SCHEMA


def begin(ontology: Ontology) -> Consultation:
    part = Part(request=storable(task.request(generator_of(ontology.latest_version()))))
    kind = Consultation.Kind.TEMPLATES
    return parts.begin(ontology.course, [part], kind=kind, subject=ontology.name, ontology=ontology)


def generator_for(consultation: Consultation) -> Generator:
    assert consultation.ontology
    return generator_of(consultation.ontology.latest_version())


def read(part: Part, reply: str) -> Reading:
    """Each template is stored with its examples, for the author to judge it by."""
    generator = generator_for(part.consultation)
    reading = task.Reader(generator).read(reply, part.found if part.is_answered else part.asked)
    if not reading.found["templates"]:
        return Reading(faults=reading.faults or ["The reply has no templates."])
    proposed = task.as_proposed(generator, reading.found)
    for entry, template in zip(reading.found["templates"], task.templates_in(reading.found), strict=True):
        found = proposed.yield_of(template)
        examples = [
            {"stem": storable(one.stem), "options": list(map(storable, one.options)), "answer": one.answer}
            for one in found.examples
        ]
        summary = {"count": found.count, "has_more": found.has_more, "problem": storable(found.problem)}
        entry["yield"] = summary | {"examples": examples}
    return reading


def keep(part: Part) -> None:
    """Nothing, until the author accepts."""


def follow_up(consultation: Consultation) -> Part | None:
    """The second pass, in which the assistant sees what its templates gave. Its list replaces the first."""
    every = list(consultation.parts.all())
    if len(every) != 1 or not (first := every[0]).is_answered:
        return None
    request, _ = task.revision_request(generator_for(consultation), Reading(first.found))
    parts.add(consultation, [Part(request=storable(request), asked=first.found | {"templates": []})], first=2)
    return consultation.parts.get(number=2)


@transaction.atomic
def accept(author: Membership, part: Part, chosen: Collection[str], unticks_others: bool) -> Job:
    """`chosen` are the entries that the author ticked, each as "list:key"."""
    consultation = part.consultation
    assert consultation.ontology
    found = {name: [one for one in listed if f"{name}:{one['key']}" in chosen] for name, listed in part.found.items()}
    if not any(found.values()):
        raise InputError("Tick something to accept.")
    parts.accept(consultation)
    templates = task.templates_in(found)
    plans = {template.plan.id for template in templates}
    superseded = [
        template.id
        for template, origin, _ in generator_for(consultation).templates
        if origin == PROPOSED or task.is_marked(template.id)
        if template.plan.id in plans or (unticks_others and templates)
    ]

    def with_names(wording: dict[str, Any]) -> dict[str, Any]:
        return wording | {"names": wording.get("names", {}) | task.names_in(found)}

    def with_templates(old: Selection) -> Selection:
        # One that is there already may have been edited since.
        new = [template for template in templates if not selecting.written_in(old, template.id)]
        ticks = dict.fromkeys(superseded, False) | {template.id: True for template in templates}
        return replace(task.with_notes(old, found), templates=[*new, *old.templates], ticks={**old.ticks, **ticks})

    job = selecting.change_selection(author, consultation.ontology, with_templates)
    return change_wording(author, consultation.ontology, with_names, job.next_url) if found["names"] else job
