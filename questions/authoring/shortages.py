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
from questions.authoring.generating import draft_from, ready_to_vet
from questions.bank import api as bank
from questions.generated import generator_of, made_from, sources_of
from questions.generation import Request
from questions.models import Version

# Some will be rejected, and some will clash.
DRAFTS_FOR_EACH = 2
# A topic also yields questions in neighbouring concepts, which are dropped.
TRIES_FOR_A_CONCEPT = 8
MODELS_READ = 200


@dataclass(frozen=True)
class Want:
    count: int
    level: str
    concept: str = ""
    valid_only: bool = False

    def __str__(self) -> str:
        return f"{self.level} ones" + (f" in {self.concept}" if self.concept else "")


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
    advice = f"The ontologies give only {' and '.join(unmet)}. Write the rest, or ask for fewer." if unmet else ""
    if not drafts:
        raise InputError(advice)
    queue = reverse("questions:vet", args=[course.pk]) + f"?batch={run.job.pk}&test={test_id}"
    bank.publish(run, drafts, ready_to_vet(len(drafts), advice), queue)


def _generate(ontology: Ontology, want: Want, count: int, seed: int, fresh: list[bank.Draft]) -> list[bank.Draft]:
    """Like the concept's other questions: on their classes and properties, with as many options, for their audience."""
    origin, existing = ontology.latest_version(), made_from(ontology)
    generator = generator_of(origin)
    models = existing.filter(question__concept__name=want.concept) if want.concept else existing
    recent = list(models.order_by("-pk")[:MODELS_READ])
    topics = [iri for iri in _topics(recent) if generator.index.number(iri) is not None] if want.concept else []
    if want.concept and not topics:
        return []
    request = Request(
        count=count * (TRIES_FOR_A_CONCEPT if want.concept else 1),
        seed=seed,
        level=want.level,
        valid_only=want.valid_only,
        topics=tuple(topics),
    )
    if recent:
        request = replace(request, options=len(recent[0].source["options"]), audience=recent[0].audience)
    known = sources_of(ontology)
    unsaved = (draft.version for draft in fresh)
    known += [(version.source, version.source_answer) for version in unsaved if version.ontology_version == origin]
    questions = generator.generate(request, known).questions
    suitable = [question for question in questions if want.concept in ("", question.concept)]
    return [draft_from(question.as_json(), origin, request.audience) for question in suitable[:count]]


def _topics(versions: list[Version]) -> list[str]:
    leads = (lead for version in versions for lead in version.source["conditions"][:1])
    return sorted({lead.get("property") or lead["target"] for lead in leads})
