"""Names and values that an author would have to mend before a learner saw them."""

import re
from collections import Counter
from enum import StrEnum
from functools import cache

from ..source import literals
from ..words import dictionary, english, spelling
from .captions import Captions
from .codes import Codes
from .peers import Group

NARROWEST_FIELD = 20
LONGEST_ACRONYM = 5
NEARLY_ALL = 0.95
FEWEST_FOR_A_RULE = 10

_DAMAGED = re.compile(
    r"\ufffd|[ÃÂ][\x80-\xbf]|â€|\d[ÂÎÃ]"  # read in the wrong encoding
    r"|&#?\w+;|%[0-9A-F]{2}|\\[A-Za-z(\"']|</?[a-z ]+>|\[\d+\]|\w:\w+:"  # escapes, markup, a footnote's mark, a code
    r"|\w ?[{}]|\w : \w|\(\d{4}-\d\d-\d\d\)"  # a catalogue's notation
)
_OBSCENE = re.compile(r"fuck|shit\b|\bcunts?\b|bitch|\bnigg(a|er)|asshole|\bporn", re.IGNORECASE)
_MISSHAPEN = re.compile(r"^[(,;:)]|[,;:(/&-]$|\([^)]*$|^[^(]*\)| [,;)]|\?\?|\w / \w|(\. \S+, .*){2}")
_TWO_IN_ONE = re.compile(r"[a-z]{2}/[A-Za-z]{2}")
_FROM_AN_IDENTIFIER = re.compile(
    r"(?<!itamin )\b[DL] [AEIOUY][a-z]|[a-z] S [A-Z]?[a-z]+$"  # a lost apostrophe: "Chateau D Yquem", "Crohn S Disease"
    rf"|{_TWO_IN_ONE.pattern}|\b(PER|OF|AND)-[A-Z]"  # a code: "J-PER-MOL"
    r"| (To|And|Of|The|With|N)$|\w \([^)]*\)$"  # cut short, or with too much
    r"|\b(?P<twice>[A-Za-z][a-z]{3,}) (?=[a-z])(?i:(?P=twice))$"  # "Milk milk", but not "Bora Bora"
    r"|[a-z] \d[\d.]* ?(?i:[kmgt]b|[mk]g|[mck]m|ml|(day|week|month|year|hour|minute)s?)$"  # "Duration 1 Week"
    r"|\b[A-Za-z]\d{2,}[a-z]\d|\b[A-Za-z]\d{3,} [A-Za-z]\d|[^\W\d]{22}"
)
_ENDS_IN_LOWER_CASE = re.compile(r"[A-Z].* [a-zà-ÿ]+")
_NOT_ONE_PERSON = re.compile(r" & |\bet al\b|, \S+ \w")
_LONG_WORD = re.compile(r"[A-Za-z]{12,}")
# Two words may well be a compound that the dictionary lacks, but not if the first is "formerly".
_SEVERAL_WORDS = re.compile(r" .* |(ly|ing) ")


