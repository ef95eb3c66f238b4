"""Read files of any syntax as one set of triples. Nothing but the given files is ever opened."""

import json
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from config.errors import InputError
from tables import Sheet, read_sheets

from ..builder import Builder
from ..faults import Unreadable, line_at
from ..index import Index
from ..record import SourceFile, Stated
from .archives import Document, documents
from .syntax import Syntax, identify, opening

# By name, so that a file pays for loading its own parser alone.
READERS = {
    Syntax.RDF_XML: "rdf.read_rdf_xml",
    Syntax.TURTLE: "rdf.read_turtle",
    Syntax.N_TRIPLES: "rdf.read_turtle",
    Syntax.TRIG: "rdf.read_turtle",
    Syntax.N_QUADS: "rdf.read_n_quads",
    Syntax.JSON_LD: "rdf.read_json_ld",
    Syntax.OWL_XML: "owl.read_owl_xml",
    Syntax.FUNCTIONAL: "owl.read_functional",
    Syntax.MANCHESTER: "owl.read_manchester",
    Syntax.OBO: "owl.read_obo",
}
WHAT_IS_READ = (
    "Ontoquiz reads tables saved as .csv or .xlsx, and also RDF/XML, Turtle, N-Triples, N-Quads, TriG, JSON-LD, "
    "OWL/XML, functional syntax, Manchester syntax and OBO. For lecture notes, choose “Start from notes” on the upload "
    "page."
)


def read(
    paths: Sequence[Path], mapping: list[dict[str, Any]], earlier: Index | None, progress: Callable[[float, str], None]
) -> Stated:
    step = ""
    builder = Builder(lambda done: progress(done, step))
    tables = []
    for document, syntax in _recognised(paths, builder.notes):
        progress(0, step := f"Reading {document.name}")
        builder.files.append(SourceFile(document.name, str(syntax)))
        if syntax == Syntax.TABLE:
            tables.append(document)
        else:
            _read_document(document, syntax, builder)
    if tables:
        from ..tabular import add_tables

        add_tables(_sheets(tables, mapping), mapping, builder, earlier)
    if not builder.size:
        raise InputError(f"{', '.join(path.name for path in paths)}: there is no statement to read. {WHAT_IS_READ}")
    return builder.finish()


def read_tables(paths: Sequence[Path], mapping: list[dict[str, Any]]) -> list[Sheet]:
    return _sheets([document for document, syntax in _recognised(paths, []) if syntax == Syntax.TABLE], mapping)


def _sheets(tables: list[Document], mapping: list[dict[str, Any]]) -> list[Sheet]:
    from ..tabular.choices import encoding_for

    return [
        sheet
        for table in tables
        for sheet in read_sheets(table.name, table.data, encoding=encoding_for(table.name, mapping))
    ]


def _recognised(paths: Sequence[Path], notes: list[str]) -> Iterator[tuple[Document, Syntax]]:
    """An archive may hold other files too, such as a licence; a file given by itself must be readable."""
    passed_over = []
    for document in documents(paths):
        if syntax := identify(document):
            yield document, syntax
        elif document.archive:
            passed_over.append(document.name)
        else:
            raise InputError(f"{document.name}{_why_unrecognised(document.data)} {WHAT_IS_READ}")
    if passed_over:
        notes.append(f"These files in the archive cannot be read, and were passed over: {', '.join(passed_over)}.")


def _why_unrecognised(data: bytes) -> str:
    head = opening(data)
    if not head:
        return ": the file is empty, or has only comments."
    if "\0" in head or head.startswith("%PDF"):
        return ": this is not a text file or a workbook."
    if "<html" in head[:2000].lower():
        return ": this is a web page. If it came from a site such as GitHub, download the raw file."
    first = head.splitlines()[0].strip()[:60]
    line = data[:200_000].decode(json.detect_encoding(data), errors="replace").partition(first)[0].count("\n") + 1
    return f", line {line}: this cannot be read, as no known format begins with “{first}”."


def _read_document(document: Document, syntax: Syntax, builder: Builder) -> None:
    module, function = READERS[syntax].split(".")
    try:
        getattr(import_module(f"{__name__}.{module}"), function)(document.data, builder)
    except UnicodeDecodeError as error:
        fault = Unreadable("the text is not UTF-8; save the file as UTF-8", line_at(error.object, error.start))
        raise fault.located(document.place, syntax) from error
    except Unreadable as error:
        raise error.located(document.place, syntax) from error
