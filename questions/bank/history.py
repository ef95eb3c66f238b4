"""A question's versions, each with what changed since the one before."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import compress
from typing import NamedTuple

from questions.models import Question, Version


class Difference(NamedTuple):
    part: str
    # Runs of text, each marked "same", "removed" or "added".
    runs: list[tuple[str, str]]


class Entry(NamedTuple):
    version: Version
    kind: str
    changes: list[Difference]


def history(question: Question) -> list[Entry]:
    """Newest first."""
    first, *later = question.versions.select_related("editor__user").order_by("number")
    entries, items = [Entry(first, "First version", [])], {first.item_id}
    for version in later:
        previous = entries[-1].version
        if version.item_id == previous.item_id:
            kind = "Cosmetic: statistics kept"
        else:
            kind = "Restored, with its statistics" if version.item_id in items else "Statistics start afresh"
        items.add(version.item_id)
        entries.append(Entry(version, kind, list(changes(previous, version))))
    return entries[::-1]


def changes(old: Version, new: Version) -> Iterator[Difference]:
    for part, (before, after) in changed_parts(old, new).items():
        yield Difference(part, list(_runs(before, after)))


def changed_parts(old: Version, new: Version) -> dict[str, tuple[str, str]]:
    before, after = _parts(old), _parts(new)
    return {part: (before[part], after[part]) for part in before if before[part] != after[part]}


def _parts(version: Version) -> dict[str, str]:
    return {
        "Stem": version.stem,
        "Options": "\n".join(version.texts),
        "Key": version.texts[version.answer],
        "Explanation": version.explanation,
        "Feedback": "\n".join(
            f"{text}: {reply}" for text, reply in zip(version.texts, version.feedback, strict=True) if reply
        ),
        "Kept in place": "\n".join(compress(version.texts, version.fixed)),
    }


def _runs(before: str, after: str) -> Iterator[tuple[str, str]]:
    old, new = (re.findall(r"\n|\w+ *|.", text) for text in (before, after))
    for operation, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if old_end > old_start:
            yield "same" if operation == "equal" else "removed", "".join(old[old_start:old_end])
        if new_end > new_start and operation != "equal":
            yield "added", "".join(new[new_start:new_end])
