import json
from functools import cache
from pathlib import Path

from ontologies.knowledge import load
from ontologies.knowledge.vocabulary import SKOS
from questions.generation import Generator, Request, Wording
from questions.generation.filling.draft import draft_of
from tests.ontologies.knowledge.helpers import EX, index_of

FILMS = Path(__file__).resolve().parents[2] / "ontologies" / "films.ttl"
FILM = "https://example.org/films#"
WORKED = list(map(json.loads, Path(__file__).with_name("films.expected.jsonl").read_text("utf-8").splitlines()))
DEMO = Path(__file__).resolve().parents[3] / "workspace" / "demo" / "dsa.ttl"


@cache
def films():
    return load([FILMS])


@cache
def demo():
    return Generator(load([DEMO]))


def generator(turtle, **wording):
    return Generator(index_of(f"@prefix skos: <{SKOS.base}> . {turtle}"), Wording.from_json(wording))


def everything(turtle, **request):
    return generator(turtle).generate(Request(count=1000, **request)).questions


def source(conditions, options, about="individuals"):
    """From "type Film; out directedBy Ida" and "A B C"."""
    stored = []
    for kind, *names in map(str.split, conditions.split(";")):
        target = names[-1].replace("_", " ") if kind == "value" else EX + names[-1]
        stored.append({"kind": kind, "target": target} | ({"property": EX + names[0]} if kind != "type" else {}))
    prefix = "" if about == "values" else EX
    return {"about": about, "conditions": stored, "options": [prefix + name for name in options.split()]}


def is_blemished(turtle, conditions, options, about="individuals", **wording):
    library = generator(turtle, **wording).library
    draft = draft_of(source(conditions, options, about), 0, library.views)
    blemishes = library.blemishes(draft.facts)
    failed = {d: [condition for condition in draft.asked if d not in condition.space] for d in draft.distractors}
    is_spoilt = any(blemishes.in_distractor(d, failed[d], draft.options[: draft.options.index(d)]) for d in failed)
    return is_spoilt or blemishes.in_stem(draft.asked, draft.key) or blemishes.in_options(draft)


def key_of(question):
    return question.options[question.answer]
