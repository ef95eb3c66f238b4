"""Questions from the bank into a file."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Avg, QuerySet

from accounts.courses import audit
from accounts.models import Course, Membership
from config.errors import InputError
from config.phrases import counted
from jobs.batching import batches
from questions.bank.labelling import tags_by_question
from questions.formats import writing
from questions.formats.record import Record, from_plain, pictures_in
from questions.formats.registry import FORMATS
from questions.models import Question, Rating, Version

_GENERATED = ("source", "scores", "rank", "level", "valid")
_CONTENT = ("stem", "options", "key", "explanation", "is_markdown", "scores_are_stale", *_GENERATED)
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


def export(author: Membership, records: Sequence[Record], format_name: str, title: str) -> bytes:
    """`writing.losses(records, [format_name])` says what the file lacks."""
    if not records:
        raise InputError("There is no question to export.")
    used, pictures = set(pictures_in(records)), {}
    for image in author.course.images.all() if used else ():
        if image.name in used:
            with image.file.open("rb") as file:
                pictures[image.name] = file.read()
    content = writing.write(records, format_name, pictures, title)
    audit(author, f"Exported {counted(len(records), 'question')} as {FORMATS[format_name].title}")
    return content


def _ratings(item_ids: list[int]) -> dict[int, float]:
    """The authors' own, or failing that the experts' mean."""
    means = Rating.objects.filter(item__in=item_ids).values_list("item", "kind").annotate(Avg("value"))
    return {item: round(mean, 2) for item, _, mean in sorted(means, key=lambda row: row[1] == Rating.Kind.AUTHOR)}


def _record(row: dict[str, Any], tags: list[str], rating: float | None) -> Record:
    text = str if row["is_markdown"] else from_plain
    record = Record(
        text(row["stem"]),
        [text(option["text"]) for option in row["options"]],
        [option["id"] for option in row["options"]].index(row["key"]),
        text(row["explanation"]),
        [option.get("feedback", "") for option in row["options"]],
        id=row["question__external_id"] or f"Q{row['question']}",
        concept=row["question__concept__name"] or "",
        tags=tags,
        rating=rating,
        extra={name: row[name] for name in _GENERATED} if row["source"] and not row["scores_are_stale"] else {},
    )
    # A difficulty that only stands in for "unknown", or repeats the rating, would mislead the next reader.
    if row["item__difficulty_source"] != "predicted" or row["item__predicted_by"] not in ("default", "ratings"):
        record.difficulty, record.difficulty_sd = (
            round(row["item__difficulty"], 4),
            round(row["item__difficulty_sd"], 4),
        )
        record.difficulty_source = row["item__difficulty_source"]
    return record
