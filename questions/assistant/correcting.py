"""Correcting cells of an uploaded table. The corrected files are uploaded as its next version, like any others."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.files.base import ContentFile

from accounts.models import Membership
from config.errors import ConflictError, InputError
from jobs.models import Job
from ontologies.api import upload
from ontologies.knowledge.tabular.choices import encoding_for
from ontologies.knowledge.tabular.mapping import Choices
from ontologies.models import Upload, Version
from questions.assistant.grid import Line
from tables import Sheet, read_sheets
from tables.writing import write_workbook

MOST_MEGABYTES = 2
MOST_COLUMNS = 200
EXTENSIONS = (".csv", ".tsv", ".tab", ".txt", ".xlsx")
ELSEWHERE = "Correct it in a spreadsheet, and upload that as a new version."


@dataclass(frozen=True)
class Table:
    """A sheet, with the file that it is in."""

    source_id: int
    sheet: Sheet
    has_headings: bool  # otherwise its first row holds facts too
    is_skipped: bool

    def __str__(self) -> str:
        return self.sheet.name or self.sheet.file

    @property
    def headings(self) -> list[str]:
        return self.sheet.header if self.has_headings else [f"Column {n + 1}" for n in range(len(self.sheet.header))]

    @property
    def lines(self) -> list[Line]:
        return [Line(*row) for row in [*([] if self.has_headings else [self.sheet.top]), *self.sheet.rows]]

    def grid(self, corrected: Sequence[Line] = ()) -> list[Sequence[str]]:
        """A row that has been emptied is left out."""
        changes = {line.number: line.cells for line in corrected}
        rows = (changes.get(row.number, row.cells) for row in (self.sheet.top, *self.sheet.rows))
        return list(filter(any, rows))


def tables_of(version: Version) -> list[Table]:
    sources, mapping = list(version.upload.sources.all()), version.upload.mapping
    if not version.is_table or not all(source.name.lower().endswith(EXTENSIONS) for source in sources):
        raise InputError("Only a source that was uploaded as .csv or .xlsx files can be corrected here.")
    if sum(source.file.size for source in sources) > MOST_MEGABYTES * 1_000_000:
        raise InputError(f"This source is larger than {MOST_MEGABYTES} MB, which is the limit here. {ELSEWHERE}")
    tables = []
    for source in sources:
        with source.file.open("rb") as file:
            sheets = read_sheets(source.name, file.read(), encoding=encoding_for(source.name, mapping))
        for sheet in sheets:
            if len(sheet.header) > MOST_COLUMNS:
                raise InputError(f"{sheet.place} has more than {MOST_COLUMNS} columns, the limit here. {ELSEWHERE}")
            how: Choices = next(
                (one for one in mapping if (one.get("file"), one.get("sheet")) == (sheet.file, sheet.name)), {}
            )
            has_headings = how.get("headings", True) and not how.get("transposed")
            tables.append(Table(source.pk, sheet, has_headings, bool(how.get("skip"))))
    return tables


def correct(author: Membership, version: Version, tables: Sequence[Table], table: Table, lines: Sequence[Line]) -> Job:
    """`lines` of `table` are as they should be. The source's other files go into the new version untouched."""
    if table.grid(lines) == table.grid():
        raise InputError("No cell was changed.")
    in_its_file = [one for one in tables if one.source_id == table.source_id]
    grids = {one.sheet.name: one.grid(lines if one is table else ()) for one in in_its_file}
    data = _written(table.sheet, grids)
    if [[one.top.cells, *(row.cells for row in one.rows)] for one in read_sheets(table.sheet.file, data)] != [
        *grids.values()
    ]:
        raise InputError(f"With that change, the table would not be read back as it is shown here. {ELSEWHERE}")
    files = []
    for source in version.upload.sources.all():
        with source.file.open("rb") as file:
            files.append(ContentFile(data if source.pk == table.source_id else file.read(), source.name))
    _check_none_is_on_its_way(version)
    return upload(author, files, ontology=version.ontology, previews=False)


def _written(like: Sheet, grids: dict[str, list[Sequence[str]]]) -> bytes:
    """Not by `write_table`, whose guard against formulas would turn the author's "-5" into "'-5"."""
    if not like.separator:
        return write_workbook(grids)
    text = io.StringIO()
    csv.writer(text, delimiter=like.separator).writerows(grids[like.name])
    return text.getvalue().encode("utf-8-sig")


def _check_none_is_on_its_way(version: Version) -> None:
    """Or this correction, made to the older files, would undo it."""
    waiting = list(Upload.objects.filter(ontology=version.ontology, version=None).values_list("pk", flat=True))
    jobs = version.ontology.course.jobs.filter(status__in=Job.UNFINISHED, function__startswith="ontologies.")
    if any(job.arguments.get("upload_id") in waiting for job in jobs):
        raise ConflictError("Another version of this source is being read just now. Try again in a moment.")
