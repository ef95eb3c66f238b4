"""A bank of 100,000 questions in SQLite: each page's queries and time, and how long bulk actions hold up a writer.

The questions are real ones from the demo's ontology, copied with simulated difficulties and statuses.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Callable
from copy import copy
from random import Random
from statistics import median
from typing import Any

from benchmarks.installation import empty_installation
from benchmarks.timing import time_request
from jobs.batching import batches

SIZES = (10_000, 100_000)
ORIGINALS = 1_000


def grow(course: Any, size: int, chance: Random) -> None:
    from questions.bank import api as bank
    from questions.models import Question

    originals = list(course.questions.select_related("current", "concept").order_by("pk")[:ORIGINALS])
    for batch in batches(range(course.questions.count(), size), 2_000):
        drafts = []
        for number in batch:
            original = originals[number % len(originals)]
            version = copy(original.version)
            version.pk, version._state.adding, version.stem = None, True, f"{version.stem} (copy {number})"
            question = Question(course=course, status=chance.choices(Question.Status.values, [5, 4, 1])[0])
            item = bank.predicted_item(chance.gauss(0, 1), 1.2, "simulated")
            drafts.append(bank.Draft(question, item, version, str(original.concept or "")))
        bank.save_drafts(course, drafts)


def pages(author: Any, client: Any) -> dict[str, dict[str, int]]:
    from django.urls import reverse

    course = author.course
    draft = course.questions.filter(status="draft").earliest("pk")
    bank, queue, build = (
        reverse(route, args=[course.pk]) for route in ("questions:bank", "questions:vet", "assessments:new")
    )
    filters = {
        "list": "",
        "last page": "page=99999",
        "search": "search=heap+priority",
        "status": "status=approved",
        "level": "level=high",
        "concept": f"concept={draft.concept_id}",
        "source": "source=generated",
        "flaw": "flaw=any",
        "validity": "valid=yes",
        "ontology": f"ontology={course.ontologies.get().pk}",
        "tag": f"tag={course.tags.get(name='some').pk}",
        "hardest first": "sort=hardest",
        "by concept": "sort=concept",
        "five filters, sorted": "search=which&status=draft&level=low&valid=yes&flaw=none&sort=easiest",
    }
    addresses = {name: f"{bank}?{query}" for name, query in filters.items()} | {
        "question": draft.get_absolute_url(),
        "queue": queue,
        "suggestions": reverse("questions:swaps", args=[course.pk, draft.pk]),
        "all like it": reverse("questions:alike", args=[course.pk, draft.pk]),
        "blueprint": build,
    }
    figures = {name: time_request(lambda address=address: client.get(address)) for name, address in addresses.items()}
    approval = {"question": draft.pk, "based_on": 1, "status": "approved"}
    figures["approve and next"] = time_request(lambda: client.post(queue, approval, follow=True))
    blueprint = {"title": "Exam", "minutes": 40, "low": 8, "medium": 8, "high": 8}
    figures["build 24 and show"] = time_request(lambda: client.post(build, blueprint, follow=True))
    return figures


def beside_a_writer(action: Callable[[], Any]) -> dict[str, float]:
    """Wall time, and the longest that another connection, asking 20 times a second, waited for the write lock."""
    from django.conf import settings

    waits, ended = [], threading.Event()

    def write() -> None:
        other = sqlite3.connect(settings.DATABASES["default"]["NAME"], timeout=30, isolation_level=None)
        while not ended.wait(0.05):
            start = time.perf_counter()
            other.execute("BEGIN IMMEDIATE")
            waits.append(time.perf_counter() - start)
            other.execute("COMMIT")
        other.close()

    writer = threading.Thread(target=write)
    writer.start()
    start = time.perf_counter()
    assert action().status_code == 302
    seconds = time.perf_counter() - start
    ended.set()
    writer.join()
    return {
        "seconds": round(seconds, 1),
        "median wait ms": round(1000 * median(waits)),
        "longest wait ms": round(1000 * max(waits)),
    }


def measure() -> dict[str, Any]:

    from questions.bank import labelling
    from questions.vetting import decisions
    from tests.factories import client_of, make_author, run_jobs
    from tests.questions.generated import generate
    from tests.questions.pages import Tab

    author, chance = make_author(), Random(1)
    course, client = author.course, client_of(author)
    client.defaults["SERVER_NAME"] = "localhost"
    generate(author, ORIGINALS)
    figures: dict[str, Any] = {}
    for size in SIZES:
        grow(course, size, chance)
        labelling.add_tags(course, course.questions.filter(status="rejected"), ["some"])
        figures[str(size)] = pages(author, client)

    def in_bulk(**fields: object) -> None:
        Tab(author, "bank").send(everything="on", **fields)
        assert [job.status for job in run_jobs() if job.requested_by == author] == ["done"]

    figures["bulk"] = {
        "approve all": beside_a_writer(lambda: in_bulk(status="approved")),
        "undo": beside_a_writer(lambda: in_bulk(undo=decisions.last_decision(author).pk)),
        "tag all": beside_a_writer(lambda: in_bulk(label="tag", tags="all")),
    }
    return figures


def main() -> None:
    with empty_installation():
        figures = measure()
    for name in figures[str(SIZES[0])]:
        cells = [figures[str(size)][name] for size in SIZES]
        print(f"{name:22}", *(f"{cell['queries']:4} queries {cell['ms']:5} ms" for cell in cells))
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
