"""What follows from a source's having come from notes: its lists are partial, and its questions have quotations."""

from functools import lru_cache
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from pyroaring import BitMap

from ontologies.models import Ontology
from ontologies.models import Version as OntologyVersion
from questions.assistant.notes.workbook import QUOTATIONS, quoted_facts
from questions.assistant.tasks.facts import Fact
from questions.authoring.selecting import with_list
from questions.generated import generator_of
from questions.generation import Selection
from questions.generation.source.handles import as_stored, handles_in
from questions.models import Version

MOST_SHOWN = 4


def is_from_notes(version: OntologyVersion) -> bool:
    return any(entry.get("sheet") == QUOTATIONS for entry in version.upload.mapping)


def mark_lists_partial(version: OntologyVersion, **_: Any) -> None:
    """Notes give examples, and seldom everything. The author's word on a list stands."""
    if not is_from_notes(version):
        return
    material = generator_of(version).material
    relations = {column: material.index.relation(column) for column in material.properties.columns}
    lists = [column for column, pairs in relations.items() if len(pairs) > len(BitMap(pairs.subjects))]
    with transaction.atomic():
        ontology = Ontology.objects.select_for_update().get(pk=version.ontology_id)
        selection = Selection.from_json(ontology.selection)
        for name in {material.properties.short_name(column) for column in lists} - {*selection.complete}:
            selection = with_list(selection, name, is_complete=False)
        ontology.selection = selection.as_json()
        ontology.save(update_fields=["selection"])


def behind(question: Version) -> list[str]:
    """The words of the notes that tie the key to what the stem tells."""
    if not (origin := question.ontology_version) or not is_from_notes(origin):
        return []
    material, source = generator_of(origin).material, question.source
    handles, key = handles_in(source | {"options": []}), source["options"][question.source_answer]

    def name(stored: str) -> str:
        term = material.index.number(stored)
        return (stored if term is None else material.captions.names.of(term) or "").casefold()

    columns = material.properties.columns
    headings = {columns[term].heading.casefold() for term in map(material.index.number, handles) if term in columns}
    names = {name(stored) for stored in (key, *map(as_stored, handles))}
    facts = [fact for file in origin.upload.sources.all() for fact in _facts_in(file.name, file.file.name)]
    related = [fact for fact in facts if fact.thing.casefold() in names and fact.property.casefold() in headings]
    # A number is written otherwise in a question, and a NOT question tells a value that its key lacks.
    exact = [fact for fact in related if fact.value.casefold() in names]
    return list(dict.fromkeys(fact.quote for fact in exact or related))[:MOST_SHOWN]


@lru_cache(maxsize=8)
def _facts_in(name: str, stored_name: str) -> list[Fact]:
    """A stored file never changes."""
    if not name.lower().endswith(".xlsx"):
        return []
    with default_storage.open(stored_name) as file:
        return quoted_facts(name, file.read())
