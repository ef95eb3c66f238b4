"""The sheet that is linked to a Google Forms quiz: a total such as “3 / 4”, and then the answers, unmarked."""

import re

from analytics.response_files.cells import points_in
from analytics.response_files.exports.export import Export, Response
from analytics.response_files.names import NOT_ITEMS, bare
from tables.columns import Columns

_TOTAL = re.compile(r"([\d.,]+) / ([\d.,]+)")


def _total_heading(columns: Columns) -> str | None:
    """It follows the time, and the address if the form asked for one."""
    early = list(columns.by_heading.items())[1:3]
    return next((name for name, column in early if column.values and all(map(_TOTAL.fullmatch, column.values))), None)


def recognises(columns: Columns) -> bool:
    return bool(_total_heading(columns))


def read(columns: Columns) -> Export:
    headings, total = list(columns.by_heading), _total_heading(columns) or ""
    questions = [heading for heading in headings[headings.index(total) + 1 :] if bare(heading) not in NOT_ITEMS]
    responses = [
        Response(row, heading, None, answer=answer)
        for heading in questions
        for row, answer in enumerate(columns.by_heading[heading].cells())
    ]
    pairs = (map(points_in, cell.split(" / ")) for cell in columns.by_heading[total].cells())
    totals = {row: points / possible for row, (points, possible) in enumerate(pairs) if points is not None and possible}
    return Export("Google Sheets", responses, {total, *questions}, is_marked=False, totals=totals)
