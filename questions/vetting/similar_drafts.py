"""The drafts that are like a question, in each of the ways that might be what is wrong with it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.http import urlencode

from accounts.models import Course
from config.errors import InputError
from ontologies.api import browser_of
from questions.bank.filters import BankFilter
from questions.bank.proofreading import FLAW_NAMES
from questions.models import Question, Version

MOST_WAYS = 9
EXAMPLES = 2


class Group(NamedTuple):
    way: str
    description: str
    size: int
    examples: list[Version]
    # The bank's query string that lists them.
    query: str


def groups(course: Course, question: Question) -> list[Group]:
    found = []
    for way, description in ways(question).items():
        drafts = drafts_like(course, way)
        others = list(drafts.exclude(pk=question.pk).values_list("current", flat=True))
        if others:
            examples = list(Version.objects.filter(pk__in=others[:EXAMPLES]))
            found.append(Group(way, description, len(others), examples, urlencode(_filters(way))))
    return found[:MOST_WAYS]


def ways(question: Question) -> dict[str, str]:
    """Each is one of the bank's filters, as "name=value", with its description."""
    template = (question.version.source or {}).get("template")
    found = {f"template={template['id']}": "Come from the same template"} if template else {}
    found |= {f"iri={iri}": description for iri, description in _terms(question.version)}
    for code in question.version.flaws.split():
        found[f"flaw={code}"] = f"Have the same flaw: {FLAW_NAMES.get(code, code).lower()}"
    if question.concept:
        found[f"concept={question.concept_id}"] = f"Are in the concept “{question.concept}”"
    return found


def with_all_like(course: Course, question: Question, way: str) -> QuerySet[Question]:
    """Only drafts go with it: what has been approved stays."""
    if way not in ways(question):
        raise InputError("The question is no longer like the others in that way.")
    return drafts_like(course, way) | course.questions.filter(pk=question.pk)


def drafts_like(course: Course, way: str) -> QuerySet[Question]:
    return BankFilter(_filters(way), course).questions()


def _filters(way: str) -> dict[str, str]:
    name, _, value = way.partition("=")
    return {"status": Question.Status.DRAFT, name: value}


def _terms(version: Version) -> Iterator[tuple[str, str]]:
    if not version.ontology_version:
        return
    browser, source = browser_of(version.ontology_version), version.source
    conditions = list(_conditions(source))
    properties = [step["property"] for step in (*conditions, *source.get("by", ())) if "property" in step]
    things = [condition["target"] for condition in conditions if condition["kind"] in ("out", "in")]
    if source.get("about") != "values":
        things += source["options"]
    for iris, verb in ((properties, "Ask about"), (things, "Mention")):
        for iri in iris:
            if (number := browser.index.number(iri)) is not None:
                yield iri, f"{verb} “{browser.name(number)}”"


def _conditions(holder: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A condition that goes by way of something else has conditions of its own."""
    for condition in holder.get("conditions", ()):
        yield condition
        yield from _conditions(condition)
