"""An attempt's questions as its learner sees them during the test."""

from functools import lru_cache
from typing import Any

from assessments.models import Test
from questions.models import Version
from questions.templatetags.richtext import block, inline

Layout = list[dict[str, Any]]


def questions(test: Test, layout: Layout) -> list[dict[str, Any]]:
    """HTML and positions only: no id, and nothing that differs between a key and a distractor."""
    texts = rendered(test.join_code, frozenset(place["version"] for place in layout))
    shown = []
    for place in layout:
        stem, options, is_lettered = texts[place["version"]]
        shown.append(
            {"stem": stem, "options": [options[each] for each in place["options"]], "is_lettered": is_lettered}
        )
    return shown


@lru_cache(maxsize=32)
def versions(join_code: str, version_ids: frozenset[int]) -> dict[int, Version]:
    """Once for a whole class, as an approved version never changes. The code tells apart tests whose ids coincide."""
    return Version.objects.in_bulk(version_ids)


@lru_cache(maxsize=32)
def rendered(join_code: str, version_ids: frozenset[int]) -> dict[int, tuple[str, dict[int, str], bool]]:
    return {
        version.pk: (
            block(version.stem, version),
            {option["id"]: inline(option["text"], version) for option in version.options},
            # Options that all keep their places may name each other, as "Both A and B" does.
            all(version.fixed) and not version.is_true_false,
        )
        for version in versions(join_code, version_ids).values()
    }
