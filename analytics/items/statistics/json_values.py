"""From arrays to the plain values of JSON."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def plain(values: ArrayLike) -> Any:
    """A number, or nested lists of them, with None for whatever is not finite."""
    array = np.asarray(values)
    if array.dtype.kind != "f":
        return array.tolist()
    return np.where(np.isfinite(array), array.astype(object), np.array(None)).tolist()


def records(**columns: np.ndarray | list[Any]) -> list[Any]:
    """A dict for each row of the columns. A list is taken as it is."""
    values = (column if isinstance(column, list) else plain(column) for column in columns.values())
    return [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]


def split(rows: list[Any], owners: np.ndarray, items: int) -> list[list[Any]]:
    """The rows of each item, given the item of each row."""
    found: list[list[Any]] = [[] for _ in range(items)]
    for owner, row in zip(owners.tolist(), rows, strict=True):
        found[owner].append(row)
    return found
