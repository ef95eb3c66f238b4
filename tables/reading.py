"""From the bytes of a CSV or xlsx file to its sheets."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from config.errors import InputError

from .encodings import accented_words, decode, encoding_of, is_sure
from .sheets import Sheet, tidy
from .writing import INNER_GUARD

MOST_MEGABYTES = 100
SEPARATORS = "\t;,|"
LINES_TO_FIND_SEPARATOR = 200


def read_sheets(file: str, data: bytes, separator: str = "", encoding: str = "") -> list[Sheet]:
    """Each sheet that has anything in it; there is at least one. `file` is the name to use in messages."""
    check_size(file, len(data))
    if is_workbook(data):
        from .workbooks import read_workbook

        sheets = list(read_workbook(file, data))
    elif data.startswith((b"\xd0\xcf\x11\xe0", b"PK\x03\x04")):
        raise InputError(f"{file}: this workbook is damaged, locked or of another kind. Save it as .xlsx or .csv.")
    else:
        sheets = [_read_text(file, data, separator, encoding_of(file, data, encoding))]
    if not any(sheets):
        raise InputError(f"{file}: the table is empty.")
    return [sheet for sheet in sheets if sheet]


def read_one_sheet(file: str, data: bytes, what: str, most_megabytes: int) -> Sheet:
    """A small table that must be alone in its file. `what` it is goes into the messages, as in "class list"."""
    if len(data) > most_megabytes * 1_000_000:
        raise InputError(f"{file}: a {what} can be {most_megabytes} MB at most.")
    sheets = read_sheets(file, data)
    if len(sheets) > 1:
        raise InputError(f"{file}: there are {len(sheets)} sheets with something in them. Keep only the {what}.")
    return sheets[0]


def check_size(file: str, size: int) -> None:
    if size > MOST_MEGABYTES * 1_000_000:
        raise InputError(f"{file}: the file is larger than {MOST_MEGABYTES} MB, which is the limit for a table.")


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"PK\x03\x04"):
        with suppress(zipfile.BadZipFile, NotImplementedError), zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "xl/workbook.xml" in archive.namelist()
    return False


def unzipped(data: bytes) -> bytes:
    """The one CSV file in a zip file, which is how Google Forms gives it. Anything else is left as it is."""
    if data.startswith(b"PK\x03\x04"):
        damaged = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
        with suppress(*damaged), zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [
                one for one in archive.infolist() if one.filename.endswith(".csv") and "__MACOSX" not in one.filename
            ]
            if len(parts) == 1 and parts[0].compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                with archive.open(parts[0]) as part:
                    return part.read(MOST_MEGABYTES * 1_000_000 + 1)
    return data


def _read_text(file: str, data: bytes, separator: str, encoding: str) -> Sheet | None:
    text = decode(file, data, encoding)
    if hint := re.match(r'"?sep=(.)"?\r?\n', text):  # Excel's own way to name the separator
        text, separator = "\n" + text[hint.end() :], hint[1]
    elif not separator:
        separator = max(SEPARATORS, key=lambda separator: _regularity(text[:1_000_000], separator))
    widths: list[int] = []
    sheet = tidy(file, "", _records(file, text, separator, widths), separator)
    if sheet and sheet.rows:
        _check_widths(sheet, widths)
        if not text.endswith(("\n", "\r")):
            _check_end(sheet, widths)
    if sheet and not is_sure(encoding):
        return replace(sheet, encoding=encoding, accented=accented_words(data))
    return sheet


def _check_end(sheet: Sheet, widths: list[int]) -> None:
    """Where every other row is whole, a last one that stops early, with no line end, has lost the rest."""
    *others, last = (widths[row.number - 1] for row in [sheet.top, *sheet.rows])
    if len(others) > 2 and sheet.rows[-1].number == len(widths) and last < min(others) == max(others):
        raise InputError(
            f"{sheet.file}, row {len(widths)}: the last row has only {last} of {others[0]} cells, so the file seems to "
            "be cut short. Save or download it again, or complete or delete that row."
        )


def _check_widths(sheet: Sheet, widths: list[int]) -> None:
    """A separator inside an unquoted cell would shift the rest of its row under the wrong headings."""
    [(commonest, _)] = Counter(widths[row.number - 1] for row in sheet.rows).most_common(1)
    usual = max(commonest, *widths[: sheet.rows[0].number - 1])
    for row in sheet.rows:
        if widths[row.number - 1] > usual and row.cells[-1] and sheet.header[-1].startswith("Column "):
            raise InputError(
                f"{sheet.file}, row {row.number}: there are more cells than headings. "
                f"If a cell has “{sheet.separator}” in it, put the cell in double quotation marks."
            )


def _regularity(text: str, separator: str) -> int:
    """How many lines are in rows that this separator splits alike. (csv.Sniffer trips over a title row.)

    Lines, not rows: to a wrong separator, each line of a quoted cell looks like a row.
    """
    widths: Counter[int] = Counter()
    left = LINES_TO_FIND_SEPARATOR
    with suppress(csv.Error):
        for cells in _reader(text, separator):
            lines = min(left, 1 + sum(cell.count("\n") for cell in cells))
            widths[len(cells)] += lines * (len(cells) > 1)
            if not (left := left - lines):
                break
    return max(widths.values(), default=0)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    # Spaces may pad a quoted cell, which the csv module accepts before it but not after.
    text = re.sub(rf'("(?:[^"]|"")*+")( +(?=[{re.escape(separator)}\r\n]))?', r"\1", text) if '" ' in text else text
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)


def _records(file: str, text: str, separator: str, widths: list[int]) -> Iterator[list[str]]:
    has_guards = "'" in text and INNER_GUARD.search(text)
    try:
        for cells in _reader(text, separator):
            widths.append(len(cells))
            yield [INNER_GUARD.sub(r"\1", cell) for cell in cells] if has_guards else cells
    except csv.Error as error:
        raise InputError(
            f"{file}, row {len(widths) + 1}: a quotation mark opens a cell and is not closed where the cell ends. "
            "The file may be cut short."
        ) from error
