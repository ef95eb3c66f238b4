"""Files as people and other systems write them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.errors import InputError
from questions.formats import quiz, writing
from questions.formats.qti import packages
from questions.formats.registry import FORMATS
from tests.questions.formats.helpers import PICTURES, RICH, keys, picture, read, zipped
from tests.shared import shared

# For each real file: the keys that it marks (or, for a long one, how many it has), and how many items are left out.
REAL_FILES = {
    "aiken/moodle-aiken_errors.txt": (["Correct", "Correct (No space)", "Correct (< > &)"], 3),
    "aiken/moodle-questions.aiken.txt": (["Martin Dougiamas", "True"], 0),
    "gift/EM-U4-p32_33-Review.gift": ([], 10),
    "gift/caperucita-gift.txt": (49, 13),
    "gift/moodle-examples.txt": (21, 22),
    "gift/moodle-questions.gift.txt": (["yellow", "False", "True", "True"], 5),
    "gift/moodle-questions_encoding_windows-1252.gift.txt": ([], 3),
    "gift/moodle-questions_in_category.gift.txt": (["French", "True"], 2),
    "gift/project-management-ru.gift": (52, 0),
    "moodle-xml/amc2moodle-bank-exemple.xml": (5, 8),
    "moodle-xml/biofisica-session2_MCQ_11-19.xml": (10, 0),
    "moodle-xml/moodle-category_with_description.xml": (["True"], 0),
    "moodle-xml/moodle-html_chars_in_idnumbers.xml": (["True"], 0),
    "moodle-xml/moodle-multianswer.xml": ([], 1),
    "moodle-xml/moodle-multichoice.xml": (1, 0),
    "moodle-xml/moodle-nested_categories_with_questions.xml": (["True"] * 4, 1),
    "moodle-xml/moodle-old_format_file.xml": (["True"] * 2, 0),
    "moodle-xml/moodle-sample_questions_with_old_image_tag.xml": (["right answer"], 1),
    "moodle-xml/moodle-truefalse.xml": (["False", "True"], 0),
    "moodle-xml/srobotta-question-mc.xml": (["Grammar Type-3"], 0),
    "qti12/all_canvas_simple_1.2.xml": (["C", "True"], 8),
    "qti12/cc-assessment_qti.xml": (["C", "True"], 3),
    "qti12/feedback_quiz_1.2.xml": (["True", "True"], 1),
    "qti12/mc_feedback.xml": (["A"], 0),
    "qti12/multiple_choice.xml": (["At least 3 hours"], 0),
    "qti12/question_group.xml": (10, 1),
    "qti12/test_qti_1.2.zip": (["False", "At least 3 hours"], 1),
    "qti12/test_qti_1.2_canvas": (["True", "True"], 2),
    "qti12/test_with_comments": (["Correct"], 0),
    "qti21/Choicesingle_853928446.xml": ([], 1),
    "qti21/ims-choice.xml": (["You must stay with your luggage at all times."], 0),
    "qti21/ims-choice_fixed.xml": (["You must stay with your luggage at all times."], 0),
    "qti21/ims-choice_multiple.xml": ([], 1),
    "qti21/ims-feedbackInline.xml": (["True"], 0),
    "qti21/ims-order.xml": ([], 1),
    "qti21/ims-text_entry.xml": ([], 1),
    "qti21/test_qti_2.1.zip": (["True", r"$\frac{1}{3}$"], 3),
}


def real_file(name):
    path = shared(f"data/quizzes/{name}")
    if path.is_dir():
        return zipped({part.relative_to(path).as_posix(): part.read_bytes() for part in path.rglob("*.xml")})
    return path.read_bytes()


@pytest.mark.parametrize(("name", "expected"), REAL_FILES.items())
def test_every_real_file_imports_or_says_why_not(name, expected):
    found = read(real_file(name))
    assert found.format == name.partition("/")[0]
    assert (keys(found) if isinstance(expected[0], list) else len(found.records), len(found.left_out)) == expected


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("caperucita-gift.txt", "cp1252"), ("project-management-ru.gift", "cp1251"), ("caperucita-gift.txt", "utf-16")],
)
def test_a_file_saved_by_windows_reads_the_same(name, encoding):
    text = real_file(f"gift/{name}").decode().encode(encoding, "ignore").decode(encoding)
    assert read(text.replace("\n", "\r\n").encode(encoding)).records == read(text).records


def test_options_that_are_pictures_come_with_their_package_and_feedback():
    item = real_file("qti21/Choicesingle_853928446.xml")
    paths = [part.partition('"')[0] for part in item.decode().split('<img src="')[1:]]
    pictures = {path: picture((number * 60, 0, 0)) for number, path in enumerate(paths)}
    (record,) = read(zipped({"item.xml": item, **pictures})).records
    assert (record.answer, len(set(record.options))) == (0, 4)
    assert "weiß-grün" in record.explanation and "Thüringen" in record.feedback[1]


def test_gift_as_people_type_it():
    found = read(
        "$CATEGORY: $course$/top/Rivers\n::Q1:: Longest? {\n=Nile\n\n~Po\n}\n::Q2:: The {~Po =Nile} is in Egypt.\n\n"
        "// [id:R-3] [tag:hard]\n::Third:: Is \\(x^2\\) < 5?\n\n{true}\n\nBroken {=a ~b\n\n2+2? {=4 #2+2=4 ~5}"
    )
    assert [(record.id, record.stem, record.concept) for record in found.records] == [
        ("Q1", "Longest?", "Rivers"),
        ("Q2", "The _____ is in Egypt.", "Rivers"),
        ("R-3", "Is $x^2$ < 5?", "Rivers"),
    ]
    assert keys(found) == ["Nile", "Nile", "True"]
    assert [note.place for note in found.left_out] == ["line 14", "line 16"]


def test_aiken_as_people_type_it():
    found = read(
        "Week 1\n\nE. coli is\nwhat?\na. A virus\nb. A bacterium that\nlives in the gut\n\n"
        "Answer: b\nNext?\nA) x\nB) y\nANSWER: C"
    )
    assert (found.records[0].stem, keys(found)) == ("E. coli is\nwhat?", ["A bacterium that lives in the gut"])
    assert [note.place for note in found.left_out] == ["line 1 (“Week 1”)", "line 10 (“Next?”)"]


def test_a_bad_json_line_is_left_out_and_the_rest_is_read():
    good = {"stem": "2 * 3*4?", "options": [24, 9], "answer": 0, "id": 7}
    bad = [
        good | change
        for change in ({"answer": 2}, {"answer": -1}, {"answer": "A"}, {"answer": True}, {"options": "ab"})
    ]
    found = read("\n".join([*map(json.dumps, [good, *bad]), '{"stem"', "[" * 100_000]))
    assert [(record.id, record.stem) for record in found.records] == [("7", "2 * 3\\*4?")]
    assert [note.place for note in found.left_out] == [f"line {number}" for number in range(2, 9)]


@pytest.mark.parametrize(
    "table",
    [
        "question,A,B,C,answer\nLongest?,Po,Nile,Don,B",
        "Quiz 1\n\nQuestion text;Option 1;Option 2;Option 3;Correct answer\nLongest?;Po;Nile;Don;2",
        "Stem\tChoice A\tChoice B\tChoice C\tKey\nLongest?\tPo\tNile\tDon\tnile",
        "stem,options,answer\nLongest?,Po|Nile|Don,b)",
        'stem,options,answer\nLongest?,"[""Nile"", ""Po"", ""Don""]",0',
        "Question,Right answer,Distractor 1,Distractor 2\nLongest?,Nile,Po,Don",
        "answer,option_c,option_b,option_a,question\nA,Don,Po,Nile,Longest?",
        "question,option3,option1,option2,answer\nLongest?,Nile,Po,Don,3",
        "question,A,B,C,D,answer\nLongest?,Po,,Nile,Don,C",
    ],
)
def test_tables_as_people_lay_them_out(table):
    found = read(table)
    assert (keys(found), sorted(found.records[0].options)) == (["Nile"], ["Don", "Nile", "Po"])


def test_feedback_goes_to_the_option_that_its_heading_names():
    (record,) = read("question,A,B,C,answer,feedback C\nLongest?,Po,Nile,Don,B,Too short").records
    assert record.feedback == ["", "", "Too short"]


def test_a_key_that_could_be_a_position_or_a_text_is_asked_about():
    table = "question,A,B,C,answer\n1+1?,2,3,1,2"
    with pytest.raises(InputError, match="how the right answer is written"):
        read(table)
    assert [keys(read(table, key=key)) for key in ("text", "number", "index")] == [["2"], ["3"], ["1"]]


def test_a_difficulty_column_is_a_rating_a_logit_or_a_share():
    def measures(*cells, **layout):
        rows = "".join(f"\nq{cell};a;b;A;{cell}" for cell in cells)
        found = read("question;A;B;answer;difficulty" + rows, **layout)
        return [(record.rating, record.difficulty) for record in found.records]

    assert measures("1", "4") == [(1, None), (4, None)]
    assert measures("Easy", "hard") == [(2, None), (4, None)]
    assert measures("-0,5", "1,250") == [(None, -0.5), (None, 1.25)]
    assert measures("1", "4", scale="logit") == [(None, 1), (None, 4)]
    assert measures("50%", "75%") == [(None, 0), (None, pytest.approx(-1.0986, abs=1e-4))]
    with pytest.raises(InputError, match="Say which"):
        measures("0.2", "0.9")


def test_unknown_columns_are_listed_or_can_be_named():
    table = "Frage,A,B,Lösung,Notiz\nWas?,x,y,B,n"
    with pytest.raises(InputError, match="no column is known to hold the question"):
        read(table)
    found = read(table, roles={"Frage": "stem", "Lösung": "answer"})
    assert (keys(found), found.left_out[0].place) == (["y"], "column “Notiz”")


QUIZ = '<quiz><question type="truefalse"><questiontext><text>{}</text></questiontext><answer fraction="100"><text>true</text></answer><answer><text>false</text></answer></question></quiz>'  # noqa: E501


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_refused(tmp_path, encoding):
    (secret := tmp_path / "secret").write_text("secret")
    laughs = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for definitions in (laughs, f'<!ENTITY e9 SYSTEM "{secret.as_uri()}">', '<!ENTITY e9 "harmless">'):
        with pytest.raises(InputError, match="entit"):
            read(f"<!DOCTYPE quiz [{definitions}]>{QUIZ.format('&e9;')}".encode(encoding))


def test_a_picture_is_never_read_from_the_disk(tmp_path):
    (path := tmp_path / "a.png").write_bytes(picture())
    found = read(zipped({"quiz.xml": QUIZ.format(f'&lt;img src="{path}">&lt;img src="{path.as_uri()}">')}))
    assert (found.images, found.records[0].is_incomplete) == ({}, True)


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="times its own size"):
        read(zipped({"a.xml": bytes(30_000_000)}))
    assert "nested" in read(QUIZ.format("&lt;b>" * 1500 + "a")).left_out[0].reason
    assert "30,000 characters" in read(QUIZ.format("a" * 30_001)).left_out[0].reason
    monkeypatch.setattr(packages, "MOST_FILES", 2)
    monkeypatch.setattr(quiz, "MOST_QUESTIONS", 2)
    for name in ("gift", "qti21"):
        with pytest.raises(InputError, match="limit"):
            read(writing.write(RICH, name, {}))


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=40, deadline=None)
@given(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=3))
def test_a_damaged_file_gives_a_message_and_never_a_crash(name, where, length, junk):
    data = writing.write(RICH, name, PICTURES)
    start = int(where * len(data))
    try:
        found = read(data[:start] + junk + data[start + length :])
    except InputError as error:
        assert str(error).startswith("quiz")
    else:
        assert all(0 <= record.answer < len(record.options) for record in found.records)
