"""What a user says about an upload's files. Pages import this, so it does not load NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from analytics.response_files.layout import Layout

MATCHES = {
    "": "As they look",
    "none": "Nothing",
    "ids": "The bank, by my own ids",
    "exported": "The bank, by ids in an export",
    "numbers": "The bank, by its numbers",
}
TEST = "test-"


@dataclass(frozen=True)
class Choices:
    questions: str = ""  # one of `MATCHES`, or `TEST` and a test's id
    cells: str = ""  # "scores" or "options"; empty leaves it to the cells
    group: str = ""  # a heading; empty means "group", if there is one
    same_people: str = ""  # "yes" or "no": are ids that the course already knows those learners?
    joins_calibration: bool = False
    # The rest are a `Layout`'s, as JSON can hold them.
    sheet: str = ""
    person: str = ""
    as_questions: Sequence[str] = ()
    ignored: Sequence[str] = ()
    rows: Mapping[str, str] = field(default_factory=dict)
    right_from: str = "full"
    versions_apart: bool = False

    def layout(self, *, has_persons: bool) -> Layout:
        """Without a table of persons, the groups are a column of the responses."""
        return Layout(
            person=self.person,
            questions=[heading for heading in self.as_questions if heading not in self.ignored],
            ignored=[*self.ignored, *[self.group] * bool(self.group and not has_persons)],
            rows={int(number): role for number, role in self.rows.items()},
            right_from=self.right_from,
            versions_apart=self.versions_apart,
        )
