"""The words of a name that was written for a machine: "ada-lovelace", "Country_Peru", "FULL_TIME"."""

import re
from collections.abc import Callable
from functools import cache

from ontologies.knowledge.names import Names, split_words

from ..words import dictionary, spelling
from ..words.lists import word_list
from .peers import Group, Peers

SOME, AS_A_RULE = 0.2, 0.75
LONGEST_ACRONYM = 4

_CAMEL_CASE = re.compile(r"[A-Z]?[a-z]+([A-Z][a-z]+)+")
_SLUG = re.compile(r"[a-z][a-z\d]*(-[a-z\d]+)+")
_SAYABLE = re.compile(r"(?!.*[^AEIOUY]{5})[A-Z]{7,}")
_IN_FULL = dict(pair.split(">") for pair in word_list("abbreviations"))


class Identifiers:
    def __init__(self, peers: Peers, names: Names) -> None:
        self.peers = peers
        self.index = peers.index
        self.names = names
        self.spelt = cache(self._spelt)
        self.is_cased_with_care = cache(self._is_cased_with_care)
        self._has_tags = cache(self._find_tags)

    def is_typed(self, term: int) -> bool:
        return self.names.is_labelled(term) or term in self.index.terms.literals

    def _is_cased_with_care(self, term: int) -> bool:
        """Whether someone typed the name for people to read, capitals and all."""
        name = self.peers.given(term) or ""
        return self.is_typed(term) and not self._is_camel_case(term, name) and not self._is_shouted(term, name)

    def _spelt(self, term: int) -> str:
        """The name as separate words, less any that only keep its identifier unique."""
        name = self.peers.given(term) or ""
        if self._is_shouted(term, name):
            return name.lower()
        if _SLUG.fullmatch(name) and self._are_slugs(self.peers.of(term)):
            name = name.replace("-", " ")
        if self.is_typed(term):
            name = split_words(name) if self._is_camel_case(term, name) else name
            return spelling.in_spoken_order(name, term in self.peers.people) if "," in name else name
        if term in self.index.classes:
            return " ".join(_IN_FULL.get(word, word) for word in name.split())
        rest = _without(self.tag(term), name)
        # "60", "of Wales" and "US" cannot stand alone.
        return rest if rest[:1].isalpha() and not rest.isupper() and not rest.lower().startswith("of ") else name

    def _are_slugs(self, group: Group) -> bool:
        """Whether hyphens stand for spaces, as several names have them and none has a space."""
        return self.peers.share(group, _SLUG.fullmatch) > SOME and not any(" " in n for n in self.peers.names(group))

    def _is_camel_case(self, term: int, label: str) -> bool:
        """ "BankOfEngland" and "FruitTree" among trees are words run together, while "JavaScript" is a name."""
        if not _CAMEL_CASE.fullmatch(label) or dictionary.is_listed(label) or self.peers.is_in_a_table(term):
            return False
        words = split_words(label).lower().split()
        is_plain = len(words) > 2 or words[-1] in self.peers.kinds(term) or term in self.index.classes
        return is_plain or self._is_a_habit(term, _CAMEL_CASE.fullmatch)

    def _is_shouted(self, term: int, name: str) -> bool:
        """ "FULL TIME" beside "CONTRACT" is in capitals for no reason, as "BASIC" beside "Python" is not."""
        is_too_long = name.isupper() and len(name) > LONGEST_ACRONYM and not re.search(r"\d", name)
        return (is_too_long or _is_a_shout(name)) and self._is_a_habit(term, _is_a_shout)

    def _is_a_habit(self, term: int, is_so: Callable[[str], object]) -> bool:
        return self.peers.share(group := self.peers.of(term), is_so) > 1 / 2 and len(self.peers.all(group)) > 1

    def tag(self, term: int) -> str:
        """The word at either end of an identifier that only keeps it unique: "Country" in `Country_Peru`."""
        words = (self.peers.given(term) or "").split()
        if len(words) < 2 or self.is_typed(term) or term not in self.index.individuals:
            return ""
        return next((word for word in (words[-1], words[0]) if self._has_tags(self.peers.of(term), word.lower())), "")

    def _find_tags(self, group: Group, tag: str) -> bool:
        is_noun = len(tag) > 3 and any(noun.startswith(tag) for noun in self.peers.nouns(group))
        if not is_noun and tag not in word_list("modelling-tags"):
            return False
        names = [name.lower() for name in map(self.peers.given, self.peers.all(group)) if name]
        rests = {rest for name in names if (rest := _without(tag, name)) != name}
        if tag.isalpha() and not (is_noun and dictionary.is_ordinary(tag)):  # "instance" or "lang", however few have it
            return rests.isdisjoint(names)
        is_a_class = ((self.peers.given(cls) or "").lower() in rests for cls in self.index.classes)
        is_a_rule = len(rests) >= max(2, AS_A_RULE * len(names)) and rests.isdisjoint(names)
        return is_a_rule and (not is_noun or tag in word_list("identifier-tags") or any(is_a_class))


def _without(tag: str, name: str) -> str:
    return name.removesuffix(f" {tag}") if name.endswith(f" {tag}") else name.removeprefix(f"{tag} ")


def _is_a_shout(name: str) -> bool:
    """An acronym is short, or is in the dictionary as one, or cannot be said."""
    if not name.isupper() or len(name) < LONGEST_ACRONYM or dictionary.is_listed(name):
        return False
    return all(dictionary.is_known(word) or _SAYABLE.fullmatch(word) for word in re.split("[ -]", name))
