"""Text in an old encoding does not say which it is in. A library guesses, and the author may know better."""

import codecs
import re
from itertools import islice

from config.errors import InputError

ENCODINGS = {
    "cp1252": "Western European",
    "mac-roman": "Western European, from an old Mac",
    "cp850": "Western European, from MS-DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "utf-8": "Unicode",
}
WORDS_SHOWN = 4


def encoding_of(file: str, data: bytes, chosen: str = "") -> str:
    """A choice holds only for a file that is not Unicode, as the next version of the same table may well be."""
    import chardet

    guessed = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) or 1)["encoding"]
    if guessed is None:
        raise InputError(f"{file}: this is not a text file.")
    guessed, chosen = standard_name(guessed), standard_name(chosen or guessed)
    return guessed if is_sure(guessed) else chosen


def standard_name(encoding: str) -> str:
    try:
        b" ".decode(encoding, errors="replace")  # refuses codecs that are not for text
    except (LookupError, ValueError) as error:
        raise InputError(f"“{encoding}” is not an encoding. Some that are: {', '.join(ENCODINGS)}.") from error
    return codecs.lookup(encoding).name


def is_sure(encoding: str) -> bool:
    return encoding.startswith(("utf", "ascii"))


def decode(file: str, data: bytes, encoding: str = "") -> str:
    """The text of a file in any common encoding."""
    if "\0" in (text := data.decode(encoding or encoding_of(file, data), errors="replace")):
        raise InputError(f"{file}: this is not a text file.")
    return text.removeprefix("\ufeff")


def accented_words(data: bytes) -> bytes:
    """A few words that would show a wrong guess, each with a letter that the others lack."""
    seen: set[int] = set()
    words: list[bytes] = []
    for word in islice((found[0] for found in re.finditer(rb"[\x40-\xff]+", data) if not found[0].isascii()), 1000):
        if len(words) < WORDS_SHOWN and (letters := {byte for byte in word if byte > 127} - seen):
            seen |= letters
            words.append(word[:30])
    return b", ".join(words)


def spellings(words: bytes, current: str) -> dict[str, str]:
    """The words as each encoding that could be meant would spell them, and its name, for someone to choose from."""
    spelt = {encoding: words.decode(encoding, errors="replace") for encoding in [*ENCODINGS, current]}
    return {
        encoding: f"{text} ({ENCODINGS.get(encoding, encoding)})"
        for encoding, text in spelt.items()
        if encoding == current or (text.isprintable() and "\ufffd" not in text)
    }
