"""A bank of 100,000 questions in SQLite: each page's queries and time, and how long bulk actions hold up a writer.

The questions are real ones from the demo's ontology, copied with simulated difficulties and statuses.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Callable
from copy import copy
from functools import partial
from random import Random
from statistics import median
from typing import Any

from benchmarks.installation import empty_installation
from benchmarks.timing import time_request
from jobs.batching import batches

SIZES = (12_000, 100_000)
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
    figures = {name: time_request(partial(client.get, address)) for name, address in addresses.items()}
    approval = {"question": draft.pk, "status": "approved", "as_of": 2**40}
    figures["approve and next"] = time_request(lambda: client.post(queue, approval, follow=True))
    blueprint = {"title": "Exam", "minutes": 40, "low": 8, "medium": 8, "high": 8}
    figures["build 24 and show"] = time_request(lambda: client.post(build, blueprint, follow=True))
    return figures


def at_the_limits(author: Any, client: Any) -> dict[str, int]:
    """CPU milliseconds for the most that a request does by itself, and for handing the whole bank to a job."""
    from django.urls import reverse

    from questions.bank import api as bank
    from questions.exchange import exporting, importing
    from questions.formats import writing
    from tests.factories import api_of

    course, figures = author.course, {}
    listing, export = (reverse(f"questions:{name}", args=[course.pk]) for name in ("bank", "export"))
    ids, api, url = bank.ids_of(course.questions.all()), api_of(author), f"/api/courses/{course.pk}/questions/"
    api.defaults["SERVER_NAME"] = "localhost"
    seen = {"as_of": 2**40, "listed": len(ids), "newest": ids[-1]}

    def timed(name: str, request: Callable[..., Any], *arguments: Any) -> None:
        start = time.process_time()
        assert request(*arguments).status_code in (200, 202, 204, 302)
        figures[name] = round(1000 * (time.process_time() - start))

    timed("approve 2,000", client.post, listing, seen | {"question": ids[-2000:], "status": "approved"})
    timed("undo 2,000", client.post, listing, {"undo": author.decisions.latest("pk").pk})
    timed("tag 2,000", client.post, listing, seen | {"question": ids[-2000:], "label": "tag", "tags": "many"})
    timed("API: decide 10,000", api.post, f"{url}decide/", {"questions": ids[-10_000:], "status": "draft"})
    timed("export 1,000 as xlsx", client.post, export, {"question": ids[:1000], "format": "xlsx"})
    timed("formats for all", client.get, export)
    timed("start exporting all", client.post, export, {"everything": "on", "format": "xlsx"})
    timed("API: GET all as JSON Lines", api.get, f"{url}export/")
    timed("start approving all", client.post, listing, seen | {"everything": "on", "status": "approved"})
    records = exporting.records_of(course, exporting.current_versions(course.questions.filter(pk__in=ids[:200])))
    upload = importing.upload(author, "quiz", writing.write(records, "gift", {}))
    timed("preview 200", client.get, reverse("questions:preview_import", args=[course.pk, upload.pk]))
    timed("delete 400", client.post, listing, seen | {"question": ids[-400:], "delete": ""})
    course.jobs.filter(status="waiting").delete()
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
    action()
    seconds = time.perf_counter() - start
    ended.set()
    writer.join()
    return {
        "seconds": round(seconds, 1),
        "median wait ms": round(1000 * median(waits)),
        "longest wait ms": round(1000 * max(waits)),
    }


def measure() -> dict[str, Any]:

    from django.urls import reverse

    from jobs.running import execute
    from questions.bank import labelling
    from tests.factories import client_of, make_author
    from tests.questions.generated import generate

    author, chance = make_author(), Random(1)
    course, client = author.course, client_of(author)
    client.defaults["SERVER_NAME"] = "localhost"
    generate(author, ORIGINALS)
    figures: dict[str, Any] = {}
    for size in SIZES:
        grow(course, size, chance)
        labelling.add_tags(course, course.questions.filter(status="rejected"), ["some"])
        figures[str(size)] = pages(author, client)
        if size == SIZES[0]:
            figures["limits"] = at_the_limits(author, client)

    def execute_last_job() -> str:
        job = course.jobs.filter(requested_by=author).latest("pk")
        execute(job.pk)
        job.refresh_from_db()
        return job.status

    def in_bulk(**fields: object) -> None:
        seen = {"as_of": 2**40, "listed": SIZES[-1], "newest": 2**40, "everything": "on"}
        client.post(reverse("questions:bank", args=[course.pk]), seen | fields)
        assert execute_last_job() == "done"

    figures["bulk"] = {
        "approve all": beside_a_writer(lambda: in_bulk(status="approved")),
        "undo": beside_a_writer(lambda: in_bulk(undo=author.decisions.latest("pk").pk)),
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
