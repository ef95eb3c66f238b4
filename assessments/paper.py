"""An attempt's questions as its learner sees them: during the test, and marked afterwards."""

from dataclasses import dataclass
from typing import Any

from assessments import marking
from assessments.models import Attempt, Response
from questions.models import Version
from questions.templatetags.richtext import block, inline

Layout = list[dict[str, Any]]


def questions(layout: Layout) -> list[dict[str, Any]]:
    """HTML and positions only: no id, and nothing that differs between a key and a distractor."""
    versions = Version.objects.only("stem", "options", "is_markdown").in_bulk([place["version"] for place in layout])
    shown = []
    for place in layout:
        version = versions[place["version"]]
        options = [inline(option["text"], version) for option in version.options_in(place["options"])]
        shown.append({"stem": block(version.stem, version), "options": options})
    return shown


@dataclass
class Reviewed:
    version: Version
    options: list[dict[str, Any]]
    response: Response
    rule: marking.Rule
    outcome: marking.Outcome

    @property
    def has_original_key(self) -> bool:
        """The explanation and the options' feedback argue for it, so they are withheld once it is overruled."""
        return self.rule.accepted == {self.version.key} and not self.rule.is_void

    @property
    def explanation(self) -> str:
        return self.version.explanation if self.has_original_key else ""


def review(attempt: Attempt) -> list[Reviewed]:
    versions = Version.objects.in_bulk([place["version"] for place in attempt.layout])
    rules = marking.rules(attempt.test.slots.all())
    responses = {response.slot_id: response for response in attempt.responses.all()}
    reviewed = []
    for place in attempt.layout:
        version, rule = versions[place["version"]], rules[place["slot"]]
        response = responses.get(place["slot"]) or Response()
        outcome = rule.outcome(response.kind, response.option)
        reviewed.append(Reviewed(version, version.options_in(place["options"]), response, rule, outcome))
    return reviewed
