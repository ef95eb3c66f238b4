"""Aiken: a stem, options lettered A) or A. on lines of their own, and a line such as ANSWER: B."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from questions.formats import markup
from questions.formats.quiz import LeftOutError, Quiz, titled
from questions.formats.record import Record
from questions.formats.text import richtext

_OPTION = re.compile(r"\(?([A-Za-z])[.)]\s*(.*)")
_ANSWER = re.compile(r"ANSWER\s*:\s*(.*)", re.IGNORECASE)
_NUMBERED = re.compile(r"[_\s]*(Q\w*\.? ?\d|\d+[.):])", re.IGNORECASE)
# It shows as nothing, and keeps Moodle from taking "E. coli is…" for an option or passing over a stem of one letter.
_WORD_JOINER = "\u2060"


@dataclass
class _Block:
    line: int
    stem: str
    options: list[list[str]] = field(default_factory=list)  # a letter and a text
    answer: str | None = None


def read(text: str, quiz: Quiz) -> None:
    for block in _blocks(text):
        quiz.take(titled(f"line {block.line}", block.stem), _question, block)


def _blocks(text: str) -> Iterator[_Block]:
    """A stem or an option may run on to the next line, though not across a blank one."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    block, previous = None, 0
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        runs_on, previous = number == previous + 1, number
        letter, answer = _letter(line), _ANSWER.fullmatch(line)
        if block and answer:
            block.answer = answer[1]
            yield block
            block = None
        elif block and letter and (letter > block.options[-1][0] if block.options else letter in "AB"):
            block.options.append([letter, _OPTION.sub(r"\2", line, count=1)])
        elif block and runs_on and not block.options:
            block.stem += "\n" + line
        elif block and runs_on and not letter and _letter(following) != "A":
            block.options[-1][1] += " " + line
        else:
            if block:
                yield block
            block = _Block(number, line)
    if block:
        yield block


def _letter(line: str) -> str:
    option = _OPTION.fullmatch(line)
    return option[1].upper() if option else ""


def _question(block: _Block) -> Record:
    if not block.options:
        raise LeftOutError("No options lettered A), B) and so on follow this text.")
    if block.answer is None:
        raise LeftOutError("It has no line such as “ANSWER: B” after its options.")
    letters, options = zip(*block.options, strict=True)
    key = block.answer.strip("(). ").upper()
    if key not in letters:
        raise LeftOutError(f"The answer “{block.answer[:40]}” is not the letter of one of its options.")
    return Record(
        markup.from_plain(block.stem.removeprefix(_WORD_JOINER)),
        [markup.from_plain(option) for option in options],
        letters.index(key),
    )


def write(records: Sequence[Record], pictures: Mapping[str, bytes]) -> bytes:
    return "\n".join(map(_written, records)).encode()


def _written(record: Record) -> str:
    options = [f"{ascii_uppercase[place]}) {_line(option, True)}" for place, option in enumerate(record.options)]
    stem = _line(record.stem, False)
    if len(stem) < 2 or _OPTION.match(stem) or _ANSWER.match(stem) or _NUMBERED.match(stem):
        stem = _WORD_JOINER + stem
    return "\n".join([stem, *options, f"ANSWER: {ascii_uppercase[record.answer]}", ""])


def _line(markdown: str, inline: bool) -> str:
    return " ".join(richtext.to_text(markdown, inline=inline, formula=markup.delimited).split())
