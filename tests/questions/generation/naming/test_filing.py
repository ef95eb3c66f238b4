import pytest

from ontologies.knowledge.vocabulary import WIKIDATA, WIKIDATA_DIRECT

from ..helpers import everything

HEADINGS = {"human": "Ann Bob Cyd", "city": "Turin Lima Oslo", "big city": "Cairo", "football club": "Ajax Roma Santos"}
COUNTRIES = "Italy Peru Norway Egypt Holland Spain Brazil Chile Ghana Nepal"
THINGS = [(name, heading) for heading, names in HEADINGS.items() for name in names.split()]
FACTS = " ".join(
    f":{name} wdt:P31 :{heading.replace(' ', '_')} ; wdt:P17 :{country} . :{country} wdt:P31 :country ."
    for (name, heading), country in zip(THINGS, COUNTRIES.split(), strict=True)
)
PREFIXES = f"@prefix wd: <{WIKIDATA.base}> . @prefix wdt: <{WIKIDATA_DIRECT.base}> ."


@pytest.fixture(scope="module", params=["", "wdt:P31 rdfs:domain <http://wikiba.se/ontology#Item> ."])
def questions(request):
    turtle = f'{PREFIXES} wd:P17 rdfs:label "country" . wd:P31 rdfs:label "instance of" . {FACTS} {request.param}'
    return [question for seed in range(5) for question in everything(turtle, seed=seed)]


def test_options_are_instances_of_one_kind(questions):
    kinds = [
        {"Ann", "Bob", "Cyd"},
        {"Turin", "Lima", "Oslo", "Cairo"},
        {"Ajax", "Roma", "Santos"},
        {*COUNTRIES.split()},
    ]
    used = [next((place for place, kind in enumerate(kinds) if {*q.options} <= kind), None) for q in questions]
    assert set(used) == {0, 1, 2, 3}


def test_a_stem_names_that_kind_without_claiming_a_class(questions):
    stems = {question.stem for question in questions}
    assert any(stem.startswith("Which country ") for stem in stems)
    assert not [stem for stem in stems if "instance" in stem]
    assert {condition["kind"] for question in questions for condition in question.source["conditions"]} == {"out", "in"}
