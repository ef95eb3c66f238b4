import pytest

from config.errors import InputError
from tests.analytics.response_files.test_exports import marks, read

SCORED = ["ann,1,0,1", "bo,0,0,1", "cy,1,1,0", "di,1,0,0"]
CLEAN = ["ann 101", "bo 001", "cy 110", "di 100"]


def table(*lines, header="person,q1,q2,q3"):
    return "\n".join([header, *lines]) + "\n"


def with_column(heading, cells, header="person,q1,q2,q3"):
    return table(
        *(f"{row},{cell}" for row, cell in zip(SCORED, cells.split(), strict=True)), header=f"{header},{heading}"
    )


@pytest.mark.parametrize(
    "text",
    [
        table("KEY,A,B,C", "ann,A,A,C", "bo,B,C,c", "cy,A,B,A", "di,A,A,B"),
        table("ann,T,T,F", "bo,F,T,F", "cy,T,F,T", "di,T,T,T", "Answer key,T,F,F"),
        table("Key,A,B,C", *SCORED),
        table("Points possible,1,1,1", *SCORED),
        table("Points Possible,2,5,1", "ann,2,2.5,1", "bo,0,0,1", "cy,2,5,0", "di,2,4,0"),
        table("ann,2,2.5,1", "bo,0,0,1", "cy,2,5,0", "di,2,4,0", header="person,q1 (2 pts),q2 /5,q3"),
        table("ann,2,0,2", "bo,0,0,2", "cy,2,2,0", "di,2,0,0"),
        table(*SCORED, "Mean,0.75,0.25,0.5", "SD,0.5,0.5,0.58", "Min,0,0,0", "Max,1,1,1"),
        table(*SCORED, ",0.75,0.25,0.50"),
        table(*SCORED, "Moyenne,75%,25%,50%"),
        table(*SCORED, "Summe,3,1,2"),
        with_column("Total (3)", "2 1 2 1"),
        with_column("Punkte", "2 1 2 1"),
        with_column("attempt", "1 1 1 1", "person,a,b,c"),
        with_column("commuter", "0 1 1 0"),
        with_column("commuter", "yes no no yes", "person,a,b,c"),
        with_column("Geschlecht", "F F M F", "person,a,b,c"),
        with_column("Percent right", "67 33 67 33", "person,a,b,c"),
        table(*(f"Biology,{row}" for row in SCORED), header="subject,name,q1,q2,q3"),
        table(*(f"Quiz 1,{row}" for row in SCORED), header="Quiz,Who,q1,q2,q3"),
        table(*(f"T,,3,{row}" for row in SCORED), header="Quiz,Other id,Questions,person,q1,q2,q3"),
        table("Key,2,3,1", "ann,2,1,1", "bo,1,1,1", "cy,2,3,4", "di,2,2,2"),
        table("ann,2,0,1,0", *(row.replace(",", ",1,", 1) for row in SCORED), header="person,attempt,q1,q2,q3"),
    ],
)
def test_rows_and_columns_that_are_not_responses(text):
    assert marks(text) == CLEAN


def test_an_address_is_the_person_even_beside_a_number_for_each_submission():
    text = table("1,a@x.org,1", "2,b@x.org,0", "3,A@x.org,0", "4,c@x.org,1", header="ID,Email address,q1")
    assert marks(text) == ["a@x.org 1", "b@x.org 0", "c@x.org 1"]


def test_people_called_key_or_max_are_people():
    text = table("Key,Tom,1,1", "Lee,Ann,0,1", "Lee,Bo,0,0", "Roy,Max,1,1", header="Surname,First name,q1,q2")
    assert marks(text) == ["Tom Key 11", "Ann Lee 01", "Bo Lee 00", "Max Roy 11"]
    assert marks(table(*SCORED, "Max,1,1,1"))[-1] == "Max 111"


def test_an_id_in_other_capitals_is_the_same_unless_people_have_both():
    header = "person,item,correct"
    assert marks(table("ann,q1,1", "bo,Q1,0", "Ann,q2,0", header=header)) == ["ann 10", "bo 0."]
    assert marks(table("x,a,1", "x,A,0", "y,a,0", "y,A,0", header=header)) == ["x 10", "y 00"]


def test_the_user_has_the_last_word():
    assert marks(with_column("bonus", "0 1 1 0"), questions=["Bonus"], ignored=["q1"])[0] == "ann 010"
    assert marks(table("999,A,B,C", "7,A,A,C", "8,B,B,B"), rows={2: "key", 4: "ignored"}) == ["7 101"]
    assert marks(table("Key,1,1,0", *SCORED), rows={2: "person"})[0] == "Key 110"
    assert marks(with_column("seat", "a b c d"), person="seat")[0] == "a 101"
    assert marks(table("ann,1,0,1", "ann,0,0,0"), person="-") == ["101", "000"]


def test_what_was_used_as_what_is_told():
    usage = read(with_column("major", "0 1 1 0") + "Mean,0.75,0.25,0.5,\n")[0].usage
    assert (usage.person, usage.questions, usage.others) == (["person"], ["q1", "q2", "q3"], ["major"])
    assert usage.rows == {6: ("ignored", "Mean")}


@pytest.mark.parametrize(
    ("text", "layout", "message"),
    [
        (table("Key A,A,B,C", "Key 2,B,B,C", "ann,A,A,C"), {}, "each hold a key"),
        (table("Out of,2,2,2", "ann,3,0,2"), {}, "row 3, column “q1”: “3” is more than the 2"),
        (table(*SCORED), {"rows": {9: "key"}}, "row 9"),
        (table(*SCORED), {"ignored": ["q9"]}, "“q9”"),
    ],
)
def test_what_cannot_be_read_is_refused(text, layout, message):
    with pytest.raises(InputError, match=message):
        read(text, **layout)
