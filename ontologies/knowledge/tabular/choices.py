"""Which of the author's choices are meant for a sheet.

An entry that names a file was stored with an earlier version, and goes to the sheet that is most like the one it was
made for. One that names none was given just now, with a command or through the API, and must fit.
"""

from collections.abc import Sequence

from config.errors import InputError
from tables import Sheet
from tables.headings import no_such_column

from .mapping import SEPARATORS, Choices, Layout, Role
from .orientation import arranged


def choices_for(sheets: Sequence[Sheet], mapping: list[Choices]) -> list[Choices]:
    stored, given = [entry for entry in mapping if "file" in entry], [entry for entry in mapping if "file" not in entry]
    found = [_stored_for(sheet, sheets, stored) for sheet in sheets]
    for entry in given:
        _check_columns(entry)
        meant = [
            position for position, sheet in enumerate(sheets) if entry.get("sheet") in (None, sheet.name, sheet.file)
        ]
        if not meant:
            raise InputError(f"{sheets[0].file}: there is no sheet or file called “{entry['sheet']}”.")
        for position in meant:
            found[position] = _overlaid(found[position], entry)
    return found


def encoding_for(file: str, mapping: list[Choices]) -> str:
    """The latest choice for this file or for all, or else the one for another file, which this may be renamed."""
    fits = {
        entry.get("file", entry.get("sheet", file)) == file: entry["encoding"]
        for entry in mapping
        if entry.get("encoding") and ("file" in entry or entry.get("sheet", file) == file)
    }
    return fits.get(True) or fits.get(False, "")


def _check_columns(entry: Choices) -> None:
    for heading, choice in entry.get("columns", {}).items():
        if choice["role"] not in set(Role):
            raise InputError(f"Column “{heading}” cannot hold “{choice['role']}”. Choose from: {', '.join(Role)}.")
        if choice.get("separator", "") not in ("", *SEPARATORS):
            raise InputError(
                f"Column “{heading}” cannot be split at “{choice['separator']}”. Choose from: {', '.join(SEPARATORS)}."
            )


def check_headings(sheets: Sequence[Sheet], mapping: list[Choices]) -> None:
    """A misspelt heading must not pass for a choice that was followed."""
    known = {heading for sheet in sheets for heading in sheet.header}
    for entry in mapping:
        for heading in [] if "file" in entry else [*entry.get("names", []), *entry.get("columns", {})]:
            if heading not in known:
                raise no_such_column(sheets[0], f"“{heading}”")


def chosen_names(sheet: Sheet, choices: Choices) -> list[str] | None:
    """The columns that name the rows, which may be none. None if that is left to be guessed."""
    marked = [heading for heading, choice in choices.get("columns", {}).items() if choice["role"] == Role.NAME]
    names = choices.get("names", marked or None)
    return names if names is not None and set(names) <= set(sheet.header) else None


def _overlaid(stored: Choices, given: Choices) -> Choices:
    columns = given.get("columns", {})
    if marked := [heading for heading, choice in columns.items() if choice["role"] == Role.NAME]:
        given = {"names": marked} | given
    if "class" in given:
        given = {"noun": True} | given
    return stored | given | {"columns": stored.get("columns", {}) | columns}


def _stored_for(sheet: Sheet, sheets: Sequence[Sheet], stored: list[Choices]) -> Choices:
    """The file or the tab may have been renamed since, so most of the same columns will do."""
    others = {(other.file, other.name) for other in sheets if other is not sheet}
    other_tabs = {name for _, name in others} - {sheet.name}
    fits = []
    for entry in stored:
        # Release 0.1.0 knew one layout, and stored none.
        entry = (
            entry
            if {"names", "partial"} & entry.keys()
            else {"headings": True, "transposed": False, "fill": False} | entry
        )
        is_same = (entry["file"], entry["sheet"]) == (sheet.file, sheet.name)
        if not is_same and ((entry["file"], entry["sheet"]) in others or entry["sheet"] in other_tabs):
            continue
        header = arranged(sheet, Layout.from_json(entry)).header
        shared = len(entry["columns"].keys() & header)
        if is_same if entry.get("partial") else 2 * shared > len(header):
            fits.append(((entry["sheet"] == sheet.name, entry["file"] == sheet.file, shared), entry))
    return max(fits, key=lambda fit: fit[0])[1] if fits else {}
