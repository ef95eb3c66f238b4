"""A question before it is worded, and the form in which it is stored."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ontologies.knowledge import Literal
from ontologies.knowledge.terms import local_name
from ontologies.knowledge.vocabulary import RDF, XSD
from questions.difficulty.facts import Condition, Facet, Facts

from .source import literals
from .source.views import Views

Source = Mapping[str, Any]


class Draft(NamedTuple):
    facts: Facts
    naming: Condition | None
    asked: tuple[Condition, ...]  # the conditions that tell the key from the distractors
    options: tuple[int, ...]
    answer: int

    @property
    def stem(self) -> tuple[Condition, ...]:
        return (self.naming, *self.asked) if self.naming else self.asked

    @property
    def key(self) -> int:
        return self.options[self.answer]

    @property
    def distractors(self) -> tuple[int, ...]:
        return self.options[: self.answer] + self.options[self.answer + 1 :]


class MissingError(LookupError):
    """A stored question speaks of something that this version of the ontology lacks."""


def source_of(draft: Draft, views: Views) -> dict[str, Any]:
    """The draft in IRIs and literals, which outlive the index's numbers."""
    options = [term.text if isinstance(term, Literal) else term for term in map(views.term, draft.options)]
    conditions = [_stored(condition, views) for condition in draft.stem]
    return {"about": draft.facts.about, "conditions": conditions, "options": options}


def draft_of(source: Source, answer: int, views: Views) -> Draft:
    """The reverse of `source_of`, against any version of the ontology."""
    if source["about"] == "values":
        facts = views.values(_facet(views.individuals, "value", source["conditions"][0]["property"], views))
        options = tuple(_value(Literal(text, ""), facts.links[0].targets, views) for text in source["options"])
    else:
        facts = views.classes if source["about"] == "classes" else views.individuals
        options = tuple(_entity(iri, views, facts.entities.__contains__) for iri in source["options"])
    stem = [_condition(stored, facts, views) for stored in source["conditions"]]
    naming = next((c for c in stem if c.facet.kind == "type" and all(option in c.space for option in options)), None)
    asked = tuple(condition for condition in stem if condition != naming)
    return Draft(facts, naming, asked, options, answer) if asked else Draft(facts, None, tuple(stem), options, answer)


def _stored(condition: Condition, views: Views) -> dict[str, str]:
    facet, target = condition.facet, views.term(condition.target)
    stored = {"kind": facet.kind}
    if facet.kind != "type":
        stored["property"] = str(views.term(facet.predicate))
    if not isinstance(target, Literal):
        return stored | {"target": target}
    stored["target"] = target.text
    if target.language:
        stored["language"] = target.language
    elif target.datatype not in (XSD.string, RDF.langString):
        stored["datatype"] = target.datatype
    return stored


def _condition(stored: Mapping[str, str], facts: Facts, views: Views) -> Condition:
    kind, target = stored["kind"], stored["target"]
    if kind == "type":
        return Condition(facts.typing, _entity(target, views))
    facet = _facet(facts, kind, stored["property"], views)
    if kind != "value":
        return Condition(facet, _entity(target, views))
    if stored.get("datatype") == XSD.gYear and target.isdigit():
        for by_year in facts.links:
            if by_year.by_year and by_year.predicate == facet.predicate:
                return Condition(by_year, views.year(int(target)))
    language = stored.get("language", "")
    literal = Literal(target, stored.get("datatype", RDF.langString if language else XSD.string), language)
    return Condition(facet, _value(literal, facet.holders, views))


def _facet(facts: Facts, kind: str, iri: str, views: Views) -> Facet:
    if facet := facts.facet(kind, views.index.number(iri)):
        return facet
    raise MissingError(f"The ontology no longer has facts for the property “{local_name(iri)}”.")


def _entity(iri: str, views: Views, is_present: Callable[[int], bool] = lambda _: True) -> int:
    number = views.index.number(iri)
    if number is None or not is_present(number):
        raise MissingError(f"The ontology no longer has “{local_name(iri)}”.")
    return number


def _value(literal: Literal, values: Mapping[int, object], views: Views) -> int:
    """The value among a property's own, even if its datatype or spelling has changed."""
    number = views.index.number(literal)
    if number is not None and number in values:
        return number
    for reading in (lambda term: term.text, literals.meaning):
        wanted = reading(literal)
        for value in values:
            if reading(views.literal(value)) == wanted:
                return value
    raise MissingError(f"The ontology no longer has the value “{literal.text}”.")