class Fault(StrEnum):
    """As the author is told it."""

    DAMAGED = "It has damaged characters, markup or an obscene word."
    POOR_VALUE = "It holds two values, or a date that looks made up."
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
        self._codes = Codes(captions)
        self._typos = captions.typos
        self._own_fault = cache(self._find_own_fault)
        self._is_mostly_garbled = cache(self._find_mostly_garbled)
        self._field_widths = cache(self._find_field_widths)
        self._made_up_days = cache(self._find_made_up_days)
        self._all_end_in_a_name = cache(self._find_all_end_in_a_name)

    def is_garbled(self, term: int) -> bool:
        return self.fault(term) is not None

    def _find_fault(self, term: int) -> Fault | None:
        """For an entity, a class or a value. Where most of its peers are garbled, the rest are not to be trusted."""
        index = self.captions.index
        if term >= len(index.terms) or self.captions.is_renamed(term) or not self.captions.name(term):
            return None
        return self._own_fault(term) or (Fault.BAD_COMPANY if self._is_mostly_garbled(self.peers.of(term)) else None)

    def _find_mostly_garbled(self, group: Group) -> bool:
        named = [term for term in self.peers.sample(group) if self.captions.given(term)]
        faults = sum(not self.captions.is_renamed(term) and bool(self._own_fault(term)) for term in named)
        return 2 * faults > len(named) >= FEWEST_FOR_A_RULE

    def _find_own_fault(self, term: int) -> Fault | None:
        name, kinds = self.captions.name(term), self.peers.kinds(term)
        if not name or _DAMAGED.search(name) or _OBSCENE.search(name):
            return Fault.DAMAGED
        if term in self.captions.index.terms.literals and self._is_a_poor_value(term):
            return Fault.POOR_VALUE
        if not kinds.isdisjoint(english.WORKS):  # a title can be anything, unless an identifier has spoilt it
            is_spoilt = name.endswith(" 1") or len(name) == 1 or any(map(_is_possessive, re.findall(r"\w+s\b", name)))
            return Fault.MISSHAPEN if is_spoilt and not self.identifiers.is_cased_with_care(term) else None
        if self._codes.is_a_code(term, name):
            return Fault.CODE
        is_typed = self.identifiers.is_cased_with_care(term)
        if _MISSHAPEN.search(name) or (not is_typed and (_FROM_AN_IDENTIFIER.search(name) or self._is_cut_short(term))):
            return Fault.MISSHAPEN
        return Fault.MISSPELT if self.captions.is_english and self._is_poor_english(term, name, is_typed) else None

    def _is_poor_english(self, term: int, name: str, is_typed: bool) -> bool:
        group = self.peers.of(term)
        is_person = term in self.peers.people
        if (
            _ENDS_IN_LOWER_CASE.fullmatch(name)
            and not self.captions.is_common(term)
            and (is_person or self._all_end_in_a_name(group))
        ):
            return True  # "Beru Whitesun lars", or "Official site" among countries
        if is_person:
            return bool(_NOT_ONE_PERSON.search(name)) or self._typos.is_a_double(term)
        if self._is_fused_in_capitals(term, name) or (name.istitle() and self._typos.is_a_double(term)):
            return True
        return self._is_misspelt(term, name, group) or (not is_typed and self._is_badly_made(term, name))

    def _is_fused_in_capitals(self, term: int, name: str) -> bool:
        """ "BACKPAIN" and "TYPE1DIABETES", where all are typed so."""
        if not (self.peers.given(term) or "").isupper() or len(name) <= LONGEST_ACRONYM:
            return False
        parts = spelling.separated(name).split() if name.isalpha() else []
        ends_in_its_class = not dictionary.is_known(name) and name.lower().endswith(tuple(self.peers.kinds(term)))
        is_fused = name.isupper() or ends_in_its_class or (len(parts) == 2 and min(map(len, parts)) > 3)
        return is_fused and self.identifiers.among_shouts(term)

    def _is_cut_short(self, term: int) -> bool:
        name = self.peers.given(term) or ""
        return len(name) >= NARROWEST_FIELD and _width(name) in self._field_widths(self.peers.of(term))

    def _find_field_widths(self, group: Group) -> list[int]:
        """A length that far too many names have is that of a database's field: "Gold Star Seafood Chinese Cuis"."""
        names = (name for name in map(self.peers.given, self.peers.all(group)) if name and not name[-1].isdigit())
        counts = Counter(map(_width, names))
        return [
            width
            for width, count in counts.items()
            if count >= max(2 * FEWEST_FOR_A_RULE, 1.5 * counts[width - 1], 3 * counts[width + 1])
        ]

    def _is_a_poor_value(self, value: int) -> bool:
        """Two values in one, or a date whose day was made up, as only its year or month was known."""
        text = self.captions.views.literal(value).text
        if day := literals.first_of_a_month(text):
            return day in self._made_up_days(self.peers.of(value))
        return bool(_TWO_IN_ONE.search(text))

    def _find_made_up_days(self, group: Group) -> set[str]:
        """New Year's Day if it comes up twice, and the first of any month if a fifth of the dates are such."""
        dates = [self.captions.given(value) or "" for value in self.peers.all(group)]
        firsts = list(filter(None, map(literals.first_of_a_month, dates)))
        if 5 * len(firsts) > len(dates) >= FEWEST_FOR_A_RULE:
            return set(firsts)
        return {"01-01"} if firsts.count("01-01") > 1 else set()

    def _is_misspelt(self, term: int, name: str, group: Group) -> bool:
        if self.captions.names.is_labelled(term) and self.identifiers.is_cased_with_care(term):
            # A label in lower case is a term of art, and few of those are in a dictionary.
            if name[0].islower():
                return False
            if _ENDS_IN_LOWER_CASE.fullmatch(name):  # nor is everyone that a thing is named after
                return self._typos.are_in(" ".join(filter(str.islower, name.split())), group, is_common=True)
        return self._typos.are_in(name, group, self.captions.is_common(term))

    def _is_badly_made(self, term: int, name: str) -> bool:
        """Whether the words that were got out of an identifier fall short of a name."""
        given = self.peers.given(term) or ""
        if self.identifiers.runs_together(term) and name.casefold() != given.casefold():
            return not _is_one_phrase(given, name)
        return (
            any(_SEVERAL_WORDS.search(spelling.separated(word)) for word in _LONG_WORD.findall(name))
            or (name.startswith(("A ", "An ")) and self.captions.is_common(term))
            or name.endswith(f" {self.identifiers.tag(term)}")  # "French Region", beside "Texas" and "Alsace"
        )

    def _find_all_end_in_a_name(self, group: Group) -> bool:
        names = [name for name in map(self.captions.name, self.peers.sample(group)) if name]
        is_proper = not any(map(self.captions.is_common, self.peers.sample(group)))
        capitals = sum(not name.rpartition(" ")[2].islower() for name in names)
        return is_proper and capitals >= NEARLY_ALL * len(names) >= FEWEST_FOR_A_RULE


def _is_possessive(word: str) -> bool:
    """ "Freddys", which has lost its apostrophe."""
    return not dictionary.is_known(word) and spelling.is_proper(word[:-1])


def _width(name: str) -> int:
    return len(name.replace("''", "'"))


def _is_one_phrase(given: str, name: str) -> bool:
    """Whether a name that lost its spaces has them back. One that lost commas too has pieces that nothing joins."""
    if not all(map(dictionary.is_known, re.findall(r"\w+", name))):
        return False
    joints = [spelling.separated(piece).split()[-1].lower() for piece in given.split()[:-1]]
    return not joints or (given.istitle() and joints[0] in english.FUNCTION_WORDS)
