"""How the benchmarks time their work: in CPU seconds."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

TRIES = 3


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return round(time.process_time() - start, 6)


def time_request(request: Callable[[], Any]) -> dict[str, int]:
    """The median of a few tries, after one that fills the caches."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    def fetch() -> None:
        assert request().status_code == 200

    fetch()
    seconds = []
    for _ in range(TRIES):
        with CaptureQueriesContext(connection) as queries:
            seconds.append(cpu_seconds(fetch))
    return {"queries": len(queries), "ms": round(1000 * median(seconds))}
