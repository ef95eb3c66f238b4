from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.response_files.names import match
from analytics.response_files.persons import Person, read_persons
from analytics.response_files.reading import read_answers
from analytics.response_files.scoring import score, with_keys
from analytics.response_files.wide import with_seconds
from config.errors import InputError
from tables.columns import read_columns
from tables.writing import write_table

CLEAN = {("ann", "q1"): "1", ("ann", "q2"): "0", ("bo", "q1"): "0", ("cy", "q1"): "S", ("cy", "q2"): "1"}


def columns(text):
    return read_columns("file.csv", text if isinstance(text, bytes) else text.encode())


def read(text, key=None):
    answers, keys = read_answers(columns(text), are_choices=bool(key)), None
    if key:
        answers, keys = with_keys(answers, columns(key))
    return answers, *score(answers, keys)


def marks(text, key=None):
    answers, table, _ = read(text, key)
    return {(answers.persons[row["person"]], answers.items[row["item"]]): "01SI"[row["outcome"]] for row in table.rows}


@pytest.mark.parametrize(
    "text",
    [
        "person,q1,q2\nann,1,0\nbo,0,\ncy,SKIP,1\n",
        "Midterm 2025\n\nStudent ID;q1;q2\r\nann;1,0;0,0\r\nbo;0,0;NA\r\n;;\r\ncy;Skip;1,0\r\n",
        '"","person","q1","q2"\n"1","ann",TRUE,FALSE\n"2","bo",FALSE,NA\n"3","cy","skip",TRUE\n',
        '"","q1","q2"\n"ann",1,0\n"bo",0,NA\n"cy","SKIP",1\n',
        '"q1"\t"q2"\n"ann"\t1\t0\n"bo"\t0\tNA\n"cy"\t"SKIP"\t1\n',
        "Who,q1,q2,Total,Comment\nann,1,0,1,\nbo,0,#N/A,0,late\ncy,SKIP,1,1,\nTotal,1,1,2,\n",
        "person,item,correct\nann,q1,1\nann,q2,0\nbo,q1,0\nbo,q2,NA\ncy,q1,SKIP\ncy,q2,1\nann,q1,0\n",
        "Item;Person;Choice;Correct\nq1;ann;A;yes\nq2;ann;B;no\nq1;bo;C;no\nq1;cy;SKIP;no\nq2;cy;A;yes\n",
        '"person"\t"item"\t"correct"\n1\tann\tq1\t1\n2\tann\tq2\t0\n3\tbo\tq1\t0\n4\tcy\tq1\tSKIP\n5\tcy\tq2\t1\n',
        "person,item,correct,outcome,option\nann,q1,1,correct,1\nann,q2,0,wrong,2\nbo,q1,0,wrong,3\n"
        "cy,q1,0,SKIP,NA\ncy,q2,1,correct,1\n",
        write_table(["person", "q1", "q2"], [["ann", True, 0], ["bo", 0.0, None], ["cy", "SKIP", 1]], "xlsx"),
    ],
)
def test_files_as_spreadsheets_and_r_save_them(text):
    assert marks(text) == CLEAN


@pytest.mark.parametrize(
    "key", ["item,key\nq1,A\nq2,C\n", "Question;Answer\nQ2;c\nQ1;a\nQ9;b\n", "q1,q2\nA,C\n", "q1,A\nq2,C|D\n"]
)
@pytest.mark.parametrize(
    "text",
    [
        "person,q1,q2\nann,A,B\nbo,b,\ncy,SKIP,c\n",
        "person,item,choice\nann,q1,a\nann,q2,B\nbo,q1,B\ncy,q1,skip\ncy,q2,C\n",
    ],
)
def test_choices_are_marked_by_a_key_in_any_layout(text, key):
    assert marks(text, key) == CLEAN


def test_a_key_that_nobody_chose_is_still_an_option_and_an_unkeyed_column_is_left_out():
    _, table, notes = read("person,q1,q2,q3\nann,10,A,x\nbo,2,B,y\n", "item,key,concept,rating\nq1,3,Lakes,4\nq2,A,,\n")
    assert table.items[0] == ("q1", "Lakes", ["2", "3", "10"], [1], 4)
    assert table.rows["option"].tolist() == [2, 0, 0, 1]
    assert "no key for them: “q3”" in notes[-1]


def test_rows_without_an_id_are_different_people_and_numbered_headings_are_questions():
    answers, *_ = read("person,Item (1),Item (2)\nNA,1,0\nNA,0,0\n,1,1\n")
    assert (answers.persons, answers.items, len(answers.rows)) == (["", "", ""], ["Item (1)", "Item (2)"], 6)


