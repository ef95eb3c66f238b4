"""Invalid IRIs are kept as written, and mended only for a program that would refuse them."""

import re
from urllib.parse import quote

from .vocabulary import FILE_BASE

_SCHEME = re.compile(r"[A-Za-z][A-Za-z\d+.-]*:")
_FORBIDDEN = re.compile(r'[\x00-\x20<>"{}|\\^`\[\]\x7f-\x9f\ue000-\uf8ff\ufff0-\uffff]|%(?![\dA-Fa-f]{2})')


def is_valid(iri: str) -> bool:
    return bool(_SCHEME.match(iri)) and iri.count("#") < 2 and not _FORBIDDEN.search(iri)


def mended(iri: str) -> str:
    if is_valid(iri):
        return iri
    start, mark, fragment = _FORBIDDEN.sub(lambda found: quote(found[0]), iri).partition("#")
    return ("" if _SCHEME.match(iri) else FILE_BASE) + start + mark + fragment.replace("#", "%23")
