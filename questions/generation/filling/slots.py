"""Filling a sentence's slots. Its grammar is small (articles, agreement and capitals) and knows no subject."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from ontologies.knowledge import Literal
from questions.difficulty.facts import NO_PROPERTY

from ..material import Material
from ..source import literals
from ..source.literals import Sort
from ..template import Slot, parts_of, slots_in
from ..words import dictionary, english, spelling
from ..words.patterns import is_in_english
from .query import Bound, Node, Query

LONGEST_PROSE, LONGEST_OPTION = 320, 220
BLANK = "_____"

_DETERMINER = re.compile(r"\b(?:(an?)|(which|what|each)|the|its|their|this) $", re.IGNORECASE)
_VERB_BEFORE = re.compile(r"(?<!these )\b(is|was|does) $")
_SEVERAL = {"is": "are", "was": "were", "does": "do"}
_STARTS_A_SENTENCE = re.compile(r"(^|[.?!] )[¿¡]?$")
_FIRST_SENTENCE = re.compile(r".{20,}?[a-z0-9)]{2}[.!?](?= ?[A-Z]|$)")
_NAMED_FIRST = re.compile(
    rf"^.{{,40}}{BLANK}.*?\),? (is|are|was) "  # as an encyclopaedia starts
    rf"|^(([\w'’]+ ){{,2}}{BLANK}|It|This)(:| is| are| was| means| refers to) "
    rf"|^{BLANK}( \([^()]*\))? (?=[a-z]+[^s]s (?!are|were))"  # before its verb
)
_NOT_BY_ITSELF = re.compile(r"\b(one|[Ss]ee|as) (above|below)\b|^See |\b[Mm]y [a-z]")
_TIGHT_COMMA = re.compile(r"(?<=[^\W\d]{2}),(?=\w)")
_BRACKETS = re.compile(r"\s*\(([^()]*)\)")


class UnwordableError(Exception):
    """Something in the question has no name, or one too long to show."""


class Mentions:
    """How things are named within a sentence."""

    def __init__(self, material: Material) -> None:
        self.captions = material.captions
        self.properties = material.properties
        self.views = material.views
        self.is_plural = cache(self._is_plural)
        self.of = cache(self._mention)

    def _mention(self, thing: int, predicate: int | None, filters: tuple[str, ...], in_english: bool) -> str:
        """`predicate` is the property that it is a value of."""
        term = self.views.term(thing)
        if isinstance(term, Literal) and predicate is not None and self.properties.sort(predicate) is not Sort.TEXT:
            text = self._value(thing, term, predicate, filters)
        else:
            text = self._name(thing, predicate == NO_PROPERTY, filters, in_english)
        return f"“{text}”" if "quoted" in filters else text

    def _value(self, value: int, literal: Literal, predicate: int, filters: tuple[str, ...]) -> str:
        sort = self.properties.sort(predicate)
        if sort in (Sort.PROSE, Sort.NOTE) and not ("ordinal" in filters and literal.text.isdecimal()):
            text = _TIGHT_COMMA.sub(", ", " ".join(literal.text.split()))
            text = first[0] if "sentence" in filters and (first := _FIRST_SENTENCE.match(text)) else text
            if len(text) > LONGEST_PROSE or _NOT_BY_ITSELF.search(text):
                raise UnwordableError
            return _lowered(text).removesuffix(".") if "lower" in filters else text
        if sort is Sort.BOOLEAN:
            return "yes" if literals.is_true(literal) else "no"
        if literals.is_date(literal) and "year" in filters:
            return self.captions.value(self.views.year(int(literal.text[:4])), Sort.YEAR)
        text = self.captions.value(value, Sort.YEAR if value >= len(self.views.index.terms) else sort)
        if "ordinal" in filters and text.isdecimal():
            return text + ("th" if text[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(text[-1], "th"))
        unit = self.properties.unit(predicate)
        return f"{text}{'' if unit in ('%', '°') else ' '}{unit}" if unit and "bare" not in filters else text

    def _name(self, thing: int, is_a_class: bool, filters: tuple[str, ...], in_english: bool) -> str:
        captions = self.captions
        if not (name := captions.name(thing)):
            raise UnwordableError
        if captions.is_symbol(thing):
            return name
        if "lower" in filters:
            name = _lowered(name)
        elif "option" in filters or filters == ("quoted",) or not in_english:
            return name
        else:
            name = (captions.noun(thing) if is_a_class else captions.in_lower_case(thing)) or name
        if "a" in filters:
            return _one_of(english.singular(name) if name[-1:].islower() else name, is_a_class)
        if "plural" in filters:
            return name if english.is_mass(name) or not captions.is_common(thing) else english.plural(name)
        if "singular" in filters:
            return english.singular(name) if captions.is_common(thing) else name
        if "the" in filters:
            return name if name.lower().startswith("the ") else f"the {name}"
        return name if filters or is_a_class else captions.in_sentence(thing)

    def _is_plural(self, thing: int) -> bool:
        """ "insects" and "the Everglades", but not "Texas" or "the United States"."""
        if thing >= len(self.views.index.terms) or not (self.captions.name(thing) or "").endswith("s"):
            return False
        name = self.captions.in_sentence(thing)
        is_a_noun = self.captions.is_common(thing) or name.startswith("the ")
        return is_a_noun and english.is_plural(name) and "country" not in self.captions.peers.kinds(thing)


class Gap(NamedTuple):
    before: str
    node: Node
    mention: Callable[[int], str]
    after_a: str  # the "a" that stood before it, which may need to be "an"
    is_first: bool  # in its sentence
    has_verb_before: bool


class Sentence:
    def __init__(self, text: str, query: Query, mentions: Mentions) -> None:
        *befores, self._end = texts = [part for part in parts_of(text) if isinstance(part, str)]
        self._mentions = mentions
        words = " ".join(texts)
        self._in_english = is_in_english(words) or not any(map(str.isalpha, words))
        self._gaps = [self._gap(befores[n], slot, query, n == 0) for n, slot in enumerate(slots_in(text))]
        self.nodes = [gap.node for gap in self._gaps]
        self.last = self.nodes[-1] if self.nodes and self._end in ("", ".") else None

    def filled(self, bound: Bound, given: Mapping[Node, str] | None = None) -> str:
        """`given` has the text for some slots already."""
        pieces, agrees = [], False
        for before, node, mention, after_a, is_first, has_verb_before in self._gaps:
            if node not in bound:
                raise UnwordableError
            text = given[node] if given and node in given else mention(bound[node])
            before = _after_several(before) if agrees else before
            agrees = (is_first or has_verb_before) and self._in_english and self._mentions.is_plural(bound[node])
            if agrees and has_verb_before:
                before, agrees = _VERB_BEFORE.sub(lambda verb: f"{_SEVERAL[verb[1]]} ", before), False
            if after_a:
                text = f"{after_a}{english.article(text)[1:]} {text}"
            elif is_first:
                text = spelling.capitalised(text) if not self._mentions.captions.is_symbol(bound[node]) else text
            pieces += [before, text]
        end = _after_several(self._end) if agrees else self._end
        return "".join(pieces) + ("" if end == "." and pieces and pieces[-1].endswith((".", ".”")) else end)

    def mention(self, node: Node, thing: int) -> str:
        return self._gaps[self.nodes.index(node)].mention(thing)

    def _gap(self, before: str, slot: Slot, query: Query, is_leading: bool) -> Gap:
        node, filters, after_a = query.at(slot.path), slot.filters, ""
        if self._in_english and (determiner := _DETERMINER.search(before)):
            filters = (*filters, "singular" if determiner[1] or determiner[2] else "bare")
            if determiner[1]:
                before, after_a = before[: determiner.start()], determiner[1][0]
        predicate, of, in_english = node.predicate, self._mentions.of, self._in_english
        is_first = bool(_STARTS_A_SENTENCE.search(before)) and not after_a and (bool(before) or is_leading)
        has_verb = not filters and bool(_VERB_BEFORE.search(before))
        return Gap(before, node, lambda thing: of(thing, predicate, filters, in_english), after_a, is_first, has_verb)


def without_its_term(text: str, term: str) -> str:
    """A definition, with blanks where it names what it defines."""
    for name in filter(
        None, (_BRACKETS.sub("", term), *(short for short in _BRACKETS.findall(term) if short.isupper()))
    ):
        if len(name) > 1 and name.casefold() in text.casefold():
            named = rf"(?i:\b(?:an? )?{re.escape(name)}(?:e?s)?)(?!\w)(?: \([A-Z]+s?\))?"
            text = re.sub(named, BLANK, text)
    return spelling.capitalised(rest) if (rest := _NAMED_FIRST.sub("", text)) != text else text


def _one_of(noun: str, is_a_class: bool) -> str:
    if english.describes(noun):
        return noun
    if is_a_class and (english.is_abstract(noun) or english.is_uncountable(noun)):
        return f"a {'form' if english.is_abstract(noun) else 'kind'} of {noun}"
    return english.with_article(noun)


def _lowered(name: str) -> str:
    """But for acronyms, lone letters and words that are only ever names: "vitamin K", "Parkinson's disease"."""

    def lowered(word: re.Match[str]) -> str:
        is_a_name = dictionary.proper_form(word[0]) and not dictionary.is_ordinary(word[0])
        return word[0].lower() if word[0].istitle() and not is_a_name else word[0]

    return re.sub(r"^A(?= )|[^\W\d_]{2,}(?![\w'’])", lowered, name)


def _after_several(text: str) -> str:
    return f" {english.said_of_several(text.strip())}{' ' * text.endswith(' ')}" if text[:1] == " " != text else text
