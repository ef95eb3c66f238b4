"""How often a name's words are met, on the Zipf scale: 3 is once in a million words, and 6 once in a thousand."""

import re
import sys
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, partial
from unicodedata import combining, normalize
from zlib import crc32

from config.cache_files import cache_file, kept

# Count it up with any change to `_compiled`, or to wordfreq's lists.
FORMAT = 1
# wordfreq's lists end here, so it stands for any word that they lack.
RAREST = 1.0

_WORD = re.compile(r"[^\W\d_]\w*(?:['.][^\W\d_]+)*")
_LAST_ROW = b"\xff" * 8


def commonness(name: str, language: str = "en") -> float | None:
    """That of its rarest word; None if it has no word, as a number has none."""
    words = _WORD.findall(normalize("NFC", name).casefold().replace("’", "'"))
    table = _table(language.partition("-")[0])
    return min([_either_spelling(word.removesuffix("'s"), table) for word in words], default=None)


def _either_spelling(word: str, table: Sequence[int]) -> float:
    """Most writers leave the accents off a foreign name."""
    if word.isascii():
        return _zipf(word, table)
    return max(_zipf(word, table), _zipf("".join(c for c in normalize("NFD", word) if not combining(c)), table))


def _zipf(word: str, table: Sequence[int]) -> float:
    start = _row(word, 0)
    centibels = table[bisect_left(table, start)] - start
    return 9 - centibels / 100 if centibels < 1 << 16 else RAREST


def _row(word: str, centibels: int) -> int:
    """Rows sort by word, and hold a checksum in its place: the table then loads without being parsed."""
    encoded = word.encode(errors="replace")
    return crc32(encoded) << 24 | len(encoded) % 256 << 16 | centibels


@cache
def _table(language: str) -> Sequence[int]:
    """Importing wordfreq and unpacking a list would take longer than writing hundreds of questions."""
    language = language if re.fullmatch("[a-z]{2,3}", language) else "en"
    path = cache_file(f"frequencies-{language}-{FORMAT}-{sys.byteorder}.bin")
    return array("Q", kept(path, partial(_compiled, language), _LAST_ROW))


def _compiled(language: str) -> bytes:
    """A language without a list gets the English one, which knows many names."""
    import wordfreq

    bands = wordfreq.get_frequency_list(language if language in wordfreq.available_languages() else "en")
    return array("Q", sorted(_row(word, band) for band, words in enumerate(bands) for word in words)).tobytes()
