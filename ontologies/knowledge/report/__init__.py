"""The readiness report: what an ontology holds, and what stands between it and good questions."""

from typing import Any, get_args

from ..display import Display
from ..index import Index
from ..names import languages
from .findings import Level
from .oddities import oddities
from .readiness import limits_on_questions
from .tables import columns_read, findings_for_tables, rows_read


def describe(index: Index, language: str) -> dict[str, Any]:
    """The report as JSON, its gravest findings first."""
    display = Display(index, language)
    if all(file.syntax == "table" for file in index.stated.files):
        findings = list(findings_for_tables(display))
    else:
        findings = [*limits_on_questions(display), *oddities(display)]
    return {
        "files": [file._asdict() for file in index.stated.files],
        "triples": index.stated.size - sum(1 + len(index.relation(term)) for term in index.layout_terms),
        "inferred": sum(map(len, index.inferred.relations.values())),
        "reasoner": index.inferred.reasoner,
        "classes": len(index.classes),
        "properties": len(index.object_properties | index.data_properties),
        "individuals": len(index.individuals),
        "language": language,
        "rows": rows_read(index),
        "columns": columns_read(index),
        "findings": sorted(findings, key=lambda found: get_args(Level).index(found["level"])),
    }


def main_language(index: Index) -> str:
    """English, unless the labels are all in other languages."""
    tags = languages(index)
    return "en" if not tags or any(tag.partition("-")[0] == "en" for tag in tags) else tags[0]
