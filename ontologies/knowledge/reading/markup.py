"""Make XML safe for the parsers that follow, which know no limit on entities and do not notice a missing end."""

import re

from lxml import etree

from ..faults import CUT_SHORT, TOO_DEEP, Unreadable, line_at

_PLAIN_UTF8 = re.compile(rb"""(<\?xml(?![^>]*encoding\s*=\s*["'](?!(?i:utf-8)))[^>]*>)|(?!<\?xml)<[^\0]""")


class _NoTree:
    def close(self) -> None:
        """A parser target with no other method keeps nothing."""


def plain_xml(data: bytes) -> bytes:
    """The document as well-formed UTF-8 with no entities left to expand."""
    if _PLAIN_UTF8.match(data) and not re.search(rb"<!(?i:doctype)", data):
        _parse(data, target=_NoTree())
        return data
    return etree.tostring(tree(data), encoding="utf-8")


def tree(data: bytes) -> etree._Element:
    return _parse(data, remove_comments=True, remove_pis=True)


def _parse(data: bytes, **options: object) -> etree._Element:
    # Recovery only lets an invalid namespace IRI pass; anything else that is wrong is refused below.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, load_dtd=False, recover=True, **options)
    text = data.lstrip()
    try:
        root = etree.fromstring(text, parser)
    except etree.XMLSyntaxError:
        root = None
    for error in parser.error_log.filter_from_errors():
        if error.type_name != "WAR_NS_URI":
            line = error.line + line_at(data, len(data) - len(text)) - 1
            is_at_end = line >= line_at(data, len(data.rstrip())) and error.type_name != "ERR_DOCUMENT_END"
            raise Unreadable(_cause(error, is_at_end and not re.search(rb"(RDF|Ontology)>\s*\Z", data[-99:])), line)
    return root


def _cause(error: etree._LogEntry, is_cut_short: bool) -> str:
    if "depth" in error.message.lower() and "entity" not in error.message.lower():
        return TOO_DEEP
    if "amplification" in error.message or error.type_name == "ERR_ENTITY_LOOP":
        return "its XML entities expand to many times the size of the file, which no real ontology does"
    if error.type_name == "ERR_UNDECLARED_ENTITY":
        return f"{error.message.strip()}. An entity must be spelt out in the file itself; outside ones are never opened"
    return CUT_SHORT if is_cut_short else error.message.strip()
