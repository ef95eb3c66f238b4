import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.response_files.layout import Layout, UnclearError
from analytics.response_files.reading import read_answers, sheet_of
from analytics.response_files.scoring import score, with_keys
from config.errors import InputError
from tables.columns import read_all_columns, read_columns
from tests.questions.formats.helpers import zipped
from tests.shared import shared

TOOLS = {
    "blackboard.csv": "Blackboard",
    "canvas.csv": "Canvas",
    "extra-column.csv": "",
    "google-forms.csv": "Google Forms",
    "kahoot.csv": "Kahoot",
    "marks-not-one.csv": "Moodle",
    "microsoft-forms.xlsx": "Microsoft Forms",
    "moodle-grades.csv": "Moodle",
    "moodle-responses.csv": "Moodle",
    "moodle-unanswered.csv": "Moodle",
    "zipgrade.csv": "ZipGrade",
}


def example(name):
    return shared(f"examples/awkward/responses/{name}").read_bytes()


def read(text, **layout):
    sheets = read_all_columns("file", text if isinstance(text, bytes) else text.encode())
    answers = read_answers(sheet_of("file", sheets), Layout(**layout))
    return answers, score(answers)[0]


def marks(text, **layout):
    """Each person's, in the order of the questions: 1, 0, S for a skip, and a dot for no response."""
    answers, table = read(text, **layout)
    grid = np.full((len(answers.persons), len(answers.items)), ".")
    grid[table.rows["person"], table.rows["item"]] = np.array(list("01SI"))[table.rows["outcome"]]
    return [f"{person} {''.join(row)}".strip() for person, row in zip(answers.persons, grid, strict=True)]


@pytest.mark.parametrize(("name", "tool"), TOOLS.items())
def test_each_tools_export_gives_the_same_test(name, tool):
    answers, table = read(example(name))
    assert (answers.usage.tool, table.persons, len(table.rows)) == (tool, 12, 48)
    assert np.bincount(table.rows["item"], table.rows["outcome"] == 1).tolist() == [9, 7, 6, 3]
    assert all(answers.persons)


@pytest.mark.parametrize("name", ["blackboard.csv", "canvas.csv", "kahoot.csv", "moodle-responses.csv"])
def test_the_texts_come_along(name):
    answers, table = read(example(name))
    assert answers.wordings[answers.items[1]].stem == "Which organ makes insulin?"
    item = table.items[1]
    assert (sorted(item.options), item.options[item.keys[0]]) == (["Liver", "Pancreas", "Spleen"], "Pancreas")


MOODLE = """Nachname,E-Mail,Status,Begonnen am,Beendet,Dauer,"Bewertung/5,00","F 1 /1,00","F 2 /4,00","F 3 /0,00"
A,a@x.org,Beendet,4 May 2025 9:00 AM,4 May 2025 9:30 AM,30,"5,00","1,00","4,00",-
A,A@x.org,Beendet,3 May 2025 9:00 AM,3 May 2025 9:30 AM,30,"2,00",-,"2,00",-
B,b@x.org,In Bearbeitung,3 May 2025 9:00 AM,-,-,-,-,-,-
C,c@x.org,Beendet,3 May 2025 9:00 AM,3 May 2025 9:30 AM,30,Bisher nicht bewertet,"-0,33",Bewertung notwendig,-
Gesamtdurchschnitt,,,,,,"3,50","0,22","3,00",-
"""


def test_moodle_counts_each_persons_first_finished_attempt_in_any_language():
    assert marks(MOODLE) == ["a@x.org S0", "c@x.org 0."]
    assert marks(MOODLE, right_from="half") == ["a@x.org S1", "c@x.org 0."]
    assert read(MOODLE)[0].usage.has_partial_credit


def test_moodle_questions_are_known_by_their_text_however_they_were_shuffled():
    text = (
        "Username,Grade/2,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n"
        "ann,1,Cross?: TT; Tt; tt,TT,Tt,Primes?: 2; 3; 4,3; 2,2; 3\n"
        "bo,1,Primes?: 4; 3; 2,-,3; 2,Cross?: tt; TT; Tt,Tt,Tt\n"
    )
    assert marks(text) == ["ann 01", "bo 1S"]
    assert read(text)[1].items[0][2:4] == (["tt", "TT", "Tt"], [2])


