import pytest

from ontologies.knowledge import Literal
from questions.generation import Request
from questions.generation.source.literals import Sort
from tests.ontologies.knowledge.helpers import EX

from ..helpers import generator


def members(cls, names):
    return " ".join(f"<{EX}{name}> a :{cls} ." for name in names.split())


def labelled(cls, labels):
    return " ".join(f':n{place} a :{cls} ; rdfs:label "{label}" .' for place, label in enumerate(labels.split("|")))


def subclasses(cls, names):
    return " ".join(f":{name} rdfs:subClassOf :{cls} ." for name in names.split())


def values(texts):
    return " ".join(f':Inn{place} :serves "{text}" .' for place, text in enumerate(texts.split("|")))


def captions_and_term(turtle, name, **wording):
    material = generator(f"{turtle} :Tom :likes :Ann .", **wording).material
    index = material.index
    found = next((n for n, term in enumerate(index.terms) if isinstance(term, Literal) and term.text == name), None)
    return material.captions, index.number(EX + name) if found is None else found


ANIMALS = members("Animal", "PolarBear Hawk Spider Frog Insects")
GRAPES = members("Grape", "MerlotGrape GamayGrape MalbecGrape") + subclasses("Wine", "Merlot")
DISHES = values("thai|Sea Food|dim sum|bagels|pizza|french")


@pytest.mark.parametrize(
    ("turtle", "term", "option", "in_sentence"),
    [
        (ANIMALS, "PolarBear", "Polar bear", "the polar bear"),
        (ANIMALS, "Insects", "Insects", "insects"),
        (members("Shelter", "Anthill Burrow Hive"), "Anthill", "Anthill", "an anthill"),
        (members("Skill", "Photography Divination Juggling"), "Photography", "Photography", "photography"),
        (members("Genre", "Thriller Musical Documentary Satire"), "Thriller", "Thriller", "thriller"),
        (members("Country", "PeruExample ChileExample"), "PeruExample", "Peru", "Peru"),
        (members("Tool", "Ruby Rust Java Kotlin"), "Rust", "Rust", "Rust"),
        (members("River", "Snake Red Green"), "Snake", "Snake", "the Snake"),
        (members("Country", "Netherlands Uk"), "Netherlands", "Netherlands", "the Netherlands"),
        (members("Country", "Netherlands Uk"), "Uk", "UK", "the UK"),
        (
            members("Country", "RepublicOfTheCongo"),
            "RepublicOfTheCongo",
            "Republic of the Congo",
            "the Republic of the Congo",
        ),
        (members("Place", "bay_area monterey"), "bay_area", "Bay Area", "the Bay Area"),
        (members("Person", "BillyOcean"), "BillyOcean", "Billy Ocean", "Billy Ocean"),
        (members("Person", "amy-fowler howard-mccoy"), "howard-mccoy", "Howard McCoy", "Howard McCoy"),
        (labelled("Person", "Austen, Jane|Davis, Jr."), "n0", "Jane Austen", "Jane Austen"),
        (labelled("Country", "Virgin Islands, British"), "n0", "British Virgin Islands", "the British Virgin Islands"),
        (members("Species", "Homo_sapiens Canis_lupus"), "Homo_sapiens", "Homo sapiens", "Homo sapiens"),
        (members("Device", "iPad Kindle"), "iPad", "iPad", "iPad"),
        (labelled("Site", "Iron Bridge Gorge|Cheddar Gorge|Olduvai Gorge"), "n1", "Cheddar Gorge", "the Cheddar Gorge"),
        (members("King", "louis_xiv"), "louis_xiv", "Louis XIV", "Louis XIV"),
        (members("Habitat", "Forest Desert Grassland"), "Forest", "Forest", "the forest"),
        (labelled("Symptom", "Chest Pain|Fever|Fatigue|Nausea"), "n0", "Chest pain", "chest pain"),
        (labelled("Structure", "a stack|Bloom filter|hash table"), "n0", "stack", "a stack"),
        (labelled("Structure", "a stack|Bloom filter|hash table"), "n1", "Bloom filter", "the Bloom filter"),
        (GRAPES, "MerlotGrape", "Merlot", "Merlot"),
        (members("Country", "Country_France Country_Peru"), "Country_Peru", "Peru", "Peru"),
        (members("Language", "matlab_lang kotlin"), "matlab_lang", "Matlab", "Matlab"),
        (members("Animal", "Lion_1 Zebra_1 Gazelle_1"), "Lion_1", "Lion", "the lion"),
        (members("Animal", "lionInstance Zebra Gazelle"), "lionInstance", "lion", "the lion"),
        (members("Body", "OASIS IEEE IETF NATO"), "OASIS", "OASIS", "OASIS"),
        (labelled("Disease", "Lyme disease|gout|asthma"), "n0", "Lyme disease", "Lyme disease"),
        (members("Plant", "Basil Tomato Sunflower Snowdrop"), "Basil", "Basil", "basil"),
        (labelled("Church", "Durham Cathedral|York Minster"), "n0", "Durham Cathedral", "Durham Cathedral"),
        (labelled("Award", "Nobel Prize in Physics"), "n0", "Nobel Prize in Physics", "the Nobel Prize in Physics"),
        (members("Room", "Hall_1 Hall_2 Lab_1"), "Hall_1", "Hall 1", "Hall 1"),
        (members("Ocean", "PacificOcean IndianOcean"), "IndianOcean", "Indian Ocean", "the Indian Ocean"),
    ],
)
def test_a_name_alone_and_in_a_sentence(turtle, term, option, in_sentence):
    captions, number = captions_and_term(turtle, term)
    assert (captions.name(number), captions.in_sentence(number)) == (option, in_sentence)


