import json
from functools import cache
from pathlib import Path

from pyroaring import BitMap

from ontologies.knowledge import load
from ontologies.knowledge.vocabulary import SKOS
from questions.generation import Generator, Request, Selection, Wording
from questions.generation.filling.draft import draft_of, told_by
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


def is_screened_out(turtle, conditions, options, about="individuals", **wording):
    """Whether the first option could not be the key of this stem with the others beside it."""
    material = generator(turtle, **wording).material
    draft = draft_of(source(conditions, options, about), 0, material.views)
    screen, others = material.screen(draft.facts), BitMap(draft.distractors)
    failed = {d: [condition for condition in draft.asked if d not in condition.space] for d in draft.distractors}
    return (
        screen.spoils_stem(draft.asked, draft.key)
        or any(screen.cues.as_alike(told, draft.key, others) != others for told in told_by(draft.asked))
        or any(screen.spoils_distractor(d, failed[d], draft.options[: draft.options.index(d)]) for d in failed)
        or (draft.asked[0].facet.kind == "type" and screen.taxonomy.spoils_options(draft.key, draft.distractors))
    )


def with_templates(index, *templates, **more):
    """A generator that has only these templates, as `generate --templates` has."""
    return Generator(index, selection=Selection.from_file(json.dumps({"templates": templates, **more})))


def all_of(engine, **request):
    return engine.generate(Request(count=1000, **request)).questions


def key_of(question):
    return question.options[question.answer]
