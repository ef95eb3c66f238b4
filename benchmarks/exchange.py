"""How long converting, previewing, importing and showing questions take. The questions are simulated."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.installation import empty_installation
from questions.formats import writing
from questions.formats.record import Record
from questions.formats.registry import FORMATS
from questions.formats.text import richtext

SIZES = (20, 10_000)
WORDS = "which heap tree queue holds the of a sorted stable key cost worst case node edge path río größe".split()  # noqa: SIM905


def simulated(count: int, seed: int) -> list[Record]:
    """One in five has emphasis, code and a formula."""
    chance = random.Random(seed)

    def words(number: int) -> str:
        return f"{' '.join(chance.choices(WORDS, k=number))} {chance.randrange(10**6)}"

    return [
        Record(
            words(14) + (f" **not** `a[{number}]` in $\\frac{{n^2}}{{{number}}}$?" if number % 5 == 0 else "?"),
            [words(3) for _ in range(4)],
            chance.randrange(4),
            words(20),
            id=f"S{seed}-{number}",
            concept=f"Concept {number // 200}",
            tags=[f"week {number % 12}"],
        )
        for number in range(count)
    ]


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    """CPU time, with that of child processes."""
    before = sum(os.times()[:4])
    work(*arguments, **options)
    return round(sum(os.times()[:4]) - before, 2)


def convert(folder: Path) -> dict[str, dict[int, float]]:
    """The whole command, from each format to itself."""
    figures: dict[str, dict[int, float]] = {name: {} for name in FORMATS}
    for name in FORMATS:
        for size in SIZES:
            (folder / "quiz").write_bytes(writing.write(simulated(size, 0), name, {}))
            command = [sys.executable, "-m", "workspace", "convert", str(folder / "quiz"), "--format", name]
            figures[name][size] = seconds(subprocess.run, command, capture_output=True, check=True)
    return figures


def pages() -> dict[int, dict[str, float]]:
    """Through the views and the job, on SQLite on the disk, timing every write transaction of the import."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.urls import reverse

    from tests.factories import client_of, make_author, run_jobs

    transactions = timed_transactions()
    figures = {}
    for size in (1, *SIZES):  # The first only loads the code.
        author = make_author()
        client, file = client_of(author), SimpleUploadedFile("quiz", writing.write(simulated(size, size), "gift", {}))
        preview = client.post(reverse("questions:import", args=[author.course_id]), {"file": file})["Location"]
        figures[size] = {"preview": seconds(client.get, preview) + seconds(run_jobs)}
        client.post(preview, {"import": ""})
        transactions.clear()
        figures[size]["import"] = seconds(run_jobs)
        assert author.course.questions.count() == size
        figures[size]["longest_write_ms"] = round(1000 * max(wall for wall, _ in transactions))
        figures[size]["longest_write_cpu_ms"] = round(1000 * max(cpu for _, cpu in transactions))
        export = reverse("questions:export", args=[author.course_id]) + "?format=gift"
        run_jobs()
        figures[size]["export"] = seconds(client.get, export) + seconds(run_jobs)
    return {size: figures[size] for size in SIZES}


def timed_transactions() -> list[tuple[float, float]]:
    """A list that gets the clock time and the CPU time of each transaction."""
    from django.db import connection

    durations: list[tuple[float, float]] = []
    began, commit = [0.0, 0.0], connection.commit

    def watch(execute: Callable[..., object], sql: str, *rest: object) -> object:
        if sql.startswith("BEGIN"):
            began[:] = time.perf_counter(), time.process_time()
        return execute(sql, *rest)

    def timed_commit() -> None:
        commit()
        durations.append((time.perf_counter() - began[0], time.process_time() - began[1]))

    connection.execute_wrappers.append(watch)
    connection.commit = timed_commit  # type: ignore[method-assign]
    return durations


def rendering() -> dict[str, float]:
    """Microseconds for the stem and options of a question with a formula."""
    texts = [text for record in simulated(5_000, 7)[::5] for text in (record.stem, *record.options)]
    figures = {}
    for name in ("first_us", "cached_us"):
        before = time.process_time()
        for text in texts:
            richtext.render(text, True)
        figures[name] = round((time.process_time() - before) * 1000, 1)
    return figures


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, empty_installation():
        figures = {"convert": convert(Path(folder)), "pages": pages(), "rendering": rendering()}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
