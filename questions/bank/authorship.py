"""Which words of a generated question are still the generator's, and which are an author's own."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from questions.bank.proofreading import plain_text
from questions.formats.text import richtext
from questions.formats.text.escaping import escape
from questions.generation import Shown, Text
from questions.models import Version


def words_of(version: Version) -> Text:
    """Without their formatting."""
    explanation = richtext.to_text(version.explanation) if version.is_markdown else version.explanation
    return Text(*plain_text(version), explanation)


def as_written_in(version: Version, generated: str) -> str:
    return escape(generated) if version.is_markdown else generated


class Authorship:
    def __init__(self, history: Sequence[Version], generated: Text | None) -> None:
        """`history` ends with the version in hand, and `generated` is how its own source now words it."""
        self.version, self.generated = history[-1], generated
        self._history = [(version, words_of(version)) for version in history]
        self.words = self._history[-1][1]
        self._firsts: dict[str, Version] = {}
        for version, words in self._history:
            self._firsts = dict.fromkeys(_texts(words), version) | self._firsts
        # A question in a copy of a course has no job, and its first version may be one that was edited.
        first = history[:1] if self.version.question.job_id and not history[0].editor_id else []
        swapped_or_corrected = (
            new for old, new in pairwise(history) if not new.editor_id or new.source["options"] != old.source["options"]
        )
        self._by_the_generator = {*first, *swapped_or_corrected}
        self._cosmetic = {new for old, new in pairwise(history) if new.item_id == old.item_id}

    @classmethod
    def of(cls, version: Version, generated: Text | None) -> "Authorship":
        earlier = version.question.versions.filter(number__lt=version.number).order_by("number")
        return cls([*(earlier if version.number > 1 else ()), version], generated)

    def is_own(self, text: str) -> bool:
        if not self.version.is_frozen or (self.generated and text in _texts(self.generated)):
            return False
        return self._firsts[text] not in self._by_the_generator

    def written_at(self, text: str) -> datetime:
        return self._firsts[text].created_at

    def shown(self) -> Shown:
        """Its options, and which of the source's options each one still is."""
        version, texts = self.version, self.words.options
        unedited = (
            (earlier, words)
            for earlier, words in self._history
            if not earlier.scores_are_stale and earlier.source["options"] == version.source["options"]
        )
        base, words = next(unedited, (None, self.generated))
        generated, ids = list(words.options if words else ()), base.option_ids if base else []
        places: list[int | None] = []
        for option_id, text in zip(version.option_ids, texts, strict=True):
            if text in generated:
                places.append(generated.index(text))
            elif option_id in ids and (not self.is_own(text) or self._firsts[text] in self._cosmetic):
                places.append(ids.index(option_id))
            else:
                places.append(None)
        return Shown(texts, version.answer, generated, places)


def _texts(words: Text) -> list[str]:
    return [words.stem, *words.options, words.explanation]
