import pytest

from questions.generation.words.spelling import separated


@pytest.mark.parametrize("words", ["Date of birth", "Flows through", "Orbits a planet"])
def test_words_that_were_run_together_get_their_spaces_back(words):
    assert separated(words.replace(" ", "")) == words


@pytest.mark.parametrize("word", ["Glutamate", "Tyrosine", "Arthropoda", "Campana"])
def test_a_word_that_falls_into_others_by_chance_stays_whole(word):
    assert separated(word) == word
