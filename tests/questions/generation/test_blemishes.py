from itertools import product

import pytest

from questions.generation import Request, flaws
from questions.generation.batch import FEWEST_FOR_A_TEST
from questions.generation.draft import draft_of
from tests.ontologies.knowledge.helpers import EX

from .helpers import everything, generator, key_of, source

NAMES = ["".join(parts) for parts in product(("Bra", "Clo", "Dri", "Fle", "Gru", "Pla", "Sko", "Tre"), "bdfgkmnptvz")]
FEATURES = """
    :Ada :hasFeature :Loops, :Records, :Tasks . :Bcpl :hasFeature :Loops, :Records .
    :Cobol :hasFeature :Records, :Tables .
    :Datalog :hasFeature :Rules, :Queries . :Prolog :hasFeature :Rules, :Queries .
"""
CLUBS = """
    :Chess a :Club . :Drama a :Club . :East a :House . :West a :House .
    :Ann :memberOf :Chess, :East . :Bob :memberOf :Drama, :West . :Cyd :memberOf :West .
"""
SHAPES = ":Bent rdfs:subClassOf :Curved . :Curved rdfs:subClassOf :Shape . :Flat rdfs:subClassOf :Shape ."


def is_blemished(turtle, conditions, options, about="individuals", **wording):
    library = generator(turtle, **wording).library
    draft = draft_of(source(conditions, options, about), 0, library.views)
    blemishes = library.blemishes(draft.facts)
    return blemishes.in_stem(draft.asked, draft.key) or blemishes.in_options(draft)


def filed_under(parent, children, link="skos:broader"):
    return " ".join(f":{child} {link} :{parent} ." for child in children)


@pytest.mark.parametrize(
    ("cls", "name", "expected"),
    [
        ("Country", "United Kindom", True),
        ("Country", "United Kingdom", False),
        ("Winery", "Chateau D Yquem", True),
        ("Society", "Dumbledores Army", True),
        ("Society", "Athens Club", False),
        ("Person", "Beru Whitesun lars", True),
        ("Song", "Waltzing Matilda 1", True),
        ("Song", "United Kindom", False),
    ],
)
def test_a_garbled_name_is_noticed_until_it_is_renamed(cls, name, expected):
    turtle = f':A :likes :AlbusDumbledore . :B a :{cls} ; rdfs:label "{name}" ; :likes :Tom .'
    question = (turtle, "out likes AlbusDumbledore", "A B")
    assert is_blemished(*question) == expected
    assert not is_blemished(*question, names={EX + "B": name})


@pytest.mark.parametrize(("cls", "expected"), [("NonOysterShellfish", True), ("OpticalQuality", True), ("Fowl", False)])
def test_a_vague_or_negative_class(cls, expected):
    assert is_blemished(f":Hen a :{cls} . :Cod a :Fish .", f"type {cls}", "Hen Cod") == expected


def test_a_scale_of_adjectives_is_no_class_to_ask():
    assert is_blemished(":Dry a :Sugar . :Sweet a :Sugar . :Full a :Body .", "type Sugar", "Dry Full")


@pytest.mark.parametrize(("size", "expected"), [(80, True), (20, False)])
def test_a_vast_heading(size, expected):
    turtle = filed_under("Moth", NAMES[:size]) + filed_under("Wasp", ["Hornet"])
    assert is_blemished(turtle, "type Moth", f"{NAMES[0]} Hornet", "classes") == expected


def test_a_distractor_that_sounds_like_the_class():
    turtle = SHAPES + " :Curvature rdfs:subClassOf :Shape ."
    assert is_blemished(turtle, "type Curved", "Bent Curvature", "classes")
    assert not is_blemished(turtle, "type Curved", "Bent Flat", "classes")


def test_a_tag_that_goes_with_the_distractors_own_may_have_been_left_out():
    assert is_blemished(FEATURES, "out hasFeature Loops", "Ada Cobol")
    assert not is_blemished(FEATURES, "out hasFeature Loops", "Ada Prolog")


