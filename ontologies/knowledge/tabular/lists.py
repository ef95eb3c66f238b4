"""Whether a column has several values to a cell."""

import re

from .cells import key, share
from .headings import is_plural


def guess_separator(heading: str, cells: list[str], row_names: set[str]) -> str:
    cells = [re.sub(r"&#?\w+;", "_", cell) for cell in cells]  # a letter copied from a web page, as in "J&uuml;lich"
    for separator in ";|\n":
        if any(separator in cell for cell in cells) and (separator != "\n" or _is_list(cells, "\n", row_names)):
            return separator
    if any(", " in cell for cell in cells) and is_plural(heading):
        return ","  # a plural heading promises a list
    has_fractions = any(re.search(r"\d/\d", cell) for cell in cells)
    found = (one for one in ("," if has_fractions else ",/") if _is_list(cells, one, row_names))
    return next(found, " and " if _joins_names(cells) else "")


def _joins_names(cells: list[str]) -> bool:
    """As "Marie Curie and Pierre Curie" does, and "Trinidad and Tobago" does not."""
    joined = [cell.split(" and ") for cell in cells if " and " in cell]
    are_full_names = (all(" " in part and part.istitle() for part in parts) for parts in joined)
    return len(joined) > 1 and share(are_full_names) >= 0.7


def _is_list(cells: list[str], separator: str, row_names: set[str]) -> bool:
    """In "Red, Blue" the later part also turns up first in other cells. In "Portland, Maine" it never does."""
    lists = [[key(part) for part in cell.split(separator)] for cell in cells if key(cell) not in row_names]
    first = {parts[0] for parts in lists}
    several = [parts for parts in lists if len(parts) > 1]
    if share(any(part in first or part in row_names for part in parts[1:]) for parts in several) >= 0.4:
        return True
    alone = {parts[0] for parts in lists if len(parts) == 1}
    if share(parts[0] in alone for parts in several) >= 0.5:
        return True
    are_phrases = share(len(part.split()) > 4 for parts in several for part in parts) > 0.2
    return len(set(map(len, several))) > 2 and share(len(parts) > 2 for parts in lists) > 0.1 and not are_phrases
