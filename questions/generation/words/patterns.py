"""Matching words: by a list, by a table, or whatever their accents."""

import re
from functools import cache
from pathlib import Path
from unicodedata import combining, normalize

from . import english
from .lists import word_list


@cache
def any_of(name: str) -> re.Pattern[str]:
    """Finds any whole word of a list. `*` in an entry stands for more letters."""
    entries = (re.escape(word).replace(r"\*", r"\w*") for word in sorted(word_list(name), key=lambda w: (-len(w), w)))
    return re.compile(rf"\b(?:{'|'.join(entries)})\b")


@cache
def word_table(name: str) -> dict[str, list[list[str]]]:
    """A list whose lines are `word, word | cell | cell`. For each word, the cells of every line that has it."""
    table: dict[str, list[list[str]]] = {}
    for line in (Path(__file__).with_name("lists") / f"{name}.txt").read_text("utf-8").splitlines():
        cells = [cell.strip() for cell in line.split("|")]
        for word in cells[0].split(", ") if line and line[0] != "#" else ():
            table.setdefault(word, []).append(cells)
    return table


def unaccented(word: str) -> str:
    """Identifiers often do without accents."""
    return word if word.isascii() else "".join(c for c in normalize("NFD", word) if not combining(c))


def is_in_english(text: str) -> bool:
    """Of a sentence or a phrase, whose slots do not count."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\{[^{}]*\}", "", text).lower())
    return 2 * sum(english.is_word(word) or word in word_list("question-words") for word in words) > len(words)
