"""Training and predicting inside a very large simulated course: the work, the longest write, and the page."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from benchmarks.installation import empty_installation
from benchmarks.timing import cpu_seconds

QUESTIONS, MEASURED = 100_000, 1_000
WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")


@contextmanager
def timing_writes(lengths: list[float]) -> Iterator[None]:
    """The CPU seconds of each transaction, and of each write outside one."""
    from django.db import connection

    def timed(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        start, is_alone = time.thread_time(), not connection.in_atomic_block
        result = execute(sql, *arguments)
        if sql.startswith("BEGIN"):
            begun.append(start)
        elif is_alone and sql.startswith(WRITES):
            lengths.append(time.thread_time() - start)
        return result

    def commit(plain: Callable[[], None] = connection.commit) -> None:
        plain()
        lengths.append(time.thread_time() - begun.pop())

    begun: list[float] = []
    connection.commit = commit
    with connection.execute_wrapper(timed):
        yield
    del connection.commit


def fill(course: Any) -> None:
    from django.utils import timezone

    from questions.bank import api as bank
    from questions.models import Question, Version
    from tests.analytics.prediction.banks import simulated_bank

    drafts = []
    for row, (example, difficulty, _) in enumerate(simulated_bank(QUESTIONS)):
        version = Version(stem=example.stem, options=bank.numbered_options(example.options), key=1)
        item = bank.new_item(version)
        if row < MEASURED:
            item.measured, item.measured_sd, item.answers, item.first_served_at = difficulty, 0.2, 100, timezone.now()
        drafts.append(bank.Draft(Question(course=course), item, version))
    for start in range(0, QUESTIONS, 1_000):
        bank.save_drafts(course, drafts[start : start + 1_000])


def measure() -> dict[str, Any]:
    from django.conf import settings
    from django.urls import reverse

    from analytics.difficulty.requests import start_learning
    from questions.models import Item
    from tests.analytics.difficulty.courses import settle, typed
    from tests.analytics.prediction.banks import simulated_bank
    from tests.factories import client_of, make_author, run_jobs

    settings.ENCODERS, author, writes = [], make_author(), []
    fill(author.course)
    start_learning(author.course_id)
    with timing_writes(writes):
        seconds = {"train_and_first_predictions": cpu_seconds(run_jobs), "other_predictions": cpu_seconds(settle)}
        typed(author, simulated_bank(1, seed=1))
        seconds["one_new_question"] = cpu_seconds(settle)
    assert Item.objects.filter(predicted_by="model 1").count() == QUESTIONS - MEASURED + 1
    address = reverse("analytics:prediction", args=[author.course_id])
    page = partial(client_of(author).get, address, SERVER_NAME="localhost")
    assert page().status_code == 200
    return {"cpu_seconds": seconds | {"page": cpu_seconds(page)}, "longest_write_ms": round(1000 * max(writes), 1)}


if __name__ == "__main__":
    with empty_installation():
        print(json.dumps(measure()))
