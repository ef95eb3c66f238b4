"""The three kinds of RDF term: an IRI and a blank node are strings, and a literal is a `Literal`."""

import re
from typing import NamedTuple
from urllib.parse import unquote


class Literal(NamedTuple):
    text: str
    datatype: str
    language: str = ""


Term = str | Literal


def is_blank(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("_:")


def local_name(iri: str) -> str:
    """The last part of an IRI, as Protégé shows it."""
    return unquote(iri.partition("#")[2] or re.split("[/:]", iri.rstrip("/#"))[-1])
