"""The bank's generated questions, and the generator that stands behind each."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from jobs.running import Run
from ontologies.api import index_of
from ontologies.knowledge import Index
from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.generation import Generator, Selection, Template, Wording
from questions.models import Question, Version

BATCH = 50


def generator_of(version: OntologyVersion, wording: dict[str, Any] | None = None) -> Generator:
    """With the source's own selection, and its own wording unless another is being tried out."""
    ontology = version.ontology
    if wording is not None:
        return Generator(index_of(version), Wording.from_json(wording), Selection.from_json(ontology.selection))
    return _kept_generator(index_of(version), json.dumps([ontology.wording, ontology.selection], sort_keys=True))


@lru_cache(maxsize=2)
def _kept_generator(index: Index, settings: str) -> Generator:
    wording, selection = json.loads(settings)
    return Generator(index, Wording.from_json(wording), Selection.from_json(selection))


def made_from(ontology: Ontology) -> QuerySet[Version]:
    """The current version of every question in the bank that came from the ontology."""
    return Version.objects.filter(current_of__course=ontology.course_id, ontology_version__ontology=ontology)


def untouched_drafts(ontology: Ontology) -> QuerySet[Version]:
    """Those that no one has edited, decided on or rated."""
    return made_from(ontology).filter(is_frozen=False, current_of__status=Question.Status.DRAFT)


def from_template(versions: QuerySet[Version], template_id: str) -> QuerySet[Version]:
    return versions.alias(template_id=Cast(KT("source__template__id"), TextField())).filter(template_id=template_id)


def template_behind(version: Version) -> Template | None:
    """As it read when the question was made. A question from before there were templates has none."""
    return Template.from_json(version.source["template"]) if "template" in version.source else None


def sources_of(ontology: Ontology) -> list[tuple[Any, int]]:
    """What a generator needs in order not to repeat the bank."""
    return list(made_from(ontology).values_list("source", "source_answer"))


def using(versions: QuerySet[Version], iri: str) -> QuerySet[Version]:
    """Those that have the IRI, or the text of a value, in their stem or among their options."""
    as_text = versions.alias(source_text=Cast("source", TextField()))
    return as_text.filter(source_text__contains=json.dumps(iri, ensure_ascii=False))


def in_batches(run: Run, versions: QuerySet[Version], step: str) -> Iterator[list[Version]]:
    ids = list(versions.values_list("pk", flat=True))
    for batch in run.batches(step, ids, BATCH):
        yield list(Version.objects.filter(pk__in=batch))
