"""People's names, as they are sorted, searched for and made into usernames."""

import re
import unicodedata
from functools import cache

# Unicode names most letters after the plain one that they resemble: "L WITH STROKE", "DOTLESS I", "AE".
NAMED_AFTER = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:\w+ )*?([A-Z]{1,2})(?: WITH .*)?")
NAMED_OTHERWISE = {"ð": "d", "þ": "th", "ŋ": "ng", "ə": "e"}


def plain(name: str) -> str:
    """Without case, accents or punctuation: "Łukasz O’Neill-Åberg" is "lukasz oneill aberg". Other scripts stay."""
    return " ".join("".join(map(_plain_letter, unicodedata.normalize("NFKD", name).casefold())).split())


@cache
def _plain_letter(letter: str) -> str:
    kind = unicodedata.category(letter)
    if letter.isspace() or kind == "Pd":
        return " "
    if unicodedata.combining(letter) or kind[0] in "PC" or letter in "ʻʼ":
        return ""
    if found := NAMED_AFTER.fullmatch(unicodedata.name(letter, "")):
        return found[1].lower()
    return NAMED_OTHERWISE.get(letter, letter)
