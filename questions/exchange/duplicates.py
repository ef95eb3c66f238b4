"""Which of a file's questions the bank has already."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from accounts.models import Course
from config.errors import InputError
from jobs.batching import batches
from questions.exchange import exporting
from questions.formats import reading, writing
from questions.formats.columns import Layout
from questions.formats.quiz import Quiz
from questions.formats.record import Record
from questions.formats.registry import FORMATS
from questions.formats.text import richtext
from questions.formats.text.images import names_in
from questions.models import Version

Fingerprint = tuple[str, frozenset[tuple[str, bool]]]

EXPORTED_AT_A_TIME = 100


def leave_out(quiz: Quiz, course: Course) -> None:
    fingerprints = list(map(_of_record, quiz.records))
    in_bank = _in_bank(set(fingerprints), course, quiz)
    new: dict[object, Record] = {}
    for record, fingerprint in zip(quiz.records, fingerprints, strict=True):
        if fingerprint in in_bank:
            quiz.leave_out(record.place, "It is in the bank already.")
        elif new.setdefault((fingerprint, record.id), record) is not record:
            quiz.leave_out(record.place, "It repeats an earlier question in the file.")
    quiz.records = list(new.values())
    places = {record.place for record in quiz.records}
    quiz.changes = [note for note in quiz.changes if note.place in places]


def _in_bank(wanted: set[Fingerprint], course: Course, quiz: Quiz) -> set[Fingerprint]:
    """Earlier versions count too, so a question that was edited after its import does not come in again."""
    stems, found, near_misses = {_letters(stem) for stem, _ in wanted}, set(), {}
    versions = Version.objects.filter(question__course=course)
    for pk, stem, is_markdown in versions.values_list("pk", "stem", "is_markdown").iterator():
        quiz.progress()
        if (letters := _letters(_words(stem, is_markdown))) in stems:
            near_misses[pk] = letters
    for batch in batches(list(near_misses)):
        for version in Version.objects.filter(pk__in=batch).only("stem", "options", "key", "is_markdown"):
            quiz.progress()
            choices = ((option["text"], option["id"] == version.key) for option in version.options)
            if (fingerprint := _fingerprint(version.stem, choices, version.is_markdown)) in wanted:
                found.add(fingerprint)
                del near_misses[version.pk]
    if quiz.format not in FORMATS:
        return found
    # A format may renumber a list or drop a picture, so the rest are compared as they would come back from it.
    stems = {_letters(stem) for stem, _ in wanted - found}
    return found | set(_after_export([pk for pk, letters in near_misses.items() if letters in stems], course, quiz))


def _after_export(version_ids: Sequence[int], course: Course, quiz: Quiz) -> Iterator[Fingerprint]:
    for batch in batches(version_ids, EXPORTED_AT_A_TIME):
        records = exporting.records_of(course, batch)
        exported = writing.write(records, quiz.format, exporting.pictures_of(course, records))
        again = Quiz("", quiz.format, quiz.known_images, quiz.progress)
        with suppress(InputError):  # What cannot be read back cannot be in the file either.
            reading.open_file("", exported, Layout()).read(again)
        yield from map(_of_record, again.records)


def _of_record(record: Record) -> Fingerprint:
    return _fingerprint(record.stem, (choice[:2] for choice in record.choices), True)


def _fingerprint(stem: str, choices: Iterable[tuple[str, bool]], is_markdown: bool) -> Fingerprint:
    return _words(stem, is_markdown), frozenset((_words(text, is_markdown), is_key) for text, is_key in choices)


def _words(text: str, is_markdown: bool) -> str:
    """The same for two texts that differ only in spacing or formatting."""
    words = (
        richtext.to_text(text, inline=True) + "".join(f"\0{name}" for name in names_in(text)) if is_markdown else text
    )
    return " ".join(words.split())


def _letters(words: str) -> str:
    """What every format keeps of a text. Its pictures' names follow the first NUL."""
    return re.sub(r"[\W\d_]+", "", words.partition("\0")[0]).casefold()
