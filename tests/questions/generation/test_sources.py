"""What the built-in rules make of tables and ontologies as people really have them."""

import pytest

from ontologies.knowledge import load
from questions.generation import Generator, Request
from tests.ontologies.knowledge.helpers import load_files
from tests.shared import shared

from .helpers import FILMS, all_of, key_of

TABLES = FILMS.with_name("tables")


def asked_of(name):
    return all_of(Generator(load([TABLES / name])))


@pytest.mark.parametrize(
    ("name", "stem", "keys"),
    [
        ("glossary.csv", "What does “osmosis” mean?", "The movement of water"),
        ("glossary.csv", "speeds up a chemical reaction", "Enzyme"),
        ("measurements.csv", "has the largest diameter", ""),
        ("transposed.csv", "has the highest gravity", ""),
        ("class-and-category.csv", "is a macrolide", ("Azithromycin", "Clarithromycin", "Erythromycin")),
        ("first-column-repeats.csv", "Which region is the sartorius in?", "Thigh"),
        ("capital-first.csv", "Dodoma", "Tanzania"),
        ("origin-and-region.csv", "What is the origin of the pectineus?", "Pubis"),
    ],
)
def test_a_table_of_each_shape_is_asked_what_it_is_about(name, stem, keys):
    found = [key_of(question) for question in asked_of(name) if stem in question.stem]
    assert any(key.startswith(keys) for key in found)


def test_values_that_differ_only_in_case_give_no_wrong_key():
    heading, *rows = (line.split(",") for line in (TABLES / "case-matters.csv").read_text("utf-8").splitlines())
    genotypes = {row[0]: row[heading.index("Genotype")] for row in rows}
    questions = [q for q in asked_of("case-matters.csv") if q.stem.startswith("What is the genotype of ")]
    assert len(questions) > 5
    assert all(key_of(q) == genotypes[q.stem.split()[-1].rstrip("?")] for q in questions)


def test_a_namesake_is_never_shown_bare():
    assert not [q for q in asked_of("namesakes.csv") if "George Bush" in q.options or "George Bush " in q.stem]


def test_every_shared_source_gives_thirty_questions_that_can_be_read_back():
    for path in sorted(shared("data/sources").iterdir()):
        if path.suffix != ".tsv":
            engine = Generator(load([path]))
            questions = engine.generate(Request(count=30)).questions
            assert len(questions) == 30, path.name
            for question in questions:
                assert engine.objections(question.source, question.answer) == []
                assert engine.reword(question.source, question.answer).stem == question.stem


def test_a_list_with_no_headings_is_asked_in_plain_words():
    gods = "Aeolus,Wind Ares,War Demeter,Harvest Eros,Love Hades,Death Hestia,Hearth Nike,Victory Selene,Moon"
    questions = all_of(Generator(load_files({"gods.csv": gods.replace(" ", "\n")})))
    assert "Wind" in {key_of(question) for question in questions if "Aeolus" in question.stem}
    assert not any("column" in question.stem.lower() for question in questions)


def test_a_third_of_a_mid_term_goes_beyond_one_look_up():
    questions = Generator(load([shared("examples/awkward/facts/drugs.xlsx")])).generate(Request(count=30)).questions

    def goes_beyond(source):
        kinds = [condition["kind"] for condition in source["conditions"][source["named"] :]]
        return source["form"] != "match" or len(kinds) > 1 or "via" in kinds

    assert len(questions) == 30
    assert sum(goes_beyond(question.source) for question in questions) >= 10
