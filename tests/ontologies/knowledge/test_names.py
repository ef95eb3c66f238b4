import pytest

from ontologies.knowledge import load
from ontologies.knowledge.names import Names, languages, split_words
from ontologies.knowledge.vocabulary import SKOS

from .helpers import EX, index_of


def name(turtle, identifier="x1", language="en"):
    index = index_of(turtle)
    return Names(index, language).of(index.number(EX + identifier))


@pytest.mark.parametrize(
    ("identifier", "words"),
    [
        ("NightFerry", "Night Ferry"),
        ("runs_on", "runs on"),
        ("XMLParser2", "XML Parser 2"),
        ("PaulMcCartney", "Paul McCartney"),
        ("IPv6", "IPv6"),
        ("Neo4j", "Neo4j"),
        ("b110_memory", "b110 memory"),
    ],
)
def test_identifiers_are_split_into_words(identifier, words):
    assert split_words(identifier) == words


@pytest.mark.parametrize(
    "predicate", ["rdfs:label", f"<{SKOS.prefLabel}>", "<http://schema.org/name>", ":hasName", ":nombre"]
)
def test_any_usual_label_names_a_thing(predicate):
    assert name(f':x1 a :Thing ; {predicate} " Red  Fox" .') == "Red Fox"


@pytest.mark.parametrize(
    ("language", "expected"), [("pt", "Gelado"), ("pt-BR", "Sorvete"), ("de", "Eis"), ("fr", "Ice")]
)
def test_the_language_is_chosen(language, expected):
    assert name(':x1 rdfs:label "Ice", "Gelado"@pt, "Sorvete"@pt-BR, "Eis"@de-AT .', language=language) == expected


def test_a_foreign_label_is_used_only_for_an_opaque_identifier():
    assert name(':IceCream rdfs:label "Sorvete"@pt .', "IceCream") == "Ice Cream"
    assert name(':x1 rdfs:label "Sorvete"@pt .') == "Sorvete"


@pytest.mark.parametrize("identifier", ["Q42", "PATO_0000001", "b110", "17", "a81bc81b-dead-4e5d-abff-90865d1e13b1"])
def test_an_opaque_identifier_has_no_name(identifier):
    assert name(f"<{EX}{identifier}> a :Item .", identifier) is None


def test_a_label_that_is_only_an_identifier_is_split():
    assert name(':x1 a :Item ; rdfs:label "part_of" .') == "part of"
    assert name(':JavaScript a :Language ; rdfs:label "JavaScript" .', "JavaScript") == "JavaScript"


def test_a_first_and_a_last_name_stand_in_for_a_label():
    assert name(':x1 :firstName "Ada" ; :hasSurname "Byron" .') == "Ada Byron"
    assert name(':x1 :firstName "Ada" ; :hasSurname "Byron" ; rdfs:label "Lady Lovelace" .') == "Lady Lovelace"
    assert name(':x1 :firstName "Ada" .') is None


def test_a_property_named_for_the_class_names_what_has_only_a_number():
    assert name(':course1 a :Course ; :courseTitle "Logic" .', "course1") == "Logic"
    assert name(':course1 a :Course ; :teacherName "Ada" .', "course1") == "course 1"
    assert name(':FormalLogic a :Course ; :courseTitle "FL" .', "FormalLogic") == "Formal Logic"


def test_a_number_names_only_a_year():
    assert name(":Y1977 a :ReleaseYear .", "Y1977") == "1977"
    assert name(":Y1977 a :Invoice .", "Y1977") is None


def test_languages_are_listed_commonest_first():
    assert languages(index_of(':a rdfs:label "A"@fr, "B"@en, "C" . :b rdfs:label "D"@fr .')) == ["fr", "en"]


@pytest.mark.parametrize(("identifier", "name"), [("SulfuricAcid", "Sulfuric Acid"), ("compound7", "oil of vitriol")])
def test_a_common_name_stands_in_only_for_an_identifier_that_says_nothing(identifier, name):
    index = index_of(f':{identifier} :hasCommonName "oil of vitriol" .')
    assert Names(index).of(index.number(EX + identifier)) == name


def test_a_name_in_a_table_is_kept_as_it_was_typed(tmp_path):
    cells = ["AlphaFold2", "a_n", "P12345", "The first of many words" + ", and more" * 12]
    rows = (f'"{cell}",{place}\n' for place, cell in enumerate([*cells, "south_asia"]))
    (path := tmp_path / "terms.csv").write_text("Name,Year\n" + "".join(rows))
    index = load([path])
    assert set(map(Names(index).of, index.individuals)) == {*cells, "south asia"}
