"""A question before it is worded, and the form in which it is stored."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from config.errors import InputError
from ontologies.knowledge import Literal
from ontologies.knowledge.names import split_words
from ontologies.knowledge.terms import local_name
from ontologies.knowledge.vocabulary import RDF, XSD
from questions.difficulty.facts import NO_PROPERTY, AnyCondition, Condition, Facet, Facts, Via

from ..source import literals
from ..source.views import Views
from ..template import EXCEPT, MATCH
from .steps import Step, step

Source = Mapping[str, Any]

GONE = NO_PROPERTY  # stands for an option that this version lacks


class Draft(NamedTuple):
    facts: Facts
    naming: Condition | None
    asked: tuple[AnyCondition, ...]  # what the stem tells, beside its naming class
    options: tuple[int, ...]
    answer: int
    form: str = MATCH
    by: tuple[Facet, ...] = ()  # for a comparison, the steps from an option to its value

    @property
    def stem(self) -> tuple[AnyCondition, ...]:
        return (self.naming, *self.asked) if self.naming else self.asked

    @property
    def key(self) -> int:
        return self.options[self.answer]

    @property
    def distractors(self) -> tuple[int, ...]:
        return self.options[: self.answer] + self.options[self.answer + 1 :]

    @property
    def as_scored(self) -> tuple[int, tuple[int, ...]]:
        """The scores need a key that satisfies the stem, so the odd one out changes places with a distractor."""
        others = self.distractors
        return (others[0], (self.key, *others[1:])) if self.form == EXCEPT else (self.key, others)

    def must_fit(self, place: int) -> bool:
        return (place == self.answer) != (self.form == EXCEPT) or bool(self.by)


def told_by(conditions: Sequence[AnyCondition]) -> Iterator[int]:
    """The things, values and classes that conditions name."""
    for condition in conditions:
        yield from told_by(condition.conditions) if isinstance(condition, Via) else [condition.target]


def source_of(draft: Draft, views: Views) -> dict[str, Any]:
    """The draft in IRIs and literals, which outlive the index's numbers."""
    options = [term.text if isinstance(term, Literal) else term for term in map(views.term, draft.options)]
    source = {"about": draft.facts.about, "conditions": [_stored(c, views) for c in draft.stem], "options": options}
    if draft.facts.about == "values" and draft.facts.owners is not views.individuals:
        source["of"] = "classes"
    by = {"by": [_stored_step(facet, views) for facet in draft.by]} if draft.by else {}
    return source | {"named": bool(draft.naming), "form": draft.form} | by


def draft_of(source: Source, answer: int, views: Views) -> Draft:
    """The reverse of `source_of`, against any version of the source."""
    facts = views.classes if "classes" in (source["about"], source.get("of")) else views.individuals
    first: Source = next(iter([*source["conditions"], *source.get("by", ())]), {})
    is_of_classes = first.get("property") == RDF.type and (first.get("kind") == "in" or first.get("backwards"))
    if source["about"] == "values" or is_of_classes:
        facts = _step(facts, first["property"], False, "backwards" in first, views).beyond
    options = tuple(_option(name, facts, views) for name in source["options"])
    stem = [_condition(stored, facts, views, False) for stored in source["conditions"]]
    by, beyond = [], facts
    for stored in source.get("by", ()):
        facet, _, beyond = _step(beyond, stored["property"], stored["backwards"], True, views)
        by.append(facet)
    naming = _naming(stem, options, source)
    asked = tuple(condition for condition in stem if condition != naming)
    return Draft(facts, naming, asked, options, answer, source.get("form", MATCH), tuple(by))


def _naming(stem: list[AnyCondition], options: Sequence[int], source: Source) -> Condition | None:
    """The class that a stem calls its options by. It comes first, and is never all that is asked."""
    classes = [condition for condition in stem if isinstance(condition, Condition) and condition.facet.kind == "type"]
    if "named" in source:
        return classes[0] if source["named"] else None
    shared = (c for c in classes if all(option in c.space for option in options if option != GONE))
    return next(shared, None) if len(stem) > 1 else None


def _stored(condition: AnyCondition, views: Views) -> dict[str, Any]:
    facet = condition.facet
    if isinstance(condition, Via):
        further = [_stored(nested, views) for nested in condition.conditions]
        return {"kind": "via", **_stored_step(facet, views), "conditions": further}
    stored, target = {"kind": facet.kind}, views.term(condition.target)
    if facet.kind != "type":
        stored["property"] = _iri(facet, views)
    if not isinstance(target, Literal):
        return stored | {"target": target}
    stored["target"] = target.text
    if target.language:
        stored["language"] = target.language
    elif target.datatype not in (XSD.string, RDF.langString):
        stored["datatype"] = target.datatype
    return stored


def _stored_step(facet: Facet, views: Views) -> dict[str, Any]:
    return {"property": _iri(facet, views), "backwards": facet.kind == "in"}


def _iri(facet: Facet, views: Views) -> str:
    return RDF.type if facet.predicate == NO_PROPERTY else str(views.term(facet.predicate))


def _condition(stored: Source, facts: Facts, views: Views, is_nested: bool) -> AnyCondition:
    kind = stored["kind"]
    if kind == "type":
        return Condition(facts.typing, _entity(stored["target"], views))
    backwards = stored.get("backwards", kind == "in")
    facet, _, beyond = _step(facts, stored["property"], backwards, is_nested or kind == "via", views)
    if kind == "via":
        return Via(facet, tuple(_condition(nested, beyond, views, True) for nested in stored["conditions"]), beyond)
    target, language = stored["target"], stored.get("language", "")
    if kind != "value":
        return Condition(facet, _entity(target, views))
    if stored.get("datatype") == XSD.gYear and target.isdigit() and (by_year := views.by_year(facet)):
        return Condition(by_year, views.year(int(target)))
    literal = Literal(target, stored.get("datatype", RDF.langString if language else XSD.string), language)
    if facet.kind != "value" or (value := _value(literal, facet.holders, views)) == GONE:
        raise InputError(f"The source no longer has the value “{target}”.")
    return Condition(facet, value)


def _step(facts: Facts, iri: str, backwards: bool, with_blanks: bool, views: Views) -> Step:
    predicate = NO_PROPERTY if iri == RDF.type else views.index.number(iri)
    if predicate is None or not (found := step(views, facts, predicate, backwards, with_blanks)):
        raise InputError(f"The source no longer has facts for “{name_in(iri)}”.")
    return found


def _entity(iri: str, views: Views) -> int:
    if (number := views.index.number(iri)) is None:
        raise InputError(f"The source no longer has “{name_in(iri)}”.")
    return number


def _option(name: str, facts: Facts, views: Views) -> int:
    if facts.about == "values":
        return _value(Literal(name, XSD.string), facts.links[0].targets, views)
    number = views.index.number(name)
    return number if number is not None and number in facts.entities else GONE


def _value(literal: Literal, values: Mapping[int, object], views: Views) -> int:
    """The value among a property's own, even if its datatype or spelling has changed."""
    number = views.index.number(literal)
    if number is not None and number in values:
        return number
    for reading in (lambda term: term.text, literals.meaning):
        wanted = reading(literal)
        for value in values:
            if isinstance(term := views.term(value), Literal) and reading(term) == wanted:
                return value
    return GONE


def name_in(iri: str) -> str:
    """The best that can be said of a thing that is no longer there to be named."""
    return split_words(local_name(iri))
