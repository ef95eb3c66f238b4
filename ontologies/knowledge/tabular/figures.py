"""Whether a column holds numbers, dates or yes and no, and in which country's spelling."""

from . import cells
from .cells import share
from .mapping import NUMBERS, PARSERS, Column, Role, SheetMapping
from .profiles import MOST, Profile

RIVALS = {Role.NUMBER: Role.NUMBER_COMMA, Role.DATE: Role.DATE_MONTH_FIRST}
RIVALS |= {second: first for first, second in RIVALS.items()}
FEW_ROWS = 8  # in fewer, a column of 0 and 1 may well be a count


def guess_figures(profile: Profile, separator: str = "") -> Column | None:
    """The spelling that reads the most values. If two read as many but disagree, the column is in doubt."""
    every = Column(Role.NUMBER, separator).all_values(profile.cells)
    texts = list(dict.fromkeys(every))
    if share(cells.boolean(text) is not None for text in every) >= 0.9 and profile.variety < 1:
        is_digits = any(map(str.isdecimal, texts))
        if not is_digits or (set(texts) == {"0", "1"} and len(every) >= FEW_ROWS):
            return Column(Role.BOOLEAN, separator)
    if not any(character.isdigit() for text in texts[:50] for character in text):
        return None
    if all(text.startswith("+") for text in texts):  # dialling codes, or charges
        return None
    roles: tuple[Role, ...] = NUMBERS
    if (Profile(profile.heading, every) if separator else profile).is_dates:
        has_months = any(not cells.year(text) and (cells.moment(text) or cells.moment(text, False)) for text in texts)
        roles = (Role.DATE, Role.DATE_MONTH_FIRST) if has_months else (Role.YEAR,)
    readings = {role: list(map(PARSERS[role], texts)) for role in roles}
    shares = {role: _share_read(role, found) for role, found in readings.items()}
    best = [role for role in roles if shares[role] == max(shares.values())]
    rough = share(cells.is_rough(text) and not found for text, found in zip(texts, readings[best[0]], strict=True))
    if shares[best[0]] < 0.5 or shares[best[0]] + rough < MOST:
        return _in_mixed_units(readings[best[0]]) if roles == NUMBERS else None
    for text, first, second in zip(texts, readings[best[0]], readings[best[-1]], strict=True):
        if first != second:
            return Column(best[0], separator, doubt=text)
    return Column(best[0], separator)


def _share_read(role: Role, readings: list) -> float:
    if role not in NUMBERS:
        return share(readings)
    unit = cells.commonest_unit(readings)
    return share(found and cells.same_unit(found.unit, unit) for found in readings)


def _in_mixed_units(readings: list[cells.Quantity | None]) -> Column | None:
    units = list(dict.fromkeys(found.unit for found in readings if found and found.unit))
    if share(found and found.unit for found in readings) < MOST or not 1 < len(units) <= len(readings) / 2:
        return None
    doubt = f"It mixes units (“{units[0]}” and “{units[1]}”), so it is kept as text and its values are never compared."
    return Column(Role.TEXT, doubt=doubt)


def settle_doubts(mapping: SheetMapping) -> None:
    """1.234 and 01/02/2024 each read two ways. The sheet's other columns, or its separator, may tell which."""
    sheet = mapping.sheet
    proven = {
        column.role
        for heading, column in mapping.columns.items()
        if column.role in RIVALS and not column.doubt and _rules_out(RIVALS[column.role], column, sheet.column(heading))
    }
    for heading, column in mapping.columns.items():
        if not column.doubt or column.role not in RIVALS:
            continue
        candidates = proven & {column.role, RIVALS[column.role]} or _by_custom(column, sheet.separator)
        if len(candidates) == 1:
            column.role, column.doubt = candidates.pop(), ""
        else:
            placed = zip(sheet.rows, sheet.column(heading), strict=True)
            number = next(row.number for row, cell in placed if column.doubt in column.values(cell))
            column.role = Role.TEXT
            column.doubt = f"“{column.doubt}” in row {number} can be read in two ways, so the column is kept as text."


def _rules_out(role: Role, column: Column, written: list[str]) -> bool:
    texts = set(column.all_values(written))
    return any(PARSERS[role](text) is None and PARSERS[column.role](text) is not None for text in texts)


def _by_custom(column: Column, separator: str) -> set[Role]:
    if column.role == Role.DATE:
        return {Role.DATE} if "." in column.doubt else set()
    if separator == ";":  # what spreadsheets use where the comma is the decimal mark
        return {Role.NUMBER_COMMA} if "," in column.doubt else set()
    return {Role.NUMBER} if separator == "," or "." in column.doubt else set()
