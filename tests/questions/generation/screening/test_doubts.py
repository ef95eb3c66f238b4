"""Distractors that the ontology rules out, but that may be true in the world."""

import pytest

from questions.generation.distractors.lists import Extent
from tests.ontologies.knowledge.helpers import EX

from ..helpers import everything, generator, is_screened_out

FEATURES = """
    :Ada :hasFeature :Loops, :Records, :Tasks . :Bcpl :hasFeature :Loops, :Records, :Pointers .
    :Cobol :hasFeature :Records, :Tables, :Reports . :Rpg :hasFeature :Tables, :Reports, :Cycles .
    :Datalog :hasFeature :Rules, :Queries, :Facts . :Prolog :hasFeature :Rules, :Queries, :Facts .
    :Zig :hasFeature :Macros, :Slices, :Vectors, :Unions, :Errors .
"""
DRUGS = """
    :Asthma a :Disease, :LungDisease . :Croup a :Disease, :LungDisease . :Gout a :Disease, :JointDisease .
    :Acne a :Disease, :SkinDisease . :Mumps a :Disease . :Polio a :Disease .
    :Alpha :treats :Asthma, :Mumps . :Beta :treats :Croup . :Gamma :treats :Gout, :Mumps . :Delta :treats :Acne .
    :Zeta :treats :Polio, :Rabies .
"""
CASTS = """
    :Heat :hasActor :Ann, :Bob . :Ronin :hasActor :Bob, :Cyd . :Tess :hasActor :Dan, :Eve .
    :Jaws :hasActor :Fay . :Babe :hasActor :Gus . :Rope :hasActor :Hal . :Klute :hasActor :Ivy . :Reds :hasActor :Joe .
"""
CLUBS = """
    :Chess a :Club . :Drama a :Club . :East a :House . :West a :House .
    :Ann :memberOf :Chess, :East . :Bob :memberOf :Drama, :West . :Cyd :memberOf :West .
"""
BANDS = """
    :Yesod :writtenBy :Quill . :Zorba :writtenBy :Ann, :Bob . :Xanadu :writtenBy :Bob . :Ann :playsIn :Quill .
"""
NATIVES = (
    ":Egypt a :Country . :Peru a :Country . :Snake a :Animal ; :nativeTo :Egypt . :Frog a :Animal ; :nativeTo :Peru ."
)
BREWERS = ":Ann :brews :Zorp, :Quil . :Bob :brews :Zorp . :Ann a :Witch . :Bob a :Witch ."
BYSTANDERS = " ".join(f":W{n} a :Witch ." for n in range(10))
THREE_EACH = " ".join(f":F{n} :credits :P{n}, :P{n + 1}, :P{n + 2} ." for n in range(20))


@pytest.mark.parametrize(
    ("turtle", "name", "expected"),
    [
        (":Ohio :capital :Columbus . :Utah :capital :Provo .", "capital", Extent.SINGLE),
        (":Ohio :borders :Indiana, :Kentucky . :Illinois :borders :Indiana .", "borders", Extent.WHOLE),
        (THREE_EACH, "credits", Extent.CUT),
        (CASTS, "hasActor", Extent.CUT),
        (FEATURES, "hasFeature", Extent.OPEN),
        (FEATURES.replace("hasFeature", "offers"), "offers", Extent.OPEN),
        (":Saw :usedFor :Cutting . :Pen :usedFor :Writing .", "usedFor", Extent.SINGLE),
        (":Ann :friendOf :Bob . :Cyd :friendOf :Dan .", "friendOf", Extent.ANECDOTAL),
        (NATIVES, "nativeTo", Extent.ANECDOTAL),
        (BREWERS + BYSTANDERS, "brews", Extent.ANECDOTAL),
        (BREWERS, "brews", Extent.WHOLE),
    ],
)
def test_how_whole_a_propertys_lists_are(turtle, name, expected):
    material = generator(turtle).material
    facts, predicate = material.views.individuals, material.index.number(EX + name)
    assert {material.candidates(facts).lists.extent(f) for f in facts.links if f.predicate == predicate} == {expected}


@pytest.mark.parametrize(
    ("turtle", "condition", "key", "doubtful", "safe"),
    [
        (FEATURES, "out hasFeature Loops", "Ada", "Cobol", "Prolog"),  # records go with loops
        (FEATURES, "out hasFeature Loops", "Ada", "Zig", "Prolog"),  # it has more features than most
        (FEATURES, "in hasFeature Cobol", "Tables", "Loops", "Rules"),
        (DRUGS, "in treats Alpha", "Asthma", "Croup", "Acne"),  # a disease of the same kind
        (CASTS, "out hasActor Ann", "Heat", "Ronin", "Tess"),  # it has her fellow actor
        (CASTS, "in hasActor Heat", "Ann", "Cyd", "Dan"),
        (CLUBS, "out memberOf Chess", "Ann", "Cyd", "Bob"),  # a house says nothing of a club
        (BANDS, "out writtenBy Quill", "Yesod", "Zorba", "Xanadu"),  # its writer is in that band
        (':A :hue "red" . :B :hue "scarlet" . :C :hue "blue" .', "value hue red", "A", "B", "C"),
    ],
)
def test_a_doubtful_distractor_and_a_safe_one(turtle, condition, key, doubtful, safe):
    assert is_screened_out(turtle, condition, f"{key} {doubtful}")
    assert not is_screened_out(turtle, condition, f"{key} {safe}")


def test_a_safe_distractor_is_found_among_doubtful_ones():
    for seed in range(4):
        for question in everything(CASTS, seed=seed):
            if "Ann" in question.stem:
                assert "Ronin" not in question.options
            assert len(question.source["conditions"]) == 1


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Black", "Dark", True),
        ("Omnivore", "Omnivorous", True),
        ("Thai", "Asian", True),
        ("UK", "Britain", True),
        ("Black", "Blue", False),
    ],
)
def test_options_that_overlap_in_meaning(one, other, expected):
    turtle = f':Ann :trait "Green" . :Bob :trait "{one}" . :Cyd :trait "{other}" .'
    assert is_screened_out(turtle, "in trait Ann", f"Green {one} {other}", "values") == expected


def test_categories_are_confused_where_things_under_one_are_named_for_the_other():
    def places(name, food):
        return " ".join(f':{food}{n} rdfs:label "{name} {n}" ; :cuisine "{food}" .' for n in range(9))

    turtle = places("Thai Palace", "asian") + places("Orchid", "thai") + places("Olympia", "greek")
    assert is_screened_out(turtle, "value cuisine thai", "thai0 asian0")
    assert is_screened_out(turtle, "in cuisine thai0", "thai asian", "values")
    assert not is_screened_out(turtle, "in cuisine thai0", "thai greek", "values")


def test_a_drug_may_treat_what_another_of_its_class_does():
    turtle = """
        :Painkiller rdfs:subClassOf :Drug . :Antibiotic rdfs:subClassOf :Drug . :Statin rdfs:subClassOf :Drug .
        :Ibuprofen a :Painkiller ; :relieves :Arthritis . :Aspirin a :Painkiller ; :relieves :Migraine .
        :Penicillin a :Antibiotic ; :relieves :Tonsillitis . :Doxycycline a :Antibiotic ; :relieves :Cholera .
        :Lovastatin a :Statin ; :relieves :Angina . :Simvastatin a :Statin ; :relieves :Stroke .
    """
    assert is_screened_out(turtle, "out relieves Arthritis", "Ibuprofen Aspirin")
    assert not is_screened_out(turtle, "out relieves Arthritis", "Ibuprofen Penicillin")
