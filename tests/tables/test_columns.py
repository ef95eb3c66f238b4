import pytest

from tables import columns, read_sheets

BODY = [f'"p{row}",q{row % 7}, {row % 2},{"" if row % 5 else "né"}' for row in range(1000)]
HEADER = "person,item,correct,note"


def with_row(row):
    return [HEADER, *BODY[:500], row, *BODY[500:]]


@pytest.mark.parametrize(
    ("lines", "is_regular"),
    [
        ([HEADER, *BODY], True),
        (["Results", "", HEADER, *BODY, "", ""], True),
        ([HEADER, *BODY, "Total,,500,"], False),
        *((with_row(row), False) for row in ("", ",,,", HEADER, "p,q", '"a,b",q,1', '"a\nb",q,1,', "p\u200b,q,1,")),
        (with_row('"say ""no""",q,1,'), False),
    ],
)
def test_a_large_file_is_read_just_as_a_small_one(monkeypatch, lines, is_regular):
    monkeypatch.setattr(columns, "BULK_FROM", 0)
    monkeypatch.setattr(columns, "CHUNK", 3000)
    text = "\r\n".join(lines)
    [sheet], found = read_sheets("f", text.encode()), columns.read_columns("f", text.encode())
    assert found.numbers.tolist() == [row.number for row in sheet.rows]
    assert {name: one.cells() for name, one in found.by_heading.items()} == {h: sheet.column(h) for h in sheet.header}
    assert bool(columns._in_bulk("f", text)) == is_regular
