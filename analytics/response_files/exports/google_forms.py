"""The CSV file of a Google Forms quiz: each question, then its “[Score]”, such as “1.00 / 1”, and its “[Feedback]”."""

import re
from collections import defaultdict

from analytics.response_files.answers import Wording
from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import Export, Response, cells_of, without_count
from tables.columns import Columns

_BESIDE = re.compile(r"(.+) \[[^\[\]]+\]( \(\d+\))?")
_SCORE = re.compile(r"'?(--|-?[\d.,]+) ?/ ?([\d.,]+)|")


def _groups(columns: Columns) -> dict[str, list[str]]:
    """By each question's heading, those that add a word in brackets to it, which is in the form's language."""
    groups = defaultdict(list)
    for heading in columns.by_heading:
        if found := _BESIDE.fullmatch(heading):
            groups[found[1] + (found[2] or "")].append(heading)
    return groups


def _scores_among(columns: Columns, headings: list[str]) -> str | None:
    values = {heading: columns.by_heading[heading].values for heading in headings}
    return next((heading for heading, own in values.items() if any(own) and all(map(_SCORE.fullmatch, own))), None)


def recognises(columns: Columns) -> bool:
    return any(_scores_among(columns, headings) for headings in _groups(columns).values())


def read(columns: Columns) -> Export:
    wordings: dict[str, Wording] = {}
    responses, used = [], set()
    for heading, beside in _groups(columns).items():
        if not (scores := _scores_among(columns, beside)):
            continue
        used.update(beside)
        name, own = f"Q{len(wordings) + 1}", []
        for row, (answer, score) in enumerate(cells_of(columns, heading, scores)):
            points, _, possible = map(str.strip, score.partition("/"))
            if score:
                known = answer if heading in columns.by_heading else None
                own.append(Response(row, name, points_in(points), points_in(possible), known))
        # One that is worth nothing asks for a name or a class.
        if any(response.possible for response in own):
            responses += own
            wordings[name] = Wording(without_count(heading))
            used.add(heading)
    return Export("Google Forms", responses, used, wordings)
