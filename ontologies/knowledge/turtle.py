"""An ontology's stated triples as Turtle that any tool can read."""

import re
from collections import defaultdict
from collections.abc import Iterator, MutableSequence
from functools import cache

import pyoxigraph

from .iris import is_valid, mended
from .record import Stated
from .terms import Literal, is_blank
from .triples import column
from .vocabulary import RDF, STANDARD_PREFIXES, XSD

_PREFIX = re.compile(r"([A-Za-z][\w-]*)?", re.ASCII)
_NAMESPACE_AND_NAME = re.compile(r"(.*[#/])(\w[\w-]*)", re.ASCII)
_LANGUAGE = re.compile(r"[a-z]+(-[a-z0-9]+)*")


def as_turtle(stated: Stated) -> Iterator[str]:
    """The text in pieces, a subject at a time, so that it can be sent as it is made."""
    prefixes = {
        name: iri
        for name, iri in (STANDARD_PREFIXES | stated.prefixes).items()
        if _PREFIX.fullmatch(name) and is_valid(iri)
    }
    short = {iri: name for name, iri in prefixes.items()}

    def spelt_iri(iri: str) -> str:
        parts = _NAMESPACE_AND_NAME.fullmatch(iri)
        return f"{short[parts[1]]}:{parts[2]}" if parts and parts[1] in short else f"<{mended(iri)}>"

    @cache
    def spelt(number: int) -> str:
        term = stated.terms[number]
        if not isinstance(term, Literal):
            return term if is_blank(term) else spelt_iri(term)
        text = str(pyoxigraph.Literal(term.text))
        if language := _LANGUAGE.match(term.language.replace("_", "-")):
            return f"{text}@{language[0]}"
        return text if term.datatype in (XSD.string, RDF.langString) else f"{text}^^{spelt_iri(term.datatype)}"

    yield "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items())
    about: defaultdict[int, MutableSequence[int]] = defaultdict(column)
    for predicate, pairs in sorted(stated.relations.items()):
        for subject, value in pairs:
            about[subject].extend((predicate, value))
    for subject, flat in sorted(about.items()):
        values = defaultdict(list)
        for predicate, value in zip(flat[::2], flat[1::2], strict=True):
            values["a" if stated.terms[predicate] == RDF.type else spelt(predicate)].append(spelt(value))
        statements = " ;\n    ".join(f"{verb} {', '.join(objects)}" for verb, objects in values.items())
        yield f"\n{spelt(subject)} {statements} .\n"
