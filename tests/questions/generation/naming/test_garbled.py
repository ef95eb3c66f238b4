from string import ascii_uppercase

import pytest

from tests.ontologies.knowledge.helpers import EX

from ..helpers import generator
from .test_captions import labelled, members, subclasses, values


def garbled(turtle, **wording):
    glossary = generator(f"{turtle} :Tom :likes :AlbusDumbledore .", **wording).glossary
    return set(map(glossary.captions.name, glossary.garbled))


def test_a_day_that_looks_made_up_is_not_asked():
    turtle = values("1990-01-01|1990-06-01|1991-01-01|1992-04-17")
    library = generator(turtle).library
    judge = library.blemishes(library.views.individuals).garbled
    doubted = filter(judge.is_garbled, library.index.terms.literals)
    assert set(map(judge.captions.name, doubted)) == {"1990-01-01", "1991-01-01"}


COUNTRIES = "Brazil Mexico Spain Kenya Canada Cuba India Peru"
BUSY = " ".join(f":Inn{number} :isIn :SanFrancisco ." for number in range(6))


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (members("Country", f"{COUNTRIES} UnitedKindom SanMarino"), {"United Kindom"}),
        (members("Planet", "Endor Naboo Dorin Hoth Kalee Tund Ojom Skako Mirial"), set()),
        (members("City", "SanFrancisco SanFransisco Millbrae") + BUSY, {"San Fransisco"}),
        (members("City", "SanFransisco Millbrae"), set()),
        (members("Region", "Emilia-Romagna Emiglia-Romagna Veneto"), {"Emiglia-Romagna"}),
        (labelled("Claim", "Claim 055|Apollo 11|Boeing 707"), {"Claim 055"}),
        (members("Sensor", "Sensor1 Sensor2") + members("Route", "Route1 Route66"), {"Sensor 1", "Sensor 2"}),
        (members("Dose", "Mass_500_MG Booster"), {"Mass 500 MG"}),
        (labelled("Disease", "INFLUENZA|TYPE1DIABETES|BACKPAIN|PSORIASIS|GERD"), {"TYPE1DIABETES", "Backpain"}),
        (labelled("Ailment", "Fever|Insomnia") + ":Acne a :Ailment .", set()),
        (labelled("Ailment", "Fever|Insomnia") + ":c_cough a :Ailment .", {"c cough"}),
        (labelled("CountryCode", "SN|PE"), {"SN", "PE"}),
        (subclasses("Sauce", "TobascoPepperSauce PeperonataSauce"), {"Tobasco pepper sauce"}),
        (members("Winery", "ChateauDYquem ChateauMorgon"), {"Chateau D Yquem"}),
        (labelled("Society", "Dumbledores Army|Athens Club"), {"Dumbledores Army"}),
        (members("Person", "BeruWhitesun_lars (Bill)WilliamWeasley Jonathon"), {"(Bill) William Weasley"}),
        (labelled("Person", "Beru Whitesun lars|Ludwig van Beethoven"), {"Beru Whitesun lars"}),
        (labelled("Person", "Jaime Lannister|Jame Lannister|Elizabeth I|Elizabeth II"), {"Jame Lannister"}),
        (labelled("Language", "Brainfuck|Scunthorpe"), {"Brainfuck"}),
        (members("Status", "vu ox Mg"), {"Vu"}),
        (members("Person", "Patient4 AnnBell RonCox"), {"Patient 4"}),
        (members("Tongue", "it de"), {"It", "De"}),
        (subclasses("Sport", "StrenghtSport WaterSport"), {"Strenght sport"}),
        (members("Unit", "J-PER-MOL UTF-8"), {"J-PER-MOL"}),
        (values(r"\\(E\\)|energy"), {r"\(E\)"}),
        (members("Take", "A R1") + members("Grade", "B C"), {"A"}),
        (members("Song", "WaltzingMatilda_1 UnitedKindom"), {"Waltzing Matilda 1"}),
        (members("Region", "FrenchRegion TexasRegion AlsaceRegion"), {"French Region"}),
        (members("Impact", "Impacto_e11a12_b117_f3"), {"Impacto e11a12 b117 f3"}),
        (labelled("Dish", "CrÃ¨me brÃ»lÃ©e|Crème caramel|Fish &amp; chips"), {"CrÃ¨me brÃ»lÃ©e", "Fish &amp; chips"}),
        (values("deli|vietnamese/louisiana|coffe shop|pizza|bagels|burgers"), {"Vietnamese/Louisiana", "coffe shop"}),
    ],
)
def test_what_is_garbled(turtle, expected):
    assert garbled(turtle) == expected


def test_a_stray_among_proper_names():
    countries = f"{COUNTRIES} Chile Italy Egypt Ghana Nepal Laos Iran Iraq Oman Mali Chad".replace(" ", "|")
    assert "Official site" in garbled(labelled("Country", f"{countries}|Official site"))


@pytest.mark.parametrize(("damaged", "expected"), [(8, True), (3, False)])
def test_where_most_are_garbled_all_are(damaged, expected):
    names = [f"Oak {number} (" if number < damaged else f"Oak {number}" for number in range(12)]
    assert ("Oak 11" in garbled(labelled("Wand", "|".join(names)))) == expected


@pytest.mark.parametrize(("width", "expected"), [(22, True), (80, False)])
def test_names_that_a_field_cut_short(width, expected):
    names = [
        f"{letter}_Golden_Garden_Restaurant{'_Bar' * (place % 5)}"[:width]
        for place, letter in enumerate(ascii_uppercase)
    ]
    assert bool(garbled(members("Inn", " ".join(names)))) == expected


def test_a_rename_clears_it():
    assert not garbled(members("Winery", "ChateauDYquem"), names={EX + "ChateauDYquem": "Chateau D Yquem"})
