"""The facts behind a stored question, and how its scores are made up."""

from typing import Any

from ontologies.knowledge.vocabulary import OWL, RDF, RDFS, SKOS
from questions.difficulty.facts import NO_PROPERTY, AnyCondition, Condition, Via

from ..filling.draft import Draft, told_by
from ..filling.writer import Writer
from ..template import EXCEPT
from ..words.spelling import capitalised

SCORED_AS = {
    EXCEPT: "The scores need a key that fits the stem, so a distractor stands in for the key here.",
    "comparison": "The scores say nothing of comparing, so they rest on the options' class and on what the stem tells.",
}


def account(draft: Draft, writer: Writer, audience: str) -> dict[str, Any]:
    scorer, (key, distractors) = writer.candidates.scorer, draft.as_scored
    sims = dict(zip(distractors, scorer.sims(draft.stem, key, distractors), strict=True))
    conditions = [
        {
            "text": _told(condition, writer),
            "kind": "via" if isinstance(condition, Via) else condition.facet.kind,
            "naming": condition == draft.naming,
            "space": len(condition.space),
            "popularity": scorer.popularity(condition),
            "depth_ratio": scorer.depth_ratio(condition, key),
            "expert": scorer.expert(condition),
            "beginner": scorer.beginner(condition, key),
        }
        for condition in draft.stem
    ]
    options = [
        {
            "text": writer.option(option),
            "is_key": option == draft.key,
            "connectivity": scorer.connectivity(option),
            "sim": sims.get(option),
            "general": None if option == key else scorer.general(key, option),
            "facts": [_fact(draft, condition, option, writer) for condition in draft.stem]
            + _measure(draft, option, writer),
        }
        for option in draft.options
    ]
    scores = scorer.score(draft.stem, key, distractors).as_json(audience)
    note = SCORED_AS.get("comparison" if draft.by else draft.form, "")
    return {"conditions": conditions, "options": options, "scores": scores, "scored_as": note}


def _told(condition: AnyCondition, writer: Writer) -> str:
    """ "Directed by: Ida Marsh"."""
    facet, material = condition.facet, writer.material
    names = ", ".join(material.captions.given(thing) or writer.candidates.text(thing) for thing in told_by([condition]))
    label = "class" if facet.predicate == NO_PROPERTY else material.label(facet.predicate)
    return f"{capitalised(label)}{' of' if facet.kind == 'in' else ':'} {names}"


def _fact(draft: Draft, condition: AnyCondition, option: int, writer: Writer) -> dict[str, Any]:
    holds, plain = option in condition.space, f"{writer.option(option)}. {_told(condition, writer)}."
    if holds:
        text = (
            plain
            if condition == draft.naming
            else writer.statement(writer.branch(draft, condition), option, [condition])
        )
        return {"holds": True, "basis": "stated" if _is_stated(condition, option, writer) else "inferred", "text": text}
    if (ground := writer.candidates.ground(condition, option)) and condition != draft.naming:
        return {
            "holds": False,
            "basis": ground,
            "text": writer.refutation(draft, option, writer.bind(draft), condition),
        }
    return {"holds": False, "basis": ground or "unknown", "text": plain}


def _measure(draft: Draft, option: int, writer: Writer) -> list[dict[str, Any]]:
    return [{"holds": option == draft.key, "basis": "stated", "text": writer.statement(None, option)}] * bool(draft.by)


def _is_stated(condition: AnyCondition, entity: int, writer: Writer) -> bool:
    if not isinstance(condition, Condition):
        return False
    index, (facet, target), facts = writer.material.index, condition, writer.candidates.facts
    subject, value = (target, entity) if facet.kind == "in" else (entity, target)
    if facet.predicate == NO_PROPERTY:
        predicates = index.numbers([RDFS.subClassOf, SKOS.broader] if facts.about == "classes" else [RDF.type])
        return any(index.is_stated(subject, predicate, value) for predicate in predicates)
    if facts.about == "classes" and facet in facts.links:
        told = index.told.values(subject, RDFS.subClassOf) & index.holders(OWL.onProperty, facet.predicate)
        return told.intersect(index.holders(OWL.someValuesFrom, value) | index.holders(OWL.hasValue, value))
    return (
        subject in index.told.objects(facet.predicate)
        if facet.by_year
        else index.is_stated(subject, facet.predicate, value)
    )
