"""What a user may say about a file of responses. Pages import this, so it does not load NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from config.errors import InputError

NOBODY = "-"
ROW_ROLES = {"person": "A person", "key": "The key", "possible": "Points possible", "ignored": "Not read"}
PARTIAL_CREDIT = {"full": "Only full marks", "half": "Half marks or more", "any": "Any marks"}


class UnclearError(InputError):
    """The files may be fine, but the user must say how to read them."""


@dataclass(frozen=True)
class Layout:
    """Whatever is left empty is decided from the data."""

    person: str = ""  # a heading, or `NOBODY` to make each row a person of its own
    questions: Sequence[str] = ()  # headings of questions, whatever they look like
    ignored: Sequence[str] = ()  # headings, or ids of questions
    rows: Mapping[int, str] = field(default_factory=dict)  # one of `ROW_ROLES`, by the row's number
    right_from: str = "full"  # one of `PARTIAL_CREDIT`
    versions_apart: bool = False  # for a paper whose versions put the questions in different orders
