"""Sections as HTML. The templates are Jinja's, so that a report can be written without Django."""

import json
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from analytics.reporting.blocks import Figure, Section
from analytics.reporting.records import Record
from analytics.reporting.report import Question

# A longer table is cut short on a page, and is whole in its file.
MOST_ROWS = 2000
MOST_FINDINGS = 200


class Links:
    """Where a page leads. An empty address is no link, and this leads nowhere."""

    def question(self, question: Question) -> str:
        return ""

    def page(self, key: str) -> str:
        return ""

    def table(self, key: str, file_format: str) -> str:
        return ""

    def remedy(self, question: Question, remedy: str) -> tuple[str, str] | None:
        """The words and the address."""
        return None


def _as_json(figure: Figure) -> str:
    return json.dumps(_rounded(figure), separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_rounded(part) for part in value]
    return round(value, 4) if isinstance(value, float) else value


def simulation_notice(record: Record) -> str:
    """Empty if everyone is real."""
    if not (cohort := record.get("cohort")):
        return ""
    simulated, learners, experts = cohort["simulated"], cohort["learners"], cohort["simulated_experts"]
    parts = []
    if simulated:
        parts.append(
            f"all {learners:,} learners" if simulated == learners else f"{simulated:,} of these {learners:,} learners"
        )
    if experts:
        parts.append(f"{experts:,} of the experts")
    if not parts:
        return ""
    purpose = "The figures show how the analysis works, and are no evidence about real people."
    return f"Ontoquiz simulated {' and '.join(parts)}. {purpose}"


templates = Environment(
    loader=PackageLoader("analytics.reporting"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters["as_json"] = _as_json
templates.globals |= {"most_rows": MOST_ROWS, "most_findings": MOST_FINDINGS}


def render(sections: Sequence[Section], links: Links, *, is_simulated: bool = False, depth: int = 2) -> Markup:
    """`depth` is the level of the sections' headings."""
    page = templates.get_template("sections.html")
    return Markup(page.render(sections=sections, links=links, is_simulated=is_simulated, depth=depth))
