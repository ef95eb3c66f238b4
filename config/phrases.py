"""Counts and lists, as messages put them."""

from collections.abc import Sequence

NAMES_SHOWN = 8


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 question" and "1,200 questions". Give `many` where adding an s is not enough."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def some_of(names: Sequence[str]) -> str:
    more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    return ", ".join(names[:NAMES_SHOWN]) + more
