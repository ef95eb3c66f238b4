"""What GIFT and Moodle XML share: categories, and titles that serve as ids."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from questions.formats.record import Record, one_line
from questions.formats.text import richtext

NO_CATEGORY = "Default for Ontoquiz"
TITLE_LENGTH = 60


def concept_of(category: str) -> str:
    """The last step of a path such as $course$/top/Trees/Heaps, in which // is a slash."""
    name = re.findall(r"(?:[^/]|//)+", category.strip() or "top")[-1:]
    concept = "".join(name).replace("//", "/").strip()
    return "" if re.fullmatch(r"\$\w+\$|top|Default for .*", concept) else concept


def with_categories(records: Sequence[Record]) -> Iterator[tuple[str, Record]]:
    """Each question, after the path of its category wherever that changes."""
    concept = ""
    for record in records:
        name = re.sub("^/", " /", record.concept or NO_CATEGORY).replace("/", "//")
        yield (f"$course$/top/{name}" if record.concept != concept else ""), record
        concept = record.concept


def title_of(record: Record) -> str:
    return record.id or richtext.summary(record.stem)[:TITLE_LENGTH].strip() or "Question"


def use_titles_as_ids(records: Sequence[Record]) -> None:
    """Few authors fill in Moodle's id, but many title their questions Q1, Q2. A repeated title identifies nothing."""
    titles = [one_line(record.extra.pop("title", ""))[:200] for record in records]
    uses = Counter(titles) + Counter(record.id for record in records)
    for record, title in zip(records, titles, strict=True):
        if not record.id and uses[title] == 1 and title != title_of(record):
            record.id = title
