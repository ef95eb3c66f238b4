from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.errors import InputError
from ontologies.knowledge.vocabulary import RDF
from questions.difficulty import LEVELS
from questions.generation import Generator, Request, flaws
from questions.generation.source.handles import handles_in
from tests.ontologies.knowledge.helpers import EX, index_of

from .helpers import FILM, FILMS, WORKED, demo, everything, films, generator, key_of

DSA = "https://example.org/dsa#"
CITIES = """
    :a a :City ; rdfs:label "Portland" ; :locatedIn :Oregon . :b a :City ; rdfs:label "Portland" ; :locatedIn :Maine .
    :Salem a :City ; :locatedIn :Oregon . :Bangor a :City ; :locatedIn :Maine . :Reno a :City ; :locatedIn :Nevada .
    :Q4711 a :City ; :locatedIn :Nevada . :Provo a :City ; :locatedIn :Utah .
    :Gone a :City ; :locatedIn :Utah ; owl:deprecated true .
"""
TAXONOMY = [
    ("Mammal", "Animal"), ("Bird", "Animal"), ("Whale", "Mammal"), ("Bat", "Mammal"), ("Emu", "Bird"), ("Owl", "Bird"),
]  # fmt: skip


def of_demo(**request):
    batch = demo().generate(Request(**request))
    assert batch.shortfall == ""
    return batch.questions


def kinds(question):
    return sorted(condition["kind"] for condition in question.source["conditions"])


def test_a_batch_is_sound_and_spread_out():
    questions = of_demo(count=150)
    for question in questions:
        assert demo().objections(question.source, question.answer) == []
        found = [flaw.code for flaw in flaws(question.stem, question.options, question.answer)]
        assert found == ["negative_stem"] * (question.source["form"] == "except")
        assert demo().reword(question.source, question.answer)[:3] == (
            question.stem,
            question.options,
            question.explanation,
        )
    assert len({(question.stem, key_of(question)) for question in questions}) == 150
    assert len({key_of(question) for question in questions}) > 90
    assert len({question.concept for question in questions}) > 15
    assert min(Counter(question.answer for question in questions).values()) > 30
    assert min(Counter(question.level for question in questions)[level] for level in LEVELS) > 25


def test_levels_are_balanced_unless_one_is_asked_for():
    assert Counter(question.level for question in of_demo(count=24, seed=77)) == dict.fromkeys(LEVELS, 8)


def test_each_condition_but_the_naming_class_rules_out_a_distractor():
    for question in of_demo(count=25, sizes=(3,)):
        account = demo().account(question.source, question.answer)
        distractors = [option["facts"] for option in account["options"] if not option["is_key"]]
        assert len(account["conditions"]) == 3
        assert all(any(fact["holds"] for fact in facts) for facts in distractors)
        for place, condition in enumerate(account["conditions"]):
            bases = {facts[place]["basis"] for facts in distractors}
            assert condition["naming"] or bases & {"proved", "recorded otherwise", "taken"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("audience", ["average", "expert"])
def test_a_level_is_met(level, audience):
    assert {question.level for question in of_demo(count=40, level=level, audience=audience)} == {level}


@pytest.mark.parametrize("options", [2, 4, 5])
def test_any_number_of_options(options):
    assert {len(set(question.options)) for question in of_demo(count=20, options=options)} == {options}


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("type", ["type"]),
        ("out+type", ["out", "type"]),
        ("type,in", ["in", "type"]),
        ("in", ["in"]),
        ("value", ["type", "value"]),
    ],
)
def test_a_pattern_is_followed(pattern, expected):
    assert all(kinds(question) == expected for question in of_demo(count=8, patterns=(pattern,)))


def test_only_valid_questions_on_request():
    assert all(question.valid for question in of_demo(count=30, valid_only=True))
    assert not all(question.valid for question in of_demo(count=30))


def test_topics_are_followed():
    for topic in ("inventedBy", "Quicksort"):
        for question in of_demo(count=3, topics=(DSA + topic,)):
            assert DSA + topic.removesuffix("By") in str(question.source)
    index = demo().index
    sorts = {index.terms[member] for member in index.members(index.number(DSA + "SortingAlgorithm"))}
    for question in of_demo(count=20, topics=(DSA + "SortingAlgorithm",)):
        assert sorts & set(handles_in(question.source))


def test_a_rank_does_not_depend_on_the_batch():
    fresh = Generator(demo().index).generate(Request(count=5, seed=7)).questions
    of_demo(count=10, seed=1, options=4)
    assert of_demo(count=50, seed=7)[:5] == fresh


def test_the_bank_is_not_repeated_and_a_fact_is_turned_round_only_when_new_ones_run_out():
    def fact(question):
        return frozenset([question.source["options"][question.answer], question.source["conditions"][-1]["target"]])

    engine, request = Generator(films()), Request(count=100, patterns=("type,in", "type,out"))
    first = engine.generate(replace(request, count=5)).questions
    second = engine.generate(replace(request, seed=1), [(q.source, q.answer) for q in first])
    facts = [fact(question) for question in first + second.questions]
    assert "would repeat" in second.shortfall
    assert not {question.stem for question in first} & {question.stem for question in second.questions}
    assert len(set(facts[:8])) == 8 < len(set(facts)) < len(facts)