def test_a_value_of_another_kind_rules_nothing_out():
    assert is_blemished(CLUBS, "out memberOf Chess", "Ann Cyd")
    assert not is_blemished(CLUBS, "out memberOf Chess", "Ann Bob")


def test_a_roundabout_phrase_stands_alone():
    turtle = ":Ohio :hasLake :Erie, :Salt ; :borders :Indiana . :Utah :hasLake :Powell, :Bear ; :borders :Idaho ."
    assert not is_blemished(turtle, "out hasLake Erie", "Ohio Utah")
    assert is_blemished(turtle, "out hasLake Erie; out borders Indiana", "Ohio Utah")


def test_a_value_that_holds_its_owners_name():
    turtle = ':Comet :model "Comet" . :Hawk :model "Trident" .'
    assert is_blemished(turtle, "in model Comet", "Comet Trident", "values")
    assert not is_blemished(turtle, "in model Hawk", "Trident Comet", "values")


def test_a_key_that_starts_with_a_word_of_the_stem():
    assert [flaw.code for flaw in flaws("What do the Dug speak?", ["Dugese", "Nautila"], 0)] == ["shared_word"]


def couples(count):
    return " ".join(f":{one} :admires :{other} ." for one, other in zip(NAMES[:count], NAMES[::-1], strict=False))


@pytest.mark.parametrize(("count", "is_used"), [(FEWEST_FOR_A_TEST + 10, False), (5, True)])
def test_blemished_questions_come_last_and_only_if_others_are_few(count, is_used):
    questions = everything(couples(count) + " :Chateau_D_Yquem :admires :Zed .")
    assert any("Yquem" in " ".join([q.stem, *q.options]) for q in questions) == is_used
    assert not any("Yquem" in " ".join([q.stem, *q.options]) for q in questions[:3])


def test_the_shortfall_says_that_questions_were_passed_over():
    turtle = couples(35) + " ".join(f":{name}_D_Yquem :admires :{name}ia ." for name in NAMES[:20])
    assert "would need editing" in generator(turtle).generate(Request(count=100)).shortfall


def test_distractors_are_of_the_keys_depth():
    turtle = filed_under("Bird", ["Emu", "Owl", "Finch"]) + filed_under("Finch", ["Linnet"])
    turtle += filed_under("Mammal", ["Bat"]) + filed_under("Animal", ["Bird", "Mammal"])
    for seed in range(5):
        (question,) = (q for q in everything(turtle, seed=seed) if key_of(q) == "Bat" and "Mammal" in q.stem)
        assert set(question.options) <= {"Bat", "Emu", "Owl", "Linnet"}


def test_a_concept_filed_in_two_places_is_compared_with_its_neighbours_there():
    turtle = filed_under("Software", ["Tracker", "Builder"]) + filed_under("Tracker", ["Git", "Jira"])
    turtle += filed_under("Builder", ["Make", "Ant", "Bazel", "Buck", *NAMES[:70]])
    turtle += filed_under("Free", ["Git", "Make", "Ant"]) + filed_under("Paid", ["Jira", "Bazel", "Buck"])
    (question,) = (q for q in everything(turtle) if "Tracker" in q.stem)
    assert set(question.options) in ({"Git", "Make", "Ant"}, {"Jira", "Bazel", "Buck"})


@pytest.mark.parametrize(("languages", "is_asked"), [(40, False), (3, True)])
def test_a_heading_with_only_strays_outside_it_is_not_asked(languages, is_asked):
    turtle = filed_under("Language", ["Perl", *NAMES[:languages]]) + filed_under("Scripting", ["Perl"])
    turtle += filed_under("Format", ["Yaml", "Toml", "Avro", "Json"])
    turtle += (
        filed_under("Scripting", ["Awk"]) + filed_under("Language", ["Awk"]) + filed_under("Scripting", ["Sed", "Tcl"])
    )
    questions = everything(turtle, topics=(EX + "Sed",))
    assert any("Scripting" in q.stem for q in questions) == is_asked
