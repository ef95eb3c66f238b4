"""An attempt's questions as its learner sees them: during the test, and marked afterwards."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from assessments.marking import api as marking
from assessments.models import Attempt, Response, Test
from questions.models import Version
from questions.templatetags.richtext import block, inline

Layout = list[dict[str, Any]]


def questions(test: Test, layout: Layout) -> list[dict[str, Any]]:
    """HTML and positions only: no id, and nothing that differs between a key and a distractor."""
    texts = rendered(test.join_code, frozenset(place["version"] for place in layout))
    shown = []
    for place in layout:
        stem, options = texts[place["version"]]
        shown.append({"stem": stem, "options": [options[option] for option in place["options"]]})
    return shown


@lru_cache(maxsize=32)
def versions(join_code: str, version_ids: frozenset[int]) -> dict[int, Version]:
    """Once for a whole class, as an approved version never changes. The code tells apart tests whose ids coincide."""
    return Version.objects.in_bulk(version_ids)


@lru_cache(maxsize=32)
def rendered(join_code: str, version_ids: frozenset[int]) -> dict[int, tuple[str, dict[int, str]]]:
    return {
        version.pk: (
            block(version.stem, version),
            {option["id"]: inline(option["text"], version) for option in version.options},
        )
        for version in versions(join_code, version_ids).values()
    }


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


def review(attempt: Attempt) -> list[Reviewed]:
    by_id = Version.objects.in_bulk([place["version"] for place in attempt.layout])
    rules = marking.rules(attempt.test.slots.all())
    responses = {response.slot_id: response for response in attempt.responses.all()}
    reviewed = []
    for place in attempt.layout:
        version, rule = by_id[place["version"]], rules[place["slot"]]
        response = responses.get(place["slot"]) or Response()
        outcome = rule.outcome(response.kind, response.option)
        reviewed.append(Reviewed(version, version.options_in(place["options"]), response, rule, outcome))
    return reviewed
