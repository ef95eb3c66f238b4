"""The editable grid, in which an author confirms facts from notes, or corrects a table."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Line(NamedTuple):
    number: int
    cells: Sequence[str]
    # Only for a fact from notes.
    is_kept: bool = True
    quotation: str = ""
    doubt: str = ""


def as_posted(line: Line, posted: Mapping[str, Any]) -> Line:
    """A line that was not on the page stays as it was."""
    if f"cell-{line.number}-0" not in posted:
        return line
    typed = (posted.get(f"cell-{line.number}-{place}", cell) for place, cell in enumerate(line.cells))
    cells = [cell.replace("\r\n", "\n").strip() for cell in typed]
    return line._replace(cells=cells, is_kept=f"keep-{line.number}" in posted)
