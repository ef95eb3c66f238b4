from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.errors import InputError
from questions.formats import writing
from questions.formats.record import Record
from tests.questions.formats.helpers import keys, picture, read, zipped
from tests.shared import shared

FOUR = ["Carbon dioxide", "Pancreas", "8", "Mercury"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("blackboard-pool.dat", ["Pancreas"]),
        ("blackboard-upload.txt", [*FOUR, "False"]),
        ("respondus.txt", FOUR),
        ("test-bank.txt", FOUR),
        ("numbered.txt", FOUR),
        ("kahoot.xlsx", ["Carbon dioxide", "Pancreas", "Mercury"]),
        ("quizizz.xlsx", ["Carbon dioxide", "Pancreas"]),
        ("canvas-course.imscc", ["Pancreas"]),
    ],
)
def test_other_tools_files_as_they_are(name, expected):
    quiz = read(shared(f"examples/awkward/quizzes/{name}").read_bytes())
    assert keys(quiz) == expected
    assert quiz.records[0].stem.startswith("Which ")
    assert quiz.records[0].explanation == "For photosynthesis." * (name == "quizizz.xlsx")


def test_a_blackboard_pool_in_its_zip_file_with_a_picture():
    pool = shared("examples/awkward/quizzes/blackboard-pool.dat").read_text()
    image = '&lt;img src="@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-12_1"&gt;'
    files = {"res00001.dat": pool.replace("insulin?", f"this?{image}"), "res00002.dat": b"\0\1"}
    quiz = read(zipped(files | {"csfiles/home_dir/organ__xid-12_1.png": picture()}))
    assert (keys(quiz), len(quiz.images), quiz.left_out) == (["Pancreas"], 1, [])


def test_an_older_blackboard_pool():
    quiz = read(
        "<POOL><TITLE value='Organs'/><QUESTION_ESSAY/><QUESTION_MULTIPLECHOICE><BODY><TEXT>Which?</TEXT></BODY>"
        "<ANSWER id='a'><TEXT>Liver</TEXT></ANSWER><ANSWER id='b'><TEXT>Skin</TEXT></ANSWER>"
        "<GRADABLE><CORRECTANSWER answer_id='b'/></GRADABLE></QUESTION_MULTIPLECHOICE></POOL>"
    )
    assert (keys(quiz), quiz.records[0].concept, len(quiz.left_out)) == (["Skin"], "Organs", 1)


def test_kahoots_key_is_a_place_even_where_the_options_are_numbers():
    sheet = "Question,Answer 1,Answer 2,Time limit (sec),Correct answer(s)\n1+1?,2,1,20,1\n"
    assert keys(read(sheet)) == ["2"]


@pytest.mark.parametrize(
    "text",
    [
        "Midterm\n\nQ1. Which is red?\n(A) Sky\n(B) Blood *\n(C) Coal\n\nQuestion 2\nIce is hot.\nAnswer: F\n",
        "____ 1. Which is red?\na.\tSky\tc.\tCoal\nb.\tBlood\n2. Ice is hot.\nAnswer Key\n1. B  2. F\n",
        "1) Which is red?\na) Sky b) Blood c) Coal\nAnswer: Blood\n2) Ice is hot.\na) True\nb) False\nANS: F\tPTS: 1\n",
        "1. Which is red?\n• Sky\n• *Blood\n• Coal\n2. Ice is hot.\na) True\nb) *False\n",
        "Type: MC\n1. Which is red?\na. Sky\n*b. Blood\nc. Coal\nType: E\n3. Why?\n4. Ice is hot.\na. True\n*b. False",
    ],
)
def test_numbered_questions_as_people_type_them(text):
    found = [(record.stem, record.options, record.answer) for record in read(text).records]
    assert found == [("Which is red?", ["Sky", "Blood", "Coal"], 1), ("Ice is hot.", ["True", "False"], 1)]


def test_statements_in_a_stem_wrapped_options_and_feedback():
    [record] = read(
        "Title: H-1\n1. Which hold of\nE. coli?\n1. It swims.\n2. It flies.\n~ Yes.\n@ No.\n"
        "*a. Only the\nfirst\nb. Both\n@ It has no wings.\nc. Neither\nRationale: It has flagella.\n"
    ).records
    assert ("E. coli?" in record.stem, "It flies." in record.stem) == (True, True)
    assert (record.id, record.options[0], record.explanation) == ("H-1", "Only the first", "It has flagella.")
    assert record.feedback == ["Yes.", "It has no wings.", "No."]


@pytest.mark.parametrize("ending", ["a. x\nb. y", "*a. x\n*b. y", "*a. x\nb. y\nAnswer: b", "a. x\nb. y\nANS: A, B"])
def test_a_key_is_never_guessed(ending):
    quiz = read(f"1. Which?\n{ending}\n")
    assert (quiz.records, len(quiz.left_out)) == ([], 1)


def test_an_aiken_export_keeps_a_number_that_starts_a_stem():
    record = Record("1914: what began?", ["War", "Peace"], 0)
    assert read(writing.write([record], "aiken", {})).records == [record]


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, level=None):
    listed = "" if level is None else f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
    return f"<w:p><w:pPr>{listed}</w:pPr>{''.join(runs)}</w:p>"


def test_word_with_automatic_numbers_a_bold_key_a_picture_and_options_in_a_table():
    cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in ("a.", "Sky", "b.", "Blood"))
    body = [
        paragraph(run("What is H"), run("2", '<w:vertAlign w:val="subscript"/>'), run("O?"), level=0),
        paragraph(run("Salt"), f"<w:del>{run('y')}</w:del>", level=1),
        paragraph(run("Water", "<w:b/>"), level=1),
        paragraph(run("Which is this red?"), '<w:r><w:drawing><w:blip w:embed="p"/></w:drawing></w:r>', level=0),
        f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        paragraph(run("ANS: B")),
    ]
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/></w:lvl>'
        for level, kind in enumerate(["decimal", "lowerLetter"])
    )
    files = {
        "word/document.xml": f'<w:document xmlns:w="w"><w:body>{"".join(body)}</w:body></w:document>',
        "word/numbering.xml": f'<w:numbering xmlns:w="w"><w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>',
        "word/_rels/document.xml.rels": '<Relationships><R Id="p" Target="media/1.png"/></Relationships>',
        "word/media/1.png": picture(),
    }
    quiz = read(zipped(files))
    assert (keys(quiz), quiz.records[0].options) == (["Water", "Blood"], ["Salt", "Water"])
    assert (quiz.records[0].stem, len(quiz.images), quiz.left_out) == ("What is H<sub>2</sub>O?", 1, [])


LINES = ["1. Q?", "2)", "a. x", "*b) y\td. z", "c.", "", "Answer: b", "ANS:", "Answers", "1. A", "@ f", "text", "MC\tq"]


@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_any_typing_is_read_or_refused_with_a_message(lines):
    with suppress(InputError):
        assert all(record.options[record.answer] for record in read("\n".join(lines)).records)
