"""A run's stored records, arranged for a page."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from analytics.reporting import charts, findings
from analytics.reporting.records import PREDICTORS, Cohort, QuestionRecord, Results
from psychometrics.group_settings import LEVELS, SMALLEST_GROUP


@dataclass(frozen=True)
class Report:
    questions: list[QuestionRecord]
    cohort: Cohort
    results: Results

    smallest_group = SMALLEST_GROUP

    @cached_property
    def finding(self) -> findings.Finding:
        return findings.main_finding(self.questions, self.cohort, self.results)

    @cached_property
    def cautions(self) -> list[str]:
        return findings.cautions(self.questions, self.cohort, self.results)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        return [{**record, **result} for record, result in zip(self.questions, self.results["questions"], strict=True)]

    @cached_property
    def predictors(self) -> list[dict[str, Any]]:
        """Empty until some question can be judged."""
        if not any(row["is_judged"] for row in self.rows):
            return []
        return [
            {"name": PREDICTORS[key], "key": key, **scores}
            | {"figure": json.dumps(charts.against_measured(key, self.questions, self.results))}
            for key, scores in self.results["predictors"].items()
        ]

    @property
    def confusion(self) -> list[tuple[str, list[int]]]:
        return list(zip(LEVELS, self.results["predictors"]["predicted"]["confusion"], strict=True))

    @property
    def group_sizes(self) -> list[tuple[str, int]]:
        return list(zip(LEVELS, self.results["groups"]["sizes"], strict=True))

    @cached_property
    def agreement_figure(self) -> str:
        figure = charts.agreement_beside_chance(self.results)
        return json.dumps(figure) if figure else ""

    @cached_property
    def groups_figure(self) -> str:
        is_worth_drawing = max(self.results["groups"]["sizes"]) >= SMALLEST_GROUP
        return json.dumps(charts.shares_by_group(self.questions, self.results)) if is_worth_drawing else ""
