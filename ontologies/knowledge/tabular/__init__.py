"""A table of facts as an ontology: a row is a thing, and its columns are properties."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pyoxigraph

from config.errors import InputError
from tables import Sheet
from tables.encodings import spellings

from ..builder import Builder
from ..index import Index
from ..terms import Term
from ..vocabulary import TABLE_BASE
from .choices import check_headings, choices_for
from .conversion import Conversion
from .guessing import guess
from .mapping import Choices, Role, SheetMapping
from .naming import row_names

PREVIEW_ROWS = 30
MOST_COLUMNS = 1000  # of all the sheets together


def mappings_for(sheets: Sequence[Sheet], mapping: list[Choices]) -> list[SheetMapping]:
    """Each sheet as the author has chosen, and otherwise as guessed."""
    if not any(sheet.rows and len(sheet.header) > 1 for sheet in sheets):
        raise InputError(
            f"{sheets[0].place}: this is not a table of facts. One needs at least two columns, "
            "and a row for each thing. For lecture notes, choose “Start from notes” on the upload page."
        )
    choices = choices_for(sheets, mapping)
    widths = (len(s.rows if c.get("transposed") else s.header) for s, c in zip(sheets, choices, strict=True))
    if sum(widths) > MOST_COLUMNS:
        raise InputError(f"{sheets[0].file}: there are more than {MOST_COLUMNS:,} columns, which is the limit.")
    mappings = guess(sheets, choices)
    check_headings([found.sheet for found in mappings], mapping)
    return mappings


def preview(sheets: Sequence[Sheet], mapping: list[Choices]) -> list[dict[str, Any]]:
    """Each sheet's first rows and its mapping, for the author to confirm."""
    return list(map(_preview, mappings_for(sheets, mapping)))


def _preview(found: SheetMapping) -> dict[str, Any]:
    sheet, naming = replace(found.sheet, rows=found.sheet.rows[:PREVIEW_ROWS]), found.headings(Role.NAME)
    return {
        "place": sheet.place,
        "size": len(found.sheet.rows),
        "header": sheet.header,
        "rows": [row.cells for row in sheet.rows],
        "names": row_names(sheet, naming) if naming else [],
        "mapping": found.as_json(),
        "choices": found.choices,
        "questions": found.doubts,
        "doubts": {heading: column.doubt for heading, column in found.columns.items() if column.doubt},
        "reasons": {heading: column.reason for heading, column in found.columns.items() if column.reason},
        "spellings": spellings(sheet.accented, sheet.encoding) if sheet.encoding else {},
    }


def add_tables(sheets: Sequence[Sheet], mapping: list[Choices], builder: Builder, earlier: Index | None = None) -> None:
    mappings = mappings_for(sheets, mapping)
    conversion = Conversion(mappings, earlier)
    builder.add(pyoxigraph.Triple(*map(_node, triple)) for triple in conversion.triples())
    builder.notes += [*(doubt for found in conversion.mappings for doubt in _doubts(found)), *conversion.notes]
    builder.prefixes |= {space: f"{TABLE_BASE}{space}/" for space in ("thing", "class", "property", "layout")}


def _doubts(mapping: SheetMapping) -> Iterator[str]:
    place = mapping.sheet.place
    yield from (f"{place}: {doubt}" for doubt in mapping.doubts.values())
    yield from (f"{place}, column “{h}”: {column.doubt}" for h, column in mapping.columns.items() if column.doubt)


def _node(term: Term) -> Any:
    if isinstance(term, str):
        return pyoxigraph.NamedNode(term)
    return pyoxigraph.Literal(term.text, datatype=pyoxigraph.NamedNode(term.datatype))
