"""Questions from the bank into a file."""

import json
from collections.abc import Sequence
from typing import Any

from django.db.models import Avg, QuerySet

from accounts.courses import audit
from accounts.models import Course, Membership
from config.errors import InputError
from config.phrases import counted
from jobs import api as jobs
from jobs.batching import USUAL_SIZE, batches
from jobs.models import Job, Queue
from jobs.running import Run
from questions.bank.labelling import tags_by_question
from questions.formats import writing
from questions.formats.record import GENERATED, Record, from_plain, generated_fields, pictures_in
from questions.formats.registry import FORMATS
from questions.models import Question, Rating, Version

# More than either would take a request about a second, so a job exports them.
QUESTIONS_AT_ONCE = 1000
PICTURES_AT_ONCE = 100

_CONTENT = ("stem", "options", "key", "explanation", "is_markdown", "scores_are_stale", "passed_on", *GENERATED)
_QUESTION = ("question", "question__course", "question__external_id", "question__concept__name")
_ITEM = ("item", "item__difficulty", "item__difficulty_sd", "item__difficulty_source", "item__predicted_by")


def current_versions(questions: QuerySet[Question]) -> list[int]:
    return list(questions.values_list("current", flat=True))


def records_of(course: Course, version_ids: Sequence[int]) -> list[Record]:
    """In the order given. A test gives its own versions, which may be older than the bank's."""
    records = []
    for batch in batches(version_ids):
        # Given the course as a condition, SQLite would walk the whole bank for every batch.
        versions = Version.objects.filter(pk__in=batch).values("pk", *_CONTENT, *_QUESTION, *_ITEM)
        rows = {row["pk"]: row for row in versions if row["question__course"] == course.pk}
        tags = tags_by_question([row["question"] for row in rows.values()])
        ratings = _ratings([row["item"] for row in rows.values()])
        records += [
            _record(row, tags[row["question"]], ratings.get(row["item"])) for pk in batch if (row := rows.get(pk))
        ]
    return records


def records_if_few(course: Course, version_ids: Sequence[int]) -> list[Record] | None:
    """None if exporting them would be too much for a request."""
    if len(version_ids) > QUESTIONS_AT_ONCE:
        return None
    records = records_of(course, version_ids)
    return records if len(pictures_in(records)) <= PICTURES_AT_ONCE else None


def pictures_of(course: Course, records: Sequence[Record]) -> dict[str, bytes]:
    pictures = {}
    for names in batches(pictures_in(records)):
        for image in course.images.filter(name__in=names):
            with image.file.open("rb") as file:
                pictures[image.name] = file.read()
    return pictures


def export(author: Membership, records: Sequence[Record], format_name: str, title: str) -> bytes:
    """`writing.losses(records, [format_name])` says what the file lacks."""
    if not records:
        raise InputError("There is no question to export.")
    content = writing.write(records, format_name, pictures_of(author.course, records), title)
    audit(author, f"Exported {counted(len(records), 'question')} as {FORMATS[format_name].title}")
    return content


def file_title(title: str, format_name: str) -> str:
    """It names the format wherever the extension does not."""
    return f"{title} {format_name}" if FORMATS[format_name].extension in ("zip", "txt") else title


def start_export(author: Membership, version_ids: Sequence[int], format_name: str, title: str, back: str = "") -> Job:
    return jobs.start(
        export_questions,
        author.course,
        f"Exporting {counted(len(version_ids), 'question')} as {FORMATS[format_name].title}",
        by=author,
        queue=Queue.HEAVY,
        next_url=back[:500],
        version_ids=list(version_ids),
        format_name=format_name,
        name=title,
    )


def export_questions(run: Run, version_ids: list[int], format_name: str, name: str) -> None:
    assert run.job.requested_by
    records = []
    for batch in run.batches("Gathering the questions", version_ids, USUAL_SIZE):
        records += records_of(run.job.course, batch)
    run.progress("Writing the file")
    content = export(run.job.requested_by, records, format_name, name)
    run.publish_file(content, file_title(name, format_name), FORMATS[format_name].extension)


def _ratings(item_ids: list[int]) -> dict[int, float]:
    """The authors' own, or failing that the experts' mean."""
    means = Rating.objects.filter(item__in=item_ids).values_list("item", "kind").annotate(Avg("value"))
    return {item: round(mean, 2) for item, _, mean in sorted(means, key=lambda row: row[1] == Rating.Kind.AUTHOR)}


def _other_fields(row: dict[str, Any]) -> dict[str, Any]:
    if row["source"] and not row["scores_are_stale"]:
        return generated_fields(row)
    return json.loads(row["passed_on"]) if row["passed_on"] else {}


def _record(row: dict[str, Any], tags: list[str], rating: float | None) -> Record:
    text = str if row["is_markdown"] else from_plain
    has_own_order = any("fixed" in option for option in row["options"])
    record = Record(
        text(row["stem"]),
        [text(option["text"]) for option in row["options"]],
        [option["id"] for option in row["options"]].index(row["key"]),
        text(row["explanation"]),
        [text(option.get("feedback", "")) for option in row["options"]],
        id=row["question__external_id"] or f"Q{row['question']}",
        concept=row["question__concept__name"] or "",
        tags=tags,
        rating=rating,
        fixed=Version(options=row["options"]).fixed if has_own_order else [],
        extra=_other_fields(row),
    )
    # A difficulty that only stands in for "unknown", or repeats the rating, would mislead the next reader.
    if row["item__difficulty_source"] != "predicted" or row["item__predicted_by"] not in ("default", "ratings"):
        record.difficulty, record.difficulty_sd = (
            round(row["item__difficulty"], 4),
            round(row["item__difficulty_sd"], 4),
        )
        record.difficulty_source = row["item__difficulty_source"]
    return record
