"""Options that look like what the stem tells. Either all of them do, or the key must not."""

import re
from functools import cache, lru_cache

from pyroaring import BitMap

from ..distractors.candidates import Candidates
from ..words import english
from ..words.patterns import unaccented

# A word this long is not found within a name by chance.
LONG_WORD = 6
MORPHEME = 5
SHORT_FORM = 4
# Beyond this, a pool is too large to be read for look-alikes, and has other questions to give.
MOST_READ = 400

_WORD = re.compile(r"[^\W\d_]{3,}|\d+")
_COMMON_ENDING = re.compile(r"(ion|ing|ment|ity|ical|ian|ive|ed|er|ous|al|ic|land|son|ton|ine)s?$")


class Cues:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.text = candidates.text
        self._letters = cache(lambda option: _reading(self.text(option))[2])
        self._telling_words = cache(self._find_telling_words)

    def between(self, told: int, option: int) -> frozenset[str]:
        """What an option has of something told: its words, or its first letters, or its initials."""
        asked, name = self.text(told), self.text(option)
        words, roots, letters = _reading(name)
        found = [w for w in self._telling_words(told) if english.root(w) in roots or _is_hidden(w, words, letters)]
        return frozenset(found) or _looks(asked, name)

    def as_alike(self, told: int, key: int, pool: BitMap) -> BitMap:
        """Those of a pool that look as much like what is told as the key does."""
        if not (cues := self.between(told, key)):
            return pool
        if len(pool) > MOST_READ:
            return BitMap()
        cue, letters = min(sorted(cues), key=len), self._letters
        if len(cue) == 1 and cue.isalpha():  # a quick first cut
            likely = [other for other in pool if letters(other)[:1] == unaccented(cue)]
        else:
            likely = [other for other in pool if cue[:3] in letters(other) or cue[-MORPHEME:] in letters(other)]
        return BitMap([other for other in likely if cues <= self.between(told, other)])

    def is_named_for(self, told: int, option: int) -> bool:
        """Whether the option's name has all the telling words of the other's."""
        words = self._telling_words(told)
        return bool(words) and words <= self.between(told, option)

    def _find_telling_words(self, told: int) -> frozenset[str]:
        """The words of a name but those that only say what it is: "Merlot" in "Merlot grape"."""
        candidates, words = self.candidates, _reading(self.text(told))[0]
        nouns = " ".join(candidates.captions.noun(cls) or "" for cls in candidates.owners.facts.types(told))
        return words - _reading(nouns)[0]


def _is_hidden(word: str, others: frozenset[str], letters: str) -> bool:
    """Whether a word, or either end of a long one, is within a name: "cafe" in "Cafeteria", "euploid" in "diploid"."""
    if len(word) < LONG_WORD:
        return len(word) > 3 and any(other.startswith(word) for other in others)
    return word[:MORPHEME] in letters or (word[-MORPHEME:] in letters and not _COMMON_ENDING.search(word))


def _looks(one: str, other: str) -> frozenset[str]:
    """ "Ser" and "Serine", "flee" and "fled", "Mg" and "magnesium", "UN" and "United Nations"."""
    if one[:1].casefold() != other[:1].casefold() or not one[:1].isalpha():
        return frozenset()
    shorter, longer = sorted((one.casefold(), other.casefold()), key=len)
    shared = 1 + (shorter[:2] == longer[:2] != shorter[0])
    if " " not in shorter and (len(shorter) <= SHORT_FORM or (" " not in longer and shared > 1)):
        are_initials = len(shorter) > 1 and shorter == "".join(word[0] for word in longer.split())
        return frozenset([shorter[0], shorter[:shared], shorter if are_initials else shorter[0]])
    return frozenset()


@lru_cache(maxsize=50_000)
def _reading(name: str) -> tuple[frozenset[str], frozenset[str], str]:
    letters = unaccented(name).casefold()
    words = frozenset(_WORD.findall(letters)) - english.FUNCTION_WORDS
    return words, frozenset(map(english.root, words)), letters.replace(" ", "")
