import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from config.errors import InputError
from questions.models import Question, Rating
from questions.ratings import rounds
from questions.ratings.importing import blank_sheet
from questions.ratings.reading import read_ratings
from tables import read_sheets
from tables.writing import write_table
from tests.factories import client_of, make_author, make_member, make_question, run_jobs


def read(text):
    return [(given.question, given.rater, given.value) for given in read_ratings("r.csv", text.encode())]


def upload(author, data, name="ratings.csv", **fields):
    fields = {"file": SimpleUploadedFile(name, data), "named_by": "number", **fields}
    return client_of(author).post(reverse("questions:import_ratings", args=[author.course_id]), fields).text


@pytest.mark.parametrize(
    "text",
    [
        "question,rater,rating\nq1,A,4\nq1,B,2\nq2,A,5\n",
        "Ratings, spring\n\nRATING (1-5);Expert;Item ID\n4,0;A;q1\n2;B;q1\n\n5;A;q2\nNA;B;q2\n",
        "ID,Question,A,B,Mean\nq1,What?,4,2,3\nq2,Why?,5.0,,5\n",
    ],
)
def test_long_and_wide_tables_read_alike(text):
    assert sorted(read(text)) == [("q1", "A", 4), ("q1", "B", 2), ("q2", "A", 5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("question,A\nq1,4\nq2,6\n", "row 3, column “A”: “6” is not a whole number"),
        ("question,A\nq1,3.5\n", "“3.5” is not a whole number"),
        ("question,rater,rating\nq1,A,4\nq1,a,2\n", "row 3: a rates question q1 as 2 here, and as 4 in row 2"),
        ("question,rater,rating\nq1,,4\nq2,A,3\n", "row 2: the rater is missing"),
        ("question,rating\nq1,4\n", "whose ratings"),
        ("question,rater,mark\nq1,A,4\n", "none is headed “rating”"),
        ("what,A\nq1,4\n", "no column is headed “question”"),
        ("question,A\nq1,NA\n", "no ratings"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(
    st.lists(st.lists(st.none() | st.integers(1, 5), min_size=2, max_size=2), max_size=8),
    st.sampled_from(["csv", "xlsx"]),
)
def test_any_grid_is_read_back(grid, file_format):
    rows = [[f"q{number}", *values] for number, values in enumerate([[1, 2], *grid])]
    found = read_ratings("r", write_table(["Question", "A", "B"], rows, file_format))
    expected = {(row[0], rater, value) for row in rows for rater, value in zip("AB", row[1:], strict=True) if value}
    assert {(given.question, given.rater, given.value) for given in found} == expected


def test_an_import_matches_raters_lists_what_it_leaves_out_and_can_be_repeated(author, course):
    question, foreign = make_question(course), make_question(make_author("Other").course)
    expert = make_member(course, "expert", "Known Expert")
    table = f"question,known expert,Visitor\n{question.pk},4,2\n{foreign.pk},1,1\n"

    upload(author, table.encode())
    page = upload(author, table.replace(",4,", ",5,").encode())

    assert "2 ratings imported" in page and "1 row left out" in page
    known, visiting = Rating.objects.order_by("-value")
    assert (known.rater, known.value, known.kind) == (expert, 5, "expert")
    assert (str(visiting.rater), visiting.rater.user) == ("Visitor", None)
    assert [row.done for row in rounds.progress(course.rounds.get())] == [1, 1]


def test_own_ids_are_never_taken_for_the_banks_numbers(author, course):
    first, second = make_question(course), make_question(course)
    Question.objects.filter(pk=second.pk).update(external_id=str(first.pk))

    assert "no row matches" in upload(author, f"id,A\n{second.pk},4\n".encode(), named_by="own_id")
    assert not course.members.filter(role="expert").exists()
    upload(author, f"id,A\n{first.pk},4\n".encode(), named_by="own_id")
    assert Rating.objects.get().item == second.version.item


def test_a_blank_sheet_comes_back_filled_in(author, course):
    question = make_question(course, "=1+1?")
    [sheet] = read_sheets("sheet.xlsx", blank_sheet(rounds.start(author, "Round", [question.pk]), "xlsx"))
    filled = write_table(sheet.header, [[*row.cells[:-2], 4, "Fine"] for row in sheet.rows], "xlsx")

    upload(author, filled, "sheet.xlsx", rater="Visitor")

    item = question.version.item
    assert (item.ratings.get().value, item.remarks.get().text) == (4, "Fine")


def test_a_large_table_is_imported_by_a_job_that_names_the_rows_left_out(author, course, monkeypatch):
    monkeypatch.setattr("questions.ratings.importing.RATINGS_AT_ONCE", 1)
    question = make_question(course)
    file = SimpleUploadedFile("many.csv", f"question,Ann,Bo\n{question.pk},4,3\n999999,1,2\n".encode())
    client_of(author).post(reverse("questions:import_ratings", args=[course.pk]), {"file": file, "named_by": "number"})
    assert not question.version.item.ratings.exists()

    [job] = run_jobs()

    assert "(3)" in job.message and job.next_url == course.rounds.get().get_absolute_url()
    assert sorted(question.version.item.ratings.values_list("value", flat=True)) == [3, 4]
