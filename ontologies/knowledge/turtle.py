"""A source's stated triples as Turtle that any tool can read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import quote

import pyoxigraph

from .iris import is_valid, mended
from .record import Stated
from .terms import Literal, is_blank
from .vocabulary import RDF, STANDARD_PREFIXES, XSD

PIECE = 1_000_000  # bytes

_PREFIX = re.compile(r"([A-Za-z][\w-]*)?", re.ASCII)


def as_turtle(stated: Stated) -> Iterator[bytes]:
    """In pieces, so that a large one is never in memory whole."""

    @cache
    def node(number: int) -> Any:
        term = stated.terms[number]
        if isinstance(term, Literal):
            return _literal(term)
        return pyoxigraph.BlankNode(f"b{number}") if is_blank(term) else _named(term)

    # Sorted, so that the writer can gather what is said of each subject. One number a triple is the leanest way.
    packed = sorted((s << 64) | (p << 32) | o for p, pairs in stated.relations.items() for s, o in pairs)
    triples = (pyoxigraph.Triple(node(n >> 64), node(n >> 32 & 0xFFFFFFFF), node(n & 0xFFFFFFFF)) for n in packed)
    prefixes = {
        name: _named(iri).value
        for name, iri in (STANDARD_PREFIXES | stated.prefixes).items()
        if _PREFIX.fullmatch(name) and is_valid(iri)
    }
    with SpooledTemporaryFile(PIECE) as file:
        pyoxigraph.serialize(triples, file, pyoxigraph.RdfFormat.TURTLE, prefixes=prefixes)
        file.seek(0)
        while piece := file.read(PIECE):
            yield piece


def _named(iri: str) -> pyoxigraph.NamedNode:
    try:
        return pyoxigraph.NamedNode(mended(iri))
    except ValueError:  # a fault in its host or port
        scheme, _, rest = mended(iri).partition(":")
        return pyoxigraph.NamedNode(f"{scheme}:{quote(rest, safe='')}")


def _literal(term: Literal) -> pyoxigraph.Literal:
    if term.language:
        with suppress(ValueError):
            return pyoxigraph.Literal(term.text, language=term.language.replace("_", "-"))
    datatype = XSD.string if term.datatype == RDF.langString else term.datatype
    return pyoxigraph.Literal(term.text, datatype=_named(datatype))
