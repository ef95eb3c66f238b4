"""Names and values that an author would have to mend before a learner saw them."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from string import ascii_lowercase

from ..source import literals
from ..words import english, spelling
from ..words.dictionary import is_known, is_listed, is_technical
from .captions import Captions
from .peers import ENOUGH, Group

NEARLY_ALL = 0.9
FEWEST_FOR_A_RULE = 10

_DAMAGED = re.compile(
    r"[\ufffd\u2500-\u257f]|[ÃÂ][\x80-\xbf]|â€|\d[ÂÎÃ]"  # read in the wrong encoding
    r"|&#?\w+;|%[0-9A-F]{2}|\\[A-Za-z(\"']|</[a-z]+>|<br ?/?>|ttps?://"  # escapes and markup
    r"|[a-z]{3}\W?\[[1-9]\d*\](?!\w)|^#[A-Z/0]+[!?]$| \w*[a-z]{3}[+*†‡]$"  # a footnote's mark, a spreadsheet's error
)
_SERIAL = re.compile(r"^[A-Za-z ]+[_-]?0\d[A-Z\d]*$")
_CUT_SHORT = re.compile(r"\([^)\]]*$")
# Whoever types a table has read every cell, so the rest are looked for in ontologies only.
_OBSCENE = re.compile(r"fuck|shit\b|\bcunts?\b|bitch|\bnigg(a|er)|asshole|\bporn", re.IGNORECASE)
_MISSHAPEN = re.compile(
    r"^[(,;:)]|\([^)]*$|[,;:(/&-]$|^[^(]*\)| [,;)]|\?\?|''|\w ?[{}>]|\w [:/] \w|\w[.(][A-Z][a-z]{3}"
)
_FROM_AN_IDENTIFIER = re.compile(
    r"(?<!itamin )\b[DL] [AEIOUY][a-z]|[a-z] [sS] [A-Za-z]"  # a lost apostrophe: "Coeur D Alene", "Crohn S Disease"
    r"|[a-z]{2}/[A-Za-z]{2}| (To|And|Of|The|With)$|\w ?\([^)]*\)$|[^\W\d]{22}|\b[A-Za-z]\d+[a-z]\d"
)
_LONG_WORD = re.compile(r"(?<![\w'’])[A-Z]?[a-z]{5,}(?![\w'’])")
_SOUND_ALIKE = ("aeiouy", "cksz", "gj")


class Fault(StrEnum):
    """As the author is told it."""

    DAMAGED = "It has damaged characters, markup or an obscene word."
    MADE_UP = "It is a date whose day looks made up."
    CODE = "It looks like a code or a placeholder."
    MISSHAPEN = "It looks cut short, or has lost or gained some punctuation."
    MISSPELT = "It looks misspelt, wrongly cased or run together."
    BAD_COMPANY = "Most of the names like it look garbled."


class Garbled:
    def __init__(self, captions: Captions) -> None:
        self.captions = captions
        self.peers = captions.peers
        self.identifiers = captions.identifiers
        self.fault = cache(self._find_fault)
        self._own_fault = cache(self._find_own_fault)
        self._is_mostly_garbled = cache(self._find_mostly_garbled)
        self._made_up_days = cache(self._find_made_up_days)

    def is_garbled(self, term: int) -> bool:
        return self.fault(term) is not None

    def _find_fault(self, term: int) -> Fault | None:
        """For an entity, a class or a value. Where most of its peers are garbled, the rest are not to be trusted."""
        if term >= len(self.captions.index.terms) or self.captions.is_renamed(term) or not self.captions.name(term):
            return None
        return self._own_fault(term) or (Fault.BAD_COMPANY if self._is_mostly_garbled(self.peers.of(term)) else None)

    def _find_mostly_garbled(self, group: Group) -> bool:
        named = [term for term in self.peers.sample(group) if self.captions.given(term)]
        faults = sum(not self.captions.is_renamed(term) and bool(self._own_fault(term)) for term in named)
        return 2 * faults > len(named) >= FEWEST_FOR_A_RULE and group.term not in self.peers.from_tables

    def _find_own_fault(self, term: int) -> Fault | None:
        name, group, kinds = self.captions.name(term) or "", self.peers.of(term), self.peers.kinds(term)
        is_in_a_table, is_typed = self.peers.is_in_a_table(term), self.identifiers.is_typed(term)
        if _DAMAGED.search(name) or (not is_in_a_table and _OBSCENE.search(name)):
            return Fault.DAMAGED
        if term in self.captions.verbatim or kinds & english.WORKS:  # a title can be anything, if it was typed
            return Fault.MISSHAPEN if not is_typed and name.endswith(" 1") else None
        is_numbered = term in self.captions.index.classes and name.endswith((" 1", " 2"))
        if _SERIAL.search(name) or ((is_numbered or kinds & {"identifier", "id", "code"}) and not is_in_a_table):
            return Fault.CODE
        if is_in_a_table:
            return Fault.MISSHAPEN if _CUT_SHORT.search(name) else None
        if day := literals.first_of_a_month(name):
            return Fault.MADE_UP if day in self._made_up_days(group) else None
        if _MISSHAPEN.search(name) or (not is_typed and _FROM_AN_IDENTIFIER.search(name)):
            return Fault.MISSHAPEN
        return Fault.MISSPELT if self.captions.is_english and self._is_misspelt(term, name, group) else None

    def _find_made_up_days(self, group: Group) -> set[str]:
        """Where only a year or a month was known: New Year's Day if it recurs, and any first if a fifth are such."""
        dates = [self.captions.given(value) or "" for value in self.peers.all(group)]
        firsts = list(filter(None, map(literals.first_of_a_month, dates)))
        if 5 * len(firsts) > len(dates) >= FEWEST_FOR_A_RULE:
            return set(firsts)
        return {"01-01"} if firsts.count("01-01") > 1 else set()

    def _is_misspelt(self, term: int, name: str, group: Group) -> bool:
        if term in self.peers.people:  # a surname in lower case, or several people
            return bool(re.search(r" [a-z]+$| & |, \S+ \w", name))
        if (tag := self.identifiers.tag(term)).lower() in english.AREAS:  # `NordicRegion` less its tag is no place
            return name.endswith(tag) or english.is_demonym(name)
        if self.identifiers.is_cased_with_care(term) and not (" " in name and name.istitle()):
            return False  # few terms of art are in a dictionary
        is_common, unknown = self.captions.is_common(term), _unknown_words(name)
        if any(map(_is_run_together, unknown)):
            return True
        # Most words that no dictionary has are just names, so their company must speak against them.
        is_plain = len(self.peers.names(group)) >= ENOUGH and self.peers.share(group, _is_in_plain_words) >= NEARLY_ALL
        if " " not in name:
            return is_plain and term in self.captions.index.individuals and " " in spelling.separated(name)
        # A name may be spelt any way, but hardly by leaving a letter out of a word.
        meant = (other for word in unknown for other in _corrections(word) if is_common or len(other) > len(word))
        return (is_common or is_plain) and any(map(is_listed, meant))


def _unknown_words(name: str) -> list[str]:
    return [word.lower() for word in _LONG_WORD.findall(name) if not (is_known(word) or is_technical(word))]


def _is_in_plain_words(name: str) -> bool:
    return all(" " in spelling.separated(word) for word in _unknown_words(name))


def _is_run_together(word: str) -> bool:
    """Two words may well be a compound that the dictionary lacks, but not "bankof" or "formerlygrey"."""
    return bool(re.search(r" .* |(ly|ing|ous) | (of|for|the|and)$|^(?=.{15}).* ", spelling.separated(word)))


def _corrections(word: str) -> Iterator[str]:
    """What a word would be but for one of the slips that people make. They seldom get its ends wrong."""
    for at in range(1, len(word) - 1):
        start, letter, rest = word[:at], word[at], word[at + 1 :]
        yield from (start + missing + letter + rest for missing in ascii_lowercase)
        yield from (start + other + rest for alike in _SOUND_ALIKE if letter in alike for other in alike)
        yield start + rest if letter == start[-1] else start + rest[0] + letter + rest[1:]
