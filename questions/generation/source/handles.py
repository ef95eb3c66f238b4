"""What a term goes by in an author's wording: its IRI or, for a value, its text in straight quotation marks."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from ontologies.knowledge import Index, Literal, Term
from ontologies.knowledge.vocabulary import RDF


def handle_of(term: Term) -> str:
    return _quoted(term.text) if isinstance(term, Literal) else term


def as_stored(handle: str) -> str:
    """The IRI or the text, as a question's source has it."""
    return handle[1:-1] if _is_a_value(handle) else handle


def numbered(handles: Collection[str], index: Index) -> dict[int, str]:
    """The terms that the index has. One text may be several, with different datatypes or languages."""
    found = {number: handle for handle in handles if (number := index.number(handle)) is not None}
    if texts := set(filter(_is_a_value, handles)):
        found |= {
            number: handle for number in index.terms.literals if (handle := handle_of(index.terms[number])) in texts
        }
    return found


def handles_in(source: Mapping[str, Any]) -> list[str]:
    """All that a stored question speaks of: its stem's parts in order, and then its options."""
    options = map(_quoted, source["options"]) if source["about"] == "values" else source["options"]
    return list(dict.fromkeys([*_handles_of([*source["conditions"], *source.get("by", ())]), *options]))


def _handles_of(conditions: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for condition in conditions:
        if condition.get("property", RDF.type) != RDF.type:
            yield condition["property"]
        if "target" in condition:
            yield _quoted(condition["target"]) if condition["kind"] == "value" else condition["target"]
        yield from _handles_of(condition.get("conditions", ()))


def _quoted(text: str) -> str:
    return f'"{text}"'


def _is_a_value(handle: str) -> bool:
    return len(handle) > 1 and handle[0] == handle[-1] == '"'
