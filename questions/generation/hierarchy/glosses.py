"""What an ontology says of its terms in words: their names, their synonyms and their definitions."""

import re
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge import Literal
from ontologies.knowledge.triples import NOTHING, spread

from ..naming.captions import Captions
from ..source.properties import DEFINITIONS
from ..words import dictionary, english

SAMPLED = 100
MANY_ADJECTIVES = 0.2

_WORD = re.compile(r"[^\W_]+")
# Technical adjectives, which no word list has: "obovate", "reniform", "trabecular".
_LIKE_AN_ADJECTIVE = re.compile(
    r"[a-z-]{3,}(ate|ite|ose|oid|form|[^e]ar|al|ed|ary|[ae]nt|ive|ile|like|ic|ous|wards?|ly)"
)
_DERIVED = re.compile(r"\w{3,}([^e]ed|ly|oid)")


class Form(NamedTuple):
    """What a reader sees of a name without knowing what it means."""

    is_a_name: bool
    is_adjective: bool
    is_plural: bool

    def matches(self, other: "Form") -> bool:
        """A plural can stand beside a singular, if need be."""
        return self[:2] == other[:2]


class Glosses:
    def __init__(self, captions: Captions) -> None:
        self.captions = captions
        self.index = captions.index
        self.name = cache(self._name)
        self.said = cache(self._said)
        self.form = cache(self._form)

    def notes(self, term: int) -> int:
        """How many synonyms and definitions a term has."""
        return sum(len(self.index.objects(predicate).get(term, NOTHING)) for predicate in self._properties)

    def is_named_in(self, term: int, other: int) -> bool:
        """Whether the other's name has all the words of a term's."""
        return bool(words := self.name(term)) and words <= self.name(other)

    def is_everyday(self, term: int) -> bool:
        return all(map(dictionary.is_ordinary, _WORD.findall(self.captions.name(term) or "")))

    def _name(self, term: int) -> frozenset[str]:
        """The roots of the words in a term's name."""
        return roots(self.captions.name(term) or "")

    def _said(self, term: int) -> frozenset[str]:
        """The roots of the words in a term's name, synonyms and definitions."""
        values = (self.index.terms[v] for p in self._properties for v in self.index.objects(p).get(term, NOTHING))
        texts = [value.text for value in values if isinstance(value, Literal) and "://" not in value.text[:10]]
        return self.name(term).union(*map(roots, texts))

    def _form(self, term: int) -> Form:
        name = self.captions.given(term) or ""
        head = english.head_of(name)
        is_capitalised = head not in name or not head.replace("-", "").isalpha()
        is_readable = self.captions.is_english and (not is_capitalised or english.is_word(head))
        return Form(
            is_capitalised and self._keeps_capitals_for_names,
            is_readable and (english.describes(name) or (_may_describe(name) and self.is_of_qualities)),
            is_readable and english.is_plural(head),
        )

    @cached_property
    def is_of_qualities(self) -> bool:
        """Whether so many terms are adjectives that "oblong" and "ovate" are too. Elsewhere, "acetate" is a noun."""
        names = [self.captions.given(term) or "" for term in spread(BitMap(self.captions.views.parents), SAMPLED)]
        return sum(map(english.describes, names)) > MANY_ADJECTIVES * len(names)

    @cached_property
    def has_instances(self) -> bool:
        """Whether the lowest terms are particular things under common nouns, as Prolog is under "language"."""
        views = self.captions.views
        leaves = spread(BitMap(views.parents) - BitMap(views.children), SAMPLED)
        return 2 * sum(self.form(term).is_a_name for term in leaves) > len(leaves)

    @cached_property
    def _keeps_capitals_for_names(self) -> bool:
        """Whether most headings start in lower case, so that a capital means something."""
        names = [self.captions.given(cls) or "" for cls in islice(self.captions.views.children, SAMPLED)]
        return 2 * sum(name[:1].islower() for name in names) > len(names)

    @cached_property
    def _properties(self) -> BitMap:
        return self.index.numbers(DEFINITIONS) | self.captions.names.synonym_properties


def _may_describe(name: str) -> bool:
    word = english.head_of(name)
    if not english.is_word(word):
        return bool(_LIKE_AN_ADJECTIVE.fullmatch(word))
    if english.is_noun(word) and name != word:  # "dark red", but not "life span"
        return english.is_adjective(word) and english.is_adjective(name.split()[0])
    return english.is_adjective(word) or english.is_form(word, "VBN") or bool(_DERIVED.fullmatch(word))


def roots(text: str) -> frozenset[str]:
    return frozenset(
        [english.root(word) for word in _WORD.findall(text.casefold()) if word not in english.FUNCTION_WORDS]
    )
