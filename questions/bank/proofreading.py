"""What can be told from a question's text alone: its flaws, and the words to find it by."""

import json
import unicodedata
from collections.abc import Sequence

from questions.formats.text import richtext
from questions.generation.flaws import Flaw, flaws
from questions.models import Version

FLAW_NAMES = {
    "negative_stem": "Negative stem",
    "option_in_stem": "Option named in the stem",
    "shared_word": "Key echoes the stem",
    "key_length": "Key’s length stands out",
    "key_form": "Key’s form stands out",
    "grammatical_cue": "Grammar points to the key",
    "all_of_the_above": "All or none of the above",
    "repeated_option": "Repeated option",
    "overlapping_options": "Overlapping options",
    "broken_markup": "Broken formula or picture",
}


def plain_text(version: Version) -> tuple[str, list[str]]:
    """The stem and the options, without their formatting."""
    if not version.is_markdown:
        return version.stem, version.texts
    return richtext.to_text(version.stem), [richtext.to_text(text, inline=True) for text in version.texts]


def flaws_of(version: Version) -> list[Flaw]:
    """The version may be one that is still being typed, and have no key yet."""
    return _flaws(version, *plain_text(version))


def index_text(version: Version) -> None:
    """Call this whenever a version's text is set, before it is saved."""
    stem, options = plain_text(version)
    version.flaws = " ".join(sorted({flaw.code for flaw in _flaws(version, stem, options)}))
    version.search_text = folded("\n".join([stem, *options]))


def folded(text: str) -> str:
    """Without case or accents. SQLite itself ignores the case of ASCII letters only."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def _flaws(version: Version, stem: str, options: Sequence[str]) -> list[Flaw]:
    found = flaws(stem, options, version.answer if version.key in version.option_ids else -1)
    if version.is_true_false:
        # Its options are fixed words, so only its statement can be at fault.
        found = [flaw for flaw in found if flaw.code == "negative_stem"]
    if _asks_for_the_exception(version):
        found = [flaw for flaw in found if flaw.code != "negative_stem"]
    if version.is_markdown:
        faults = (
            fault for text in (version.stem, *version.texts, version.explanation) for fault in richtext.faults(text)
        )
        found += [Flaw("broken_markup", fault) for fault in dict.fromkeys(faults)]
    return found


def _asks_for_the_exception(version: Version) -> bool:
    """Its template wanted the NOT. An imported question may say so too."""
    source = version.source or json.loads(version.passed_on or "{}").get("source")
    return isinstance(source, dict) and source.get("form") == "except"
