"""What an import would do, for its author to see first. A job works it out if a request would take too long."""

import json
import re
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.urls import reverse

from accounts.models import Membership
from jobs import api as jobs
from jobs.models import Job, Queue
from jobs.running import Run
from questions.exchange import importing
from questions.formats.columns import Layout
from questions.formats.quiz import Quiz, by_reason
from questions.formats.record import Record
from questions.formats.registry import TITLES
from questions.formats.table import Table
from questions.formats.text import images, richtext
from questions.models import Upload

QUESTIONS_SHOWN = 10
# A request gives up after this much work. A larger file cannot be interrupted while it is opened, so it is not tried.
SECONDS_AT_ONCE = 0.5
BYTES_AT_ONCE = 100_000

Preview = dict[str, Any]


class _TooSlowError(Exception):
    pass


def preview_or_start(author: Membership, upload: Upload, layout: Layout | None) -> Preview | Job:
    """Without a layout, it is the last one that a job used, if one has."""
    if upload.preview and (kept := json.loads(upload.preview)) and (not layout or kept["asked"] == asdict(layout)):
        return kept
    deadline, layout = time.thread_time() + SECONDS_AT_ONCE, layout or Layout()

    def watch_the_time() -> None:
        if time.thread_time() > deadline:
            raise _TooSlowError

    try:
        if upload.file.size <= BYTES_AT_ONCE:
            return _preview(upload, layout, watch_the_time)
    except _TooSlowError:
        pass
    return jobs.start(
        preview_file,
        author.course,
        f"Reading {upload}",
        by=author,
        queue=Queue.HEAVY,
        next_url=reverse("questions:import", args=[author.course_id]),
        upload_id=upload.pk,
        layout=asdict(layout),
    )


def preview_file(run: Run, upload_id: int, layout: dict[str, Any]) -> None:
    upload = importing.find_upload(run.job.course, upload_id)
    run.progress("Opening the file")
    preview = json.dumps(_preview(upload, Layout(**layout), lambda: run.progress("Reading the questions")))
    with run.publishing(next_url=reverse("questions:preview_import", args=[upload.course_id, upload.pk])):
        Upload.objects.filter(pk=upload.pk).update(preview=preview)


def _preview(upload: Upload, layout: Layout, progress: Callable[[], None]) -> Preview:
    found = importing.read(upload, layout, progress)
    quiz = found.quiz
    return {
        "asked": asdict(layout),
        "format": TITLES[quiz.format],
        "doubt": found.doubt,
        "count": len(quiz.records),
        "incomplete": sum(record.is_incomplete for record in quiz.records),
        "left": len(quiz.left_out),
        "left_out": list(by_reason(quiz.left_out).items()),
        "changes": list(by_reason(quiz.changes).items()),
        "samples": [_sample(record, quiz) for record in quiz.records[:QUESTIONS_SHOWN]],
        "table": found.table and _table(found.table),
    }


def _table(table: Table) -> dict[str, Any]:
    rows, roles = table.sheet.rows[:20], table.layout.roles
    return {
        "layout": asdict(table.layout),
        "sheets": [sheet.name for sheet in table.sheets],
        "has_difficulty": bool(table.headings("difficulty")),
        "columns": [
            (heading, roles[heading], [cell for row in rows if (cell := row.cells[place])][:2])
            for place, heading in enumerate(table.sheet.header)
        ],
    }


def _sample(record: Record, quiz: Quiz) -> dict[str, Any]:
    """Its texts are HTML that is safe to show."""

    def embedded(found: re.Match[str]) -> str:
        """The file's pictures have no address until they are imported."""
        name = found[1]
        return f'<img src="{images.data_address(name, quiz.images[name])}"' if name in quiz.images else found[0]

    def html(markdown: str, inline: bool = False) -> str:
        return re.sub(f'<img src="{images.ADDRESS}({images.NAME})"', embedded, richtext.render(markdown, inline))

    choices = zip(record.choices, record.kept_in_place, strict=True)
    return {
        **{name: getattr(record, name) for name in ("place", "id", "concept", "tags", "rating", "difficulty")},
        "stem": html(record.stem),
        "options": [(html(text, True), is_key, html(reply), is_fixed) for (text, is_key, reply), is_fixed in choices],
        "explanation": html(record.explanation),
    }
