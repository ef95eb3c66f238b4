"""From simulated responses in SQLite to a dashboard drawn in a browser."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import psutil

from benchmarks.installation import empty_installation
from benchmarks.timing import cpu_seconds

CLASSES = [(54, 24), (2_000, 24), (20_000, 50)]  # learners, questions
EXPERTS = 3
SKIPS_WHEN_WRONG, REPORTS = 0.3, 0.005


def simulate_test(course, learners: int, questions: int):
    """Its responses go in as plain SQL, since Django would take minutes over a million."""
    from random import Random

    import numpy as np
    from django.db import connection, transaction
    from django.utils import timezone

    from assessments.models import Attempt, Response
    from questions.difficulty import level_of_difficulty
    from tests.analytics.classes import predicted_test
    from workspace.demo import simulation

    draw, now = np.random.default_rng(1), timezone.now()
    test = predicted_test(course, draw.normal(0, 1, questions))
    truth = simulation.true_difficulties(test, Random(1))
    slots, items = zip(*test.slots.values_list("pk", "version__item"), strict=True)
    abilities, difficulty = draw.normal(0, 1.2, learners), np.array([truth[item] for item in items])
    shape = (learners, questions)
    is_right = draw.logistic(size=shape) < abilities[:, None] - difficulty
    is_skip = ~is_right & (draw.random(shape) < SKIPS_WHEN_WRONG)
    kinds = np.select([draw.random(shape) < REPORTS, is_skip], ["invalid", "skip"], "option")
    options = np.where(kinds == "option", np.where(is_right, 1, draw.integers(2, 4, shape)), None)
    seconds = draw.lognormal(3.3 + 0.15 * difficulty, 0.45, shape)
    with transaction.atomic(), connection.cursor() as cursor:
        members = simulation.simulated_members(course, "learner", learners)
        attempts = Attempt.objects.bulk_create(
            Attempt(
                test=test, learner=one, layout=[], deadline=now, closed_at=now, self_rating=level_of_difficulty(own)
            )
            for one, own in zip(members, draw.normal(abilities, 0.5).tolist(), strict=True)
        )
        columns = [
            np.repeat([one.pk for one in attempts], questions),
            np.tile(slots, learners),
            kinds,
            options,
            seconds,
        ]
        cursor.executemany(
            f"INSERT INTO {Response._meta.db_table} (attempt_id, slot_id, kind, option, seconds, reason, is_flagged,"
            " sequence, saved_at) VALUES (%s, %s, %s, %s, %s, '', 0, 0, CURRENT_TIMESTAMP)",
            zip(*(column.ravel().tolist() for column in columns), strict=True),
        )
        simulation.rate(simulation.simulated_members(course, "expert", EXPERTS), truth, Random(1))
    return test


@contextmanager
def write_transactions() -> Iterator[list[float]]:
    """The CPU seconds for which each one held SQLite's write lock."""
    from django.db import connection

    spans, started = [], []

    def trace(statement: str) -> None:
        if statement.startswith("BEGIN"):
            started.append(time.thread_time())
        elif statement == "COMMIT":
            spans.append(time.thread_time() - started.pop())

    connection.connection.set_trace_callback(trace)
    yield spans
    connection.connection.set_trace_callback(None)


@contextmanager
def browser_of(member, **options):
    """A page in Chromium that is signed in to a server in this process."""
    from django.conf import settings
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.core.wsgi import get_wsgi_application
    from playwright.sync_api import sync_playwright

    from tests.conftest import QUIET_BROWSER
    from tests.factories import client_of
    from tests.services import program

    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(get_wsgi_application())
    threading.Thread(target=server.serve_forever, daemon=True).start()
    name, address = settings.SESSION_COOKIE_NAME, f"http://127.0.0.1:{server.server_port}"
    with sync_playwright() as playwright:
        executable = program("chromium-headless-shell", "chromium")
        browser = playwright.chromium.launch(executable_path=executable, args=QUIET_BROWSER)
        context = browser.new_context(base_url=address, **options)
        context.add_cookies([{"name": name, "value": client_of(member).cookies[name].value, "url": address}])
        yield context.new_page()
    server.shutdown()


def drawing_seconds(member, address: str) -> float:
    """The CPU time of all of the browser's processes, from opening the page to its last chart."""

    def spent() -> float:
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))

    with browser_of(member) as page:
        before = spent()
        page.goto(address, timeout=120_000)
        page.locator("section .chart").last.locator(".plot-container").wait_for(state="attached")
        return round(spent() - before, 2)


def measure(learners: int, questions: int) -> dict[str, float]:
    from django.urls import reverse

    from analytics.reporting.pages import PAGES
    from analytics.runs import downloads
    from analytics.runs.refreshing import request_refresh
    from jobs.running import execute
    from tests.factories import client_of, make_author, run_jobs

    author = make_author()
    test = simulate_test(author.course, learners, questions)
    request_refresh(test.pk)
    with write_transactions() as spans:
        job = cpu_seconds(partial(execute, test.analyses.get().job_id))
    assert test.analyses.get().run.summary["cohort"]["learners"] == learners
    calibration, client = cpu_seconds(run_jobs), client_of(author)

    def address(view: str, **arguments: str) -> str:
        return reverse(f"analytics:{view}", kwargs={"course_id": test.course_id, "test_id": test.pk, **arguments})

    def fetch(path: str) -> None:
        assert client.get(path, SERVER_NAME="localhost").status_code == 200

    def make_file(name: str) -> float:
        return cpu_seconds(partial(downloads.make, author, test.analyses.get().run, name))

    pages = {page: cpu_seconds(partial(fetch, address("page", page=page))) for page in PAGES}
    drawing = drawing_seconds(author, address("test"))
    return {
        "job": job,
        "overview": pages["overview"],
        "browser": drawing,
        "to_drawn_dashboard": round(job + pages["overview"] + drawing, 2),
        "slowest_page": max(pages.values()),
        "longest_write": round(max(spans), 4),
        "calibration": calibration,
        "report": make_file(downloads.REPORT),
        "wide_data": make_file("wide"),
        "long_data": make_file("long"),
    }


def main() -> None:
    with empty_installation():
        measure(*CLASSES[0])  # loads the modules and templates
        figures = {f"{learners}x{questions}": measure(learners, questions) for learners, questions in CLASSES}
    print(json.dumps({"cpu_seconds": figures}))


if __name__ == "__main__":
    main()
