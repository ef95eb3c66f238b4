"""Tell a file's syntax from its content. Only a text table, which has no mark of its own, goes by its name."""

import json
import re
from enum import StrEnum

from tables import is_workbook

from .archives import Document


class Syntax(StrEnum):
    RDF_XML = "RDF/XML"
    TURTLE = "Turtle"
    N_TRIPLES = "N-Triples"
    N_QUADS = "N-Quads"
    TRIG = "TriG"
    JSON_LD = "JSON-LD"
    OWL_XML = "OWL/XML"
    FUNCTIONAL = "OWL functional syntax"
    MANCHESTER = "Manchester syntax"
    OBO = "OBO"
    TABLE = "table"


SAMPLE_BYTES = 200_000
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods")

_NODE = r"(?:<[^<>\n]*>|_:\S+)"
_STATEMENT = (
    rf"""[ \t]*{_NODE}[ \t]*<[^<>\n]*>[ \t]*(?:{_NODE}|"(?:[^"\\\n]|\\.)*+"(?:\^\^<[^<>\n]*>|@[\w-]+)?)[ \t]*"""
)
_XML_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+"
_RDF_NAMESPACE = "www.w3.org/1999/02/22-rdf-syntax-ns"

# Tried in order, on the text that follows any opening comments.
OPENINGS = {
    Syntax.OWL_XML: _XML_PROLOG + r"<(\w+:)?Ontology\b(?![^>]*\brdf:about)(?=[^>]*xmlns)",
    Syntax.RDF_XML: rf"{_XML_PROLOG}<((\w+:)?RDF(\s|$)|(?!html)[\w:.-]+\s[^>]*{_RDF_NAMESPACE})",
    Syntax.FUNCTIONAL: r"(Prefix|Ontology)\s*\(",
    Syntax.MANCHESTER: r"(Prefix|Ontology|Class|Individual|(Object|Data|Annotation)Property):\s",
    Syntax.OBO: r"format-version:|([\w-]+:[^\n]*\n\s*)*+\[(Term|Typedef|Instance)\]",
    Syntax.JSON_LD: r"""(?=[\[{][\s\[{]*")(?=.*?"@(context|id|graph|type)")""",
    Syntax.N_TRIPLES: _STATEMENT + r"\.",
    Syntax.TURTLE: r"@prefix|@base|(?i:prefix\s+\S*:|base\s*<|graph\s+<)|@?(?i:version)\s+[\"']|_:\w|[\[{]\s*<"
    r"|<(\w+:[^<>\s]*|[#/.][^<>\s]*)>|<[^<>\s]*>\s*(a\s+<|<[^<>\s]*[:#])",
}


def identify(document: Document) -> Syntax | None:
    if is_workbook(document.data):
        return Syntax.TABLE
    head = opening(document.data)
    syntax = next((syntax for syntax, pattern in OPENINGS.items() if re.match(pattern, head, re.DOTALL)), None)
    if syntax in (Syntax.TURTLE, Syntax.N_TRIPLES):
        return _turtle_dialect(syntax, head, document.data[-SAMPLE_BYTES:].decode(errors="replace"))
    suffixes = TABLE_SUFFIXES if document.archive else (*TABLE_SUFFIXES, ".txt")
    return syntax or (Syntax.TABLE if document.name.lower().endswith(suffixes) else None)


def opening(data: bytes) -> str:
    head = data[:SAMPLE_BYTES].decode(json.detect_encoding(data), errors="replace")
    return re.sub(r"\A(?:\s|(?:[#!]|//)[^\r\n]*)*+", "", head)


def as_utf8(data: bytes) -> bytes:
    """These syntaxes are Unicode by definition, but Windows editors add a byte order mark or save UTF-16."""
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).encode()


def _turtle_dialect(syntax: Syntax, head: str, tail: str) -> Syntax:
    if not head.startswith("@") and re.search(rf"^{_STATEMENT}{_NODE}[ \t]*\.", f"{head}\n{tail}", re.MULTILINE):
        return Syntax.N_QUADS
    return Syntax.TRIG if re.search(r"^(?:(?i:graph) +)?[^\s\"'#]* *\{", head, re.MULTILINE) else syntax
