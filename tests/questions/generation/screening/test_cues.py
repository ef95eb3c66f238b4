import pytest

from ..helpers import is_screened_out

FATHERS = """
    :DracoMalfoy :hasFather :LuciusMalfoy . :ScorpiusMalfoy :hasFather :DracoMalfoy . :RonWeasley :hasFather :Arthur .
"""
CARS = """
    :T_Venza :maker :Toyota . :Yaris :maker :Toyota ; :year 2021 . :H_Civic :maker :Honda .
    :Jazz :maker :Honda ; :year 2019 . :Clarity_2021 :year 2020 .
"""
FOOD = """
    :Orchid :food "thai" . :ThaiGarden :food "thai" . :LuxThai :food "lao" . :Olympia :food "greek" .
    :HofBrauHaus :food "hoffbrau" . :SaulCafeteria :food "cafe" .
"""


@pytest.mark.parametrize(
    ("turtle", "condition", "options", "expected"),
    [
        (FOOD, "value food thai", "Orchid Olympia", False),
        (FOOD, "value food thai", "Orchid LuxThai", True),
        (FOOD, "value food greek", "Olympia ThaiGarden", True),
        (FOOD, "value food cafe", "SaulCafeteria Olympia", True),
        (":BigApple :nick :BA . :Rome :nick :Urbs .", "in nick BigApple", "BA Urbs", True),
        (CARS, "out maker Toyota", "Yaris Jazz", False),
        (CARS, "value year 2021", "Yaris Clarity_2021", True),
        (CARS, "value year 2021", "Yaris Jazz", False),
        (FOOD, "value food hoffbrau", "HofBrauHaus Olympia", True),
        (FATHERS, "out hasFather LuciusMalfoy", "DracoMalfoy ScorpiusMalfoy", False),
        (FATHERS, "out hasFather LuciusMalfoy", "DracoMalfoy ScorpiusMalfoy RonWeasley", True),
    ],
)
def test_names_must_not_settle_a_condition(turtle, condition, options, expected):
    assert is_screened_out(turtle, condition, options) == expected


def test_a_value_that_holds_its_owners_name():
    turtle = ':Comet :model "Comet" . :Hawk :model "Trident" . :Kite :model "Vulcan" .'
    assert is_screened_out(turtle, "in model Comet", "Comet Trident", "values")
    assert not is_screened_out(turtle, "in model Hawk", "Trident Vulcan", "values")


@pytest.mark.parametrize(("other", "expected"), [("Mature", True), ("Aneuploid", False)])
def test_a_key_that_shares_a_root_with_its_class_needs_distractors_that_do(other, expected):
    turtle = ":Diploid a :Polyploid . :Triploid a :Polyploid . :Mature a :Stage . :Aneuploid a :Stage ."
    assert is_screened_out(turtle, "type Polyploid", f"Diploid {other}") == expected


@pytest.mark.parametrize(("other", "expected"), [("Fe", True), ("Cu", True), ("Cad", False)])
def test_a_symbol_needs_distractors_that_start_as_it_does(other, expected):
    turtle = ':Calcium :hasSymbol "Ca" . :Iron :hasSymbol "Fe" . :Cuprum :hasSymbol "Cu" . :X :hasSymbol "Cad" .'
    assert is_screened_out(turtle, "in hasSymbol Calcium", f"Ca {other}", "values") == expected
