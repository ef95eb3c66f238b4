"""A line of text that may have formatting, so that it can be matched as plain text and still keep its looks."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from questions.formats import markup
from questions.formats.quiz import Files, Quiz

PICTURE = "\ufffc"
# How people mark the right option. Colour and highlighting are "mark".
EMPHASIS = frozenset(["b", "u", "mark"])


class Look(NamedTuple):
    tags: frozenset[str] = frozenset()  # of HTML
    picture: str = ""  # the HTML that a `PICTURE` stands for


class Line(NamedTuple):
    number: int
    text: str
    looks: Sequence[Look] = ()  # one for each character, or none in a text file
    loss: str = ""  # what it could not keep
    is_in_table: bool = False

    def part(self, start: int, end: int | None = None) -> "Line":
        """Without spaces at its ends."""
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        return self._replace(text=text.strip(), looks=self.looks[start : start + len(text.strip())])

    @property
    def emphasis(self) -> frozenset[str]:
        """What all of its letters and digits have."""
        own = [look.tags for look, character in zip(self.looks, self.text, strict=False) if character.isalnum()]
        return EMPHASIS.intersection(*own) if own else frozenset()


def plain_lines(text: str) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1)]


def as_markdown(lines: Sequence[Line], quiz: Quiz, files: Files, between: str = "\n") -> str:
    """Emphasis on a whole line is dropped: on an option, it would give the key away."""
    for line in lines:
        if line.loss:
            quiz.note(line.loss, matters=True)
    if not any(line.looks for line in lines):
        return markup.from_plain(between.join(line.text for line in lines))
    return markup.from_html(between.replace("\n", "<br>").join(map(_as_html, lines)), quiz, files)


def _as_html(line: Line) -> str:
    parts, dropped = [], line.emphasis | {"mark"}
    for look, characters in groupby(zip(line.looks, line.text, strict=True), key=lambda pair: pair[0]):
        text = "".join(character for _, character in characters)
        html = look.picture * len(text) or escape(text)
        for tag in sorted(look.tags - dropped):
            html = f"<{tag}>{html}</{tag}>"
        parts.append(html)
    return "".join(parts)
