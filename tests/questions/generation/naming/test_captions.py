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
    library = generator(f"{turtle} :Tom :likes :Ann .", **wording).library
    index = library.index
    found = next((n for n, term in enumerate(index.terms) if isinstance(term, Literal) and term.text == name), None)
    return library.phrasebook.captions, index.number(EX + name) if found is None else found


ANIMALS = members("Animal", "PolarBear Hawk Spider Frog Insects")
GRAPES = members("Grape", "MerlotGrape GamayGrape MalbecGrape") + subclasses("Wine", "Merlot")
PIZZAS = subclasses("Pizza", "Soho Veneziana Caprina Giardiniera FourSeasons")
SPELLS = labelled("Spell", "Freezing Charm|Shield Charm|Summoning Charm|Killing Curse")
COINED = "pikachu|raichu|eevee|arbok|ekans|vulpix|pidgey|weedle|kakuna|nidoking|ivysaur|venusaur|metapod|zubat"
DISHES = values("thai|Sea Food|dim sum|bagels|pizza|french")


@pytest.mark.parametrize(
    ("turtle", "term", "option", "in_sentence"),
    [
        (ANIMALS, "PolarBear", "Polar bear", "the polar bear"),
        (ANIMALS, "Insects", "Insects", "insects"),
        (members("Shelter", "Anthill Burrow Hive"), "Anthill", "Anthill", "an anthill"),
        (members("Skill", "Photography Divination Juggling"), "Photography", "Photography", "photography"),
        (members("Genre", "Thriller Musical Documentary Satire"), "Thriller", "Thriller", "thriller"),
        (labelled("Monster", COINED) + labelled("Move", "Tackle").replace(":n0", ":m"), "n0", "Pikachu", "Pikachu"),
        (members("Country", "PeruExample ChileExample"), "PeruExample", "Peru", "Peru"),
        (members("Tool", "Ruby Rust Java Kotlin"), "Rust", "Rust", "Rust"),
        (members("River", "Snake Red Green"), "Snake", "Snake", "Snake"),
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
        (labelled("Person", "Barty Jr. Crouch|Lily J.Potter"), "n0", "Barty Crouch Jr.", "Barty Crouch Jr."),
        (labelled("Person", "Barty Jr. Crouch|Lily J.Potter"), "n1", "Lily J. Potter", "Lily J. Potter"),
        (labelled("Person", "Austen, Jane|Davis, Jr."), "n0", "Jane Austen", "Jane Austen"),
        (labelled("Country", "Virgin Islands, British"), "n0", "British Virgin Islands", "the British Virgin Islands"),
        (members("Species", "Homo_sapiens Canis_lupus"), "Canis_lupus", "Canis lupus", "Canis lupus"),
        (members("Device", "iPad PlayStation5"), "iPad", "iPad", "iPad"),
        (members("Device", "iPad PlayStation5"), "PlayStation5", "Playstation 5", "Playstation 5"),
        (members("King", "louis_xiv"), "louis_xiv", "Louis XIV", "Louis XIV"),
        (members("Book", "ToKillAMockingbird"), "ToKillAMockingbird", "To Kill a Mockingbird", "To Kill a Mockingbird"),
        (members("Habitat", "Forest Desert Grassland"), "Forest", "Forest", "the forest"),
        (labelled("Team", "Chicago Bulls|Boston Celtics"), "n0", "Chicago Bulls", "the Chicago Bulls"),
        (labelled("Team", "Bolton Wanderers|Arsenal"), "n0", "Bolton Wanderers", "Bolton Wanderers"),
        (SPELLS, "n0", "Freezing Charm", "the Freezing Charm"),
        (labelled("Symptom", "Chest Pain|Fever|Fatigue|Nausea"), "n0", "Chest pain", "chest pain"),
        (labelled("Structure", "a stack|Bloom filter|hash table"), "n0", "stack", "a stack"),
        (labelled("Structure", "a stack|Bloom filter|hash table"), "n1", "Bloom filter", "the Bloom filter"),
        (GRAPES, "MerlotGrape", "Merlot", "the Merlot grape"),
        (members("Country", "Country_France Country_Peru"), "Country_Peru", "Peru", "Peru"),
        (members("Language", "matlab_lang kotlin"), "matlab_lang", "Matlab", "Matlab"),
        (members("Animal", "Lion_1 Zebra_1 Gazelle_1"), "Lion_1", "Lion", "the lion"),
        (members("Animal", "lionInstance Zebra Gazelle"), "lionInstance", "lion", "the lion"),
        (members("Person", "J_R_R_Tolkien Henry_V"), "J_R_R_Tolkien", "J. R. R. Tolkien", "J. R. R. Tolkien"),
        (members("Person", "J_R_R_Tolkien Henry_V"), "Henry_V", "Henry V", "Henry V"),
        (members("Body", "OASIS IEEE IETF NATO"), "OASIS", "OASIS", "OASIS"),
        (labelled("Disease", "Lyme disease|gout|asthma"), "n0", "Lyme disease", "Lyme disease"),
        (members("Plant", "Basil Tomato Sunflower Snowdrop"), "Basil", "Basil", "basil"),
        (labelled("Church", "Durham Cathedral|York Minster"), "n0", "Durham Cathedral", "Durham Cathedral"),
        (labelled("Language", "French language|Latin"), "n0", "French", "French"),
        (members("Law", "HookesLaw BoylesLaw"), "HookesLaw", "Hooke's Law", "Hooke's Law"),
        (members("Layer", "LinkLayer NetworkLayer SessionLayer"), "LinkLayer", "Link layer", "the link layer"),
        (labelled("Award", "Nobel Prize in Physics"), "n0", "Nobel Prize in Physics", "the Nobel Prize in Physics"),
        (members("Room", "Hall_1 Hall_2 Lab_1"), "Hall_1", "Hall 1", "Hall 1"),
        (members("Ocean", "PacificOcean IndianOcean"), "IndianOcean", "Indian Ocean", "the Indian Ocean"),
        (
            members("Effect", "Cutsobjects Blowsthingsup Knocksouttarget"),
            "Blowsthingsup",
            "Blows things up",
            "blows things up",
        ),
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
        (subclasses("Team", "Formula1Team"), "Formula1Team", True, "Formula 1 team"),
        (subclasses("Illness", "VitaminADeficiency"), "VitaminADeficiency", True, "vitamin A deficiency"),
        (subclasses("Planet", "Gas-Giant-Planet"), "Gas-Giant-Planet", True, "gas giant planet"),
        (members("Star", "β_Ursae_Minoris δ_Ursae_Minoris"), "β_Ursae_Minoris", False, "β Ursae Minoris"),
        (subclasses("Disease", "ParkinsonsDisease"), "ParkinsonsDisease", True, "Parkinson's disease"),
        (members("City", "ScottsValley"), "ScottsValley", False, "Scotts Valley"),
        (values("UnitedStates|Peru|Chad|Cuba|Iran|Iraq|Mali|Laos|Oman"), "UnitedStates", False, "United States"),
        (values("BitKeeper|Git|Darcs"), "BitKeeper", False, "BitKeeper"),
        (subclasses("Orbit", "Low_Earth_orbit_LEO"), "Low_Earth_orbit_LEO", True, "low earth orbit"),
        (labelled("Cafe", "Yogurt&Coffee|AT&T"), "n0", False, "Yogurt & Coffee"),
        (members("Light", "Icyblue Brightyellow Scarlet Purple"), "Icyblue", True, "icy blue"),
        (members("Acid", "Glutamate Aspartate Tyrosine Glutamine"), "Aspartate", False, "Aspartate"),
        (members("Keep", "Riverrun Highgarden Harrenhal Dreadfort"), "Riverrun", False, "Riverrun"),
        (labelled("Site", "GitLab|SourceForge|Codeberg|Gitea|Savannah"), "n1", False, "SourceForge"),
        (PIZZAS, "FourSeasons", False, "Four Seasons"),
        (labelled("Vaccine", "Oral polio vaccine|Gardasil|BCG|Havrix"), "n0", True, "oral polio vaccine"),
        (labelled("Vaccine", "Oral polio vaccine|Gardasil|BCG|Havrix"), "n1", False, "Gardasil"),
        (members("Band", "Queen Eagles Kiss"), "Queen", False, "Queen"),
        (labelled("Dancer", r"\"Mary Browne\"|Luka Lawlor"), "n0", False, "Mary Browne"),
        (members("Person", "John_Archer_1804 Emma_Tubb_1836"), "Emma_Tubb_1836", False, "Emma Tubb"),
        (members("Wine", "Rioja_Reserva_1998"), "Rioja_Reserva_1998", False, "Rioja Reserva 1998"),
        (labelled("Drug", "AMOXICILLIN|METFORMIN|INSULIN"), "n1", True, "metformin"),
        (labelled("Space", "Baltic Avenue|Income Tax|Free Parking|Jail|Chance"), "n0", False, "Baltic Avenue"),
        (labelled("Bird", "Adelie Penguin|House Finch|Hornbill"), "n0", True, "Adelie penguin"),
        (members("Continent", "Australia_Continent Asia Europe"), "Australia_Continent", False, "Australia"),
        (":A :hebrewLetter :HebrewPeh, :HebrewShin, :HebrewVav .", "HebrewShin", False, "Shin"),
        (':G rdfs:subClassOf :Gene ; rdfs:label "snoRNA_gene" .', "G", True, "snoRNA gene"),
        (":A :turnsInto :Cat, :Rat, :Stag . " + members("Beast", "Cat Aragog Fawkes Errol"), "Cat", True, "cat"),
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


@pytest.mark.parametrize(
    ("names", "noun"), [("Course1 Course2 Course3 Course4 Course5", "course"), ("Logic", "taught course")]
)
def test_a_class_is_called_as_its_numbered_members_are(names, noun):
    captions, number = captions_and_term(members("Course", names) + ':Course rdfs:label "taught course" .', "Course")
    assert captions.noun(number) == noun


@pytest.mark.parametrize(("years", "shown"), [("204|-427", "AD 204"), ("204|427", "204")])
def test_an_early_year_beside_years_bc(years, shown):
    captions, number = captions_and_term(values(years), "204")
    assert captions.value(number, Sort.YEAR) == shown


def test_an_authors_name_is_shown_as_typed():
    captions, number = captions_and_term(ANIMALS, "PolarBear", names={EX + "PolarBear": "ICE Bear"})
    assert captions.name(number) == captions.in_lower_case(number) == captions.in_sentence(number) == "ICE Bear"


@pytest.mark.parametrize(
    ("parent", "name", "noun"),
    [
        ("Thing", "Celestialbody", "celestial body"),
        ("Shape", "Violinshape", "violin shape"),
        ("Fighter", "Starfighter", "starfighter"),
    ],
)
def test_a_class_whose_words_were_run_together(parent, name, noun):
    captions, cls = captions_and_term(subclasses(parent, name), name)
    assert captions.noun(cls) == noun


def test_a_symbol_keeps_its_case():
    units = {"Kilogram": "kg", "Milligram": "mg", "Megagram": "Mg", "Lumen": "lm", "Mole": "mol"}
    turtle = " ".join(f':{unit} a :Unit ; :symbol "{symbol}" .' for unit, symbol in units.items())
    questions = generator(turtle).generate(Request(count=50)).questions
    shown = {option for question in questions for option in question.options} - set(units)
    assert {"kg", "mg"} <= shown <= set(units.values())
