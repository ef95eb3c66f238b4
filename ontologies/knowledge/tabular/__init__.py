"""A table of facts as an ontology: a row is an entity, and its columns are properties."""

from collections.abc import Sequence
from typing import Any

import pyoxigraph

from config.errors import InputError
from tables import Sheet

from ..builder import Builder
from ..terms import Term
from ..vocabulary import TABLE_BASE
from .conversion import Conversion
from .guessing import guess
from .mapping import SheetMapping, choices_for

PREVIEW_ROWS = 30
MOST_COLUMNS = 1000  # of all the sheets together


def mappings_for(sheets: Sequence[Sheet], mapping: list[dict[str, Any]]) -> list[SheetMapping]:
    """The guess for each sheet, with the author's choices laid over it."""
    if not any(sheet.rows and len(sheet.header) > 1 for sheet in sheets):
        raise InputError(
            f"{sheets[0].place}: this is not a table of facts. One needs a row of headings, at least two columns, "
            "and a row for each thing."
        )
    if sum(len(sheet.header) for sheet in sheets) > MOST_COLUMNS:
        raise InputError(f"{sheets[0].file}: there are more than {MOST_COLUMNS:,} columns, which is the limit.")
    return [found.with_choices(choices_for(sheet, mapping)) for sheet, found in zip(sheets, guess(sheets), strict=True)]


def preview(sheets: Sequence[Sheet], mapping: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each sheet's first rows and its mapping, for the author to confirm."""
    return [
        {
            "place": sheet.place,
            "size": len(sheet.rows),
            "header": sheet.header,
            "rows": [row.cells for row in sheet.rows[:PREVIEW_ROWS]],
            "mapping": found.as_json(sheet),
            "doubts": {heading: column.doubt for heading, column in found.columns.items() if column.doubt},
        }
        for sheet, found in zip(sheets, mappings_for(sheets, mapping), strict=True)
    ]


def add_tables(sheets: Sequence[Sheet], mapping: list[dict[str, Any]], builder: Builder) -> None:
    conversion = Conversion(sheets, mappings_for(sheets, mapping))
    builder.add(pyoxigraph.Triple(*map(_node, triple)) for triple in conversion.triples())
    builder.notes += conversion.notes
    builder.prefixes |= {space: f"{TABLE_BASE}{space}/" for space in ("thing", "class", "property")}


def _node(term: Term) -> Any:
    if isinstance(term, str):
        return pyoxigraph.NamedNode(term)
    return pyoxigraph.Literal(term.text, datatype=pyoxigraph.NamedNode(term.datatype))
