"""Reading a class list, as a spreadsheet or another learning platform saved it."""

from dataclasses import dataclass

from accounts.models import User
from config.errors import InputError
from tables import Sheet, read_one_sheet
from tables.headings import bare, no_such_column

MOST_LEARNERS = 5000
MOST_MEGABYTES = 5
# Invisible, but part of how names are spelled in Persian, Sinhala and other scripts.
JOINERS = str.maketrans("", "", "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}")

# In order of preference, without case, spaces or punctuation.
HEADINGS = {
    "username": "username login loginid sisloginid email emailaddress studentnumber studentid idnumber rollno id",
    "name": "name fullname studentname student learner learnername",
    "first": "firstname givenname forename first",
    "last": "lastname surname familyname last",
}


@dataclass(frozen=True)
class Listed:
    name: str
    username: str  # Empty if the list gives none.

    def __str__(self) -> str:
        return f"{self.name} ({self.username})" if self.username else self.name


def read_class_list(file: str, data: bytes) -> list[Listed]:
    sheet = read_one_sheet(file, data, "class list", MOST_MEGABYTES)
    if not 0 < len(sheet.rows) <= MOST_LEARNERS:
        raise InputError(f"{sheet.place}: a class list has from 1 to {MOST_LEARNERS:,} rows under its headings.")
    learners = []
    rows_of: dict[str, int] = {}
    for row, name, username in zip(
        sheet.rows, _names(sheet), _column(sheet, "username") or [""] * len(sheet.rows), strict=True
    ):
        learner = Listed(" ".join(name.split()), User.normalize_username(username))
        place = f"{sheet.place}, row {row.number}"
        _check(learner, place)
        identity = learner.username or learner.name.casefold()
        if identity in rows_of:
            advice = "" if learner.username else " If they are two people, add a column headed “username”."
            raise InputError(
                f"{place}: “{learner.username or learner.name}” is also in row {rows_of[identity]}.{advice}"
            )
        rows_of[identity] = row.number
        learners.append(learner)
    return learners


def _check(learner: Listed, place: str) -> None:
    if not any(map(str.isalnum, learner.name)):
        raise InputError(f"{place}: the name is missing.")
    if max(len(learner.name), len(learner.username)) > 140:
        raise InputError(f"{place}: a name or a username can have at most 140 characters.")
    if not (learner.name.translate(JOINERS) + learner.username).isprintable():
        raise InputError(f"{place}: the name or the username holds an invisible character. Type it afresh.")


def _column(sheet: Sheet, meaning: str) -> list[str] | None:
    plain = {bare(heading): heading for heading in sheet.header}
    columns = (sheet.column(plain[heading]) for heading in HEADINGS[meaning].split() if heading in plain)
    return next(filter(any, columns), None)


def _names(sheet: Sheet) -> list[str]:
    # Beside a surname, a column headed "name" holds the first name.
    whole, last = _column(sheet, "name"), _column(sheet, "last")
    first = _column(sheet, "first") or whole
    if first and last:
        return [one if other in one.split()[1:] else f"{one} {other}" for one, other in zip(first, last, strict=True)]
    if first:
        return whole or first
    raise no_such_column(sheet, "“name”, or “first name” and “last name”")
