"""One question, as every reader gives it and every writer takes it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .option_order import fixed_by_wording
from .text.escaping import escape, unescape
from .text.images import names_in

TRUE_AND_FALSE = ["True", "False"]
GENERATED = ("source", "scores", "rank", "level", "valid", "clues")

# What XML or PostgreSQL cannot hold, and line ends other than \n.
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub("", _LINE_END.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


@dataclass
class Record:
    """The stem, options, explanation and feedback are Markdown. `answer` is the key's position, from 0."""

    stem: str
    options: list[str]
    answer: int
    explanation: str = ""
    # For each option, what to tell a learner who chose it. It is empty if no option has any.
    feedback: list[str] = field(default_factory=list)
    id: str = ""
    concept: str = ""
    tags: list[str] = field(default_factory=list)
    creator: str = ""
    rating: float | None = None
    difficulty: float | None = None
    difficulty_sd: float | None = None
    difficulty_source: str = ""
    # For each option, whether it keeps its place in a shuffle. It is empty if their wording says just that.
    fixed: list[bool] = field(default_factory=list)
    # The other fields of a JSON line, such as a generated question's source and scores.
    extra: dict[str, Any] = field(default_factory=dict)
    # Where it is in its file, and whether it lost something on the way that a learner may need.
    place: str = field(default="", compare=False)
    is_incomplete: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        self.stem, self.explanation = _tidy(self.stem), _tidy(self.explanation)
        self.options = [_tidy(option) for option in self.options]
        feedback = [_tidy(text) for text in self.feedback] + [""] * len(self.options)
        self.feedback = feedback[: len(self.options)] if any(feedback) else []
        if len(self.fixed) != len(self.options) or (self.fixed and tuple(self.fixed) == self._fixed_by_wording):
            self.fixed = []
        self.id, self.concept, self.creator = one_line(self.id), one_line(self.concept), one_line(self.creator)
        self.tags = list(dict.fromkeys(filter(None, map(one_line, self.tags))))

    @property
    def texts(self) -> list[str]:
        return [self.stem, *self.options, self.explanation, *self.feedback]

    @property
    def _fixed_by_wording(self) -> tuple[bool, ...]:
        return fixed_by_wording(tuple(self.options))

    @property
    def kept_in_place(self) -> Sequence[bool]:
        """For each option, for whichever reason. Every system knows not to shuffle True and False."""
        return [False, False] if self.options == TRUE_AND_FALSE else self.fixed or self._fixed_by_wording

    @property
    def is_never_shuffled(self) -> bool:
        return all(self.fixed or self._fixed_by_wording)

    def fixing(self, fixed: Sequence[bool]) -> "Record":
        """With these kept in place too. Other systems shuffle unless they are told, so their silence is no choice."""
        if not any(fixed):
            return self
        return replace(self, fixed=[any(reasons) for reasons in zip(fixed, self._fixed_by_wording, strict=True)])

    @property
    def choices(self) -> Iterable[tuple[str, bool, str]]:
        """Each option, whether it is the key, and its feedback."""
        for position, option in enumerate(self.options):
            yield option, position == self.answer, self.feedback[position] if self.feedback else ""

    def with_texts(self, change: Callable[[str], str]) -> "Record":
        return replace(
            self,
            stem=change(self.stem),
            options=[change(option) for option in self.options],
            explanation=change(self.explanation),
            feedback=[change(text) for text in self.feedback],
        )

    def plain_texts(self) -> Mapping[str, str] | None:
        """Each text without its Markdown escapes, or None if one of them has formatting."""
        plain = {}
        for text in self.texts:
            if (unescaped := unescape(text)) is None:
                return None
            plain[text] = unescaped
        return plain


def pictures_in(records: Iterable[Record]) -> list[str]:
    return names_in(*(text for record in records for text in record.texts))


def generated_fields(question: Mapping[str, Any]) -> dict[str, Any]:
    """The `extra` of a generated question, from its fields in the generator or in the bank."""
    template = question["source"].get("template")
    stem = template.get("stem") if isinstance(template, dict) else None
    return ({"template": stem} if stem else {}) | {
        name: question[name] for name in GENERATED if question[name] is not None
    }


def from_plain(text: str) -> str:
    return escape(printable(text).strip())


def _tidy(text: str) -> str:
    return printable(text).strip()
