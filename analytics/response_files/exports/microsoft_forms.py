"""The workbook of a Microsoft Forms quiz: each question, then “Points - …” and “Feedback - …”.

It does not say what a question is worth, and its “ID” numbers the submissions.
"""

from itertools import pairwise

from analytics.response_files.answers import Wording
from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import Export, Response, cells_of, without_count
from analytics.response_files.names import some
from tables.columns import Columns

# A long heading is cut short, and a repeated one gains a number.
COMPARED = 30


def _is_about(question: str, heading: str) -> bool:
    """The word before the dash is in the form's language."""
    word, _, rest = heading.partition(" - ")
    start = without_count(question).rstrip("0123456789")[:COMPARED]
    return bool(rest) and len(word) < 20 and rest.startswith(start or question)


def _scored(columns: Columns) -> dict[str, str]:
    return {
        heading: beside
        for heading, beside in pairwise(columns.by_heading)
        if _is_about(heading, beside)
        and all(not cell or points_in(cell) is not None for cell in columns.by_heading[beside].values)
    }


def recognises(columns: Columns) -> bool:
    return bool(_scored(columns))


def read(columns: Columns) -> Export:
    wordings: dict[str, Wording] = {}
    responses, used = [], {"ID", "Id"}
    following = dict(pairwise(columns.by_heading))
    for heading, scores in _scored(columns).items():
        feedback = following.get(scores, "")
        used |= {scores, *[feedback] * _is_about(heading, feedback)}
        # One that no one has points for asks for a name or a class, or has not been marked.
        if any(columns.by_heading[scores].values):
            name = f"Q{len(wordings) + 1}"
            cells = enumerate(cells_of(columns, heading, scores))
            responses += [Response(row, name, points_in(points), None, answer) for row, (answer, points) in cells]
            wordings[name] = Wording(without_count(heading))
            used.add(heading)
    unscored = [heading for heading in _scored(columns) if heading not in used]
    notes = [f"Not read as questions, as no one has points for them: {some(unscored)}."] * bool(unscored)
    return Export("Microsoft Forms", responses, used, wordings, notes=notes)
