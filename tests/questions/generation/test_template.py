"""The file of templates, and what its sentences' slots show."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.errors import InputError
from questions.generation import Generator, Selection, Template
from questions.generation.template import as_text, parts_of
from tests.ontologies.knowledge.helpers import load_files

from .helpers import all_of, key_of, with_templates

DRUGS = load_files(
    {
        "drugs.csv": """Drug,Class,Antidote,Main adverse effect,Rank
Morphine,Opioid,Naloxone,Constipation,1
Codeine,Opioid,Naloxone,Nausea,2
Warfarin,Anticoagulant,Vitamin K,Bleeding,3
Heparin,Anticoagulant,Protamine,Bruising,11
Diazepam,Sedative,Flumazenil,Drowsiness,12
Paracetamol,Analgesic,Acetylcysteine,Liver damage,22
"""
    }
)
ANTIDOTE = {"stem": "What is the antidote to {.|lower}?", "answer": "antidote"}


def asked(template, **more):
    return {question.stem: question for question in all_of(with_templates(DRUGS, template, **more))}


@pytest.mark.parametrize(
    ("stem", "answer", "filled", "key"),
    [
        ("What is the antidote to {.|lower}?", "antidote", "What is the antidote to warfarin?", "Vitamin K"),
        ("{antidote} reverses which drug?", "drug", "Flumazenil reverses which drug?", "Diazepam"),
        ("Which of these is {class|a}?", ".", "Which of these is an analgesic?", "Paracetamol"),
        ("Which of these is a {class}?", ".", "Which of these is an analgesic?", "Paracetamol"),
        ("Which came {rank|ordinal}?", ".", "Which came 22nd?", "Paracetamol"),
        ("Which came {rank|ordinal}?", ".", "Which came 11th?", "Heparin"),
        ("Wogegen hilft {antidote}?", ".", "Wogegen hilft Protamine?", "Heparin"),
        ("What {{reverses}} {.|lower} %s?", "antidote", "What {reverses} heparin %s?", "Protamine"),
        ("{main_adverse_effect}: give what?", "antidote", "Drowsiness: give what?", "Flumazenil"),
    ],
)
def test_slots_are_filled(stem, answer, filled, key):
    question = asked({"stem": stem, "answer": answer})[filled]
    assert (key_of(question), question.template) == (key, stem)


def test_an_explanation_is_the_templates_fact_or_a_plain_one():
    stem = "What is the antidote to diazepam?"
    assert asked(ANTIDOTE)[stem].explanation.startswith("Diazepam. Antidote: flumazenil.")
    told = asked(ANTIDOTE | {"fact": "Give {answer} for {.}."})[stem]
    assert told.explanation.startswith("Give flumazenil for diazepam")


def test_where_limits_the_keys():
    questions = asked(ANTIDOTE | {"where": {"class": ["anticoagulant"]}})
    assert {key_of(question) for question in questions.values()} == {"Vitamin K", "Protamine"}


def test_near_relatives_are_no_distractors_on_a_partial_list_and_not_is_never_said_of_one():
    template = {"stem": "Which drug causes {main_adverse_effect|lower}?", "answer": "."}
    beside_morphine = {
        word: {
            option
            for seed in range(8)
            for question in all_of(with_templates(DRUGS, template, **{word: ["main_adverse_effect"]}), seed=seed)
            if key_of(question) == "Morphine"
            for option in question.options
        }
        for word in ("partial", "complete")
    }
    assert "Codeine" in beside_morphine["complete"] - beside_morphine["partial"]
    odd_one = {"stem": "Which of these is NOT {class|a}?", "answer": ".", "except": True}
    assert asked(odd_one) and not asked(odd_one, partial=["class"])


def test_values_that_are_said_to_overlap_never_rule_each_other_out():
    def drugs_beside_an_analgesic(**more):
        engine = with_templates(DRUGS, {"stem": "Which is {class|a}?", "answer": "."}, **more)
        questions = [question for seed in range(8) for question in all_of(engine, seed=seed)]
        return {option for question in questions if "analgesic" in question.stem for option in question.options}

    ruled_out = drugs_beside_an_analgesic() - drugs_beside_an_analgesic(overlaps=[["opioid", "Analgesic"]])
    assert ruled_out == {"Morphine", "Codeine"}


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ({"stem": "What of {antidot}?", "answer": "."}, "Did you mean “antidote”"),
        ({"stem": "What of {.}?", "answer": "antidote", "about": "Planet"}, "no class or sheet called “Planet”"),
        ({"stem": "What of {antidote}?", "answer": "antidote"}, "shows its own answer"),
        ({"stem": "What of {drug}?", "answer": "."}, "shows its own answer"),
        ({"stem": "What?", "answer": "."}, "tells nothing"),
        ({"stem": "What of {class?", "answer": "."}, "has no partner"),
        ({"stem": "What of {class|shout}?", "answer": "."}, "“shout” is not one of"),
        ({"stem": "What of {class.__class__}?", "answer": "."}, "class.__class__"),
        ({"stem": "Which?", "answer": ".", "most": "class"}, "no number or date"),
        ({"stem": "Which?", "answer": ".", "most": "rank", "least": "rank"}, "both"),
        (ANTIDOTE | {"where": {"class": ["Statin"]}}, "never has the value “Statin”"),
        ({"answer": "."}, "no “stem”"),
    ],
)
def test_a_faulty_template_is_named_with_its_cause(template, message):
    try:
        (problem,) = with_templates(DRUGS, ANTIDOTE, template).problems()
    except InputError as error:
        problem = str(error)
    assert problem.startswith("Template 2: ") and message in problem


def test_a_file_may_come_among_chatter():
    reply = f"Here you are {{as asked}}:\n```json\n{json.dumps({'templates': [ANTIDOTE]})}\n```\nAny more?"
    assert [template.stem for template in Selection.from_file(reply).templates] == [ANTIDOTE["stem"]]


def test_proposals_outlive_being_stored():
    proposed = [listed.template for listed in Generator(DRUGS).templates]
    stored = Selection.from_json(json.loads(json.dumps(Selection(proposed).as_json())))
    assert list(stored.templates) == proposed != []


def test_an_edit_to_the_words_rewords_a_stored_question():
    engine = Generator(DRUGS)
    question = next(q for q in all_of(engine) if q.source["template"]["answer"] == "antidote")
    edited = Template.from_json(question.source["template"] | {"stem": "Name the cure for {.}."})
    text = Generator(DRUGS, selection=Selection([edited])).reword(question.source, question.answer)
    assert text.stem.startswith("Name the cure for ")
    assert text.options == question.options


def test_every_column_is_asked_or_has_a_reason():
    engine = Generator(DRUGS)
    used = json.dumps([question.source for question in all_of(engine)])
    assert [fact.name for fact in engine.facts()] == ["class", "antidote", "main_adverse_effect", "rank"]
    assert all((f'/{fact.name}"' in used) != bool(fact.reason) for fact in engine.facts())


def test_topics_come_from_a_column():
    engine = Generator(DRUGS, selection=Selection(topic="class"))
    assert engine.topic_sizes() == {"Opioid": 2, "Anticoagulant": 2, "Sedative": 1, "Analgesic": 1}
    assert {question.concept for question in all_of(engine, concept="Opioid")} == {"Opioid"}


@given(st.text())
def test_any_name_can_be_built_into_a_sentence(name):
    assert parts_of(as_text(name)) == (name,)