def test_namesakes_opaque_and_retired_entities_are_never_shown():
    shown = " ".join(" ".join([q.stem, *q.options]) for seed in range(5) for q in everything(CITIES, seed=seed))
    assert "Salem" in shown
    assert not any(name in shown for name in ("Portland", "4711", "Gone"))


@pytest.mark.parametrize(
    ("link", "stem"),
    [
        ("rdfs:subClassOf", "Which of these is a kind of mammal?"),
        ("skos:broader", "Which of these falls under “Mammal”?"),
    ],
)
def test_a_hierarchy_alone_gives_questions(link, stem):
    questions = {q.stem: q for q in everything(" ".join(f":{child} {link} :{parent} ." for child, parent in TAXONOMY))}
    assert questions[stem].source["about"] == "classes"
    assert sorted(questions[stem].options) in (["Bat", "Emu", "Owl"], ["Emu", "Owl", "Whale"])


def test_classes_are_compared_only_if_their_members_are_alike():
    turtle = """
        :Bat a :Mammal ; :eats :Moths . :Elk a :Mammal ; :eats :Moss .
        :Emu a :Bird ; :eats :Seeds . :Owl a :Bird ; :eats :Mice .
        :Mammal rdfs:subClassOf :Animal . :Bird rdfs:subClassOf :Animal .
        :Nile a :River ; :crosses :Egypt . :Seine a :River ; :crosses :France .
    """
    options = {option for question in everything(turtle, patterns=("type",)) for option in question.options}
    assert options == {"Bat", "Elk", "Emu", "Owl"}


@pytest.mark.parametrize("turtle", [":A a owl:Class .", ":a :likes :b .", ":Q101 :P102 :Q103 ."])
def test_an_ontology_with_nothing_to_ask_says_why(turtle):
    batch = generator(turtle).generate(Request())
    assert batch.questions == []
    assert batch.shortfall.startswith("No question was found. The ")


@pytest.mark.parametrize(
    "bad",
    [
        {"count": 0},
        {"options": 6},
        {"sizes": (0,)},
        {"patterns": ("sideways",)},
        {"level": "hard"},
        {"topics": ("x:y",)},
    ],
)
def test_a_bad_request_is_refused(bad):
    with pytest.raises(InputError):
        demo().generate(Request(**bad))


@pytest.mark.parametrize(
    ("old", "new", "objection"),
    [
        (
            ":NightFerry a :Thriller ; :isDirectedBy :IdaMarsh",
            ":NightFerry :isDirectedBy :TomasReyl",
            "key “Night Ferry” no longer",
        ),
        (":QuietStreet a :Film ;", ":QuietStreet :isDirectedBy :IdaMarsh ;", "“Quiet Street” is now a right answer"),
        (":QuietStreet a :Film ; :isDirectedBy :NoorHaddad ;", ":QuietStreet a :Film ;", "no longer rules out"),
        (":QuietStreet a :Film ;", ':QuietStreet rdfs:label "Cold Harbour" ;', "same name as a right answer"),
        (":QuietStreet", ":LoudStreet", "no longer has the distractor “Quiet Street”"),
    ],
)
def test_a_new_version_flags_what_it_makes_wrong(old, new, objection):
    changed = Generator(index_of(FILMS.read_text("utf-8").replace(old, new)))
    (found,) = changed.objections(WORKED[1]["source"], WORKED[1]["answer"])
    assert objection in found


def test_a_harmless_change_flags_nothing():
    changed = Generator(index_of(FILMS.read_text("utf-8") + f"<{FILM}Dune> a :Film ; :releaseYear 2021 ."))
    assert [changed.objections(worked["source"], worked["answer"]) for worked in WORKED] == [[]] * len(WORKED)


NAMES = st.sampled_from(["Ash", "Elm", "Fir", "Oak", "Yew", "Box", "Bay", "Fig"])


@settings(max_examples=25)
@given(
    st.lists(st.tuples(NAMES, st.sampled_from(["shades", "feeds", "hasNeighbour"]), NAMES), min_size=8, max_size=30),
    st.lists(st.tuples(NAMES, st.just("a"), st.sampled_from(["Shrub", "Hedge"])), max_size=8),
)
def test_exactly_one_option_is_right_in_any_graph(links, types):
    links = [*links, ("Teak", "shelters", "Wren"), ("Lime", "shelters", "Rook"), ("Pine", "shelters", "Dove")]
    triples = {*links, *types}
    turtle = " ".join(f":{s} {p if p == 'a' else ':' + p} :{o} ." for s, p, o in sorted(triples))

    def holds(entity, condition):
        predicate = condition.get("property", RDF.type).replace(RDF.type, "a").removeprefix(EX)
        is_backwards = condition.get("backwards", condition["kind"] == "in")
        pairs = [(o, s) if is_backwards else (s, o) for s, p, o in triples if p == predicate]
        linked = [other for own, other in pairs if own == entity]
        if condition["kind"] == "via":
            return any(all(holds(other, further) for further in condition["conditions"]) for other in linked)
        return condition["target"].removeprefix(EX) in linked

    questions = everything(turtle)
    assert questions  # The three that were added always give some.
    for question in questions:
        options = [option.removeprefix(EX) for option in question.source["options"]]
        fit = [all(holds(option, c) for c in question.source["conditions"]) for option in options]
        assert fit == [(place == question.answer) != (question.source["form"] == "except") for place in range(3)]
