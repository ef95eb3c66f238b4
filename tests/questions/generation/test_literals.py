import pytest

from ontologies.knowledge import Literal
from ontologies.knowledge.vocabulary import XSD
from questions.generation.source.literals import Sort, sort_of, written


@pytest.mark.parametrize(
    ("name", "texts", "sort"),
    [
        ("page end", "739 158 206 512 998", None),
        ("ano lancamento", "1972 1980 1995 2008 2019", Sort.YEAR),
        ("height", "1972 1980 1995 2008 2019", None),
        ("seats", "1972 2500 9000 1800 4100", None),
        ("birth year", "-0100 -63 1452", Sort.YEAR),
        ("died", "-399 1831 1650", Sort.YEAR),
        ("birth weight", "2500 2900 1800", None),
        ("logo", "lion eagle rose", None),
        ("region", "US-GA US-AK CH-ZH", None),
        ("source locator", "guide paper bench", None),
        ("emblem", "lion eagle rose", Sort.TEXT),
    ],
)
def test_the_sort_of_a_propertys_values(name, texts, sort):
    assert sort_of([name], [Literal(text, XSD.string) for text in texts.split()]) is sort


def test_a_year_before_the_common_era():
    assert written(Literal("-0044", XSD.gYear), Sort.YEAR) == "44 BC"
