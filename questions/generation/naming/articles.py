"""The article that a name takes within a sentence: "the Netherlands", "the deltoid", "a burrow", "Paris"."""

import re
from functools import cache

from pyroaring import BitMap

from ..words import dictionary, english
from ..words.lists import word_list
from .peers import Group, Peers

_BARE_KINDS = english.WORKS | word_list("bare-proper-kinds")
_BARE_NOUNS = english.STUFFS | word_list("bare-kinds")
_ONE_OF_EACH = english.BODY_PARTS | word_list("settings")
_THINGS = english.CREATURES | word_list("kinds-of-things")
_WITH_THE = word_list("endings-with-the") | word_list("findings")
_WITHOUT_THE = word_list("endings-without-the") | english.WORKS | english.PEOPLE
_THING_OF = re.compile(r"(?:[A-Z][\w'’]+ )*([A-Z][a-z]+) (?:of|(?<=Prize )in|(?<=Prize |Award )for) ")
_DOER = re.compile(r"[a-z]{4,}(ist|[ct]or|er)")  # "agonist", "blocker": the tables let many do without an article


class Articles:
    def __init__(self, peers: Peers) -> None:
        self.peers = peers
        self.index = peers.index
        self._are_spoken_of = cache(self._find_spoken_of)

    def added(self, term: int, name: str, is_common: bool) -> str:
        """A term's name after its article, if it takes one."""
        if name.startswith("The ") and _always_takes_the(name[4:]) and not self.peers.kinds(term) & _BARE_KINDS:
            return f"the {name[4:]}"
        return f"{self._article(term, name.partition(' (')[0], is_common)} {name}".lstrip()

    def _article(self, term: int, name: str, is_common: bool) -> str:
        group, kinds, head = self.peers.of(term), self.peers.kinds(term), _head(name)
        if term not in self.index.classes and (not kinds or self.peers.is_in_a_table(term)):
            kinds |= self.peers.nouns(group)
        is_owned = re.search(r"['’]s?( |$)", name) and not _THING_OF.match(name)
        if is_owned or term in self.peers.people or kinds & _BARE_KINDS or re.match(r"(?i)(an?|the) |$", name):
            return ""
        if _always_takes_the(name) or (kinds & word_list("kinds-with-the") and not re.fullmatch("[A-Z]{3}", name)):
            return "the"
        is_a_species = kinds & english.CREATURES and re.fullmatch(r"[A-Z][a-z]+ [a-z]+", name) and head not in kinds
        if is_common or (head.isalpha() and re.search(rf"[ -]{head}\b", name) and not is_a_species):
            return self._before_a_noun(term, name, head, kinds)
        return "the" * self._is_a_name_with_the(name, kinds, group)

    def _is_a_name_with_the(self, name: str, kinds: frozenset[str], group: Group) -> bool:
        if thing := _THING_OF.match(name):  # "the Bay of Bengal", but not "Joan of Arc"
            return dictionary.is_ordinary(thing[1]) and english.is_noun(thing[1])
        words = re.sub(r" [12]\d{3}$", "", name).split()
        if len(words) < 2 or re.match("[a-z]", words[-1]) or "," in name or not english.PREPOSITIONS.isdisjoint(words):
            return False
        last = words[-1].rpartition("-")[2].lower()
        if last in _WITH_THE or words[0] == "River" or _always_takes_the(last):
            return True
        # It ends in the noun for its kind, as several others do or as its class says: "the Hubble Telescope".
        is_shared = sum(other.endswith(f" {words[-1]}") for other in self.peers.names(group)) > 1
        is_a_rule = kinds & _THINGS or (is_shared and kinds and self.peers.share(group, _ends_in_a_noun) > 1 / 2)
        return last not in _WITHOUT_THE and bool(last in kinds or (is_a_rule and _ends_in_a_noun(name)))

    def _before_a_noun(self, term: int, name: str, head: str, kinds: frozenset[str]) -> str:
        group, words, is_in_a_table = self.peers.of(term), name.split(), self.peers.is_in_a_table(term)
        is_a_thing = term in self.index.individuals or (is_in_a_table and term not in self.index.classes)
        if not is_a_thing or term in self.peers.views.concepts or _is_a_phrase(words) or kinds & _BARE_NOUNS:
            return ""
        if _is_a_body_part(name) or (len(words) > 1 and head in word_list("findings")):
            return "the"
        if kinds & _ONE_OF_EACH or self.peers.share(group, _is_a_body_part) > 1 / 3:
            return "the" * (not english.is_abstract(head) and bool(kinds & _ONE_OF_EACH or not english.describes(head)))
        if kinds & english.CREATURES:  # a whole species: "Where does the earthworm live?"
            return "the" * (not english.is_plural(head) and name not in word_list("mass-nouns"))
        if (head in english.STUFFS and head != name) or not english.is_one_thing(head):
            return ""
        # Its peers settle a doubt: "a fox" beside "a stag", but "turquoise" beside "red", and "dig" among verbs.
        share = self.peers.share(group, _is_counted) if self.peers.share(group, english.verb_of) < 0.9 else 0
        is_counted = _is_counted(name) and (share > 1 / 4 or head in kinds or (is_in_a_table and len(words) > 1))
        may_be = dictionary.can_be_counted(head) or (is_in_a_table and not dictionary.is_known(head))
        if not (is_counted or (share > 1 / 3 and may_be and not head.endswith("ion"))):
            return ""
        is_named = not is_in_a_table and not words[0].islower()  # "the French horn"
        return "the" if is_named or (self._are_spoken_of(group) and "term" not in kinds) else english.article(name)

    def _find_spoken_of(self, group: Group) -> bool:
        """Whether things have facts of their own, as "the violin" has, and are not only what others have."""
        index, sample = self.index, self.peers.sample(group)
        properties = index.object_properties | (index.data_properties & self.peers.from_tables)
        described = (index.told.relation(prop).subjects for prop in properties)
        return any(2 * sample.intersection_cardinality(BitMap(subjects)) > len(sample) for subjects in described)


def _head(name: str) -> str:
    return english.head_of(name.partition(" (")[0]).rpartition("-")[2]


def _always_takes_the(name: str) -> bool:
    return (name if name.isupper() else name.lower()) in word_list("names-with-the")


def _is_a_body_part(name: str) -> bool:
    return not english.BODY_PARTS.isdisjoint([_head(name), english.singular(_head(name))])


def _ends_in_a_noun(name: str) -> bool:
    return " " in name and english.is_counted(_head(name)) and not english.is_mass(name)


def _is_counted(name: str) -> bool:
    return dictionary.needs_an_article(head := _head(name)) or (" " in name and bool(_DOER.fullmatch(head)))


def _is_a_phrase(words: list[str]) -> bool:
    """ "divide and conquer", "opens locks", "finding a path"."""
    is_a_verb = english.is_form(words[0], "VBZ") or (english.is_form(words[0], "VBG") and len(words) > 2)
    has_an_object = words[1:2] in (["the"], ["a"], ["an"]) or (is_a_verb and words[1:2] not in ([], ["of"]))
    return "and" in words or words[0] in english.FUNCTION_WORDS or has_an_object
