"""The bank's generated questions, and the generator that stands behind each."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from jobs.running import Run
from ontologies.api import index_of
from ontologies.knowledge import Index
from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.generation import Generator, Wording
from questions.models import Version

BATCH = 50


def generator_of(version: OntologyVersion, wording: dict[str, Any] | None = None) -> Generator:
    """With the ontology's own wording, unless another is being tried out."""
    if wording is not None:
        return Generator(index_of(version), Wording.from_json(wording))
    return _kept_generator(index_of(version), json.dumps(version.ontology.wording, sort_keys=True))


@lru_cache(maxsize=2)
def _kept_generator(index: Index, wording: str) -> Generator:
    return Generator(index, Wording.from_json(json.loads(wording)))


def made_from(ontology: Ontology) -> QuerySet[Version]:
    """The current version of every question in the bank that came from the ontology."""
    return Version.objects.filter(current_of__course=ontology.course_id, ontology_version__ontology=ontology)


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
