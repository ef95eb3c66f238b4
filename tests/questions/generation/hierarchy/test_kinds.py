from itertools import pairwise

import pytest

from tests.ontologies.knowledge.helpers import EX

from ..helpers import everything, key_of


def naming_classes(turtle):
    """The classes that stems call their options by."""
    stems = [question.source["conditions"] for question in everything(turtle, patterns=("out", "type,out"))]
    assert stems
    return {c["target"].removeprefix(EX) for stem in stems for c in stem if c["kind"] == "type"}


def chain(*classes):
    """Three admirers in the first of the classes, and a bystander in each of the others."""
    turtle = " ".join(f":{cls} rdfs:subClassOf :{parent} ." for cls, parent in pairwise(classes))
    turtle += " ".join(f":Extra{cls} a :{cls} ." for cls in classes[1:])
    admirers = {"Ann": "Zed", "Bob": "Yan", "Cyd": "Xi"}
    return turtle + " ".join(f":{one} a :{classes[0]} ; :admires :{other} ." for one, other in admirers.items())


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        (("Bird", "Animal"), {"Bird"}),
        (("GraphAlgorithm", "Algorithm"), {"GraphAlgorithm"}),
        (("Conference", "Meeting"), {"Conference"}),
        (("NamedEntity",), set()),
    ],
)
def test_options_are_called_what_people_would_call_them(classes, expected):
    assert naming_classes(chain(*classes)) == expected


def test_what_only_a_domain_puts_in_a_class_is_no_distractor_in_it():
    turtle = ":orbits rdfs:domain :Planet . :Mars a :Planet ; :orbits :Sun . :Io a :Moon ; :orbits :Jupiter ."
    turtle += ":Titan a :Moon ; :orbits :Saturn . :Draugr a :Planet ; :orbits :Lich ."
    questions = everything(turtle, options=2, patterns=("type,out",))
    assert {frozenset(q.options) for q in questions if key_of(q) == "Mars"} == {frozenset(["Mars", "Draugr"])}


def distractors(turtle, cls):
    asked = [{"kind": "type", "target": EX + cls}]
    questions = [q for seed in range(3) for q in everything(turtle, seed=seed, patterns=("type",))]
    questions = [question for question in questions if question.source["conditions"] == asked]
    return {option for question in questions for option in question.options if option != key_of(question)}


def typed(**members):
    return " ".join(f":{name} a :{cls} ." for cls, names in members.items() for name in names.split())


def test_distractors_come_from_the_nearest_class_that_has_enough():
    turtle = ":Fowl rdfs:subClassOf :Meat . :Game rdfs:subClassOf :Meat . :Meat rdfs:subClassOf :Fare ."
    turtle += ":Fruit rdfs:subClassOf :Fare ." + typed(
        Fowl="Duck Goose", Game="Hare Venison", Fruit="Fig Plum Pear Lime"
    )
    assert distractors(turtle, "Fowl") == {"Hare", "Venison"}
    assert distractors(turtle, "Game") == {"Duck", "Goose"}


def test_a_class_named_as_a_variety_is_taken_for_one():
    turtle = typed(Cheese="Brie Edam", BlueCheese="Stilton Roquefort", Bread="Bagel Naan")
    assert distractors(turtle, "Cheese") == {"Bagel", "Naan"}


def test_where_things_are_sorted_in_two_ways_a_distractor_is_too():
    turtle = typed(Chronic="Asthma Gout Eczema Arthritis", Acute="Croup Sprain", Blood="Anaemia Leukaemia")
    turtle += typed(Lung="Asthma Croup", Joint="Gout Arthritis Sprain", Skin="Eczema")
    turtle = turtle.replace(":Chronic", ":ChronicIllness") + ":ChronicIllness owl:disjointWith :Acute ."
    assert distractors(turtle, "ChronicIllness") == {"Croup", "Sprain"}
