from random import Random

import pytest

from questions.bank.api import numbered_options
from questions.models import Version


def orders(*texts, **fixed):
    options = [o | ({"fixed": fixed[o["text"]]} if o["text"] in fixed else {}) for o in numbered_options(texts)]
    return {tuple(Version(options=options).shuffled_option_ids(Random(seed))) for seed in range(200)}


@pytest.mark.parametrize(
    "text",
    [
        "None of the above",
        "**All** of the above.",
        "none of these",
        "All of the above are correct",
        "All the answers above",
        "More than one of the above",
        "Neither",
        "None of the other options",
        "Ninguna de las anteriores",
        "Aucune de ces réponses",
        "Keine der genannten",
    ],
)
def test_an_option_that_sums_up_the_others_stays_last(text):
    found = orders("Oslo", "Bern", "Rome", text)
    assert len(found) == 6
    assert {order[3] for order in found} == {4}


@pytest.mark.parametrize(
    "text",
    ["Both A and B", "A and C only", r"\(a\) & \(b\)", "A, B, and C", "Neither a nor b", "Options 1 and 2", "A y B"],
)
def test_an_option_that_names_others_by_their_place_fixes_them_all(text):
    assert orders("Oslo", "Bern", "Rome", text) == {(1, 2, 3, 4)}


@pytest.mark.parametrize("text", ["Vitamins A and C", "I and II only", "All Saints", "Above the clouds", "A", "1 or 2"])
def test_other_options_are_shuffled(text):
    assert len(orders("Oslo", "Bern", "Rome", text)) == 24


def test_nothing_rises_above_all_of_the_above():
    assert orders("Oslo", "Bern", "All of the above", "Rome") == {(1, 2, 3, 4), (2, 1, 3, 4)}
    assert orders("Oslo", "None is correct", "Rome") == {(1, 2, 3), (3, 2, 1)}


def test_true_and_false_keep_their_order():
    assert orders("False", "True") == {(1, 2)}


def test_the_author_has_the_last_word():
    assert orders("Oslo", "Bern", "Rome", Bern=True) == {(1, 2, 3), (3, 2, 1)}
    assert len(orders("Oslo", "Bern", "Neither", Neither=False)) == 6
