"""The pages of a run. Each is a function from a report to its sections."""

from collections.abc import Callable
from typing import NamedTuple

from analytics.reporting.blocks import Section
from analytics.reporting.pages import checks, experts, methods, overview, predictions, questions
from analytics.reporting.report import Report


class Page(NamedTuple):
    title: str
    sections: Callable[[Report], list[Section]]
    needs: str = "items"  # a key of the record


PAGES = {
    "overview": Page("Overview", overview.sections),
    "questions": Page("Questions", questions.sections),
    "predictions": Page("Predicted against actual", predictions.sections, "evaluation"),
    "experts": Page("Experts", experts.sections, "panel"),
    "checks": Page("Checks", checks.sections),
    "methods": Page("Methods and data", methods.sections),
}
