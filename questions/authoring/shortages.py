"""Generating just the kinds of question that a blueprint lacks."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.urls import reverse

from accounts.models import Membership
from config.errors import InputError
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from ontologies.models import Ontology
from questions.authoring.generating import ready_to_vet
from questions.bank import api as bank
from questions.generated import generator_of, made_from, sources_of
from questions.generation import Generator, Request
from questions.models import Version

# Some will be rejected, and some will clash.
DRAFTS_FOR_EACH = 2
MODELS_READ = 200


@dataclass(frozen=True)
class Want:
    count: int
    level: str
    concept: str = ""
    valid_only: bool = False

    def __str__(self) -> str:
        return (f"{self.level} ones" if self.level else "questions") + (f" in {self.concept}" if self.concept else "")


def start_topping_up(author: Membership, wants: Sequence[Want], return_to: str, test_id: int) -> Job:
    return jobs.start(
        top_up,
        author.course,
        "Generating the questions that the blueprint lacks",
        by=author,
        queue=Queue.HEAVY,
        next_url=return_to,
        wants=list(map(asdict, wants)),
        seed=secrets.randbits(31),
        test_id=test_id,
    )


def top_up(run: Run, wants: list[dict[str, Any]], seed: int, test_id: int) -> None:
    course = run.job.course
    drafts: list[bank.Draft] = []
    unmet = []
    for place, want in enumerate(Want(**fields) for fields in wants):
        made: list[bank.Draft] = []
        for ontology in course.ontologies.order_by("-pk"):
            run.progress(f"Writing {want}", place / len(wants))
            if (count := DRAFTS_FOR_EACH * want.count - len(made)) > 0:
                made += _generate(ontology, want, count, seed, [*drafts, *made])
        drafts += made
        if len(made) < want.count:
            unmet.append(f"{len(made)} of the {want.count} {want}")
    advice = f"The sources give only {' and '.join(unmet)}. Write the rest, or ask for fewer." if unmet else ""
    if not drafts:
        raise InputError(advice)
    queue = reverse("questions:vet", args=[course.pk]) + f"?batch={run.job.pk}&test={test_id}"
    bank.publish(run, drafts, ready_to_vet(len(drafts), advice), queue)


def _generate(ontology: Ontology, want: Want, count: int, seed: int, fresh: list[bank.Draft]) -> list[bank.Draft]:
    """Like the source's latest questions: with as many options, and for their audience."""
    origin, existing = ontology.latest_version(), made_from(ontology).order_by("-pk")
    generator = generator_of(origin)
    request = Request(count, seed, difficulty=want.level or None, valid_only=want.valid_only, concept=want.concept)
    in_concept = list(existing.filter(question__concept__name=want.concept)[:MODELS_READ])
    if latest := next(iter(in_concept), None) or existing.first():
        request = replace(request, options=len(latest.source["options"]), audience=latest.audience)
    known = sources_of(ontology)
    unsaved = (draft.version for draft in fresh)
    known += [(version.source, version.source_answer) for version in unsaved if version.ontology_version == origin]
    questions = generator.generate(request, known).questions
    if not questions and (alias := _generators_name(generator, in_concept)) not in ("", want.concept):
        questions = generator.generate(replace(request, concept=alias), known).questions
    drafts = [bank.generated_draft(question, origin, request.audience) for question in questions]
    for draft in drafts:
        draft.concept = want.concept or draft.concept
    return drafts


def _generators_name(generator: Generator, versions: list[Version]) -> str:
    """What the generator calls a concept that an author has named, if its questions all share one there."""
    names = {generator.concept(version.source, version.source_answer) for version in versions} - {""}
    return names.pop() if len(names) == 1 else ""
