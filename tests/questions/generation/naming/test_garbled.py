import pytest

from tests.ontologies.knowledge.helpers import EX

from ..helpers import generator
from .test_captions import labelled, members, subclasses, values


def garbled(turtle, **wording):
    glossary = generator(f"{turtle} :Tom :likes :Ann .", **wording).glossary
    return set(map(glossary.captions.name, glossary.garbled))


def test_a_day_that_looks_made_up_is_not_asked():
    turtle = values("1990-01-01|1990-06-01|1991-01-01|1992-04-17")
    material = generator(turtle).material
    judge = material.garbled
    doubted = filter(judge.is_garbled, material.index.terms.literals)
    assert set(map(judge.captions.name, doubted)) == {"1990-01-01", "1991-01-01"}


COUNTRIES = (
    "Brazil Mexico Spain Kenya Canada Cuba India Peru Chile Italy Egypt Ghana Nepal Laos Iran Iraq Oman Mali Chad"
)


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (members("Country", f"{COUNTRIES} UnitedKindom SanMarino"), {"United Kindom"}),
        (labelled("Claim", "Claim 055|Apollo 11|Boeing 707"), {"Claim 055"}),
        (labelled("Ailment", "Fever|Insomnia") + ":Acne a :Ailment .", set()),
        (labelled("CountryCode", "SN|PE"), {"SN", "PE"}),
        (subclasses("Sauce", "TobascoPepperSauce PeperonataSauce"), {"Tobasco pepper sauce"}),
        (members("Winery", "ChateauDYquem ChateauMorgon"), {"Chateau D Yquem"}),
        (labelled("Person", "Ada King lovelace|Ludwig van Beethoven"), {"Ada King lovelace"}),
        (labelled("Language", "Brainfuck|Scunthorpe"), {"Brainfuck"}),
        (members("Job", "Headofthe_Mint Baker Clerk"), {"Headofthe Mint"}),
        (subclasses("Sport", "StrenghtSport WaterSport"), {"Strenght sport"}),
        (values(r"\\(E\\)|energy"), {r"\(E\)"}),
        (members("Region", "FrenchRegion TexasRegion AlsaceRegion"), {"French"}),
        (members("Impact", "Impacto_e11a12_b117_f3"), {"Impacto e11a12 b117 f3"}),
        (labelled("Dish", "CrÃ¨me brÃ»lÃ©e|Crème caramel|Fish &amp; chips"), {"CrÃ¨me brÃ»lÃ©e", "Fish &amp; chips"}),
    ],
)
def test_what_is_garbled(turtle, expected):
    assert garbled(turtle) == expected


@pytest.mark.parametrize(("damaged", "expected"), [(8, True), (3, False)])
def test_where_most_are_garbled_all_are(damaged, expected):
    names = [f"Oak {number} (" if number < damaged else f"Oak {number}" for number in range(12)]
    assert ("Oak 11" in garbled(labelled("Wand", "|".join(names)))) == expected


def test_a_rename_clears_it():
    assert not garbled(members("Winery", "ChateauDYquem"), names={EX + "ChateauDYquem": "Chateau D Yquem"})
