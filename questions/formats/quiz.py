"""What a file holds: its questions and pictures, and an account of everything that did not come through."""

import base64
import binascii
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any, NamedTuple
from urllib.parse import quote

from config.errors import InputError

from .record import Record
from .text import images, richtext
from .text.escaping import escape

MOST_QUESTIONS = 50_000
MOST_OPTIONS = 26
MOST_CHARACTERS = 30_000
LONGEST_NAME = 200
LONGEST_TAG = 100
MOST_TAGS = 50
MOST_LOGITS = 10

MISSING_PICTURE = "[missing picture"

# The bytes of the file that a question's address for it means, if the upload holds them.
Files = Callable[[str], bytes | None]


def no_files(address: str) -> None:
    return None


class Note(NamedTuple):
    place: str
    reason: str


class LeftOutError(Exception):
    """Why one item cannot be a question here. The rest of its file is still read."""


def other_kind(kind: str) -> LeftOutError:
    return LeftOutError(f"It is {kind}. Only single-answer and true/false questions can be imported.")


@dataclass
class Quiz:
    file: str
    format: str = ""
    # Pictures that the destination has already, which a question may name without bringing them.
    known_images: Container[str] = ()
    progress: Callable[[], None] = lambda: None

    records: list[Record] = field(default_factory=list)
    images: dict[str, bytes] = field(default_factory=dict)
    left_out: list[Note] = field(default_factory=list)
    # What was dropped or changed in the questions that did come through.
    changes: list[Note] = field(default_factory=list)

    _pending: dict[str, bool] = field(default_factory=dict)
    _cleaned: dict[str, str] = field(default_factory=dict)

    def take(self, place: str, read: Callable[..., Record], *source: Any) -> None:
        """Add the question that `read(*source)` gives, or else the reason why there is none."""
        if len(self.records) + len(self.left_out) >= MOST_QUESTIONS:
            raise InputError(f"{self.file}: it has more than {MOST_QUESTIONS:,} items, which is the limit. Split it.")
        self.progress()
        self._pending = {}
        try:
            record = self._checked(read(*source))
        except LeftOutError as error:
            self.leave_out(place, str(error))
        except RecursionError:
            self.leave_out(place, "It is nested far more deeply than any real question.")
        else:
            record.place, record.is_incomplete = place, any(self._pending.values())
            self.records.append(record)
            self.changes += [Note(place, reason) for reason in self._pending]

    def leave_out(self, place: str, reason: str) -> None:
        self.left_out.append(Note(place, reason))

    def note(self, reason: str, *, matters: bool = False) -> None:
        """About the question being read. A loss `matters` if a learner may be unable to answer without it."""
        self._pending[reason] = matters

    def key_among(self, marks: Sequence[float]) -> int:
        """The option that earns full marks, where 1 is full."""
        full = [position for position, mark in enumerate(marks) if mark > 0.999]
        if len(full) != 1:
            if sum(mark > 0 for mark in marks) > 1:
                raise other_kind("a question with several right answers")
            raise LeftOutError("No option is marked as the right answer.")
        if any(0 < mark <= 0.999 for mark in marks):
            self.note("Partial credit is dropped: only the fully right option scores.")
        if any(mark < 0 for mark in marks):
            self.note("Negative marks for wrong options are dropped.")
        return full[0]

    def picture(self, address: str, description: str, files: Files) -> str:
        """Markdown for a picture. Only the upload itself is looked in: no address is ever opened."""
        label = escape(" ".join(description.split())).replace("[", "(").replace("]", ")")
        label = "" if label == images.NO_DESCRIPTION else label
        try:
            data = from_base64(address.partition(",")[2]) if address.startswith("data:") else files(address)
            name = self._keep(data) if data else images.name_in(address)
        except InputError as error:
            self.note(f"A picture is dropped. {error}", matters=True)
        else:
            if name and (name in self.images or name in self.known_images):
                return f"![{label}]({images.SCHEME}{name})"
            if address.startswith(("http://", "https://")):
                return f"![{label}]({link_target(address)})"
            self.note(f"The picture “{address[-80:]}” is not in the file.", matters=True)
        return f"{MISSING_PICTURE}: {label}]" if label else f"{MISSING_PICTURE}]"

    def _keep(self, data: bytes) -> str:
        name = images.name_of(data)
        if name in self.known_images:
            return name
        if name not in self._cleaned:
            picture = images.clean(data, self.known_images)
            self._cleaned[name], self.images[picture.name] = picture.name, picture.data
        return self._cleaned[name]

    def _checked(self, record: Record) -> Record:
        if not record.stem:
            raise LeftOutError("The question has no text.")
        if any(len(text) > MOST_CHARACTERS for text in record.texts):
            raise LeftOutError(f"A text in it is longer than {MOST_CHARACTERS:,} characters, which is the limit.")
        record = self._with_sound_options(record)
        self._trim_details(record)
        for text in record.texts:
            for fault in richtext.faults(text):
                self.note(fault, matters=True)
        return record

    def _with_sound_options(self, record: Record) -> Record:
        if not 0 <= record.answer < len(record.options) or not record.options[record.answer]:
            raise LeftOutError("The right answer is empty, or is not among the options.")
        if not all(record.options):
            self.note("Empty options are dropped.")
            options, is_key, feedback = zip(*(choice for choice in record.choices if choice[0]), strict=True)
            fixed = list(compress(record.fixed, record.options))
            record = replace(
                record, options=list(options), answer=is_key.index(True), feedback=list(feedback), fixed=fixed
            )
        if not 2 <= len(record.options) <= MOST_OPTIONS:
            raise LeftOutError(f"A question needs 2 to {MOST_OPTIONS} options, and this has {len(record.options)}.")
        if f"{MISSING_PICTURE}]" in record.options:
            raise LeftOutError("An option is a picture that the file does not hold. Import the whole zip package.")
        if record.options.count(record.options[record.answer]) > 1:
            raise LeftOutError("The right answer is also listed as a wrong one.")
        if len(set(record.options)) < len(record.options):
            self.note("Two wrong options are the same.")
        return record

    def _trim_details(self, record: Record) -> None:
        tags = list(dict.fromkeys(tag[:LONGEST_TAG].strip() for tag in record.tags[:MOST_TAGS]))
        if len(record.id) > LONGEST_NAME or len(record.concept) > LONGEST_NAME or tags != record.tags:
            self.note(
                f"Ids and concepts are cut at {LONGEST_NAME} characters, and tags at {MOST_TAGS} of {LONGEST_TAG}."
            )
            record.id, record.concept, record.tags = record.id[:LONGEST_NAME], record.concept[:LONGEST_NAME], tags
        if record.rating is not None and not 1 <= record.rating <= 5:
            self.note("The rating is dropped: it is not from 1 to 5.")
            record.rating = None
        if record.difficulty is not None and not abs(record.difficulty) <= MOST_LOGITS:
            self.note(f"The difficulty is dropped: in logits it lies between -{MOST_LOGITS} and {MOST_LOGITS}.")
            record.difficulty = None
        if record.difficulty_sd is not None and not 0 < record.difficulty_sd <= MOST_LOGITS:
            self.note(f"The difficulty’s uncertainty is dropped: it lies above 0 and within {MOST_LOGITS}.")
            record.difficulty_sd = None


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except (binascii.Error, ValueError) as error:
        raise InputError("The picture’s data is damaged.") from error


def link_target(address: str) -> str:
    return quote(address, safe="%/:?#@&=+,;~!*'")


def titled(place: str, title: str) -> str:
    title = " ".join(title.split())
    return f"{place} (“{title[:60]}”)" if title else place


def by_reason(notes: Iterable[Note]) -> dict[str, list[str]]:
    places: dict[str, list[str]] = {}
    for note in notes:
        places.setdefault(note.reason, []).append(note.place)
    return places
