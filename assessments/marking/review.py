"""An attempt's questions, marked, in the order in which its learner saw them."""

from dataclasses import dataclass
from typing import Any

from assessments.disclosure.guard import guard_for_review
from assessments.marking import api as marking
from assessments.models import Attempt, Response
from questions.models import Version


@dataclass
class Reviewed:
    version: Version
    options: list[dict[str, Any]]
    response: Response
    rule: marking.Rule
    outcome: marking.Outcome

    @property
    def has_original_key(self) -> bool:
        return self.rule.upholds(self.version.key)

    @property
    def texts(self) -> list[str]:
        return [option["text"] for option in self.options]

    @property
    def chosen(self) -> int | None:
        """A position in this attempt's order, as are the `accepted` ones."""
        return next((place for place, option in enumerate(self.options) if option["id"] == self.response.option), None)

    @property
    def accepted(self) -> list[int]:
        return [place for place, option in enumerate(self.options) if option["id"] in self.rule.accepted]

    @property
    def explanation(self) -> str:
        return self.version.explanation if self.has_original_key else ""


def review(attempt: Attempt, *, for_author: bool = False) -> list[Reviewed]:
    """Anyone but an author is shown nothing that gives away an answer in another test."""
    by_id = Version.objects.in_bulk([place["version"] for place in attempt.layout])
    if not for_author:
        guard = guard_for_review(attempt.learner, attempt.test)
        by_id = {pk: guard.shown(version) for pk, version in by_id.items()}
    rules = marking.rules(attempt.test.slots.all())
    responses = {response.slot_id: response for response in attempt.responses.all()}
    reviewed = []
    for place in attempt.layout:
        version, rule = by_id[place["version"]], rules[place["slot"]]
        response = responses.get(place["slot"]) or Response()
        outcome = rule.outcome(response.kind, response.option)
        reviewed.append(Reviewed(version, version.options_in(place["options"]), response, rule, outcome))
    return reviewed
