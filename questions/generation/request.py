"""What an author asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from config.errors import InputError
from questions.difficulty import AUDIENCES, LEVELS
from questions.difficulty.facts import KINDS

MOST_QUESTIONS = 100_000
LARGEST_SIZE = 20
OPTION_COUNTS = range(2, 6)

# The usual patterns, for a form. Any list of kinds is a pattern.
PATTERNS = {
    "type": "A class: “Which of these is a comedy?”",
    "type,out": "A link: “Which film was directed by Ida Marsh?”",
    "type,in": "A link, read backwards: “Which film did Kestrel produce?”",
    "type,value": "A value: “Which film was released in 2014?”",
    "in": "Values as options: “In which year was Cold Harbour released?”",
    "type,out,out": "Two links: “Which river flows through both Texas and Oklahoma?”",
    "type,in,in": "Two links, read backwards: “Which director directed both Night Ferry and Paper Wedding?”",
    "type,out,in": "A link each way: “Which film was directed by Ida Marsh and was produced by Northlight?”",
    "type,out,value": "A link and a value: “Which film was directed by Ida Marsh and was released in 2014?”",
}

Pattern = tuple[str, ...]


@dataclass(frozen=True)
class Request:
    """An empty `sizes`, `patterns` or `topics` leaves the choice open."""

    count: int = 20
    seed: int = 0
    sizes: Sequence[int] = ()
    patterns: Sequence[str] = ()
    options: int = 3
    level: str | None = None  # by the published rank
    audience: str = "average"
    valid_only: bool = False
    topics: Sequence[str] = ()  # classes, properties, things or values, by their handles
    concept: str = ""
    templates: Sequence[str] = ()  # by id; otherwise those that are ticked
    difficulty: str | None = None  # a level, by the first guess
    is_strict: bool = True  # whether each condition of a composed stem must add something to the others

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MOST_QUESTIONS:
            raise InputError(f"The count must be from 1 to {MOST_QUESTIONS:,}, not {self.count}.")
        if self.options not in OPTION_COUNTS:
            raise InputError(f"A question has 2 to 5 options, not {self.options}.")
        for size in (*self.sizes, *map(len, self.kinds)):
            if not 1 <= size <= LARGEST_SIZE:
                raise InputError(f"A stem's size must be from 1 to {LARGEST_SIZE}, not {size}.")
        for level in (self.level, self.difficulty):
            if level is not None and level not in LEVELS:
                raise InputError(f"The level must be low, medium or high, not “{level}”.")
        if self.audience not in AUDIENCES:
            raise InputError(f"The audience must be beginner, average or expert, not “{self.audience}”.")

    @cached_property
    def kinds(self) -> list[Pattern]:
        return list(dict.fromkeys(map(parse_pattern, self.patterns)))


def parse_pattern(text: str) -> Pattern:
    """The kinds in "type,out" or "out + type", in a fixed order."""
    kinds = re.findall(r"\w+", text.lower().replace("_", " "))
    if not kinds or not set(kinds) <= set(KINDS):
        raise InputError(f"“{text}” is not a pattern. List kinds from type, out, in and value, as in type,out.")
    return tuple(sorted(kinds, key=KINDS.index))
