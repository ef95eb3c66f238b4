"""Whether a column has several values to a cell."""

from .cells import key, share
from .headings import is_plural


def guess_separator(heading: str, cells: list[str], row_names: set[str]) -> str:
    for separator in ";|\n":
        if any(separator in cell for cell in cells) and (separator != "\n" or _is_list(cells, "\n", row_names)):
            return separator
    if any(", " in cell for cell in cells) and is_plural(heading):
        return ","  # a plural heading promises a list
    return next((separator for separator in ",/" if _is_list(cells, separator, row_names)), "")


def _is_list(cells: list[str], separator: str, row_names: set[str]) -> bool:
    """A cell such as "Red, Blue" is a list if its parts turn up in other places too; "Portland, Maine" is not."""
    lists = [[key(part) for part in cell.split(separator)] for cell in cells if key(cell) not in row_names]
    first = {parts[0] for parts in lists}
    alone = {parts[0] for parts in lists if len(parts) == 1}
    later = {part for parts in lists for part in parts[1:]}
    recurring = alone | (later & first)
    several = [parts for parts in lists if len(parts) > 1]
    in_place = [
        any(part in recurring for part in parts) or all(part in row_names for part in parts) for parts in several
    ]
    return share(in_place) >= 0.5 or len({len(parts) for parts in several}) > 2
