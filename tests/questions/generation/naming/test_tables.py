"""Names in tables, where people capitalise every cell and a column is read as a whole."""

import csv

import pytest

from ontologies.knowledge import load
from questions.generation import Wording
from questions.generation.naming.captions import Captions
from questions.generation.naming.garbled import Garbled
from questions.generation.source.views import Views

KEYS = ["Kestrel Row", "Alder Court", "Birch Walk", "Maple Close", "Rowan Yard", "Hazel Mews", "Cedar Rise", "Elm Way"]


@pytest.fixture
def column(tmp_path):
    """Reads cells under a heading, as the rows' names or beside them, and gives the captions and each cell's term."""

    def read(heading, cells, names_rows=True):
        cells = cells.split("|")
        rows = enumerate(cells, 1900) if names_rows else zip(KEYS, cells * 2, strict=False)
        with (path := tmp_path / "data.csv").open("w", encoding="utf-8", newline="") as file:
            header = [heading, "Score"] if names_rows else ["Name", heading]
            csv.writer(file).writerows([header, *([cell, n % 2] if names_rows else [n, cell] for n, cell in rows)])
        captions = Captions(Views(load([path])), Wording())
        index = captions.index
        values = (value for prop in index.data_properties for value in index.relation(prop).objects)
        terms = {captions.given(term): term for term in (*values, *index.individuals)}
        return captions, [terms[cell] for cell in cells]

    return read


@pytest.mark.parametrize(
    ("heading", "names_rows", "in_sentences"),
    [
        ("Drug", True, "morphine|warfarin|clopidogrel|vitamin K|amoxicillin/clavulanic acid"),
        ("Name", True, "alanine|glycine|aspartic acid|serine|tryptophan|leucine"),
        ("Element", True, "hydrogen|lead|mercury|oganesson|iron"),
        ("Muscle", True, "the deltoid|the gluteus medius|the teres major|the epicranius (frontal belly)"),
        ("Disease", True, "asthma|Crohn's disease|Turner syndrome|gout|COPD|type 2 diabetes"),
        ("Bird", True, "the American robin|the barn owl|the wren|the Canada goose"),
        ("Species", True, "Escherichia coli|Canis lupus|Staphylococcus aureus|Homo sapiens"),
        ("Country", True, "the United Kingdom|Turkey|the Netherlands|the Republic of the Congo|China"),
        ("River", True, "the Nile|the Amazon|the Orange|the Danube"),
        ("Infinitive", True, "dig|hit|rise|swim|freeze"),
        ("Planet", True, "Mercury|Venus|Earth|Mars"),
        ("Film", True, "Jaws|Alien|Gravity|The Birds"),
        ("Name", True, "Apollo 11|Mariner 4|the Hubble Space Telescope|Voyager 1"),
        ("Antidote", False, "naloxone|flumazenil|protamine|vitamin K"),
        ("Main adverse effect", False, "hyperkalaemia|tremor|pulmonary fibrosis|dry skin"),
        ("Insertion", False, "the femur|the radial tuberosity|the ribs|the coronoid process"),
        ("Currency", False, "the euro|the Kenyan shilling|the Argentine peso|the yen"),
        ("Occupation", False, "a lawyer|an engineer|a soldier|a tailor"),
        ("Mechanism", False, "an ACE inhibitor|a beta blocker|COX inhibition|an opioid agonist"),
    ],
)
def test_a_cell_is_an_option_as_typed_and_fits_a_sentence(column, heading, names_rows, in_sentences):
    expected = in_sentences.split("|")
    bare = [name.split(" ", 1)[1] if name.startswith(("the ", "a ", "an ")) else name for name in expected]
    cells = [name[0].upper() + name[1:] for name in bare]
    captions, terms = column(heading, "|".join(cells), names_rows)
    assert list(map(captions.name, terms)) == cells
    assert list(map(captions.in_lower_case, terms)) == bare
    assert list(map(captions.in_sentence, terms)) == expected
    assert not any(map(Garbled(captions).is_garbled, terms))


def test_terms_with_a_capital_on_each_word(column):
    captions, terms = column("Term", "Cell Membrane|Osmosis|Golgi Apparatus|Active Transport")
    assert list(map(captions.in_lower_case, terms)) == [
        "cell membrane",
        "osmosis",
        "Golgi apparatus",
        "active transport",
    ]


@pytest.mark.parametrize("names_rows", [True, False])
@pytest.mark.parametrize(
    ("heading", "cells"), [("Genotype", "AA|Aa|aa|Bb"), ("Codon", "AUG|UAA|GAG|CAT"), ("Formula", "NaCl|CO|Co|H2O")]
)
def test_symbols_are_left_alone_and_told_apart(column, heading, cells, names_rows):
    captions, terms = column(heading, cells, names_rows)
    assert list(map(captions.name, terms)) == list(map(captions.in_sentence, terms)) == cells.split("|")
    assert not any(map(captions.homonyms, terms))
    assert not any(map(Garbled(captions).is_garbled, terms))


def test_only_damaged_names_and_codes_are_held_back(column):
    sound = ["2,4-Dinitrophenol", "Iron(III) oxide", "Bicyclo[2.2.1]heptane", "CYP3A4", "Peperoni", "AlphaFold2"]
    unsound = ["CrÃ¨me", "Salt &amp; pepper", "Lactose[12]", "Sample 007", "Fosfomycin (or"]
    captions, terms = column("Name", "|".join(sound + unsound))
    assert [captions.name(term) for term in terms if Garbled(captions).is_garbled(term)] == unsound


@pytest.mark.parametrize(
    ("heading", "cells", "are_people"),
    [
        ("Discovered by", "Henry Cavendish|Humphry Davy|Hennig Brand|J. J. Thomson", True),
        ("Composer", "Bach|Chopin|Takemitsu|Verdi", True),
        ("Capital", "Buenos Aires|Victoria|Santo Domingo|Phnom Penh", False),
        ("Treated at", "John Radcliffe Hospital|Mary Breckinridge Clinic|Mayo Clinic|Mount Sinai", False),
        ("Killer", "Disease|Wife|Senate|Opposing army", False),
    ],
)
def test_people_are_told_by_heading_and_by_their_names(column, heading, cells, are_people):
    captions, terms = column(heading, cells, names_rows=False)
    assert {term in captions.peers.people for term in terms} == {are_people}
