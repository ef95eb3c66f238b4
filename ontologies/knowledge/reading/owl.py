"""OWL/XML, functional syntax, Manchester syntax and OBO, through py-horned-owl, which maps them to triples.

Given text, it follows no import.
"""

import re
from collections.abc import Callable
from typing import Literal

from pyhornedowl import open_ontology_from_string
from pyoxigraph import RdfFormat

from ..builder import Builder
from ..faults import CUT_SHORT, Unreadable, check_nesting, line_at
from ..iris import is_valid, mended
from ..vocabulary import STANDARD_PREFIXES
from .markup import plain_xml
from .rdf import add_parsed
from .syntax import as_utf8

_TEXT_OR_IRI = re.compile(
    r'"(?:[^"\\]|\\.)*+"|<((?:[A-Za-z][\w+.-]*:|#)[^<>\n]*|(?:[A-Za-z/.][^<>\s]*)?)>|#[^\n]*', re.DOTALL
)
# Published OBO files break the grammar here: ChEBI has "xref: NIST Chemistry WebBook:74-82-8".
_XREF_ID = re.compile(r'(?m)(?<=^xref: )[^"{!\n]*[^"{!\s]')
# Chemical names have braces, which OBO keeps for a line's {qualifier="…"}, and primes typed as quotation marks.
_UNQUOTED = re.compile(r'(?m)^((?:name|comment): )(.*?)( +\{[^{}"=]+=[^{}]*\} *(?:!.*)?)?$')
_QUOTED = re.compile(r'(?m)^((?:synonym|def): ")(.*?)(?<!\\)(" +(?:(?:EXACT|BROAD|NARROW|RELATED)\b[^"\[]*)?\[)')
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"[^\s()<]*(?:<[^<>]*>)?|<[^<>]*>|#[^\n]*|([^\s()<"]+)\s*\(|[()]|[^\s()<"]+')
_JOINED_MACROS = re.compile(r"(?m)^treat-xrefs-as-genus-differentia:.*;.*")


def read_owl_xml(data: bytes, builder: Builder) -> None:
    def declare(name: str, iri: str) -> str:
        return f'<Prefix name="{name}" IRI="{iri}"/>'

    text = plain_xml(data).decode()
    declarations = _undeclared(text, r"""<(\w+:)?Prefix\s[^>]*name=["']{}["']""", declare)
    _convert(
        re.sub(r"<(\w+:)?Ontology\b[^>]*(?<!/)>", lambda tag: tag[0] + declarations, text, count=1), "owx", builder
    )


def read_functional(data: bytes, builder: Builder) -> None:
    text = _with_valid_iris(data, builder)
    text = _undeclared(text, r"Prefix\s*\(\s*{}:", "Prefix({}:=<{}>) ".format) + text
    try:
        _convert(text, "ofn", builder)
    except Unreadable:
        if (simplified := _without_lone_members(text)) == text:
            raise
        _convert(simplified, "ofn", builder)


def _without_lone_members(text: str) -> str:
    """Some editors write an intersection or a union of one class, which is that class. The grammar wants two."""
    opened: list[re.Match[str]] = []
    members, blanks = [0], []
    for token in _TOKEN.finditer(text):
        if token[0] == ")" and opened:
            start = opened.pop()
            if members.pop() == 1 and (start[1] or "").endswith(("IntersectionOf", "UnionOf")):
                blanks += [start.span(), token.span()]
        elif not token[0].startswith("#"):
            members[-1] += 1
            if token[1] or token[0] == "(":
                opened.append(token)
                members.append(0)
    edges = [0, *(edge for span in sorted(blanks) for edge in span), len(text)]
    return " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def read_manchester(data: bytes, builder: Builder) -> None:
    text = _with_valid_iris(data, builder)
    _convert(_undeclared(text, r"Prefix:\s*{}:", "Prefix: {}: <{}> ".format) + text, "omn", builder)


def read_obo(data: bytes, builder: Builder) -> None:
    text = as_utf8(data).decode().replace("\r\n", "\n") + "\n"
    text = _XREF_ID.sub(lambda xref: re.sub(r"(?<![\\ ]) (?=\S)", r"\\ ", xref[0]), text)
    text = _UNQUOTED.sub(lambda line: _escaping("{}", line), text) if "{" in text else text
    text = _QUOTED.sub(lambda line: _escaping('"', line), text)
    _convert(_JOINED_MACROS.sub("", text), "obo", builder)


def _escaping(characters: str, line: re.Match[str]) -> str:
    """In the value, which is its second group."""
    return line[1] + re.sub(rf"(?<!\\)[{characters}]", r"\\\g<0>", line[2]) + (line[3] or "")


def _undeclared(text: str, declaration: str, declare: Callable[[str, str], str]) -> str:
    """OWL lets a file use the standard prefixes without declaring them; the parser does not."""
    missing = [name for name in STANDARD_PREFIXES if not re.search(declaration.format(name), text)]
    return "".join(declare(name, STANDARD_PREFIXES[name]) for name in missing)


def _with_valid_iris(data: bytes, builder: Builder) -> str:
    def mend(match: re.Match[str]) -> str:
        if match[1] is None or is_valid(match[1]):
            return match[0]
        invalid[match[1]] = None
        return f"<{mended(match[1])}>"

    data = as_utf8(data)
    check_nesting(data)
    invalid: dict[str, None] = {}
    text = _TEXT_OR_IRI.sub(mend, data.decode())
    if invalid:
        builder.notes.append(
            f"Invalid or relative IRIs were mended ({len(invalid):,}), such as <{next(iter(invalid))}>."
        )
    return text


def _convert(text: str, syntax: Literal["owx", "ofn", "omn", "obo"], builder: Builder) -> None:
    try:
        ontology = open_ontology_from_string(text, syntax)
        triples = ontology.save_to_string("nt")  # type: ignore[arg-type]
    except ValueError as error:
        raise _fault(str(error), text.encode()) from error
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # how a fault in Rust arrives; the class cannot be imported
            raise
        raise Unreadable(f"it uses a construct that cannot be read ({error})") from error
    builder.prefixes = dict(sorted(ontology.prefix_mapping)) | builder.prefixes
    add_parsed(triples.replace("_:_:", "_:named").encode(), RdfFormat.N_TRIPLES, builder)


def _fault(message: str, data: bytes) -> Unreadable:
    """py-horned-owl reports a fault as the printed form of a Rust value."""
    position = re.search(r"Byte(?:Position|Span)\((\d+)(?:\.\.(\d+))?\)\)$", message)
    start = int(position[1]) if position else 0
    line = line_at(data, start) if position else None
    found = data[start : int(position[2]) if position and position[2] else start + 40].decode(errors="ignore")
    found = found.strip().partition("\n")[0].strip()
    if stated := re.search(r'ValidityError\("(.*)", ', message):
        return Unreadable(f"{stated[1]} in “{found}”" if position and position[2] else stated[1], line)
    if position and b"\n" not in data[start:].rstrip():
        return Unreadable(CUT_SHORT if not found else f"“{found}” is not complete; the file may be cut short", line)
    return Unreadable(f"“{found}” cannot stand here" if position else message, line)
