"""What an author has set about how questions read. It is keyed by handles, which outlive an ontology's version."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from config.errors import InputError

from .words.patterns import is_in_english

SLOT = "{}"
DIRECTIONS = ("out", "in")

_PLACEHOLDER = re.compile(r"\{\w*\}")


class FixedWord(NamedTuple):
    default: str
    description: str


FIXED_WORDS = {
    "which": FixedWord("Which {class} {conditions}?", "A stem that names the class of its options"),
    "which_of_these": FixedWord("Which of these {conditions}?", "Any other stem"),
    "is_a": FixedWord("is a {}", "Belonging to a class"),
    "kind_of": FixedWord("is a kind of {}", "Being a subclass"),
    "falls_under": FixedWord("falls under {}", "Being a narrower concept"),
    "and": FixedWord("and", "Joins conditions, and the items of a list"),
    "both": FixedWord("both {first} and {second}", "Two things in one condition"),
    "not": FixedWord("{fact}, not {asked}", "In an explanation: the one value that a distractor has"),
    "but_not": FixedWord("{fact}, but not {asked}", "In an explanation: the several values that a distractor has"),
    "false": FixedWord("It is false that {fact}", "In an explanation: a yes-or-no property of a distractor"),
    "only": FixedWord("{option} is ruled out, as only {fact}", "In an explanation: what is true of the key alone"),
    "others": FixedWord("{} others", "In an explanation: the end of a long list"),
    "ruled_out": FixedWord("What is known of {} rules it out", "In an explanation, when the facts have no names"),
    "term": FixedWord("Which term matches this definition? {}", "A stem that tells a definition"),
    "meaning": FixedWord("What does {} mean?", "A stem that asks for a definition"),
    "or": FixedWord("or", "In an explanation: joins the wrong options"),
    "most": FixedWord("Which of these has the highest {}?", "A comparison"),
    "least": FixedWord("Which of these has the lowest {}?", "A comparison"),
}


@dataclass(frozen=True)
class Wording:
    language: str = "en"
    names: Mapping[str, str] = field(default_factory=dict)
    off: frozenset[str] = frozenset()
    phrases: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Wording":
        """Blank entries stand for the defaults."""
        try:
            if isinstance(stored.get("off"), str):
                raise InputError("In the wording, “off” is a list of IRIs.")
            phrases = {iri: _filled(by_direction) for iri, by_direction in stored.get("phrases", {}).items()}
            wording = cls(
                language=(stored.get("language") or "en").strip().lower(),
                names=_filled(stored.get("names", {})),
                off=frozenset(stored.get("off", ())),
                phrases={iri: by_direction for iri, by_direction in phrases.items() if by_direction},
                words=_filled(stored.get("words", {})),
            )
        except (AttributeError, TypeError) as error:
            raise InputError("The wording must be an object of language, names, off, phrases and words.") from error
        wording._check()
        return wording

    def as_json(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "names": dict(self.names),
            "off": sorted(self.off),
            "phrases": {iri: dict(by_direction) for iri, by_direction in self.phrases.items()},
            "words": dict(self.words),
        }

    @cached_property
    def in_english(self) -> bool:
        """Whether stems are framed in English, whatever the language of the names within them."""
        frames = map(self.word, ("which", "which_of_these"))
        return all(map(is_in_english, frames))

    def word(self, key: str) -> str:
        return self.words.get(key) or FIXED_WORDS[key].default

    def fill(self, key: str, **parts: str) -> str:
        """A fixed word with its placeholders filled. The author's text is never a format string."""
        return _PLACEHOLDER.sub(lambda found: parts.get(found[0][1:-1], found[0]), self.word(key))

    def both(self, names: Sequence[str]) -> str:
        return self.fill("both", first=names[0], second=names[1]) if len(names) == 2 else self.listed(names)

    def listed(self, items: Sequence[str], joined_by: str = "and") -> str:
        if len(items) == 1:
            return items[0]
        conjunction = f" {self.word(joined_by)} "
        # A comma keeps two "and"s apart.
        comma = "," if any(conjunction in item for item in items) else ""
        return f"{', '.join(items[:-1])}{comma}{conjunction}{items[-1]}"

    def _check(self) -> None:
        for by_direction in self.phrases.values():
            for direction, phrase in by_direction.items():
                if direction not in DIRECTIONS:
                    raise InputError(f"A phrase's direction is “out” or “in”, not “{direction}”.")
                if phrase.count(SLOT) != 1:
                    raise InputError(f"The phrase “{phrase}” needs one {SLOT} to mark where the other thing goes.")
        for key, text in self.words.items():
            if key not in FIXED_WORDS:
                raise InputError(f"“{key}” is not one of the fixed words: {', '.join(FIXED_WORDS)}.")
            needed = _PLACEHOLDER.findall(FIXED_WORDS[key].default)
            if sorted(_PLACEHOLDER.findall(text)) != sorted(needed):
                places = f"{' and '.join(needed)}, once and nothing else in braces" if needed else "nothing in braces"
                raise InputError(f"“{text}” must have {places}.")


def without_slots(name: str) -> str:
    """A name that is to be built into a phrase, where its own braces must not be taken for the slot."""
    return name.replace(SLOT, "{ }")


def _filled(texts: Mapping[str, str]) -> dict[str, str]:
    return {key: " ".join(text.split()) for key, text in texts.items() if text and text.strip()}
