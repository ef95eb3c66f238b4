import pytest

from ontologies.knowledge import Literal
from ontologies.knowledge.vocabulary import XSD
from questions.generation.source.literals import Sort, written
from tests.ontologies.knowledge.helpers import EX

from .helpers import generator


@pytest.mark.parametrize(
    ("name", "texts", "sort"),
    [
        ("ano lancamento", "1972 1980 1995 2008 2019", Sort.YEAR),
        ("height", "1972 1980 1995 2008 2019", Sort.MEASURE),
        ("seats", "1972 2500 9000 1800 4100", Sort.MEASURE),
        ("birth year", "-0100 -63 1452", Sort.YEAR),
        ("died", "-399 1831 1650", Sort.YEAR),
        ("birth weight", "2500 2900 1800", Sort.MEASURE),
        ("logo", "lion eagle rose", Sort.NOTE),
        ("region", "US-GA US-AK CH-ZH", Sort.NOTE),
        ("source locator", "guide paper bench", Sort.NOTE),
        ("emblem", "lion eagle rose", Sort.TEXT),
    ],
)
def test_the_sort_of_a_propertys_values(name, texts, sort):
    facts = " ".join(f':Thing{n} :has "{text}" .' for n, text in enumerate(texts.split()))
    material = generator(f':has rdfs:label "{name}" . {facts}').material
    assert material.properties.sort(material.index.number(EX + "has")) is sort


def test_a_year_before_the_common_era():
    assert written(Literal("-0044", XSD.gYear), Sort.YEAR) == "44 BC"
