"""How a table of questions is laid out: what its headings suggest, unless its author says otherwise."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from string import ascii_uppercase

ROLES = {
    "": "Not imported",
    "stem": "Question",
    "option": "An option",
    "options": "All the options",
    "answer": "Right answer",
    "explanation": "Explanation",
    "feedback": "Feedback on an option",
    "picture": "Address of a picture",
    "kind": "Type of question",
    "fixed": "Options that keep their places",
    "shuffle": "Whether to shuffle the options",
    "id": "Your id",
    "concept": "Concept",
    "tags": "Tags",
    "rating": "Rating, 1 to 5",
    "difficulty": "Difficulty",
    "difficulty_sd": "Uncertainty of the difficulty",
    "difficulty_source": "Source of the difficulty",
    "creator": "Creator",
    "markup": "Markup",
}
REPEATABLE = ("", "option", "feedback", "tags")
KEYS = {
    "letter": "A letter: A is the first option",
    "number": "A number: 1 is the first option",
    "index": "A number: 0 is the first option",
    "text": "The text of the right option",
    "separate": "The right answer itself, and the options are all wrong",
}
SCALES = {
    "rating": "A rating from 1 (easy) to 5 (hard)",
    "logit": "Logits: 0 is average, and higher is harder",
    "share": "The share of learners who get it right",
}

_MARK = r"(?: ?(?:[a-z]|\d\d?))"
WRONG_OPTION = rf"(?:distractor|distracter|(?:wrong|incorrect)(?: answer| option| choice)?){_MARK}?"
# The first pattern that fits a heading decides. Where headings compete for a role, the earlier pattern wins.
_HEADINGS = [
    ("stem", r"stem|(question|item) ?(text|stem|wording)"),
    ("stem", r"questions?|prompt"),
    ("stem", r"text"),
    ("options", r"options|choices|answers|alternatives"),
    ("answer", r"(correct|right)( ?(answer|option|choice|response))?|(answer )?key"),
    ("answer", r"answer|solution|ans"),
    ("option", rf"(option|opt|choice|answer|alternative|response){_MARK}|[a-h]|[1-9]|{WRONG_OPTION}"),
    ("explanation", r"(answer )?explanation|rationale|(general )?feedback"),
    ("feedback", rf"feedback{_MARK}"),
    ("picture", r"(image|picture) (link|url)"),
    ("kind", r"question type"),
    ("fixed", r"fixed( options)?"),
    ("shuffle", r"(shuffle|randomi[sz]e) ?(answers|options|choices)?"),
    ("id", r"((question|item|external) ?)?id|q ?id|identifier"),
    ("id", r"((question|item) ?)?(no|number|code)|item|#"),
    ("concept", r"concept|topic"),
    ("concept", r"category|subject|skill|chapter"),
    ("tags", r"tags?|keywords"),
    ("rating", r"rating|(difficulty|author|expert) rating"),
    ("difficulty", r"difficulty( level| logits?)?|logits?"),
    ("difficulty_sd", r"difficulty (sd|se)"),
    ("difficulty_source", r"difficulty source"),
    ("creator", r"creator|author"),
    ("markup", r"markup"),
]


@dataclass(frozen=True)
class Layout:
    """What is left empty is worked out from the table."""

    sheet: str = ""
    roles: dict[str, str] = field(default_factory=dict)  # by heading
    key: str = ""
    scale: str = ""
    is_markdown: bool = False


def words(heading: str) -> str:
    """Without an aside, such as Kahoot's “ - max 120 characters”."""
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"\(.*\)|\s[-–]\s(max|choose)\b.*", "", heading.lower())))


def guess_roles(header: Sequence[str]) -> dict[str, str]:
    roles: dict[str, str] = {}
    spellings = {heading: words(heading) for heading in header}
    for role, pattern in _HEADINGS:
        for heading, spelling in spellings.items():
            is_free = heading not in roles and (role in REPEATABLE or role not in roles.values())
            if is_free and re.fullmatch(pattern, spelling):
                roles[heading] = role
    return {heading: roles.get(heading, "") for heading in header}


def header_separator(text: str) -> str:
    """What splits a line near the top into headings for a question and its answer, or "" if nothing does.

    This is surer than counting cells, which a question with lines of code in it can mislead.
    """
    for line in text[:20_000].split("\n", 20)[:20]:
        for separator in ",;\t|":
            if separator in line and {"stem", "answer"} <= set(guess_roles(line.split(separator)).values()):
                return separator
    return ""


def places(headings: Sequence[str]) -> list[int]:
    """Where each option or feedback column belongs: "option_c" is the third, in whatever order the columns stand."""
    marks = [re.fullmatch(r"(?:.* )?([a-z])|\D*([0-9]{1,2})", words(heading)) for heading in headings]
    letters = [ord(mark[1]) - ord("a") for mark in marks if mark and mark[1]]
    numbers = [int(mark[2]) for mark in marks if mark and mark[2]]
    for found in (letters, [number - (0 not in numbers) for number in numbers]):
        if len(set(found)) == len(headings):
            return found
    return list(range(len(headings)))


def key_position(style: str, key: str, options: Sequence[str]) -> int | None:
    """Empty options count, so that C is always the third column."""
    if style == "text":
        same = [place for place, option in enumerate(options) if option == key]
        same = same or [place for place, option in enumerate(options) if option.casefold() == key.casefold()]
        return same[0] if same and key else None
    mark = re.fullmatch(r"(?:(?:option|choice|answer)[ _]?)?\(?(?:([a-z])|([0-9]{1,2})(?:[.,]0+)?)[.)]?", key.lower())
    if not mark or not mark[1 if style == "letter" else 2]:
        return None
    position = ascii_uppercase.index(mark[1].upper()) if style == "letter" else int(mark[2]) - (style == "number")
    return position if 0 <= position < len(options) and options[position] else None


def split(cell: str, separators: str) -> list[str]:
    """Several values in one cell: a JSON list, or else split at the first of the separators that it has."""
    with suppress(ValueError, RecursionError):
        if cell.startswith("[") and isinstance(values := json.loads(cell), list):
            return [str(value).strip() for value in values]
    separator = next((separator for separator in separators if separator in cell), separators[0])
    return [value.strip() for value in cell.split(separator)] if cell else []
