"""Working through many rows a few at a time, because on SQLite a learner's save waits for every other write."""

import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction

# For one statement. Work that takes several for each batch uses fewer, to stay under 50 ms.
USUAL_SIZE = 500
YIELD_TO_OTHERS = 6

Row = TypeVar("Row")


def batches(rows: Sequence[Row], size: int = USUAL_SIZE) -> Iterator[Sequence[Row]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


@contextmanager
def taking_turns() -> Iterator[None]:
    """One of many short transactions. SQLite has no queue for its lock, so a waiting writer needs a gap to get in."""
    started = time.monotonic()
    gc.disable()  # With 10,000 questions in memory, a collection would hold the lock for a fifth of a second.
    try:
        with transaction.atomic():
            yield
    finally:
        gc.enable()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        _make_way(min(time.monotonic() - started, 0.05))


def _make_way(seconds: float) -> None:
    """Pause for as long as the lock was held, and for much longer if anyone used the gap."""
    with connection.cursor() as cursor:
        before = cursor.execute("PRAGMA data_version").fetchone()
        time.sleep(seconds)
        if cursor.execute("PRAGMA data_version").fetchone() != before:
            time.sleep(YIELD_TO_OTHERS * seconds)
