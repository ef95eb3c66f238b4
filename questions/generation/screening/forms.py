"""Options that do not look alike: "Herbivore" beside "Omnivorous", or "Insects" beside "Spider"."""

from functools import cache

from ..distractors.candidates import Candidates
from ..words import dictionary, english

_ANY_NOUN = frozenset(["singular", "plural"])


class Forms:
    def __init__(self, candidates: Candidates) -> None:
        self.captions = candidates.captions
        self._casing = cache(self._find_casing)
        self._readings = cache(self._find_readings)

    def differ(self, key: int, other: int) -> bool:
        if self._casing(key) and {self._casing(key), self._casing(other)} == {"title", "sentence"}:
            return True
        return self._readings(key).isdisjoint(self._readings(other))

    def _find_casing(self, option: int) -> str:
        """ "Wind Turbine" beside "Tilt sensor" shows that two hands wrote them."""
        name = self.captions.name(option) or ""
        *before, last = name.split() or [""]
        if not before or not self.captions.is_english or not english.is_noun(last) or self.captions.is_renamed(option):
            return ""
        return "sentence" if last.islower() else "title" if dictionary.are_ordinary(name) else ""

    def _find_readings(self, option: int) -> frozenset[str]:
        """What an option can be taken for. "Red" is an adjective or a noun, and a name can stand beside any noun."""
        name = self.captions.in_lower_case(option)
        if english.is_demonym(name):
            return frozenset(["adjective", "name"])
        if not (self.captions.is_common(option) or (name.islower() and self.captions.is_english)):
            return _ANY_NOUN | {"name"}
        if english.describes(name):
            return frozenset(["adjective"])
        number = _ANY_NOUN if english.is_mass(name) else {"plural" if english.is_plural(name) else "singular"}
        return frozenset({*number, "adjective"} if english.is_plain_adjective(name) else number)
