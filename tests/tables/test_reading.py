import csv
import io
import zipfile
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from config.errors import InputError
from tables import read_sheets
from tables.values import calendar_date, number

CLEAN = 'Name,City,Age\nJosé,"Köln, DE",31\nAnn,Zürich,45\n'
CELLS = [["José", "Köln, DE", "31"], ["Ann", "Zürich", "45"]]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        "Name\tCity\tAge\r\nJosé\tKöln, DE\t31\r\nAnn\tZürich\t45\r\n".encode("utf-16"),
        "sep=;\nName;City;Age\nJosé;Köln, DE;31\nAnn;Zürich;45".encode(),
        "People, by age;;;\n;;;\n;Name;City;Age\n;José;Köln, DE;31\n;;;\n;Ann;Zürich;45\n".encode(),
        ("Exported,today\n\n" + CLEAN + "Name,City,Age\nTotal,,76\n\nSource: a survey\n").encode(),
        ' Name , City , Age \n José , "Köln, DE" , 31\nAnn,Zu\u0308rich,45\u00a0\n'.encode(),
        saved(
            workbook(People=[["People"], [], ["Name", "City", "Age"], ["José", "Köln, DE", 31.0], CELLS[1]], Empty=[])
        ),
    ],
    ids=range(8),
)
def test_as_people_save_it(data):
    [sheet] = read_sheets("people", data)
    assert (sheet.header, [row.cells for row in sheet.rows]) == (["Name", "City", "Age"], CELLS)


def test_rows_keep_their_numbers_and_headings_become_distinct():
    [sheet] = read_sheets("x.csv", b"Title\n\na,a,\n1,2,3\n\n4,5\n")
    assert sheet.header == ["a", "a (2)", "Column 3"]
    assert sheet.rows == [(4, ["1", "2", "3"]), (6, ["4", "5", ""])]


def test_workbook_cells_merges_and_hidden_sheets():
    rows = [
        ["Group", "When", "Share", "Sure"],
        ["A", datetime(2024, 3, 1), 0.1 + 0.2, True],
        [None, "#N/A", 0.25, False],
    ]
    book = workbook(Shown=rows, Hidden=rows)
    book["Shown"].merge_cells("A2:A3")
    book["Shown"]["C3"].number_format = "0%"
    book["Hidden"].sheet_state = "hidden"
    [sheet] = read_sheets("x.xlsx", saved(book))
    assert [row.cells for row in sheet.rows] == [["A", "2024-03-01", "0.3", "true"], ["A", "", "25%", "false"]]


def with_part(name, content):
    file = io.BytesIO(saved(workbook(A=CELLS)))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b'a,b\n1,2\n3,"cut sho', "row 3: a quotation mark"),
        (lambda: b"\n,,\n", "empty"),
        (lambda: b"name,born\nAnn,1990\nSmith, Bo,1985\nCy,1970\n", "row 3: there are more cells than headings"),
        (lambda: b"\xd0\xcf\x11\xe0 an old workbook", "Save it as .xlsx"),
        (lambda: saved(workbook(A=CELLS))[:-50], "damaged"),
        (lambda: with_part("xl/filler.xml", b" " * 80_000_000), "hundreds of times"),
        (lambda: with_part("xl/extra.xml", b'<!DOCTYPE a [<!ENTITY b "c">]><a/>'), "entities"),
        (lambda: (b"a," * 50_000 + b"\n") + b"b,c\n" * 200, "cells, which is the limit"),
    ],
    ids=range(8),
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        read_sheets("x", make())


cells = st.text('ab1 ,;"\n|', max_size=6).map(lambda text: f"x{text}x")


@given(st.lists(st.lists(cells, min_size=3, max_size=3), min_size=2, max_size=6), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_comes_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows([["A", "B", "C"], *rows])
    assert [row.cells for row in read_sheets("x", file.getvalue().encode())[0].rows] == rows


@given(st.binary(max_size=60))
def test_any_bytes_are_read_or_refused(data):
    with suppress(InputError):
        assert all(len(row.cells) == len(sheet.header) for sheet in read_sheets("x", data) for row in sheet.rows)


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("1,234.5", ".", "1234.5"),
        ("1 234,5", ",", "1234.5"),
        ("−3", ".", "-3"),
        ("1,23", ".", None),
        ("007", ".", None),
    ],
)
def test_numbers(text, mark, value):
    assert number(text, mark) == (value and Decimal(value))


@pytest.mark.parametrize("text", ["2024-03-01", "1.3.2024", "1st March 2024", "Mar 1, 2024", "2024/03/01 00:00:00"])
def test_dates(text):
    assert calendar_date(text) == date(2024, 3, 1)


def test_a_file_that_is_too_large_is_refused_before_it_is_decoded():
    with pytest.raises(InputError, match="100 MB"):
        read_sheets("huge.csv", bytes(100_000_001))
