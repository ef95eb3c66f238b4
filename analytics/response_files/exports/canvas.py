"""Canvas's Student Analysis of a quiz. It lists the newest attempt first, and only finished ones."""

import re
from itertools import pairwise
from typing import NamedTuple

from analytics.response_files.answers import Wording
from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import Export, Response, cells_of, without_count
from tables.columns import Columns

TOTALS = ("n correct", "n incorrect", "score")

_QUESTION = re.compile(r"(\d+):(?: (.*))?")


class _Question(NamedTuple):
    name: str
    stem: str
    possible: float | None
    headings: list[str]  # of the answer, the points, and any others


def _classic(columns: Columns) -> list[_Question]:
    """“501: Which…?” heads the answers, and what the question is worth heads the points beside them."""
    questions = [
        _Question(found[1], found[2] or "", points_in(without_count(beside)), [heading, beside])
        for heading, beside in pairwise(columns.by_heading)
        if (found := _QUESTION.fullmatch(heading))
    ]
    return questions if any(question.possible is not None for question in questions) else []


def _new(columns: Columns) -> list[_Question]:
    """New Quizzes gives each question five columns: ItemID, ItemType, its text, EarnedPoints and Status."""
    headings = list(columns.by_heading)
    questions: list[_Question] = []
    for at, heading in enumerate(headings):
        if heading.startswith("EarnedPoints") and at >= 3 and headings[at - 3].startswith("ItemID"):
            name = max(columns.by_heading[headings[at - 3]].values, default="") or f"Q{len(questions) + 1}"
            others = [*headings[at - 3 : at - 1], *headings[at + 1 : at + 2]]
            questions.append(
                _Question(name, without_count(headings[at - 1]), None, [headings[at - 1], heading, *others])
            )
    return questions


def recognises(columns: Columns) -> bool:
    return bool(_classic(columns) or _new(columns))


def read(columns: Columns) -> Export:
    questions, responses = _classic(columns) or _new(columns), []
    for name, _, possible, headings in questions:
        for row, (answer, points) in enumerate(cells_of(columns, *headings[:2])):
            # Both are blank for a question that a group did not draw.
            if answer or points:
                responses.append(Response(row, name, points_in(points), possible, answer))
    used = {*TOTALS, *(heading for question in questions for heading in question.headings)}
    wordings = {question.name: Wording(question.stem) for question in questions}
    return Export("Canvas", responses, used, wordings, person=_person(columns))


def _person(columns: Columns) -> str:
    """Canvas's own id means nothing to a teacher, so it serves only where two people share a name."""
    name, number = (next((one for one in columns.by_heading if one.lower() == word), "") for word in ("name", "id"))
    is_distinct = name and number and len(columns.by_heading[name].values) == len(columns.by_heading[number].values)
    return name if is_distinct else number
