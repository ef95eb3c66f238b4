"""How entities, classes and values are written in a question."""

import re
from collections import defaultdict
from functools import cache, cached_property
from itertools import islice

from pyroaring import BitMap

from ontologies.knowledge import Literal
from ontologies.knowledge.names import Names
from ontologies.knowledge.triples import NOTHING

from . import english
from .english import word_set
from .views import Views
from .wording import Wording

SAMPLED_NAMES = 200

# Classes whose members have proper names, even where a file spells them in lower case.
PROPER_KINDS = english.PEOPLE | word_set(
    "city town village capital state country county region province continent river lake mountain island sea ocean"
    " point place road street planet restaurant hotel company organization organisation university school team band"
)
# Names that take "the": "the Napa Region", "the Pacific Ocean".
_GEOGRAPHIC = word_set("River Region Ocean Sea Desert Valley Area Mountains Alps Rainforest Kingdom States Republic")
_UNCOUNTED = re.compile(r".*(ing|ion|ment|ity|ety|ness|ance|ence|ism|cy|sis|ics|sort|search|choice|control|work|ware)")


class Captions:
    def __init__(self, views: Views, wording: Wording) -> None:
        self.views = views
        self.index = views.index
        self.wording = wording
        self.names = Names(self.index, wording.language)
        self._renamed = {n: name for iri, name in wording.names.items() if (n := self.index.number(iri)) is not None}
        self.name = cache(self._name)
        self.noun = cache(self._noun)
        self.in_sentence = cache(self._in_sentence)
        self._has_proper_members = cache(self._members_look_proper)

    def given(self, number: int) -> str | None:
        """The author's name for a term, or else the ontology's."""
        return self._renamed.get(number) or self.names.of(number)

    def _name(self, entity: int) -> str | None:
        """An entity's name as it stands alone."""
        name = self.given(entity)
        if not name or entity in self._renamed:
            return name
        if name.islower():
            is_proper = self._cased_carelessly and any(map(self._has_proper_members, self.index.types(entity)))
            return english.title_case(name) if is_proper else name
        if self.names.is_labelled(entity):
            return name
        # `newMexico` lost its first capital to the identifier's style, and `Movesobjectsinmidair` its spaces.
        return None if self._runs_together(name) else english.capitalised(name)

    def _noun(self, cls: int) -> str | None:
        """A class's name as a common noun: "sorting algorithm"."""
        name = self.given(cls)
        if not name or cls in self._renamed:
            return name
        if not self.is_english:
            return name
        # A label with no capital at its start is already cased with care.
        return english.singular(name if name[0].islower() or self._is_proper_label(cls) else english.common_case(name))

    def _in_sentence(self, entity: int) -> str:
        """An entity's name with the article that it needs within a sentence."""
        name = self.name(entity) or ""
        return f"the {name}" if entity not in self._renamed and self._takes_the(entity, name) else name

    def namesakes(self, entity: int) -> BitMap:
        """The other entities that are shown under the same name."""
        name = _key(self.given(entity) or "")
        bearers = self._bearers.get(name, ())
        if len(bearers) < 2:
            return NOTHING
        return BitMap([other for other in bearers if other != entity and _key(self.given(other) or "") == name])

    def bearers(self, name: str) -> list[int]:
        """Every entity that goes by this name, be it only as a synonym or in another language."""
        return self._bearers.get(_key(name), [])

    @cached_property
    def is_english(self) -> bool:
        """Whether the ontology's own vocabulary is English, so that English grammar can be applied to it."""
        index = self.index
        terms = [*islice(index.object_properties | index.data_properties, SAMPLED_NAMES)]
        terms = terms if len(terms) > 3 else [*terms, *islice(index.classes, SAMPLED_NAMES)]
        words = [word for term in terms for word in (self.given(term) or "").lower().split() if word.isalpha()]
        return 2 * sum(map(english.is_word, words)) >= len(words)

    @cached_property
    def _bearers(self) -> dict[str, list[int]]:
        index, bearers = self.index, defaultdict(list)
        entities = index.individuals | index.classes
        for entity in entities:
            if name := self.given(entity):
                bearers[_key(name)].append(entity)
        for predicate in self.names.synonym_properties:
            for entity, value in index.relation(predicate):
                if isinstance(term := index.terms[value], Literal) and term.text != self.given(entity):
                    bearers[_key(term.text)].append(entity)
        return dict(bearers)

    @cached_property
    def _cased_carelessly(self) -> bool:
        individuals = self.index.individuals
        step = len(individuals) // SAMPLED_NAMES + 1
        names = [name for entity in individuals[::step] if (name := self.names.of(entity))]
        return self.is_english and sum(map(str.islower, names)) >= 0.9 * len(names)

    def _members_look_proper(self, cls: int) -> bool:
        if english.head_of(self.noun(cls) or "") in PROPER_KINDS:
            return True
        names = [self.names.of(member) or "" for member in islice(self.index.members(cls), SAMPLED_NAMES)]
        unknown = [name for name in names if not any(map(english.is_word, name.replace("-", " ").split()))]
        return 3 * len(unknown) > len(names)

    def _is_proper_label(self, cls: int) -> bool:
        """Whether a label mixes its cases, as "Turing Award winner" does."""
        words = [word for word in (self.given(cls) or "").split() if word not in english.FUNCTION_WORDS]
        return any(word.istitle() for word in words[1:]) and words[-1].islower()

    def _runs_together(self, name: str) -> bool:
        long_words = [word for word in re.findall(r"[A-Za-z]{13,}", name) if not english.is_word(word)]
        return bool(long_words) and self.is_english and any(map(english.is_several_words, long_words))

    def _takes_the(self, entity: int, name: str) -> bool:
        first, *rest = name.split() or [""]
        if not rest or not self.is_english or first.lower() in english.ARTICLES or re.search(r"['’]s?\b|\(", name):
            return False
        head = rest[-1]
        if head in _GEOGRAPHIC:
            return not any(word.lower() in english.FUNCTION_WORDS for word in rest)
        is_thing = entity in self.index.individuals and entity not in self.views.concepts
        if not is_thing or self._cased_carelessly or not head.islower() or not self.names.is_labelled(entity):
            return False
        is_phrase = first.endswith("ing") or any(word in english.FUNCTION_WORDS for word in rest)
        is_counted = english.is_noun(head) and not english.is_adjective(head) and not _UNCOUNTED.fullmatch(head)
        return is_counted and not is_phrase and not english.is_plural(head)


def _key(name: str) -> str:
    return name.casefold().replace(" ", "").replace("_", "")
