"""A file of keys: a row for each item, or one row under the items' headings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.response_files import cells
from analytics.response_files.cells import fault, tidied
from analytics.response_files.names import heading_of, match, some
from config.errors import InputError
from tables.columns import Columns


class Key(NamedTuple):
    right: str  # as written: it may name several options, as “A|C” does
    concept: str = ""
    rating: float | None = None


def read_keys(columns: Columns, items: Sequence[str]) -> dict[str, Key]:
    """By the name that each of `items` has among the responses. One without a key is absent."""
    headings = list(columns.by_heading)
    item, key = heading_of(columns, "item"), heading_of(columns, "key")
    is_named = [position is not None for position in match(headings, items)]
    if key and (item or key != headings[0]):
        keys = _by_row(columns, item or headings[0], key)
    elif len(columns.numbers) == 1 and sum(is_named) >= min(2, len(items)):
        keys = {heading: Key(tidied(column.values[0])) for heading, column in columns.by_heading.items()}
    elif len(headings) == 2:
        # Without headings, the first item and its key were taken for them.
        keys = ({headings[0]: Key(tidied(headings[1]))} if is_named[0] else {}) | _by_row(columns, *headings)
    else:
        raise InputError(f"{columns.place}: a key has the columns “item” and “key”. Here they are {some(headings)}.")
    names = [name for name, found in keys.items() if found.right]
    matched = {item: keys[names[at]] for item, at in zip(items, match(items, names), strict=True) if at is not None}
    if not matched:
        raise InputError(f"{columns.place}: it has keys for {some(names)}, but the questions are {some(items)}.")
    return matched


def _by_row(columns: Columns, item: str, key: str) -> dict[str, Key]:
    count = len(columns.numbers)
    concept, rating = heading_of(columns, "concept"), heading_of(columns, "rating")
    concepts = columns.by_heading[concept].map(tidied).cells() if concept else [""] * count
    ratings = cells.numbers(columns, rating, 1, 5) if rating else np.full(count, np.nan)
    keys: dict[str, Key] = {}
    rows = zip(columns.by_heading[item].cells(), columns.by_heading[key].cells(), concepts, ratings, strict=True)
    for name, right, topic, value in rows:
        found = Key(tidied(right), topic, None if np.isnan(value) else float(value))
        if keys.setdefault(name, found).right != found.right:
            raise fault(columns, item, name, "has two different keys. To accept both, write them in one cell, as A|C.")
    return keys
