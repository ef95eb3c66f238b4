import pytest

from questions.generation import Request
from tests.ontologies.knowledge.helpers import EX

from .helpers import generator, source

ZOO = """
    :Mammal rdfs:subClassOf :Animal . :Bird rdfs:subClassOf :Animal .
    :Horse a :Mammal ; :diet "grass" . :Lion a :Mammal ; :diet "meat" ; :fact "Sleeps for most of the day!" .
    :Penguin a :Bird ; :diet "fish" ; :fact "Eats two kilos of fish a day!" . :Hawk a :Bird ; :diet "mice" .
"""


@pytest.mark.parametrize(
    ("question", "handle", "name", "expected"),
    [
        (source("type Mammal", "Horse Hawk"), EX + "Mammal", "bird", True),
        (source("type Mammal", "Horse Hawk"), EX + "Mammal", "beast", False),
        (source("in diet Horse", "grass meat mice", "values"), '"mice"', "meat", True),
        (source("value diet meat", "Lion Hawk"), '"mice"', "Meat", True),
        (source("value diet meat", "Lion Hawk"), '"mice"', "voles", False),
        (source("value diet meat", "Lion Hawk Horse"), EX + "Hawk", "horse", True),
    ],
)
def test_giving_two_things_one_name_spoils_a_question(question, handle, name, expected):
    engine = generator(ZOO, names={handle: name})
    assert engine.is_spoilt(question, 0) == engine.glossary.has_a_namesake(engine.glossary.find(handle)) == expected


@pytest.mark.parametrize(
    ("name", "option"), [("Adélie penguin", "Adélie penguin"), ("the little Pingu", "Little Pingu")]
)
def test_a_renamed_thing_has_its_article_in_a_stem_alone(name, option):
    engine = generator(ZOO, names={EX + "Penguin": name})
    stem = engine.reword(source("in diet Penguin", "fish meat", "values"), 0).stem
    assert f"the {name.removeprefix('the ')}" in stem
    assert engine.reword(source("value diet fish", "Penguin Hawk"), 0).options[0] == option


def test_a_class_is_called_whatever_the_author_typed():
    engine = generator(ZOO, names={EX + "Bird": "bird/fowl"})
    assert "which bird/fowl" in engine.reword(source("type Bird; value diet fish", "Penguin Hawk"), 0).stem.lower()


def test_two_properties_that_read_alike_do_not_repeat_the_bank():
    years = {"Ann": 1901, "Bob": 1912, "Cyd": 1923, "Dee": 1934}
    engine = generator(" ".join(f":{who} :birthYear {year} ; :born {year} ." for who, year in years.items()))
    first = engine.generate(Request(count=50, topics=(EX + "born",))).questions
    second = engine.generate(
        Request(count=50, patterns=("in", "value")), [(q.source, q.answer) for q in first]
    ).questions
    assert first
    assert not {question.stem for question in first} & {question.stem for question in second}