def test_a_question_with_new_numbers_for_everyone_is_one_question():
    rows = (f"p{n},{n} + 1?,{n + n % 2},{n + 1}" for n in range(6))
    answers, table = read("\n".join(["Username,Question 1,Response 1,Right answer 1", *rows]))
    assert (answers.items, table.rows["outcome"].tolist(), table.items[0].options) == (["Q1"], [0, 1] * 3, ())


def test_moodle_responses_without_right_answers_need_a_key():
    answers = read_answers(read_columns("f", b"Username,Grade/1,Response 1\nann,1,Po\nbo,0,Nile\ncy,0,-\n"))
    with pytest.raises(InputError, match="right answer"):
        score(answers)
    assert score(*with_keys(answers, read_columns("k", b"item,key\nQ1,Po\n")))[0].rows["outcome"].tolist() == [1, 0, 2]


@pytest.mark.parametrize("header", ["Timestamp,Score,Name,Hobby,{}", "Time,Grade/20.00,Name,Class,{}"])
def test_a_key_is_worked_out_only_if_it_gives_everyones_total(header):
    draw = np.random.default_rng(1)
    chosen, key = draw.integers(3, size=(25, 8)), draw.integers(3, size=8)
    chosen = np.where(draw.random(chosen.shape) < 0.4, key, chosen)
    right = (chosen == key).sum(axis=1)

    def text(totals):
        written = [f"{total} / 8" if "Score" in header else f"{total * 2.5}" for total in totals]
        rows = (
            f"t,{written[at]},P{at},{'xy'[at % 2]}," + ",".join("abc"[one] for one in row)
            for at, row in enumerate(chosen)
        )
        return "\n".join([header.format(",".join(f"Response {n}" for n in range(1, 9))), *rows])

    assert [item.options[item.keys[0]] for item in read(text(right))[1].items] == ["abc"[one] for one in key]
    with pytest.raises(InputError, match="give a key"):
        read(text([right[0] - 1, *right[1:]]))


def test_google_forms_zip_file():
    assert marks(zipped({"Quiz.csv": example("google-forms.csv")})) == marks(example("google-forms.csv"))


def test_canvas_lists_the_newest_attempt_first_and_leaves_undrawn_questions_blank():
    text = (
        "name,id,submitted,attempt,7: Pick,2.0,8: Pick,2.0,9: Your name,0.0,n correct,n incorrect,score\n"
        "Ann,1,2025-03-04 09:00:00 UTC,2,Invalid,2.0,NA,2.0,Ann,0.0,2,0,4\n"
        "Ann,1,2025-03-03 09:00:00 UTC,1,Valid,0.0,,,Ann,0.0,0,1,0\n"
        "Ann,2,2025-03-03 08:00:00 UTC,1,Invalid,2.0,,0.0,Ann,0.0,1,1,2\n"
        "Cy,3,2025-03-03 08:00:00 UTC,1,,,NA,2.0,Cy,0.0,1,1,2\n"
    )
    assert marks(text) == ["1 0.", "2 1S", "3 .1"]


def test_canvas_new_quizzes():
    question = "ItemID,ItemType,{},EarnedPoints,Status"
    text = f"Name,ID,Attempt,{question.format('A?')},{question.format('B?')},OverallScore\n"
    text += "Ann,1,1,51,choice,x,2,Graded,52,choice,y,0,Graded,2\nBo,2,1,51,choice,z,0,Graded,52,choice,w,1,Graded,1\n"
    assert (marks(text), read(text)[0].items) == (["Ann 10", "Bo 01"], ["51", "52"])


def test_blackboard_by_question_and_user_with_a_random_order_and_a_manual_score():
    text = (
        "Username\tQuestion ID\tQuestion\tAnswer\tPossible Points\tAuto Score\tManual Score\n"
        "ann\tQuestion ID 1\t<p>Red?</p>\t<p>yes</p>\t5\t5\t\nann\tQuestion ID 2\tBlue?\tno\t5\t0\t5\n"
        "bo\tQuestion ID 1\tBlue?\t<Unanswered>\t5\t0\t\nbo\tQuestion ID 2\t<p>Red?</p>\tno\t5\t0\t\n"
    ).encode("utf-16")
    assert marks(text) == ["ann 11", "bo 0S"]
    assert read(text)[0].wordings["Q1"].stem == "Red?"


