"""ZipGrade's full format, from its site or its app. Each row has its own key and marks."""

from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import Export, Response, all_headings, cells_of, numbered
from analytics.response_files.names import bare
from tables.columns import Columns

PARTS = {
    "answer": r"(?:Stu ?#|\x23# Student Response)",
    "key": r"(?:(?:Pri)?Key ?#|\x23# Primary Answer)",
    "points": r"(?:(?:Points|EarnedPt) ?#|\x23# Points Earned)",
    "possible": r"PossPt ?#",
    "mark": r"(?:Mark ?#|\x23# Mark)",
}
CORRECT = "C"


def recognises(columns: Columns) -> bool:
    return any({"answer", "key", "points"} <= parts.keys() for parts in numbered(columns, PARTS).values())


def read(columns: Columns) -> Export:
    questions, responses = numbered(columns, PARTS), []
    for number, parts in questions.items():
        for row, (answer, key, points, possible, mark) in enumerate(cells_of(columns, *map(parts.get, PARTS))):
            # The sheet may have more rows of bubbles than the quiz has questions.
            if key or points_in(points):
                worth = points_in(points if mark == CORRECT else possible)
                responses.append(Response(row, f"Q{number}", points_in(points), worth, answer, key))
    version = next((heading for heading in columns.by_heading if bare(heading) == "keyversion"), None)
    return Export("ZipGrade", responses, all_headings(questions), version=version, no_id="0")
