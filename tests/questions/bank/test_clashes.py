import pytest

from questions.bank.clashes import GIVES_AWAY, IS_GIVEN_AWAY, REPEATS, Clashes
from tests.factories import make_question
from tests.ontologies.helpers import FILM, make_ontology

CAPITAL = ("What is the capital of France?", "Paris", "Lyon", "Nice")
PASSAGE = "Ida Marsh directed Night Ferry in 2011, for the Northlight studio, on a small budget in Bergen. "
PICTURE = "What does this graph show? ![](image:{}.png)"


def typed(course, stem, *options):
    return make_question(course, stem, options, is_markdown=True).version


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [
        (CAPITAL, ("What's the *capital* of FRANCE?", "Paris", "Rome"), REPEATS),
        (CAPITAL, ("Paris is the capital of which country?", "France", "Spain"), REPEATS),
        (CAPITAL, ("Paris is the capital of France.", "True", "False"), REPEATS),
        (("法国的首都是哪里？", "巴黎", "里昂"), ("巴黎是哪国的首都？", "法国", "德国"), REPEATS),
        (("Which river flows through Paris, the capital of France?", "Seine", "Loire"), CAPITAL, GIVES_AWAY),
        (CAPITAL, ("Which river flows through Paris, the capital of France?", "Seine", "Loire"), IS_GIVEN_AWAY),
        (CAPITAL, ("Which river flows through Paris?", "Seine", "Loire"), ""),
        (CAPITAL, ("What is the capital of Spain?", "Madrid", "Paris"), ""),
        (CAPITAL, ("What is the largest airport hub in France?", "Paris", "Lyon"), ""),
        (
            ("Which of the following is true?", "Ice floats", "Ice sinks"),
            ("Which of the following is true?", "Air has mass", "No"),
            "",
        ),
        (("What is $2 + 4$?", "6", "8"), ("What is $2 \\times 3$?", "6", "5"), ""),
        (("If A ⊂ B then A ∪ B = B.", "True", "False"), ("If B ⊂ A then A ∪ B = B.", "False", "True"), ""),
        (("What is 2+3?", "5", "6"), ("what is 2 + 3 ?", "5", "4"), REPEATS),
        (("What is 2 + 3?", "5", "6"), ("What is 2 + 5?", "7", "8"), ""),
        (("Water boils at 100 degrees.", "True", "False"), ("Iron is a metal.", "True", "False"), ""),
        ((PASSAGE + "Who directed it?", "Ida Marsh", "Nobody"), (PASSAGE + "Where was it shot?", "Bergen", "Oslo"), ""),
        ((PICTURE.format("a" * 32), "Growth", "Decay"), (PICTURE.format("b" * 32), "Growth", "Decay"), ""),
    ],
)
def test_typed_questions_are_compared_by_their_words(course, first, second, clash):
    assert Clashes().between(typed(course, *first), typed(course, *second)) == clash


def test_generated_questions_are_compared_by_their_facts(author, course):
    origin = make_ontology(author).latest_version()

    def generated(conditions, *options):
        """The text says nothing, so only the source can be what is compared."""
        stored = [
            {"kind": kind, "target": FILM + target} | ({"property": FILM + link} if link else {})
            for kind, link, target in conditions
        ]
        source = {"about": "individuals", "conditions": stored, "options": [FILM + option for option in options]}
        return make_question(course, source=source, source_answer=0, ontology_version=origin).version

    film, thriller = ("type", "", "Film"), ("type", "", "Thriller")
    by_ida = generated([film, ("out", "isDirectedBy", "IdaMarsh")], "NightFerry", "QuietStreet")
    who_directed = generated([("in", "isDirectedBy", "NightFerry")], "IdaMarsh", "NoorHaddad")
    by_noor = generated([film, ("out", "isDirectedBy", "NoorHaddad")], "QuietStreet", "NightFerry")
    thriller_by_tomas = generated([thriller, ("out", "isDirectedBy", "TomasReyl")], "TheLastSignal", "ColdHarbour")
    is_thriller = generated([thriller], "ColdHarbour", "PaperWedding")
    is_director = generated([("type", "", "Director")], "NoorHaddad", "EvaLind")

    between = Clashes().between
    assert between(by_ida, who_directed) == between(who_directed, by_ida) == REPEATS
    assert between(thriller_by_tomas, is_thriller) == between(by_noor, is_director) == GIVES_AWAY
    assert between(by_ida, by_noor) == between(by_ida, is_thriller) == between(by_ida, is_director) == ""
