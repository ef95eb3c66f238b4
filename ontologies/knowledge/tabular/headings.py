"""What a heading says: its plain words, its unit, its language and the kind of thing under it.

The grammar is English. Other languages pass through unchanged.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
HINTS = {hint: set(words.split(", ")) for hint, words in _WORDS["headings"].items()}
LANGUAGE_NAMES = {
    name: language
    for language, names in _WORDS["languages"].items()
    for name in [language.lower(), *names.split(", ")]
    if len(name) > 3 or not name.isascii()
}
LANGUAGE_CODES = {
    code: language for language, names in _WORDS["languages"].items() for code in names.split(", ") if len(code) < 4
}

_PHRASE = re.compile(r"^is | (by|in|of|to|on|at|for|from|with|into|through|as|after)$")
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*(?:\([^()]*\)[^()\[\]]*)?)[)\]]")
_JOINTS = re.compile(r"_|(?<=[^\W\d]{2})\.(?=\w\w)|(?<=\w{3})\.(?=\w)|(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2})")
_LOST_POWER = re.compile(r"^10\^?([2-9]|[1-3]\d) ?(?=[a-zA-Z])")  # plain text makes "106 km" of 10⁶ km
_UNNAMED = re.compile(r"Column \d+|Unnamed: \d+")


class Variant(NamedTuple):
    """One of several columns that say the same in different languages."""

    language: str  # empty if it is not known
    marker: str  # the word of the heading that tells it
    original: str  # the heading of the English or unmarked one, or else of the first


def is_unnamed(heading: str) -> bool:
    return bool(_UNNAMED.fullmatch(heading))


@lru_cache(maxsize=4096)
def words(heading: str) -> tuple[str, ...]:
    """In lower case, and without what is in brackets."""
    return tuple(re.findall(r"[^\W_]+|[#%]", _JOINTS.sub(" ", _BRACKETS.sub("", heading)).lower()))


def is_a(hint: str, heading: str) -> bool:
    """Whether the whole heading is one of the hint's words, or its plural."""
    return _is_listed(hint, " ".join(words(heading)))


def ends_in(hint: str, heading: str) -> bool:
    return is_a(hint, heading) or any(_is_listed(hint, word) for word in words(heading)[-1:])


def mentions(hint: str, heading: str) -> bool:
    return is_a(hint, heading) or any(_is_listed(hint, word) for word in words(heading))


def is_usual(heading: str) -> bool:
    """Whether it has any word that headings often have."""
    return bool(language_of(heading)) or any(mentions(hint, heading) for hint in HINTS if hint != "unit")


def _is_listed(hint: str, text: str) -> bool:
    return text in HINTS[hint] or text.removesuffix("s") in HINTS[hint]


def plain(heading: str, marker: str = "") -> str:
    """As words that could stand in a sentence, without the word that marks the language."""
    text = re.sub(r"\(s\)|[?:*]+$|_eng?$", "", heading)
    if " " not in text and not text.lower().startswith(("half-", "runner-", "co-", "non-", "sub-")):
        text = re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})", " ", text)
    parts = _JOINTS.sub(" ", text).split()
    if " " not in text:  # the capitals of camel case mean nothing
        parts[1:] = [part.lower() if part.istitle() else part for part in parts[1:]]
    parts = [part for part in parts if part.strip("()[]").lower() != marker] or parts
    parts = [part.capitalize() if part.isupper() and len(part) > 3 and is_word(part) else part for part in parts]
    return " ".join(_WORDS["abbreviations"].get(part.lower().rstrip("."), part) for part in parts) or heading


def without_name(label: str) -> str:
    """Under "Country name" stand countries, but under "First name" stand names."""
    start, _, last = label.rpartition(" ")
    is_of_a_thing = last.lower() == "name" and is_word(start) and is_noun(start) and not is_a("name_qualifier", start)
    return start if is_of_a_thing and not is_a("given_name", label) and not is_a("family_name", label) else label


