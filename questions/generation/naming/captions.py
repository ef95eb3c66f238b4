"""How entities, classes and values are written in a question."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from pyroaring import BitMap

from ontologies.knowledge import Literal
from ontologies.knowledge.names import Names, split_words
from ontologies.knowledge.terms import local_name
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
from .typos import Typos

SAMPLED_NAMES = 200
FEW = 5

_DISAMBIGUATED = re.compile(r"(.+) \((?:[^()]* )?([A-Z]?[a-z]+|[A-Z]{2})\)")
_IN_QUOTES = re.compile(r'"([^"]+)"')
_DATED = re.compile(r"(\w+( \w+)+) (1[5-9]|20)\d\d")
_SYMBOLIC = re.compile(r"\b(symbol|formula|unit)s?$", re.IGNORECASE)
_DEMONYM = re.compile(r"\b(american|african|asian|european|australian|indian|chinese|japanese)\b")
_INDEFINITE = re.compile(r"^[Aa]n? (?=\w\w)")


class Captions:
    def __init__(self, views: Views, wording: Wording) -> None:
        self.views = views
        self.index = views.index
        self.wording = wording
        self.names = Names(self.index, wording.language)
        self._renamed = {
            number: wording.names[handle] for number, handle in numbered(wording.names, self.index).items()
        }
        self.given = cache(self._given)
        self._original = cache(self._find_original)
        self.name = cache(self._name)
        self.is_common = cache(self._is_common)
        self.noun = cache(self._noun)
        self.in_lower_case = cache(self._in_lower_case)
        self.in_sentence = cache(self._in_sentence)
        self.peers = Peers(views, Filing(self.names), cache(lambda term: self._original(term) or self.given(term)))
        self.identifiers = Identifiers(self.peers, self.names)
        self.typos = Typos(self.peers)
        self._commonness = Commonness(self.peers, self.identifiers)
        self._articles = Articles(self._commonness, self._with_its_tag)

    def is_renamed(self, number: int) -> bool:
        return number in self._renamed

    def is_symbol(self, number: int) -> bool:
        """A symbol's case is its meaning: "mg" is not "Mg"."""
        return number in self._symbols

    def _given(self, number: int) -> str | None:
        """The author's name for a term, or else the ontology's."""
        return self._renamed.get(number) or self._original(number)

    def _find_original(self, number: int) -> str | None:
        """The ontology's name for a term, less any "(song)", "(Queen album)" or year of birth at its end."""
        name = self.names.of(number)
        if name and name[-1] == '"' and (quoted := _IN_QUOTES.fullmatch(name)):
            name = quoted[1]
        if name and number in self.index.terms.literals:
            return " ".join(name.replace("_", " ").split())
        if name and name[-1].isdigit() and (dated := _DATED.fullmatch(name)) and self._is_a_persons_identifier(number):
            return dated[1]
        if name and name.endswith(" language") and english.is_demonym(short := name.removesuffix(" language")):
            return name if number in self.index.classes else short
        if name and name[-1] == ")" and (parts := _DISAMBIGUATED.fullmatch(name)):
            is_from_a_wiki = "_(" in str(self.index.terms[number])
            if is_from_a_wiki or parts[2].lower() in self._kind_words:
                # "7" or "O" alone would say too little.
                return parts[1] if re.search(r"\w{3}", parts[1]) else None
        return name

    def _is_a_persons_identifier(self, number: int) -> bool:
        is_bare = not self.names.is_labelled(number) and number not in self.index.classes
        return is_bare and not self.peers.kinds(number).isdisjoint(english.PEOPLE)

    def _is_common(self, entity: int) -> bool:
        """Whether an individual, a class or a text is named by a common noun or an adjective, and not a proper name."""
        return self._is_ours(entity) and self._commonness.is_common(entity)

    def _is_ours(self, entity: int) -> bool:
        """Whether a name may be put right: it is English, and neither the author's own nor a symbol."""
        return entity < len(self.index.terms) and entity not in self._verbatim and self.is_english

    @cached_property
    def _symbols(self) -> BitMap:
        symbolic = (p for p in self.index.data_properties if _SYMBOLIC.search(self.names.of(p) or ""))
        values = (BitMap(self.index.relation(p).objects) for p in symbolic)
        return union(found for found in values if not literals.mostly(_is_in_words, self.views.sample(found)))

    @cached_property
    def _verbatim(self) -> BitMap:
        return BitMap(self._renamed) | self._symbols

    def _name(self, entity: int) -> str | None:
        """A name as it stands alone: "Polar bear", "Order of the Phoenix". One typed in lower case may stay so."""
        given = self.given(entity)
        if not given or entity in self._verbatim:
            return given and given.removeprefix("the ")
        if not self.is_english:
            return self._in_another_language(entity, given)
        if " " in given and given[0].isupper() and self._is_a_typed_proper_name(entity):
            return self.identifiers.spelt(entity) if "," in given else spelling.tidied(given)
        name = self.in_lower_case(entity)
        return (spelling.capitalised(name) if not given[0].islower() and self.is_common(entity) else name) or None

    def _is_a_typed_proper_name(self, entity: int) -> bool:
        return self.names.is_labelled(entity) and not self._commonness.may_be_common(entity)

    def _in_another_language(self, entity: int, name: str) -> str:
        if " " in name and name[1:].islower() and all(map(spelling.is_proper, name.split())):
            return spelling.title_case(name)  # "Pedro perez"
        return name if name.islower() or self.names.is_labelled(entity) else spelling.capitalised(name)

    def _in_lower_case(self, entity: int) -> str:
        """A name as it stands mid-sentence, with no article: "herbivore", "Parma ham topping", "Paris"."""
        if not self._is_ours(entity):
            return self.name(entity) or ""
        name = self.identifiers.spelt(entity) or ""
        if name and self.is_common(entity):
            return self._as_common(entity, _INDEFINITE.sub("", name) if self.names.is_labelled(entity) else name)
        if entity in self.index.terms.literals and name.islower():
            return spelling.common_case(name)
        if not name or self.identifiers.is_cased_with_care(entity):
            return name
        # `Homo_sapiens` and `Lyme_disease` are cased as they should be, and `Ann_smith` is not.
        return spelling.title_case(name, name[0].isupper() and entity not in self._commonness.titled)

    def _as_common(self, entity: int, name: str) -> str:
        is_sure = self.is_common(entity)
        if not self.identifiers.is_cased_with_care(entity):
            return spelling.hyphenated(spelling.common_case(name, is_sure))
        name = _DEMONYM.sub(lambda word: word[0].capitalize(), name)
        if name[0].islower():
            return name
        is_in_sentence_case = any(word.islower() and word not in english.FUNCTION_WORDS for word in name.split())
        return (spelling.first_in_lower_case if is_in_sentence_case else spelling.common_case)(name, is_sure)

    def _noun(self, cls: int) -> str | None:
        """A class's name as a common noun: "sorting algorithm"."""
        name = (self._as_its_members_say(cls) or self.identifiers.spelt(cls)) if self._is_ours(cls) else None
        if not name:
            return self.given(cls)
        name = _INDEFINITE.sub("", name) if self.names.is_labelled(cls) else name
        is_also_an_individual = cls in self.index.individuals and cls in self.index.classes
        is_common = dictionary.are_ordinary(name) if is_also_an_individual else self.is_common(cls)
        if (
            cls in self.views.concepts
            and name[1:].islower()
            and " " in name
            and not dictionary.proper_form(name.split()[0])
        ):
            name = spelling.first_in_lower_case(name)
        if is_common or name.split()[-1].islower():
            name = self._as_common(cls, name) if is_common else name
            return name if spelling.is_proper(name.split()[-1]) else english.singular(name)
        return self.in_lower_case(cls)

    def head(self, cls: int) -> str:
        """The word of a class's noun that says what it is: "algorithm"."""
        return english.head_of(self.noun(cls) or "")

    def _as_its_members_say(self, cls: int) -> str:
        """Where its members are "Course 1" and "Course 2", a class is "course", whatever its label."""
        stems = [name.rstrip("0123456789") for name in self.peers.names(Group("members", cls)) if name[-1].isdigit()]
        own = split_words(local_name(str(self.index.terms[cls])))
        return own.lower() if stems.count(f"{own} ") >= FEW and dictionary.are_ordinary(own) else ""

    def _in_sentence(self, entity: int) -> str:
        """A name with the article that it needs within a sentence."""
        if self.is_renamed(entity):
            return self._as_the_author_has_it(entity)
        if not self._is_ours(entity):
            return self.name(entity) or ""
        if _INDEFINITE.match(self.given(entity) or "") and self.names.is_labelled(entity) and self.is_common(entity):
            return english.with_article(self.in_lower_case(entity))
        return self._articles.added(entity)

    def _as_the_author_has_it(self, entity: int) -> str:
        """A common noun that is only respelt keeps its article: "the Adélie penguin"."""
        name = self._renamed[entity]
        is_a_noun = self.is_english and name.split()[-1].islower() and self._commonness.is_common(entity)
        return self._articles.added(entity) if is_a_noun and not name.startswith("the ") else name

    def _with_its_tag(self, entity: int) -> str:
        """A word that was dropped from a name comes back where it helps: "the Merlot grape", but "Texas"."""
        name, tag = self.in_lower_case(entity), self.identifiers.tag(entity).lower()
        return f"{name} {tag}" if self.identifiers.needs_its_tag(entity) else name

    def value(self, value: int, sort: Sort | None) -> str:
        """A literal as an option shows it. An early year says "AD" if it is a date's, or some of its peers are BC."""
        if sort is Sort.TEXT and (name := self.name(value)):
            return name
        text = literals.written(self.views.literal(value), sort, self.wording.in_english)
        if not (sort is Sort.YEAR and text.isdigit() and len(text) < 4 and self.wording.in_english):
            return text
        is_a_dates = value >= len(self.index.terms)
        has_era = is_a_dates or any(year.startswith("-") for year in self.peers.names(self.peers.of(value)))
        return f"AD {text}" if has_era else text

    def namesakes(self, entity: int) -> Iterator[int]:
        """The other entities that are shown under the same name."""
        for other in self.homonyms(entity):
            if other != entity and _key(self.given(other) or "") == _key(self.given(entity) or ""):
                yield other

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
        properties = BitMap(filter(self.index.relation, declared)) or declared
        # A few properties may all have technical names, so the classes then get a say.
        samples = [properties, declared | self.index.classes] if len(properties) < FEW else [properties]
        return any(map(self._have_english_names, samples))

    def _have_english_names(self, terms: BitMap) -> bool:
        """Whole names are counted, as the German `hatHauptstadt` is half English by its words."""
        names = [words for term in terms[:SAMPLED_NAMES] if (words := re.findall(r"[^\W\d_]+", self.given(term) or ""))]
        return bool(names) and 2 * sum(all(map(_is_english_word, words)) for words in names) >= len(names)

    @cached_property
    def _homonyms(self) -> dict[int, list[int]]:
        index, given = self.index, self.given
        shown, bearers = defaultdict(list), defaultdict(list)
        for entity in index.individuals | index.classes:
            if name := given(entity):
                shown[_key(name)].append(entity)
        for predicate in self.names.synonym_properties:
            for entity, value in index.relation(predicate):
                if isinstance(term := index.terms[value], Literal) and term.text != given(entity):
                    bearers[_key(term.text)].append(entity)
        groups = ((entities, entities + bearers.get(name, [])) for name, entities in shown.items())
        return {entity: group for entities, group in groups if len(group) > 1 for entity in entities}

    @cached_property
    def _kind_words(self) -> frozenset[str]:
        names = (self.names.of(cls) for cls in islice(self.index.classes, SAMPLED_NAMES))
        return english.PEOPLE | english.WORKS | {name.split()[-1].lower() for name in names if name}


def _is_in_words(value: Literal) -> bool:
    """A religion's symbol is no abbreviation: "cross", "Star of David"."""
    return re.search(r"[a-z]{4}", value.text) is not None


def _is_english_word(word: str) -> bool:
    return english.is_word(word) or word.isupper() or dictionary.is_known(word)


def _key(name: str) -> str:
    return name.casefold().replace(" ", "").replace("_", "")
