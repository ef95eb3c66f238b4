"""The RDF syntaxes, through pyoxigraph, which never opens a connection or a file."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from pyoxigraph import RdfFormat, parse

from ..builder import Builder
from ..faults import CUT_SHORT, Unreadable, check_nesting, line_at
from ..vocabulary import FILE_BASE, SCHEMA
from .syntax import as_utf8

_ID_THAT_IS_NO_NAME = re.compile(rb'\brdf:ID="((?:[\d.-]|[^"]*?[^"\w.\x80-\xff-])[^"]*)"')
_SCHEMA_ORG_CONTEXT = re.compile(
    rb'("@context"\s*:[\s\[]*)"https?://schema\.org/?(?:docs/jsonldcontext\.json(?:ld)?)?"'
)


def read_turtle(data: bytes, builder: Builder) -> None:
    """TriG takes in Turtle and N-Triples. Named graphs are read as one."""
    data = as_utf8(data)
    check_nesting(data)
    add_parsed(data, RdfFormat.TRIG, builder)


def read_n_quads(data: bytes, builder: Builder) -> None:
    add_parsed(as_utf8(data), RdfFormat.N_QUADS, builder)


def read_json_ld(data: bytes, builder: Builder) -> None:
    # schema.org's published context amounts to its vocabulary, and is the one that most files name.
    data = _SCHEMA_ORG_CONTEXT.sub(rb'\1{"@vocab": "%s"}' % SCHEMA.base.encode(), as_utf8(data))
    check_nesting(data)
    try:
        add_parsed(data, RdfFormat.JSON_LD, builder)
    except Unreadable as error:
        if "LoadDocumentCallback" not in str(error):
            raise
        remote = re.search(rb'"@(?:context|import)"\s*:[\s\[]*"([^"]*)"', data)
        address = f" ({remote[1].decode()})" if remote else ""
        raise Unreadable(
            f"its context is kept elsewhere{address}, and Ontoquiz never fetches one. "
            'Paste the context into the file as the value of "@context", or save the ontology in another syntax',
            remote and line_at(data, remote.start()),
        ) from error


def read_rdf_xml(data: bytes, builder: Builder) -> None:
    from lxml import etree

    from .markup import plain_xml, tree

    try:
        add_parsed(_with_valid_ids(plain_xml(data)), RdfFormat.RDF_XML, builder)
    except Unreadable as error:
        if error.line is None:
            root = tree(data)
            position = _tags_before_fault(_with_valid_ids(etree.tostring(root, encoding="utf-8")))
            error.line = next((tag.sourceline for tag in islice(root.iter(), position, None)), None)
        raise


def add_parsed(data: bytes, syntax: RdfFormat, builder: Builder) -> None:
    parser = parse(builder.metered(data), syntax, base_iri=FILE_BASE, lenient=True, rename_blank_nodes=True)
    try:
        builder.add(parser)
    except SyntaxError as error:
        cause = re.sub(r"^Parser error [^:]*: ", "", error.msg)
        is_cut_short = re.match("Unexpected end|.*end of file", cause) or (
            error.end_lineno == line_at(data, len(data)) > 1 and not data.endswith((b".", b"}", b"]"))
        )
        raise Unreadable(CUT_SHORT if is_cut_short else cause, error.lineno, error.offset) from error
    except MemoryError as error:
        raise Unreadable("one value is longer than 16 MB, or a quotation mark or bracket is never closed") from error
    builder.prefixes = dict(sorted(parser.prefixes.items())) | builder.prefixes


def _with_valid_ids(data: bytes) -> bytes:
    """rdf:ID="1984" is not allowed, but what it means is plain."""
    return _ID_THAT_IS_NO_NAME.sub(rb'rdf:about="#\1"', data)


def _tags_before_fault(data: bytes) -> int:
    """pyoxigraph gives no place for a fault in RDF/XML, so feed it one tag at a time and see where it stops."""
    feed = _TagByTag(data)
    with suppress(SyntaxError):
        for _ in parse(feed, RdfFormat.RDF_XML, base_iri=FILE_BASE, lenient=True):  # type: ignore[arg-type]
            pass
    return max(feed.opened - 1, 0)


class _TagByTag(io.RawIOBase):
    def __init__(self, data: bytes) -> None:
        self.pieces: Iterator[re.Match[bytes]] = re.finditer(rb"<?[^<]{1,1000}", data)
        self.opened = 0

    def read(self, size: Any = -1) -> bytes:
        piece = next(self.pieces, [b""])[0]
        self.opened += piece.startswith(b"<") and not piece.startswith(b"</")
        return piece
