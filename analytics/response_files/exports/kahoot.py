"""The sheet of raw data in a Kahoot report, with a row for each player and question. Its points reward speed."""

import math
import re

from analytics.response_files.answers import Wording
from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import Export, Response, cells_of, without_html
from tables.columns import Columns

NEEDED = ("Question Number", "Question", "Correct Answers", "Answer", "Correct / Incorrect")
MARKS = {"Correct": 1, "Partially correct": 0.5}


def recognises(columns: Columns) -> bool:
    return {*NEEDED} <= columns.by_heading.keys()


def read(columns: Columns) -> Export:
    listed = [heading for heading in columns.by_heading if re.fullmatch(r"Answer \d", heading)]
    responses, wordings = [], {}
    for row, cells in enumerate(cells_of(columns, *NEEDED, "Answer Time (seconds)", *listed)):
        number, stem, key, answer, verdict, time, *options = map(without_html, cells)
        name, options = f"Q{number.partition(' ')[0]}", list(filter(None, options))
        if name not in wordings:
            wordings[name] = Wording(stem, options)
        points = MARKS.get(verdict.capitalize(), 0)
        # A poll or a slide has no right answer. Several right answers stand in one cell.
        possible = 1 if key else 0
        seconds = (points_in(time) if answer else None) or math.nan
        responses.append(Response(row, name, points, possible, answer, key if key in options else "", seconds))
    person = [heading for heading in columns.by_heading if heading.startswith("Player")]
    return Export("Kahoot", responses, columns.by_heading.keys() - person, wordings, is_long=True)
