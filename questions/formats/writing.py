"""Questions out, in any format."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module

from .record import Record, one_line, pictures_in
from .registry import FORMATS
from .text import images
from .text.richtext import is_formatted

_WRITERS = {
    "moodle-xml": ".moodle.moodle_xml",
    "gift": ".moodle.gift",
    "aiken": ".moodle.aiken",
    "qti12": ".qti.qti12",
    "qti21": ".qti.qti21",
    "jsonl": ".jsonl",
}
_HAS: dict[str, Callable[[Record], object]] = {
    "pictures": lambda record: any("](" in text and images.REFERENCE.search(text) for text in record.texts),
    "formatting": lambda record: any("\n" in text or is_formatted(text) for text in (record.stem, *record.options)),
    "explanations": lambda record: record.explanation,
    "feedback on options": lambda record: record.feedback,
    "fixed options": lambda record: any(record.kept_in_place),
    "ids": lambda record: record.id,
    "concepts": lambda record: record.concept,
    "tags": lambda record: record.tags,
    "ratings": lambda record: record.rating,
    "difficulties": lambda record: record.difficulty is not None,
    "creators": lambda record: record.creator,
    "sources and scores": lambda record: record.extra,
}


def losses(records: Sequence[Record], format_names: Iterable[str]) -> dict[str, list[Record]]:
    """Each part that one of the formats cannot hold, and the questions that have it."""
    lacking = {part for name in format_names for part in FORMATS[name].lacks}
    lost = {part: list(filter(has, records)) for part, has in _HAS.items() if part in lacking}
    return {part: holders for part, holders in lost.items() if holders}


def write(
    records: Sequence[Record], format_name: str, pictures: Mapping[str, bytes], title: str = "Questions"
) -> bytes:
    """Each writer is imported only when it is wanted, so that a command starts quickly."""
    pictures = {name: pictures[name] for name in pictures_in(records) if name in pictures}
    if format_name in ("csv", "xlsx"):
        from . import table

        return table.write(records, format_name)
    writer = import_module(_WRITERS[format_name], __package__)
    if FORMATS[format_name].extension == "zip":
        return writer.write(records, pictures, one_line(title))
    return writer.write(records, pictures)
