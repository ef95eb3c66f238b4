"""An upload's files, as tables."""

from dataclasses import dataclass

from analytics.models import Upload
from analytics.response_files.layout import UnclearError
from analytics.response_files.reading import sheet_of
from config.errors import InputError
from tables.columns import Columns, read_all_columns, read_columns


@dataclass(frozen=True)
class Files:
    name: str
    sheets: dict[str, Columns]  # of the file of responses
    others: dict[str, Columns]  # by purpose

    def responses(self, sheet: str) -> Columns:
        return sheet_of(self.name, self.sheets, sheet)

    def headings(self, sheet: str) -> list[str]:
        try:
            return list(self.responses(sheet).by_heading)
        except UnclearError:
            return []

    @property
    def person_headings(self) -> list[str]:
        return list(self.others["persons"].by_heading) if "persons" in self.others else []


def read_files(upload: Upload) -> Files:
    name, sheets, others = "", {}, {}
    for stored in upload.files.all():
        with stored.file.open("rb") as file:
            if stored.purpose == "responses":
                name, sheets = stored.name, read_all_columns(stored.name, file.read())
            else:
                others[stored.purpose] = read_columns(stored.name, file.read())
    if not sheets:
        raise InputError("The files are no longer here. Upload them again.")
    return Files(name, sheets, others)
