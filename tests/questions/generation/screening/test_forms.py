import pytest

from ..helpers import is_screened_out

DIETS = """
    :Ann :diet "herbivore" . :Bob :diet "carnivore" . :Cyd :diet "omnivorous" . :Dee :diet "insects" .
"""


@pytest.mark.parametrize(("other", "expected"), [("carnivore", False), ("omnivorous", True), ("insects", True)])
def test_options_are_one_part_of_speech_and_one_number(other, expected):
    assert is_screened_out(DIETS, "in diet Ann", f"herbivore {other}", "values") == expected


@pytest.mark.parametrize(("other", "expected"), [("Tilt sensor", True), ("Solar Farm", False)])
def test_options_are_cased_alike(other, expected):
    turtle = f'''
        :A a :Project ; rdfs:label "Wind Turbine" ; :isIn :Oslo . :B a :Project ; rdfs:label "{other}" ; :isIn :Bern .
    '''
    assert is_screened_out(turtle, "out isIn Oslo", "A B") == expected
