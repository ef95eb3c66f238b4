"""Names that tell things apart for a computer, and say nothing to a learner: "Claim 055", "Sensor 3", "PRG"."""

import re
from functools import cache

from ..words import dictionary, english
from .captions import Captions
from .peers import ENOUGH, Group

_CODES = english.word_set("identifier id code")
_SERIAL = re.compile(r"(?<![\d.,:])0\d\d(?!\d)|[a-z] 0\d$")
_CAPITALS = re.compile(r"\b[A-Z]{2,}\b")
_NUMBERED = re.compile(r"[a-z] 0?[12]$")
# Their members are known by number.
_IN_SERIES = english.word_set(
    "route road highway line chapter act scene stage phase level group period generation season episode round week day"
    " grade class type zone district symphony article amendment law layer step chromosome"
)


class Codes:
    def __init__(self, captions: Captions) -> None:
        self.captions = captions
        self.peers = captions.peers
        self._go_by_codes = cache(self._find_codes)
        self._are_labelled = cache(self._find_labelled)

    def is_a_code(self, term: int, name: str) -> bool:
        if self.peers.kinds(term) & _CODES or _SERIAL.search(name):
            return True
        if not self.captions.is_english:
            return False
        if term in self.peers.people:  # "Patient 4", beside people with names
            return name.rpartition(" ")[2].isdigit() and self._is_rarely_numbered(self.peers.of(term))
        if self._is_two_letters(term) or self._go_by_codes(self.peers.of(term)) or self._lacks_its_label(term, name):
            return True
        if self.captions.identifiers.is_cased_with_care(term):
            return False
        return (
            self._is_numbered_alone(term, name) or self._is_a_placeholder(term, name) or self._is_a_letter(term, name)
        )

    def _is_two_letters(self, term: int) -> bool:
        """ "vu" for vulnerable, and "it" beside "de", but not "ox" or "Mg"."""
        name = self.peers.given(term) or ""
        if len(name) != 2 or not name.islower() or self.captions.is_symbol(term):
            return False
        names = self.peers.names(self.peers.of(term))
        return not dictionary.is_ordinary(name) or all(len(other) == 2 and other.islower() for other in names)

    def _is_a_letter(self, term: int, name: str) -> bool:
        """`A` and `B` may be grades, but not beside `R1` and `R2`."""
        if len(name) > 1:
            return False
        names = self.peers.names(group := self.peers.of(term))
        return len(names) < len(self.peers.sample(group)) and all(len(other) == 1 for other in names)

    def _is_numbered_alone(self, term: int, name: str) -> bool:
        """ "Lion 1" beside "Zebra", but not beside "Lion 2" and "Lion 3"."""
        if not _NUMBERED.search(name):
            return False
        names = self.peers.names(group := self.peers.of(term))
        is_generic = term in self.captions.index.classes or name.split()[0].lower() in self.peers.kinds(term)
        are_nouns = 2 * sum(map(self.captions.is_common, self.peers.sample(group))) > len(names)
        return (is_generic or are_nouns) and self._is_rarely_numbered(group)

    def _is_rarely_numbered(self, group: Group) -> bool:
        names = self.peers.names(group)
        return 2 * sum(name[-1].isdigit() for name in names) < len(names)

    def _is_a_placeholder(self, term: int, name: str) -> bool:
        """`Sensor3` and `ClaySoil1` were only numbered to tell them apart."""
        *words, number = name.lower().split()
        if not words or not number.isdigit() or self.captions.names.is_labelled(term) or words[-1] in _IN_SERIES:
            return False
        names = self.peers.names(self.peers.of(term))
        return words[-1] in self.peers.kinds(term) and any(other.endswith(" 1") for other in names)

    def _lacks_its_label(self, term: int, name: str) -> bool:
        """Where its peers have labels, an identifier such as `c_cough` was not meant to be read."""
        if self.captions.names.is_labelled(term) or term not in self.captions.index.individuals:
            return False
        is_plain = all(len(word) > 1 and (word.istitle() or dictionary.is_known(word)) for word in name.split())
        return not is_plain and self._are_labelled(self.peers.of(term))

    def _find_codes(self, group: Group) -> bool:
        """Places that go by "PRG" and "CZ", and terms of another vocabulary that come with neither label nor class."""
        terms = self.peers.sample(group) & self.captions.index.named
        has_codes = 2 * sum(bool(_CAPITALS.search(self.peers.given(t) or "")) for t in terms) > len(terms) >= ENOUGH
        if group.role == "members":
            return has_codes and self.peers.head(group.term) in english.AREAS | {"airport"}
        return has_codes and group.role == "values" and not self._are_labelled(group)

    def _find_labelled(self, group: Group) -> bool:
        sample = self.peers.sample(group)
        return 2 * sum(map(self.captions.names.is_labelled, sample)) > len(sample)