def test_a_code_for_an_omission_is_a_skip():
    assert list(marks("person,q1,q2\nann,1,9\nbo,2,3\n", "item,key\nq1,1\nq2,2\n").values()) == ["1", "S", "0", "0"]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("10", "9"),
        ("2024-03-01T10:00:00+01:00", "2024-03-01T10:30:00+02:00"),
        ("01/04/2024 09:00", "31/03/2024 17:00"),
        ("3/31/2024 1:00 PM", "3/31/2024 11:00 AM"),
        ("01/02/2024 10:00", "01/02/2024 9:00"),
    ],
)
def test_the_first_response_is_the_earliest(later, earlier):
    assert marks(f"person,item,correct,time\nann,q1,1,{later}\nann,q1,0,{earlier}\n") == {("ann", "q1"): "0"}


def test_seconds_with_a_decimal_comma_or_as_a_duration():
    answers, *_ = read("person;item;correct;seconds\nann;q1;1;12,005\nann;q2;1;NA\nann;q3;0;1:30\n")
    assert answers.rows["seconds"] == pytest.approx([12.005, np.nan, 90], nan_ok=True)


def test_a_wide_table_of_times_is_matched_by_name():
    answers = read("person,q1,q2\nann,1,0\nbo,0,1\n")[0]
    timed = with_seconds(answers, columns("person,q2,q1\nzed,1,1\nbo,5,7\n"))
    assert timed.rows["seconds"] == pytest.approx([np.nan, np.nan, 7, 5], nan_ok=True)


@pytest.mark.parametrize(
    ("text", "key", "message"),
    [
        ("person,q1,q2\nann,1,0\nbo,0,0.5\n", None, "row 3, column “q2”: “0.5” is not a score"),
        ("person,q1,q2\nann,A,B\nbo,C,A\n", None, "give a key"),
        ("person,item,choice\nann,q1,A\n", None, "Give a key"),
        ("person,q1,q2\nann,1,0\nbo,0,1\n", "item,key\nq1,1\nq2,3\n", "scored already"),
        ("person,q1,q2\nann,A,B\nbo,C,A\n", "item,key\nq1,1\nq2,3\n", "no answer matches a key"),
        ("person,q1,q2\nann,A,B\n", "item,key\nz,A\n", "keys for “z”, but the questions are “q1”, “q2”"),
        ("person,q1,q2\nann,A,B\n", "item,key\nq1,A\nq1,B\n", "two different keys"),
        ("person,q1,q1\nann,1,0\n", None, "two columns are headed “q1”"),
        ("1,0,1\n0,0,1\n1,1,1\n", None, "Add a row of headings"),
        ("person,q1\n", None, "no rows"),
        ("person,q1\nann,NA\n", None, "no responses"),
        ("person,item,correct\nann,q1,1\n,q2,1\n", None, "row 3, column “person”: an empty cell"),
        ("person,item,correct,seconds\nann,q1,1,-4\n", None, "“-4” is out of range"),
        ("person,item,correct,proficiency\nann,q1,1,-0.3\n", None, "If these are logits, add 3"),
        ("person,item,correct,time\nann,q1,1,01/02/2024\nann,q1,0,02/01/2024\n", None, "the day or the month first"),
        ("person,item,correct,time\nann,q1,1,soon\n", None, "“soon” is not a time"),
    ],
)
def test_a_fault_names_its_place_and_cause(text, key, message):
    with pytest.raises(InputError, match=message):
        read(text, key)


def test_a_table_of_persons():
    table = columns("ID;Sex;Self-rating;Grade\n7;F;High;9,5\n8;f;m;\n9;M;;3\n")
    found = read_persons(table, ["007", "8", "10"], "Sex")
    assert found == ([Person("F", "high", 9.5), Person("F", "medium"), Person()], ["10"], [(4, "9")])
    with pytest.raises(InputError, match="rows 2 and 3 say different things about “7”"):
        read_persons(columns("id,group\n7,a\n7,b\n"), ["7"], "group")


def test_names_match_loosely_only_where_that_is_not_ambiguous():
    assert match(["X1.a", "Q2", "q2", "AB", "03"], ["1 a", "q2", "ab", "Ab", "3"]) == [0, None, 1, None, 4]


HEADINGS = st.sampled_from(["person", "item", "correct", "choice", "seconds", "time", "key", "q1", "q2", ""])
CELLS = st.sampled_from(["1", "0", "", "NA", "A", "q1", "SKIP", "9", "1e999", "2024-01-01", "ß"])


@given(st.lists(HEADINGS, min_size=1, max_size=5), st.lists(st.lists(CELLS, max_size=5), max_size=5), st.booleans())
def test_any_table_is_read_or_refused_with_a_message(header, rows, has_key):
    with suppress(InputError):
        _, table, _ = read("\n".join(map(",".join, [header, *rows])), "item,key\nq1,A\n1,1\n" if has_key else None)
        assert set(table.rows["outcome"]) <= {0, 1, 2, 3}
        assert len(set(table.rows[["person", "item"]].tolist())) == len(table.rows)
