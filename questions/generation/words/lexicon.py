"""A table of English words. It is compiled on first use and kept in the user's cache folder, as sorted lines."""

import json
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from config.cache_files import cache_file, kept

# Count it up with any change to `compiling`, or to the versions of its libraries.
FILE = "english-2.txt"
_LAST_LINE = b"\xff"  # it sorts after every word, and shows that the file is whole


class Entry(NamedTuple):
    spellings: Sequence[str] = ()  # in each case that the dictionary has, possessives too: "Ruby", "ruby", "ruby's"
    lemmas: Mapping[str, Sequence[str]] = {}  # by part of speech: NOUN, VERB, ADJ, ADV
    inflections: Mapping[str, Sequence[str]] = {}  # by Penn tag, commonest first


@lru_cache(maxsize=50_000)
def entry(word: str) -> Entry:
    lines, start = _table(), f"{word.lower()}\t".encode(errors="replace")
    line = lines[bisect_left(lines, start)]
    return Entry(*json.loads(line[len(start) :].decode())) if line.startswith(start) else Entry()


@cache
def _table() -> list[bytes]:
    return load(cache_file(FILE))


def load(path: Path) -> list[bytes]:
    """The table's lines. Where they cannot be kept, each process compiles its own."""
    return kept(path, _compiled, b"\n" + _LAST_LINE).split(b"\n")


def _compiled() -> bytes:
    from .compiling import entries

    lines = (f"{word}\t{json.dumps(rest, separators=(',', ':'))}".encode() for word, *rest in entries())
    return b"\n".join(sorted(lines))
