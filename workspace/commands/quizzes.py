"""Questions as a command's result: for people, or in a quiz format."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING

from config.errors import InputError
from questions.formats.registry import FORMATS

from .output import note, write

if TYPE_CHECKING:
    from questions.formats.record import Record
    from questions.generation import Question


def as_text(number: int, stem: str, options: Sequence[str], answer: int, explanation: str, details: str) -> str:
    lines = [
        f"  {'*' if place == answer else ' '} {ascii_uppercase[place]}. {text}" for place, text in enumerate(options)
    ]
    lines += [f"    {line}" for line in (explanation, details and f"[{details}]") if line]
    return "\n".join([f"{number}. {stem}", *lines, "", ""])


def record_of(question: "Question") -> "Record":
    from questions.difficulty.guessing import first_guess
    from questions.formats.record import Record, from_plain, generated_fields

    guess = first_guess(question.clues)
    return Record(
        question.stem,
        list(question.options),
        question.answer,
        question.explanation,
        concept=question.concept or "",
        tags=list(question.tags),
        difficulty=guess.difficulty if question.clues else None,
        difficulty_sd=guess.sd if question.clues else None,
        difficulty_source="predicted" if question.clues else "",
        extra=generated_fields(vars(question)),
    ).with_texts(from_plain)


def write_quiz(
    records: Sequence["Record"], format_name: str, pictures: Mapping[str, bytes], title: str, path: Path | None
) -> None:
    from questions.formats import writing  # Slow to import, and `generate` needs it only for these formats.

    target = FORMATS[format_name]
    if target.is_binary and path is None and sys.stdout.isatty():
        raise InputError(f"{target.title} is not text. Name a file for it: --output questions.{target.extension}")
    write(writing.write(records, format_name, pictures, title), path)
    for part, holders in writing.losses(records, [format_name]).items():
        note(f"{target.title} cannot hold {part}: dropped from {len(holders):,} of {len(records):,} questions.")
