"""Whether a name is a common noun or an adjective ("herbivore", "naloxone") or a proper name ("Ruby", "Queen").

It is settled for a whole group at once, by what the group is called and by how ordinary its words are.
"""

import re
from functools import cache, lru_cache

from ..words import dictionary, english, spelling
from ..words.lists import word_list
from .identifiers import Identifiers
from .peers import Group, Peers

PROPER_KINDS = word_list("proper-kinds") | english.WORKS
COMMON_KINDS = word_list("common-kinds") | english.STUFFS | english.BODY_PARTS | english.CREATURES

# What a word counts for, where an ordinary one counts for 1 and any other for 0.
EITHER = 2 / 3  # "Ruby"
TECHNICAL = 0.9
# How ordinary a group's names must be on average.
ORDINARY = 0.72
MIXED = 0.6
ORDINARY_IF_EXPECTED = 0.35
FEWEST_IN_A_SERIES = 5
ALL_BUT_A_FEW = 0.9

_BINOMIAL = re.compile(r"[A-Z][a-z]*\.? [a-z]+(us|[aiox]|um|[^st]is|ae|ns)")
_CODE = re.compile(r"\b[A-Z\d]+\b")


class Commonness:
    def __init__(self, peers: Peers, identifiers: Identifiers) -> None:
        self.peers = peers
        self.index = peers.index
        self.identifiers = identifiers
        self._are_common = cache(self._find_common)
        self._ordinariness = cache(self._find_ordinariness)

    def is_titled(self, term: int) -> bool:
        """Whether a thing is of a kind that has proper names."""
        nouns = self.peers.kinds(term) | self.peers.nouns(self.peers.of(term))
        return term not in self.index.classes and (term in self.peers.people or not PROPER_KINDS.isdisjoint(nouns))

    def lacks_its_capitals(self, term: int) -> bool:
        """Whether a whole group was typed in lower case, names and all: "new jersey" beside "ohio"."""
        group, share = self.peers.of(term), self.peers.share
        return share(group, str.islower) > ALL_BUT_A_FEW and share(group, _has_a_proper_word) > 1 / 3

    def is_common(self, term: int) -> bool:
        if self.is_titled(term):
            return False
        name, group = self.identifiers.spelt(term), self.peers.of(term)
        head, is_careful = _head(name), self.identifiers.is_cased_with_care(term)
        is_a_class = term in self.index.classes and term not in self.index.individuals
        above = (self.peers.head(cls) for cls in self.index.superclasses(term) if cls != term)
        if is_a_class and " " in name and head.lower() in above:
            return True  # a variety of what is above it, even if that is a name: "young Stilton"
        if not head or (spelling.is_proper(head) and not (english.is_demonym(head) and self._are_common(group))):
            return False
        if is_careful and name[0].islower():
            return not self.lacks_its_capitals(term)
        is_a_label = is_careful and term in self.index.named and not self.peers.is_in_a_table(term)
        if is_a_label and self.peers.share(group, str.islower) >= 1 / 5:
            return _is_a_plain_phrase(name)  # else its capital is meant: "Bloom filter" beside "skip list"
        if is_a_class:  # it is, unless it is one of a series of names
            is_a_kind = dictionary.is_ordinary(head) and (self.index.members(term) or self.index.subclasses(term)[1:])
            is_in_a_series = len(self.peers.all(group)) >= FEWEST_IN_A_SERIES and self._ordinariness(group) < MIXED
            return bool(is_a_kind) or not is_in_a_series or self._are_common(group)
        if not self._are_common(group):
            has_capitals = self.peers.share(group, str.islower) < 1 / 2  # or else "new jersey" would be one
            return has_capitals and _is_a_plain_phrase(name) and not _is_latin(name)
        # In mixed company, a word that is neither known nor learned is a name, as a brand is among drugs.
        return not name.startswith("The ") and (self._ordinariness(group) >= MIXED or _ordinariness(name) > 0)

    def _find_common(self, group: Group) -> bool:
        names, nouns = self.peers.names(group), self.peers.nouns(group)
        if self.peers.share(group, _is_latin) > 1 / 3 and not nouns & (english.BODY_PARTS | english.STUFFS):
            return False  # species
        if nouns & COMMON_KINDS:
            return self._ordinariness(group) >= ORDINARY_IF_EXPECTED
        if self.peers.share(group, english.is_plain_adjective) > 1 / 2 and len(names) > 1:
            return True  # Red, Brown and White are surnames too
        # Common nouns are often one word. Names that mostly have several, each with a capital, are titles.
        is_typed = any(map(self.identifiers.is_typed, self.peers.sample(group)))
        phrases = (name for name in names if " " in name and (is_typed or english.head_of(name) not in nouns))
        titles = sum(sum(word[0].isupper() for word in _words(name)) > 1 for name in phrases)
        is_sure = self._ordinariness(group) >= ORDINARY + (1 - ORDINARY) / max(len(names), 1)
        return is_sure and titles <= 2 / 3 * len(names)

    def _find_ordinariness(self, group: Group) -> float:
        """Names that are all acronyms and numbers have no say."""
        scores = [_ordinariness(name) for name in map(self.identifiers.spelt, self.peers.sample(group)) if _words(name)]
        return sum(scores) / max(len(scores), 1)


def _words(name: str) -> list[str]:
    """Less small words, letters, numbers and acronyms."""
    return [w for w in spelling.WORD.findall(name) if w[1:].islower() and w.lower() not in english.FUNCTION_WORDS]


def _head(name: str) -> str:
    """The word that says what a name is: "Vitamin" in "Vitamin K (oral)". "Mariner 4" has none."""
    phrase = name.partition(" (")[0]
    words = _words(phrase[: phrase.lower().rfind(head := english.head_of(phrase)) + len(head)])
    return words[-1] if words and words[-1].isalpha() and not head.isdigit() else ""


def _has_a_proper_word(name: str) -> bool:
    return any(spelling.is_proper(word) and not english.is_demonym(word) for word in name.split())


def _is_latin(name: str) -> bool:
    return bool(_BINOMIAL.fullmatch(name)) and not english.is_word(name.split()[1])


def _is_a_plain_phrase(name: str) -> bool:
    """A title would have more capitals than "Oral polio vaccine"."""
    return " " in name and name[1:].islower() and all(_word(word) == 1 for word in _words(name))


def _ordinariness(name: str) -> float:
    head, words = _head(name), _words(name)
    if " " in name and name[0].isupper() and name[1:].islower() and dictionary.is_ordinary(head):
        return 1  # "Krebs cycle"
    return sum(map(_word, words)) / (len(words) + len(_CODE.findall(name))) if head else 0


@lru_cache(maxsize=50_000)
def _word(word: str) -> float:
    if dictionary.is_ordinary(word):
        return EITHER if dictionary.proper_form(word) else 1
    is_a_demonym = english.is_demonym(word) and spelling.is_proper(word)
    return EITHER if is_a_demonym else TECHNICAL * dictionary.is_technical(word)
