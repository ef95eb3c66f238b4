"""The CSV file of a Google Forms quiz: each question, then its “[Score]”, such as “1.00 / 1”, and its “[Feedback]”."""

import re
from itertools import pairwise

from analytics.response_files.answers import Wording
from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import Export, Response, cells_of, without_count
from tables.columns import Columns

_SCORE = re.compile(r"'?(--|-?[\d.,]+) ?/ ?([\d.,]+)|")


def _scored(columns: Columns) -> dict[str, str]:
    """The heading of each question's scores. The word in brackets is in the form's language."""
    return {
        heading: beside
        for heading, beside in pairwise(columns.by_heading)
        if beside.startswith(f"{without_count(heading)} [")
        and any(values := columns.by_heading[beside].values)
        and all(map(_SCORE.fullmatch, values))
    }


def recognises(columns: Columns) -> bool:
    return bool(_scored(columns))


def read(columns: Columns) -> Export:
    wordings: dict[str, Wording] = {}
    responses, used = [], set()
    following = dict(pairwise(columns.by_heading))
    for heading, scores in _scored(columns).items():
        feedback = following.get(scores, "")
        used |= {scores, *[feedback] * feedback.startswith(f"{without_count(heading)} [")}
        name, own = f"Q{len(wordings) + 1}", []
        for row, (answer, score) in enumerate(cells_of(columns, heading, scores)):
            points, _, possible = map(str.strip, score.partition("/"))
            if score:
                own.append(Response(row, name, points_in(points), points_in(possible), answer))
        # One that is worth nothing asks for a name or a class.
        if any(response.possible for response in own):
            responses += own
            wordings[name] = Wording(without_count(heading))
            used.add(heading)
    return Export("Google Forms", responses, used, wordings)
