from math import log

import pytest

from questions.generation import Generator
from tests.questions.generation.helpers import WORKED, films, generator, source


@pytest.mark.parametrize("worked", WORKED, ids=lambda worked: worked["stem"])
def test_scores_equal_the_worked_example(worked):
    account = Generator(films()).account(worked["source"], worked["answer"])
    assert account["scores"] == pytest.approx(worked["scores"], abs=1e-6)


@pytest.mark.parametrize("audience", ["beginner", "expert"])
def test_the_audience_chooses_the_stem_score(audience):
    worked = WORKED[2]
    scores = Generator(films()).account(worked["source"], worked["answer"], audience)["scores"]
    assert scores["predicted"] == pytest.approx(worked["scores"][audience] * worked["scores"]["choice_set"], abs=1e-5)


def test_depth_counts_equivalent_classes_once_and_takes_the_longest_chain():
    engine = generator("""
        :Bird rdfs:subClassOf :Animal ; owl:equivalentClass :Fowl . :Duck rdfs:subClassOf :Bird, :Animal .
        :Teal rdfs:subClassOf :Duck . :Cat rdfs:subClassOf :Animal . :Tom a :Cat . :Ann a :Teal . :Bob a :Bird .
    """)
    (for_teal,) = engine.account(source("type Bird", "Ann Tom"), 0)["conditions"]
    (for_bird,) = engine.account(source("type Bird", "Bob Tom"), 0)["conditions"]
    assert (for_teal["depth_ratio"], for_bird["depth_ratio"]) == (2 / 4, 1)


def test_no_links_count_as_half_of_one():
    scores = generator(":A a :Cat . :B a :Cat . :C a :Dog .").account(source("type Cat", "A C"), 0)["scores"]
    assert scores["expert"] == pytest.approx(log(3) / (0.5 / 2))
    assert scores["obscurity"] == 4


def test_a_class_is_linked_to_by_its_children_and_by_restrictions():
    engine = generator("""
        :Cat rdfs:subClassOf :Mammal . :Dog rdfs:subClassOf :Mammal . :Tabby rdfs:subClassOf :Cat .
        :Owl rdfs:subClassOf :Bird, [ owl:onProperty :fears ; owl:someValuesFrom :Dog ] .
    """)
    (condition,) = engine.account(source("type Mammal", "Cat Owl", "classes"), 0)["conditions"]
    # Tabby's link to Cat stays within the space; only Owl's to Dog comes from outside.
    assert (condition["space"], condition["popularity"]) == (3, pytest.approx(1 / 3))
