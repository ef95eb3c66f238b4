import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from ontologies.knowledge import load
from questions.difficulty import level_of_difficulty, own_column, shown_difficulty
from questions.difficulty.guessing import WEIGHTS, first_guess
from questions.difficulty.word_frequency import RAREST, commonness
from questions.generation import Generator, Request

CURRENCIES = {
    "Japan": "Yen",
    "India": "Rupee",
    "Mexico": "Peso",
    "Canada": "Dollar",
    "Poland": "Zloty",
    "Thailand": "Baht",
    "Vietnam": "Dong",
    "Hungary": "Forint",
    "Bhutan": "Ngultrum",
    "Eritrea": "Nakfa",
    "Mauritania": "Ouguiya",
    "Vanuatu": "Vatu",
}


def questions_of(tmp_path, header, rows, **request):
    (path := tmp_path / "table.csv").write_text("\n".join(",".join(map(str, row)) for row in [header, *rows]))
    return Generator(load([path])).generate(Request(count=100, **request)).questions


def guessed(questions, name):
    [difficulty, *_] = [q.as_json()["difficulty"] for q in questions if name in q.stem + q.options[q.answer]]
    return difficulty


@pytest.mark.parametrize(("word", "language"), [("Paris", "en"), ("Vaduz", "en-gb"), ("U2", "en"), ("Győr", "hu")])
def test_the_table_says_what_wordfreq_does(word, language):
    assert commonness(word, language) == pytest.approx(wordfreq.zipf_frequency(word, language), abs=0.011)


def test_a_name_is_as_common_as_its_rarest_word():
    assert commonness("The University of Tartu") == commonness("tartu’s") > commonness("Qzxwvk") == RAREST
    assert commonness("Chișinău") == commonness("Chisinau")
    assert commonness("1066") is None
    assert commonness("Paris", "../x") == commonness("Paris")


@given(st.text())
def test_any_text_can_be_looked_up(text):
    assert RAREST <= (commonness(text) or RAREST) < 8


def test_rare_names_are_harder_whichever_way_round_they_are_asked(tmp_path):
    questions = questions_of(tmp_path, ["Country", "Currency"], CURRENCIES.items())
    easy, hard = ([guessed(questions, name) for name in names] for names in (["Canada", "India"], ["Nakfa", "Ouguiya"]))
    assert max(easy) < -0.5 < 0.5 < min(hard)
    wanted = questions_of(tmp_path, ["Country", "Currency"], CURRENCIES.items(), difficulty="high")
    assert wanted and all(question.as_json()["difficulty"] > 0.5 for question in wanted)


def test_names_that_no_word_list_knows_give_no_guess(tmp_path):
    rows = [(f"Zq{one}vxk{one}", f"Wj{other}hzp{other}") for one, other in zip("aeiouybd", "fgklmnrs", strict=True)]
    questions = questions_of(tmp_path, ["Country", "Capital"], rows)
    assert questions and all((one.clues, one.as_json()["difficulty"]) == ({}, 0) for one in questions)


@pytest.mark.parametrize(
    ("heading", "hard", "easy"),
    [("Difficulty", "Hard", "easy"), ("difficulty (1-5)", 5, 1), ("Familiarity", "low", "high"), ("Fame", 0.1, 72.5)],
)
def test_an_authors_column_outweighs_the_names_and_is_not_asked(tmp_path, heading, hard, easy):
    rows = [(*pair, hard if place < 6 else easy) for place, pair in enumerate(CURRENCIES.items())]
    questions = questions_of(tmp_path, ["Country", "Currency", heading], rows)
    assert guessed(questions, "Canada") > 0 > guessed(questions, "Nakfa")
    assert all("urrency" in question.stem for question in questions)


def test_a_column_is_read_as_far_as_it_can_be():
    assert [own_column.direction(words) for words in ("difficulty level", "hall of fame", "level")] == [1, 0, 0]
    cells = dict(enumerate(["1", "2", "3", "?", "nan", "very hard"]))
    assert own_column.logits(cells, 1) == {0: -1.5, 1: 0, 2: 1.5, 5: 2}
    assert own_column.logits({0: "3", 1: "3"}, 1) == {}


@given(st.dictionaries(st.sampled_from(list(WEIGHTS)), st.floats(-2, 2), min_size=1))
def test_a_guess_says_no_more_than_its_clues(clues):
    assert min(0, *clues.values()) - 1e-4 <= first_guess(clues).difficulty <= max(0, *clues.values()) + 1e-4


def test_no_figure_is_shown_with_two_levels():
    pairs = {(shown_difficulty(step / 500), level_of_difficulty(step / 500)) for step in range(-1200, 1200)}
    assert len(pairs) == len(dict(pairs)) == 41
    assert [dict(pairs)[shown] for shown in (2.4, 2.5, 3.5, 3.6)] == ["low", "medium", "medium", "high"]
