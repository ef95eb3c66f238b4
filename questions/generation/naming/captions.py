"""How entities, classes and values are written in a question."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from pyroaring import BitMap

from ontologies.knowledge import Literal, layout
from ontologies.knowledge.layout import Holds
from ontologies.knowledge.names import Names
from ontologies.knowledge.triples import union

from ..source import literals
from ..source.handles import numbered
from ..source.literals import Sort
from ..source.views import Views
from ..wording import Wording
from ..words import dictionary, english, spelling
from .articles import Articles
from .commonness import Commonness
from .filing import Filing
from .identifiers import Identifiers
from .peers import Group, Peers

SAMPLED_NAMES = 200
FEW = 5
SHORT = 3  # letters, which may well be a symbol

_NOTED = re.compile(r"(.+) \((?:[^()]* )?([A-Z]?[a-z]+|[A-Z]{2})\)")
_NOTED_KINDS = english.PEOPLE | english.WORKS
_SYMBOLIC = re.compile(r"\b(symbol|formula|unit)s?$", re.IGNORECASE)
_IN_WORDS = re.compile("[a-z]{4}")
_INDEFINITE = re.compile(r"^[Aa]n? (?=\w\w)")


class Captions:
    def __init__(self, views: Views, wording: Wording) -> None:
        self.views = views
        self.index = views.index
        self.wording = wording
        self.names = Names(self.index, wording.language)
        self._renamed = {term: wording.names[handle] for term, handle in numbered(wording.names, self.index).items()}
        self._cells = self._cells_of(Holds.SYMBOLS, Holds.DEFINITIONS, Holds.TRANSLATIONS)
        original = cache(self._original)
        self.given = cache(lambda term: self._renamed.get(term) or original(term)) if self._renamed else original
        self.name = cache(self._name)
        self.is_common = cache(self._is_common)
        self.noun = cache(self._noun)
        self.in_lower_case = cache(self._in_lower_case)
        self.in_sentence = cache(self._in_sentence)
        self.peers = Peers(views, Filing(self.names), lambda term: original(term) or self._renamed.get(term))
        self.identifiers = Identifiers(self.peers, self.names)
        self._commonness = Commonness(self.peers, self.identifiers)
        self._articles = Articles(self.peers)

    def is_renamed(self, number: int) -> bool:
        return number in self._renamed

    def is_symbol(self, number: int) -> bool:
        """A symbol's case is its meaning: "mg" is not "Mg"."""
        return number in self._symbols

    def _original(self, term: int) -> str | None:
        """The source's name for a term, less any "(song)" or "(Queen album)" that an ontology has at its end."""
        name = self.names.of(term)
        if name and term in self.index.terms.literals:
            return " ".join((name if " " in name or term in self._cells else name.replace("_", " ")).split())
        if name and name[-1] == ")" and term not in self.peers.from_tables and (parts := _NOTED.fullmatch(name)):
            kinds = _NOTED_KINDS if term in self.index.classes else _NOTED_KINDS | self.peers.kinds(term)
            if "_(" in str(self.index.terms[term]) or parts[2].lower() in kinds:
                return parts[1] if re.search(r"\w{3}", parts[1]) else None  # "7" or "O" alone would say too little
        return name

    def _is_common(self, entity: int) -> bool:
        """Whether an individual, a class or a text is named by a common noun or an adjective, and not a proper name."""
        return self._is_ours(entity) and self._commonness.is_common(entity)

    def _is_ours(self, entity: int) -> bool:
        """Whether a name's case and article are ours to settle."""
        is_a_name = entity < len(self.index.terms) and entity not in self.verbatim
        return is_a_name and self.is_english and bool(self.given(entity))

    @cached_property
    def _symbols(self) -> BitMap:
        """A religion's symbol is no abbreviation, though: "cross", "Star of David"."""
        groups = (Group("values", p) for p in self.index.data_properties if _SYMBOLIC.search(self.names.of(p) or ""))
        short = (group for group in groups if self.peers.share(group, _IN_WORDS.search) <= 1 / 2)
        return union(map(self.peers.all, short)) | self._cells_of(Holds.SYMBOLS)

    @cached_property
    def verbatim(self) -> BitMap:
        """What is shown just as it was typed."""
        return BitMap(self._renamed) | self._symbols | self._cells

    def _cells_of(self, *sorts: Holds) -> BitMap:
        return union(BitMap(self.index.relation(column).objects) for column in self._columns(*sorts))

    def _columns(self, *sorts: Holds) -> BitMap:
        return BitMap(prop for prop, column in layout.columns(self.index).items() if column.holds in sorts)

    def _name(self, entity: int) -> str | None:
        """A name as it stands alone: "Polar bear", "Bay of Bengal". One typed in lower case may stay so."""
        given = self.given(entity)
        if not given or entity in self.verbatim:
            return given.removeprefix("the ") if given and self.is_renamed(entity) else given
        if not self.is_english:
            return given if given.islower() or self.identifiers.is_typed(entity) else spelling.capitalised(given)
        is_typed_so = not given[0].islower() and self.identifiers.is_cased_with_care(entity)
        if is_typed_so and (self.peers.is_in_a_table(entity) or not self.is_common(entity)):
            return self.identifiers.spelt(entity)
        name = self.in_lower_case(entity)
        return name if given[0].islower() else spelling.capitalised(name)

    def _in_lower_case(self, entity: int) -> str:
        """A name as it stands mid-sentence, with no article: "herbivore", "Parma ham", "Paris"."""
        if not self._is_ours(entity):
            return self.name(entity) or ""
        name, is_careful = self.identifiers.spelt(entity), self.identifiers.is_cased_with_care(entity)
        is_titled = self._commonness.is_titled(entity) or (
            name.islower() and self._commonness.lacks_its_capitals(entity)
        )
        if is_careful and name.islower() and len(name) <= SHORT and not is_titled:
            return name  # "aa" is not "AA"
        is_lower = is_careful and name.islower() and not is_titled and not spelling.is_proper(name.split()[-1])
        if is_lower or self.is_common(entity):
            return self._as_common(entity, name)
        if is_careful and not name.islower():
            return name
        # `Homo_sapiens` and `Lyme_disease` are cased as they should be, and `Ann_smith` is not.
        return spelling.title_case(name, name[0].isupper() and not is_titled)

    def _as_common(self, entity: int, name: str) -> str:
        if self.identifiers.is_cased_with_care(entity):
            return spelling.common_case(_INDEFINITE.sub("", name), is_typed=True)
        return spelling.as_a_compound(spelling.common_case(name), entity in self.index.classes)

    def _noun(self, cls: int) -> str | None:
        """A class's name as a common noun: "sorting algorithm"."""
        if not self._is_ours(cls):
            return self.given(cls)
        name = self.identifiers.spelt(cls)
        is_also_an_individual = cls in self.index.individuals and cls in self.index.classes
        is_common = dictionary.are_ordinary(name) if is_also_an_individual else self.is_common(cls)
        name = self._as_common(cls, name) if is_common else self.in_lower_case(cls)
        return english.singular(name) if name.split()[-1].islower() else name

    def head(self, cls: int) -> str:
        """The word of a class's noun that says what it is: "algorithm"."""
        return english.head_of(self.noun(cls) or "")

    def _in_sentence(self, entity: int) -> str:
        """A name with the article that it needs within a sentence."""
        name = self._renamed.get(entity) or self.in_lower_case(entity)
        if self.is_renamed(entity):  # a common noun that is only respelt keeps its article: "the Adélie penguin"
            is_a_noun = self.is_english and name.split()[-1].islower() and self._commonness.is_common(entity)
            return self._articles.added(entity, name, is_common=True) if is_a_noun else name
        if self.is_common(entity) and self.identifiers.is_typed(entity) and _INDEFINITE.match(self.given(entity) or ""):
            return english.with_article(name)
        return self._articles.added(entity, name, self.is_common(entity)) if self._is_ours(entity) else name

    def value(self, value: int, sort: Sort | None) -> str:
        """A literal as an option shows it. An early year says "AD" if it is a date's, or some of its peers are BC."""
        if (sort is Sort.TEXT or value in self._cells) and (name := self.name(value)):
            return name
        text = literals.written(self.views.literal(value), sort, self.wording.in_english)
        if not (sort is Sort.YEAR and text.isdigit() and len(text) < 4 and self.wording.in_english):
            return text
        is_a_dates = value >= len(self.index.terms)
        has_era = is_a_dates or any(year.startswith("-") for year in self.peers.names(self.peers.of(value)))
        return f"AD {text}" if has_era else text

    def namesakes(self, entity: int) -> Iterator[int]:
        """The other entities that are shown under the same name."""
        return (other for other in self.homonyms(entity) if other != entity and self._key(other) == self._key(entity))

    def _key(self, entity: int) -> str:
        """A table has merged whatever differs in case by accident, so what is left is meant: "TT", "Tt"."""
        name = self.given(entity) or ""
        return name if entity in self.peers.from_tables else _folded(name)

    def homonyms(self, entity: int) -> Sequence[int]:
        """All that go by this entity's name, be it only as a synonym or in another language; none if it is unique."""
        return self._homonyms.get(entity, ())

    @cached_property
    def is_english(self) -> bool:
        """Whether English grammar applies: to the stems' fixed words, and to the ontology's own vocabulary."""
        return self.wording.in_english and self.has_english_vocabulary

    @cached_property
    def has_english_vocabulary(self) -> bool:
        declared = self.index.object_properties | self.index.data_properties
        asides = self._columns(Holds.TRANSLATIONS, Holds.NOTES, Holds.SYMBOLS)  # often headed by codes
        properties = BitMap(filter(self.index.relation, declared - asides)) or declared
        # A few properties may all have technical names, so the classes then get a say.
        samples = [properties, declared | self.index.classes] if len(properties) < FEW else [properties]
        return any(map(self._have_english_names, samples))

    def _have_english_names(self, terms: BitMap) -> bool:
        """Whole names are counted, as the German `hatHauptstadt` is half English by its words."""
        names = [words for term in terms[:SAMPLED_NAMES] if (words := re.findall(r"[^\W\d_]+", self.given(term) or ""))]
        known = sum(all(word.isupper() or dictionary.is_known(word) for word in words) for words in names)
        return 2 * known >= len(names) > 0

    @cached_property
    def _homonyms(self) -> dict[int, list[int]]:
        index, shown, bearers = self.index, defaultdict(list), defaultdict(list)
        for entity in index.individuals | index.classes:
            if key := self._key(entity):
                shown[key].append(entity)
        for predicate in self.names.synonym_properties:
            for entity, value in index.relation(predicate):
                if isinstance(term := index.terms[value], Literal) and term.text != self.given(entity):
                    bearers[_folded(term.text)].append(entity)
        groups = ((entities, entities + bearers.get(name, [])) for name, entities in shown.items())
        return {entity: group for entities, group in groups if len(group) > 1 for entity in entities}


def _folded(name: str) -> str:
    return name.casefold().replace(" ", "").replace("_", "")
