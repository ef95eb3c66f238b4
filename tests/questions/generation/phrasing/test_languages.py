import pytest

from questions.generation import Generator, Wording
from questions.generation.phrasing.languages import languages
from tests.ontologies.knowledge.helpers import EX, load_files

from ..helpers import all_of, generator, source

SPANISH = """
    :Perú a :País ; :tieneCapital :Lima . :Chile a :País ; :tieneCapital :Santiago .
    :Rayuela a :Novela ; :escritoPor :Cortázar . :Ficciones a :Novela ; :escritoPor :Borges .
    :Borges :esAmigoDe :Bioy ; :añoDeNacimiento 1899 . :Cortázar :añoDeNacimiento 1914 .
"""


@pytest.mark.parametrize(
    ("conditions", "options", "stem"),
    [
        ("type País; out tieneCapital Lima", "Perú Chile", "¿Qué país tiene como capital Lima?"),
        ("in tieneCapital Perú", "Lima Santiago", "¿Cuál es la capital de Perú?"),
        ("type Novela; out escritoPor Borges", "Ficciones Rayuela", "¿Cuál de estos fue escrito por Borges?"),
        ("value añoDeNacimiento 1899", "Borges Cortázar", "¿Cuál de estos nació en 1899?"),
        ("type Novela", "Rayuela Chile", "¿Cuál de estos pertenece a la categoría “Novela”?"),
    ],
)
def test_an_ontology_is_asked_in_its_own_language(conditions, options, stem):
    assert generator(SPANISH).reword(source(conditions, options), 0).stem == stem


def test_a_year_is_asked_for_by_its_event():
    question = source("in añoDeNacimiento Borges", "1899 1914", "values")
    assert generator(SPANISH).reword(question, 0).stem == "¿En qué año nació Borges?"


def test_the_explanation_is_in_that_language_too():
    engine = generator(":Bayern :hatHauptstadt :München . :Hessen :hatHauptstadt :Wiesbaden .")
    text = engine.reword(source("out hatHauptstadt München", "Bayern Hessen"), 0)
    assert text.stem == "Wer oder was hat München als Hauptstadt?"
    assert text.explanation == "Bayern hat München als Hauptstadt. Hessen hat Wiesbaden als Hauptstadt."


@pytest.mark.parametrize(
    ("phrase", "frame"), [("is governed from {}", "Which País {}?"), ("se rige desde {}", "¿Qué país {}?")]
)
def test_the_fixed_words_follow_the_authors_phrases(phrase, frame):
    engine = generator(SPANISH, phrases={EX + "tieneCapital": {"out": phrase}})
    assert engine.reword(source("out tieneCapital Lima", "Perú Chile"), 0).stem == frame.format(phrase.format("Lima"))


def test_a_scheme_is_asked_in_the_language_of_the_labels_chosen():
    scheme = """
        :Dog skos:broader :Mammal ; skos:prefLabel "dog"@en, "chien"@fr .
        :Hen skos:broader :Bird ; skos:prefLabel "hen"@en, "poule"@fr .
        :Mammal skos:prefLabel "mammal"@en, "mammifère"@fr .
    """
    question = source("type Mammal", "Dog Hen", "classes")
    assert generator(scheme).reword(question, 0).stem == "Which of these falls under “mammal”?"
    french = generator(scheme, language="fr").reword(question, 0)
    assert french.stem == "Parmi ces choix, lequel relève de la catégorie “mammifère” ?"


def test_an_unknown_language_is_quoted():
    engine = generator(":Suomi :pääkaupunki :Helsinki . :Viro :pääkaupunki :Tallinna .")
    text = engine.reword(source("out pääkaupunki Helsinki", "Suomi Viro"), 0)
    assert text.stem == "Which of these has Helsinki as its “pääkaupunki”?"


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_every_fixed_word_keeps_its_placeholders(language):
    words = {key: text for key, text in language.words.items() if key != "which"}  # which may leave out the class
    assert Wording.from_json({"words": words}).words == words


def test_a_stray_label_does_not_change_the_language():
    scheme = ':Dog skos:broader :Mammal ; rdfs:label "dog" . :Hen skos:broader :Bird ; rdfs:label "hen", "gallina"@it .'
    assert generator(scheme).reword(source("type Mammal", "Dog Hen", "classes"), 0).stem.startswith("Which ")


def test_a_glossary_is_asked_in_the_language_of_its_definitions():
    table = """Begriff;Definition
Zelle;Die kleinste lebende Einheit, die von einer Membran umgeben ist.
Osmose;Die Bewegung von Wasser durch eine halbdurchlässige Haut hindurch.
Enzym;Ein Eiweiß, das im Körper eine Reaktion beschleunigt und erhalten bleibt.
"""
    assert "Was bedeutet “Osmose”?" in {q.stem for q in all_of(Generator(load_files({"begriffe.csv": table})))}
