"""Legal but unusual files, each of which must give sound questions or none."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.errors import InputError
from questions.generation import Request, Wording
from questions.generation.words.english import word_set
from tests.ontologies.knowledge.helpers import EX

from .helpers import everything, generator, source

PIECES = st.sampled_from(sorted(word_set("has is of by in the a A s ed come , _ - {} ( ) ' 1 0 é 中 be verb LEO Vi")))
NAMES = st.builds(str.join, st.sampled_from(["", " "]), st.lists(PIECES, min_size=1, max_size=5))


@settings(max_examples=40)
@given(st.lists(NAMES, min_size=8, max_size=8))
def test_any_names_give_whole_questions(names):
    labels = " ".join(f':{term} rdfs:label "{name}" .' for term, name in zip("pdKABXY", names, strict=False))
    facts = f"""
        :A a :K ; :p :X ; :d "{names[7]}" . :B a :K ; :p :Y ; :d "red" . :C a :K ; :p :Z ; :d "blue" .
    """
    engine = generator(labels + facts + ":Teak :shelters :Wren . :Lime :shelters :Rook . :Pine :shelters :Dove .")
    request = Request(count=1000, templates=[listed.template.id for listed in engine.templates])
    questions = engine.generate(request).questions
    assert questions  # The plain names always give some.
    for question in questions:
        assert all(option.strip() for option in question.options)
        assert len(set(question.options)) == len(question.options)


def test_classes_and_concepts_in_one_hierarchy():
    turtle = """
        :Whale rdfs:subClassOf :Mammal . :Bat rdfs:subClassOf :Mammal . :Mammal skos:broader :Animal .
        :Owl skos:broader :Bird . :Emu skos:broader :Bird . :Bird rdfs:subClassOf :Animal .
    """
    views = generator(turtle).material.views
    number = views.index.number
    assert all(number(EX + "Animal") in views.classes.types(number(EX + name)) for name in ("Whale", "Owl"))
    assert everything(turtle)


def test_braces_in_a_propertys_name_are_not_its_slot():
    engine = generator(
        ":A :flowsThrough :Bern . :B :flowsThrough :Ulm .", names={EX + "flowsThrough": "flows {} through"}
    )
    assert engine.reword(source("out flowsThrough Bern", "A B"), 0).stem.count("Bern") == 1


@pytest.mark.parametrize("date", ["1900-02-00", "1921-02-30", "1921-04-31", "0000-05-05"])
def test_an_impossible_date_is_never_shown(date):
    others = " ".join(f':Town{n} :foundedOn "19{n}0-03-1{n}"^^xsd:date .' for n in range(2, 7))
    questions = everything(f':Bern :foundedOn "{date}"^^xsd:date . {others}')
    assert questions
    assert not any(date in question.source["options"] for question in questions)


def test_what_is_off_must_be_a_list():
    with pytest.raises(InputError, match="list of IRIs"):
        Wording.from_json({"off": EX + "Bern"})


PLAYS = " ".join(
    f":{role} a :Character ; :appearsIn :{play} . :{play} a :Play ."
    for role, play in [("Puck", "Dream"), ("Iago", "Othello"), ("Ariel", "Tempest"), ("Viola", "TwelfthNight")]
)


def properties_asked(turtle):
    return {c["property"] for q in everything(turtle) for c in q.source["conditions"] if c["kind"] != "type"}


def test_facts_that_are_all_declared_as_annotations_are_asked():
    assert properties_asked(f":appearsIn a owl:AnnotationProperty . {PLAYS}") == {EX + "appearsIn"}


def test_annotations_beside_the_facts_are_not_asked():
    notes = ":Puck :checkedBy :Iago . :Ariel :checkedBy :Viola . :Iago :checkedBy :Ariel ."
    assert properties_asked(f"{PLAYS} {notes}") == {EX + "appearsIn", EX + "checkedBy"}
    assert properties_asked(f":checkedBy a owl:AnnotationProperty . {PLAYS} {notes}") == {EX + "appearsIn"}
