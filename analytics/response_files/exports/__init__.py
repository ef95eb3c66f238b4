"""Results as other tools export them: a module for each, with `recognises` and `read`."""

from collections.abc import Callable

from analytics.response_files.exports import (
    blackboard,
    canvas,
    google_forms,
    google_sheets,
    gradescope,
    kahoot,
    microsoft_forms,
    moodle,
    zipgrade,
)
from analytics.response_files.exports.export import Export
from analytics.response_files.exports.marking import as_answers
from tables.columns import Columns

__all__ = ["as_answers", "reader_of"]

TOOLS = (zipgrade, kahoot, blackboard, gradescope, canvas, microsoft_forms, google_forms, google_sheets, moodle)


def reader_of(columns: Columns) -> Callable[[Columns], Export] | None:
    return next((tool.read for tool in TOOLS if tool.recognises(columns)), None)