def without_unit(heading: str) -> tuple[str, str]:
    """The heading of a column of numbers, as what is measured and the unit."""
    heading = heading.replace("（", "(").replace("）", ")")
    for found in _BRACKETS.finditer(heading):
        rest = heading[: found.start()] + heading[found.end() :]
        if rest.strip() and not re.fullmatch(r"s|\d+|.*\b(19|20)\d\d\b.*", found[1]):  # "(2020)" is no unit
            return rest.strip(" _"), _LOST_POWER.sub(_raised, found[1].strip().removeprefix("in "))
    ending = re.fullmatch(r"(.+?)(?:[ _]in[ _]| ?/ ?|, |[ _.])([^ _.]+)", heading)
    return (ending[1], ending[2]) if ending and ending[2].lower() in HINTS["unit"] else (heading, "")


def _raised(power: re.Match[str]) -> str:
    return f"× 10{power[1].translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))} "


def language_of(heading: str) -> str:
    """The language that a heading names in full."""
    return next((LANGUAGE_NAMES[word] for word in _all_words(heading) if word in LANGUAGE_NAMES), "")


def variants(header: Sequence[str]) -> dict[str, Variant]:
    return _variants(tuple(header))


@lru_cache(maxsize=8)
def _variants(header: tuple[str, ...]) -> dict[str, Variant]:
    """A code such as "it" or "de" marks a language only beside a heading that is otherwise the same."""
    families: defaultdict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for heading in header:
        parts = _all_words(heading)
        families[parts][heading] = ""
        for position, word in enumerate(parts):
            if word in LANGUAGE_NAMES or (word.isalpha() and len(word) in (2, 3)):
                families[parts[:position] + parts[position + 1 :]][heading] = word
    found: dict[str, Variant] = {}
    for rest, markers in families.items():
        languages = {h: LANGUAGE_NAMES.get(marker) or LANGUAGE_CODES.get(marker, "") for h, marker in markers.items()}
        known, marked = sum(map(bool, languages.values())), sum(map(bool, markers.values()))
        if len(markers) > 1 and 2 * known > marked and (rest or known == len(markers)):
            original = min(markers, key=lambda heading: (bool(markers[heading]), languages[heading] != "English"))
            found |= {heading: Variant(languages[heading], marker, original) for heading, marker in markers.items()}
    return found


def _all_words(heading: str) -> tuple[str, ...]:
    return words(re.sub(r"[()\[\]]", " ", heading))


def kind_of_thing(heading: str) -> str:
    """What a column's values are: "Continent" says, but "Directed by" and "Eats" do not, and give ""."""
    text = re.sub(r"^has |\(.*\)", "", heading.replace("_", " "), flags=re.IGNORECASE).strip()
    meanings = _lemmas(text)
    is_verb = text.lower() in HINTS["verb"] or ("VERB" in meanings and "NOUN" not in meanings)
    return "" if is_verb or _PHRASE.search(text.lower()) or is_unnamed(heading) else singular(text)


def singular(heading: str) -> str:
    """A heading such as "official_languages" as a class's name: "Official language"."""
    start, space, last = " ".join(heading.replace("_", " ").split()).rpartition(" ")
    if last.lower().endswith("s"):
        # The dictionary lists many plurals as words in their own right; "species" and "physics" really are.
        lemmas = _lemmas(last).get("NOUN", (last,))
        if last not in lemmas or not last.lower().endswith(("ss", "us", "is", "ics", "species")):
            last = min(lemmas, key=len)
    elif last.lower() == "people":
        last = "person"
    name = start + space + last
    return name[:1].upper() + name[1:]


def is_plural(heading: str) -> bool:
    return singular(heading).lower() != " ".join(heading.replace("_", " ").lower().split())


def is_word(text: str) -> bool:
    return bool(_lemmas(text.lower()))


def is_noun(word: str) -> bool:
    """Words that the dictionary lacks, being technical or foreign, have the benefit of the doubt."""
    meanings = _lemmas(word.lower())
    return not meanings or "NOUN" in meanings


def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllLemmas  # slow to import, and the web server needs none of it

    return getAllLemmas(word) if word else {}