def test_google_forms_finds_the_person_among_the_questions_and_keeps_no_essay():
    heading = ",".join(f"{text},{text} [Score],{text} [Feedback]" for text in ("Name", "Pick", "Pick", "Discuss"))
    rows = [f"t,P{n},-- / 0,,a,1.00 / 1,,b,0.00 / 2,,Essay {n},{n}.00 / 6," for n in range(7)]
    text = "\n".join([f"Timestamp,{heading}", *rows, "t,Q,-- / 0,,,0.00 / 1,,c,2.00 / 2,,Late,-- / 6,"])
    assert marks(text)[-3:] == ["P5 100", "P6 101", "Q S1."]
    assert read(text)[1].items[2].options == ()


def test_microsoft_forms_anonymous_people_are_different_people():
    text = "ID,Email,Name,Pick,Points - Pick,Feedback - Pick\n1,anonymous,,a,2,\n2,anonymous,,b,0,\n3,anonymous,,,0,\n"
    assert marks(text) == ["1", "0", "S"]


def test_zipgrades_app_has_spare_questions_and_sheets_without_an_id():
    text = "ZipGradeID,KeyVersion,Stu1,Key1,EarnedPt1,PossPt1,Stu2,Key2,EarnedPt2,PossPt2\n"
    text += "7,A,C,C,2,2,,,0,0\n8,A,B,C,1,2,,,0,0\n0,A,,C,0,2,,,0,0\n0,A,C,C,2,2,,,0,0\n"
    assert marks(text) == ["7 1", "8 0", "S", "1"]


def test_versions_kept_apart_have_their_own_questions_and_options():
    together, apart = (read(example("zipgrade.csv"), versions_apart=apart)[1] for apart in (False, True))
    assert not any(item.options for item in together.items)
    assert [(item.name, item.options[item.keys[0]]) for item in apart.items[:2]] == [("Q1 v1", "A"), ("Q1 v2", "B")]


def test_gradescope():
    grades = "Name,SID,Email,Total Score,Status,Submission ID,View Count,1.1: Sum (0.5 pts),2: Proof (3.0 pts)\n"
    assert marks(grades + "A,1,,3.5,Graded,5,0,0.5,3.0\nB,2,,0,Ungraded,6,1,0.0,\nC,3,,,Missing,,,,\n") == [
        "1 11",
        "2 0.",
    ]
    parts = ("Score", "Weight", "Student Response(s)", "Correct Response")
    bubbles = "Student ID,Status," + ",".join(f"Question 1 {part}" for part in parts)
    assert marks(bubbles + "\n1,Graded,2,2,B,B\n2,Graded,0,2,,B\n3,Missing,--,--,--,--\n") == ["1 1", "2 S"]


def test_kahoot_polls_are_no_questions_and_its_sheet_is_found_in_the_report():
    text = (
        "Question Number,Question,Answer 1,Answer 2,Correct Answers,Player,Answer,Correct / Incorrect\n"
        "1 Poll,Fun?,Yes,No,,Key,Yes,Correct\n2 Quiz,Sum?,3<br>,4,3<br>,Key,3<br>,Correct\n"
        "1 Poll,Fun?,Yes,No,,bo,No,Correct\n2 Quiz,Sum?,3<br>,4,3<br>,bo,,Incorrect\n"
        "3 Quiz,Odd?,1,2,1,Key,2,Incorrect\n"
    )
    assert marks(text) == ["Key 10", "bo S."]
    raw, scores = (read_columns("f", data) for data in (text.encode(), b"Player,Q1\nbo,900\n"))
    assert sheet_of("f", {"Final Scores": scores, "Raw": raw}) is raw
    with pytest.raises(UnclearError):
        sheet_of("f", {"One": scores, "Two": scores})


@given(st.sampled_from([name for name in TOOLS if name.endswith("csv")]), st.data())
def test_a_damaged_export_is_read_or_refused_with_a_message(name, data):
    lines = [line.split(",") for line in example(name).decode().splitlines()[:5]]
    for _ in range(3):
        cells = data.draw(st.sampled_from(lines))
        cells[data.draw(st.integers(0, len(cells) - 1))] = data.draw(st.sampled_from(["", "-", "0", "x", "Key", "-1"]))
    try:
        table = read("\n".join(map(",".join, lines)))[1]
    except InputError:
        return
    assert set(table.rows["outcome"]) <= {0, 1, 2}
