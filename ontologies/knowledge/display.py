"""A name to show an author for any term, even one that a question could never name."""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from textwrap import shorten
from typing import TypedDict

from . import layout
from .index import Index
from .names import Names, split_words
from .record import Contradiction
from .terms import local_name
from .vocabulary import BUILT_IN, OWL, RDF, RDFS, TABLE_BASE

MOST_LEVELS = 4
MOST_PARTS = 12
UNNAMED_ROWS = f"{TABLE_BASE}row/"

BUILT_IN_NAMES = {
    RDF.type: "is a",
    RDFS.subClassOf: "is a kind of",
    RDFS.subPropertyOf: "is a sub-property of",
    OWL.equivalentClass: "is equivalent to",
    OWL.disjointWith: "is disjoint with",
    OWL.Thing: "Thing",
    OWL.Nothing: "Nothing",
}
RESTRICTIONS = {
    OWL.someValuesFrom: "some",
    OWL.allValuesFrom: "only",
    OWL.hasValue: "value",
    **dict.fromkeys(OWL.each("cardinality qualifiedCardinality"), "exactly"),
    **dict.fromkeys(OWL.each("minCardinality minQualifiedCardinality"), "at least"),
    **dict.fromkeys(OWL.each("maxCardinality maxQualifiedCardinality"), "at most"),
}
LISTS = {OWL.intersectionOf: " and ", OWL.unionOf: " or "}


class Mention(TypedDict):
    name: str
    iri: str  # empty for a term that has no page: a literal, a blank node or built-in vocabulary


class Display:
    def __init__(self, index: Index, language: str = "en", renamed: Mapping[str, str] | None = None) -> None:
        self.index = index
        self.names = Names(index, language)
        self.renamed = {index.number(iri): name for iri, name in (renamed or {}).items()}

    def name(self, number: int, depth: int = 0) -> str:
        term = self.index.terms[number]
        if not isinstance(term, str):
            return term.text
        if number in self.index.terms.blanks:
            text = self._expression(number, depth + 1) if depth < MOST_LEVELS else "…"
            return f"({text})" if depth else text
        if term.startswith(BUILT_IN):
            return BUILT_IN_NAMES.get(term) or split_words(local_name(term)).lower()
        if term.startswith(UNNAMED_ROWS):
            return self._row(number)
        name = self.names.of(number) or local_name(term) or term
        if name[0].islower() and number in self.index.properties:  # "has City" from hasCity
            name = " ".join(word.lower() if word.istitle() else word for word in name.split())
        return self.renamed.get(number) or name

    def mention(self, number: int) -> Mention:
        entity = self.index.inferred.same_as.get(number, number)
        return {"name": self.name(number), "iri": str(self.index.terms[number]) if entity in self.index.named else ""}

    def contradiction(self, found: Contradiction) -> Mention:
        sentence = found.cause.format(*(f"“{self.name(term)[:100]}”" for term in found.terms))
        return {"name": sentence, "iri": self.mention(found.entities[0])["iri"] if found.entities else ""}

    def _row(self, number: int) -> str:
        """A row with no name goes by its first few cells."""
        values = (value for prop in self._asked_columns for value in self.index.objects(prop).get(number, ()))
        return " · ".join(shorten(self.name(value), 60, placeholder="…") for value in islice(values, 3)) or "A row"

    @cached_property
    def _asked_columns(self) -> list[int]:
        columns = {prop: one for prop, one in layout.columns(self.index).items() if one.holds != layout.Holds.NOTES}
        return sorted(columns, key=lambda prop: columns[prop].position)

    def _expression(self, node: int, depth: int) -> str:
        """A blank node spelt out, much as Protégé would: "has topping some (Ham or Cheese)"."""
        statements = self.index.told.about_blanks.get(node, [])
        parts = {self.index.terms[predicate]: value for predicate, value in statements}
        if RDF.first in parts:
            return self._listed(node, ", ", depth)
        if kind := next((kind for kind in LISTS if kind in parts), None):
            return self._listed(parts[kind], LISTS[kind], depth)
        if OWL.oneOf in parts:
            return "one of " + self._listed(parts[OWL.oneOf], ", ", depth)
        if OWL.complementOf in parts:
            return "not " + self.name(parts[OWL.complementOf], depth)
        if OWL.onProperty in parts and (kind := next((kind for kind in RESTRICTIONS if kind in parts), None)):
            fillers = [self.name(parts[iri], depth) for iri in (kind, OWL.onClass, OWL.onDataRange) if iri in parts]
            return " ".join([self.name(parts[OWL.onProperty], depth), RESTRICTIONS[kind], *fillers])
        facts = [
            f"{self.name(predicate, depth)} {self.name(value, depth)}" for predicate, value in statements[:MOST_PARTS]
        ]
        return "; ".join(facts) or "something unnamed"

    def _listed(self, head: int, joint: str, depth: int) -> str:
        items = self.index.items(head)
        return joint.join([self.name(item, depth) for item in items[:MOST_PARTS]] + ["…"] * (len(items) > MOST_PARTS))
