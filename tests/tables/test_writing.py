import csv
import io

import pytest
from openpyxl import load_workbook

from tables import read_sheets
from tables.writing import write_table

ROW = ["=1+1", " @SUM(A1)", "Zoë, “Z”", -1.5, None, float("nan")]
HEADER = ["+name", "b", "c", "d", "e", "f"]


def test_csv_keeps_formulas_inert_and_numbers_as_numbers():
    lines = write_table(HEADER, [ROW], "csv").decode("utf-8-sig").splitlines()
    assert lines == ["'+name,b,c,d,e,f", "'=1+1,' @SUM(A1),\"Zoë, “Z”\",-1.5,,"]


def test_xlsx_stores_text_as_text():
    sheet = load_workbook(io.BytesIO(write_table(HEADER, [ROW, ["bell\a"]], "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][:4]] == [*((text, "s") for text in ROW[:3]), (-1.5, "n")]
    assert sheet["A3"].value == "bell"


@pytest.mark.parametrize("separator", ",;\t")
def test_no_formula_appears_whichever_separator_a_spreadsheet_expects(separator):
    texts = ["Ann;=1+1;", "a\t@SUM(A1)", "a\n-1+1", 'a;"=1+1"', "a; +1", "a;'=1", "a; b"]
    data = write_table(["id", "name"], [["x", text] for text in texts], "csv")
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.lstrip(' "').startswith(tuple("=+-@"))]
    assert read_sheets("marks.csv", data, ",")[0].column("name") == texts
