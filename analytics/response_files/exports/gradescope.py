"""Gradescope's Download Grades, and the Download Responses of a bubble sheet."""

import re

from analytics.response_files.answers import Wording
from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import Export, Response, all_headings, cells_of, numbered
from tables.columns import Columns

BUBBLES = {
    "points": "Question # Score",
    "possible": "Question # Weight",
    "answer": r"Question # Student Response\(s\)",
    "key": "Question # Correct Response",
}
NOT_SCANNED = "--"

_GRADE = re.compile(r"(\d+(?:\.\d+)*)(?:: (.*))? \(([\d.]+) pts?\)")


def recognises(columns: Columns) -> bool:
    if "Submission ID" in columns.by_heading and any(map(_GRADE.fullmatch, columns.by_heading)):
        return True
    return any({"points", "answer"} <= parts.keys() for parts in numbered(columns, BUBBLES).values())


def read(columns: Columns) -> Export:
    bubbles, responses, wordings = numbered(columns, BUBBLES), [], {}
    for number, parts in bubbles.items():
        for row, (points, possible, answer, key) in enumerate(cells_of(columns, *map(parts.get, BUBBLES))):
            answer = answer.removeprefix(NOT_SCANNED)
            responses.append(Response(row, f"Q{number}", points_in(points), points_in(possible), answer, key))
    grades = {heading: found for heading in columns.by_heading if (found := _GRADE.fullmatch(heading))}
    for heading, (number, title, possible) in zip(grades, map(re.Match.groups, grades.values()), strict=True):
        wordings[f"Q{number}"] = Wording(title or "")
        cells = enumerate(columns.by_heading[heading].cells())
        responses += [Response(row, f"Q{number}", points_in(cell), points_in(possible)) for row, cell in cells]
    missing = {row: "not handed in" for row, cells in enumerate(cells_of(columns, "Status")) if cells == ("Missing",)}
    version = "Version" if "Version" in columns.by_heading else None
    return Export("Gradescope", responses, {*all_headings(bubbles), *grades}, wordings, missing, version=version)