@pytest.mark.parametrize(
    ("turtle", "term", "is_common", "in_lower_case"),
    [
        (subclasses("Topping", "ParmaHamTopping"), "ParmaHamTopping", True, "Parma ham topping"),
        (subclasses("Food", "NonSpicyFood"), "NonSpicyFood", True, "non-spicy food"),
        (subclasses("Illness", "VitaminADeficiency"), "VitaminADeficiency", True, "vitamin A deficiency"),
        (members("Star", "β_Ursae_Minoris δ_Ursae_Minoris"), "β_Ursae_Minoris", False, "β Ursae Minoris"),
        (members("City", "ScottsValley"), "ScottsValley", False, "Scotts Valley"),
        (values("BitKeeper|Git|Darcs"), "BitKeeper", False, "BitKeeper"),
        (members("Acid", "Glutamate Aspartate Tyrosine Glutamine"), "Aspartate", True, "aspartate"),
        (labelled("Site", "GitLab|SourceForge|Codeberg|Gitea|Savannah"), "n1", False, "SourceForge"),
        (labelled("Vaccine", "Oral polio vaccine|Gardasil|BCG|Havrix"), "n0", True, "oral polio vaccine"),
        (labelled("Vaccine", "Oral polio vaccine|Gardasil|BCG|Havrix"), "n1", False, "Gardasil"),
        (subclasses("Style", "Gothic Tudor Bauhaus Rococo ArtDeco"), "ArtDeco", False, "Art Deco"),
        (members("Band", "Queen Eagles Kiss"), "Queen", False, "Queen"),
        (labelled("Drug", "AMOXICILLIN|METFORMIN|INSULIN"), "n1", True, "metformin"),
        (labelled("Bird", "Adelie Penguin|House Finch|Hornbill"), "n0", True, "Adelie penguin"),
        (':G rdfs:subClassOf :Gene ; rdfs:label "snoRNA_gene" .', "G", True, "snoRNA gene"),
        (DISHES, "thai", True, "Thai"),
        (DISHES, "Sea Food", True, "sea food"),
        (values("FULL_TIME|CONTRACT|SEASONAL"), "FULL_TIME", True, "full time"),
        (values("BASIC|Python|Kotlin"), "BASIC", False, "BASIC"),
    ],
)
def test_common_nouns_are_told_from_proper_names(turtle, term, is_common, in_lower_case):
    captions, number = captions_and_term(turtle, term)
    assert (captions.is_common(number), captions.in_lower_case(number)) == (is_common, in_lower_case)


def test_things_with_no_class_are_people_if_their_peers_have_first_names():
    names = "AdamWest JohnAsh MaryBell PaulCox LisaDay AnnaFox CarlGray JaneHill"
    captions, number = captions_and_term(" ".join(f":Heat :stars :{name} ." for name in names.split()), "AdamWest")
    assert captions.in_sentence(number) == "Adam West"


@pytest.mark.parametrize(("years", "shown"), [("204|-427", "AD 204"), ("204|427", "204")])
def test_an_early_year_beside_years_bc(years, shown):
    captions, number = captions_and_term(values(years), "204")
    assert captions.value(number, Sort.YEAR) == shown


def test_an_authors_name_is_shown_as_typed():
    captions, number = captions_and_term(ANIMALS, "PolarBear", names={EX + "PolarBear": "ICE Bear"})
    assert captions.name(number) == captions.in_lower_case(number) == captions.in_sentence(number) == "ICE Bear"


def test_a_symbol_keeps_its_case():
    units = {"Kilogram": "kg", "Milligram": "mg", "Megagram": "Mg", "Lumen": "lm", "Mole": "mol"}
    turtle = " ".join(f':{unit} a :Unit ; :symbol "{symbol}" .' for unit, symbol in units.items())
    questions = generator(turtle).generate(Request(count=50)).questions
    shown = {option for question in questions for option in question.options} - set(units)
    assert {"Mg", "mg"} <= shown <= set(units.values())
