"""Whether two questions can stand in one test: by their words."""

import re
from collections.abc import Sequence

from .words.english import word_set

# The share of their words that two questions must have in common before they are taken to be about one fact.
SAME_WORDS = 0.75

_FILLER = word_set(
    "a an the of in on at to for by with from as and or is are was were be been has have had does do did it its this"
    " that these those which what who whom whose when where how following one called known true false correct"
    " statement statements choose select answer picture"
)
# Chinese and Japanese have no spaces, so each character is a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\d+(?:[.,]\d+)*|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+")
# Operators, braces, LaTeX, arrows and the mathematical symbols.
_NOTATION = re.compile(r"[+*^=<>{}|\\×÷\u2190-\u22ff]")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|(?<=[。？！])|\n")


class Reading:
    """A question's words. A true-or-false question has no options here: its stem is its whole claim."""

    def __init__(self, stem: str, key: str = "", distractors: Sequence[str] = ()) -> None:
        self._sentences = {words for sentence in _SENTENCE_END.split(stem) if (words := _words(sentence))}
        self._stem = frozenset().union(*self._sentences)
        self._key = _words(key)
        self._distractors = [words for distractor in distractors if (words := _words(distractor))]
        self._text = ("".join(stem.casefold().split()), "".join(key.casefold().split()))
        # In a formula or in code, one sign or the order of the terms makes another question.
        self._has_notation = bool(_NOTATION.search(stem))

    def repeats(self, other: "Reading") -> bool:
        """Stem and key together say the same, whichever part each of them asks for."""
        if self._text[0] == other._text[0] or self._has_notation or other._has_notation:
            return self._text == other._text
        if not (self._key <= other._stem | other._key and other._key <= self._stem | self._key):
            return False
        mine, theirs = self._own_words(other) | self._key, other._own_words(self) | other._key
        return len(mine & theirs) >= max(2, SAME_WORDS * len(mine | theirs)) and not _differ_in_figures(mine, theirs)

    def gives_away(self, other: "Reading") -> bool:
        """This stem restates the other's stem, and names its key but none of its distractors."""
        if other._has_notation or not other._key <= self._stem or other._key <= other._stem:
            return False
        told, asked = self._own_words(other), other._own_words(self)
        if any(distractor <= told for distractor in other._distractors) or any(map(_is_figure, asked - told)):
            return False
        return bool(asked) and len(asked & told) >= SAME_WORDS * len(asked)

    def _own_words(self, other: "Reading") -> frozenset[str]:
        """Questions on one passage all quote it, and it is not what they ask."""
        return frozenset().union(*(self._sentences - other._sentences or self._sentences))


def _words(text: str) -> frozenset[str]:
    words = (word for word in _WORD.findall(text.casefold()) if word not in _FILLER)
    return frozenset(word.removesuffix("s") if len(word) > 3 else word for word in words)


def _is_figure(word: str) -> bool:
    return not word.isalpha()


def _differ_in_figures(mine: frozenset[str], theirs: frozenset[str]) -> bool:
    """The same sum with other numbers is another question."""
    return any(map(_is_figure, mine ^ theirs))
