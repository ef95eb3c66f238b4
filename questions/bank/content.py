"""What a question says, whether it was typed on a page, sent to the API, imported or generated."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from config.errors import InputError
from questions.formats.quiz import MOST_CHARACTERS, MOST_OPTIONS
from questions.models import Version


@dataclass(frozen=True)
class Content:
    stem: str
    options: Sequence[str]
    answer: int
    explanation: str = ""
    is_markdown: bool = False
    # These two have a value for each option, or are empty. With None, an edit leaves them as they are.
    feedback: Sequence[str] | None = None
    # Empty leaves it to the options' wording.
    fixed: Sequence[bool] | None = None

    @classmethod
    def of(cls, version: Version) -> "Content":
        return cls(
            version.stem,
            version.texts,
            version.answer,
            version.explanation,
            version.is_markdown,
            version.feedback if any(version.feedback) else [],
            version.fixed if version.has_own_order else [],
        )

    def as_version(self, **fields: Any) -> Version:
        """Not saved. Without a key, as while it is being typed, `answer` is -1."""
        options: list[dict[str, Any]] = [{"id": number, "text": text} for number, text in enumerate(self.options, 1)]
        for option, feedback in zip(options, self.feedback or (), strict=False):
            option.update({"feedback": feedback} if feedback else {})
        for option, is_fixed in zip(options, self.fixed or (), strict=False):
            option["fixed"] = is_fixed
        return Version(
            stem=self.stem,
            options=options,
            key=self.answer + 1,
            explanation=self.explanation,
            is_markdown=self.is_markdown,
            **fields,
        )

    def check(self) -> None:
        if not self.stem.strip():
            raise InputError("A question needs a stem.")
        if not 2 <= len(self.options) <= MOST_OPTIONS:
            raise InputError(f"A question needs at least two options, and at most {MOST_OPTIONS}.")
        if not 0 <= self.answer < len(self.options):
            raise InputError("Mark one of the options that you have written as the key.")
        if len(set(self.options)) < len(self.options):
            raise InputError("Two options are the same.")
        for name, values in (("feedback", self.feedback), ("fixed", self.fixed)):
            if values and len(values) != len(self.options):
                raise InputError(f"Give “{name}” a value for each option, or none.")
        parts = {"The stem": [self.stem], "An option": self.options, "The explanation": [self.explanation]}
        for part, texts in (parts | {"An option’s feedback": self.feedback or ()}).items():
            if any(len(text) > MOST_CHARACTERS for text in texts):
                raise InputError(f"{part} is longer than {MOST_CHARACTERS:,} characters, which is the limit.")
