"""Conditions in words: the clauses that stems and explanations are built from."""

import re
from collections.abc import Sequence
from functools import cache

from ontologies.knowledge import Literal
from ontologies.knowledge.triples import NOTHING
from questions.difficulty.facts import Facet

from . import english, literals
from .catalogue import Catalogue
from .english import word_set
from .shapes import Phrase, Setting
from .wording import SLOT

# A property that gives nearly everything one value is spoken of as "the", not "a".
MOSTLY = 0.8

# Their titles can be any words at all, so a stem says what they are: "the song Help".
WORKS = word_set("film movie song album book novel play poem opera painting episode series game track article")


class UnwordableError(Exception):
    """Something in the question has no name or no phrase."""


class Clauses:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.facts = catalogue.facts
        self.captions = catalogue.captions
        self.wording = catalogue.captions.wording
        self.option = cache(self._option)
        self.is_person = cache(self._is_person)
        self._qualifier = cache(self._find_qualifier)
        self._is_single = cache(self._is_mostly_single)

    def _option(self, entity: int) -> str:
        if self.facts.about == "values":
            return english.capitalised(self._value(entity, self.facts.links[0]))
        return english.capitalised(_required(self.captions.name(entity)))

    def subject(self, entity: int) -> str:
        """An option as a sentence names it."""
        if self.facts.about == "values":
            return self._value(entity, self.facts.links[0])
        return _required(self.captions.in_sentence(entity))

    def phrase(self, facet: Facet, targets: Sequence[int], entity: int) -> Phrase:
        """The phrase that ties the entity to these targets."""
        if facet.kind == "type":
            return Phrase(self._membership(targets))
        phrase = self.catalogue.phrasebook.phrase(facet, self.setting(facet, targets, entity))
        if phrase is None:
            raise UnwordableError
        if phrase.noun and phrase.predicate.startswith(f"has {SLOT}") and self._name_their_role(targets, phrase):
            return Phrase(f"has {SLOT}")
        return phrase

    def setting(self, facet: Facet, targets: Sequence[int], entity: int) -> Setting:
        return Setting(
            several=len(targets) > 1,
            one_target=len(targets) == 1 == len(facet.targets.get(entity, targets)) and self._is_single(facet, True),
            one_holder=self._is_single(facet, False) and len(facet.holders.get(targets[0], NOTHING)) <= 1,
            personal=self.is_person(entity),
        )

    def mentions(self, facet: Facet, targets: Sequence[int], context: str) -> list[str]:
        """The targets as a clause names them. `context` is the words around, which need not be said twice."""
        if facet.kind == "type":
            return list(map(self._class, targets))
        if facet.kind == "value":
            return [self._value(value, facet) for value in targets]
        names = [_required(self.captions.in_sentence(target)) for target in targets]
        if self.facts.about == "classes":
            return [self._restriction(target, name, context) for target, name in zip(targets, names, strict=True)]
        qualifiers = [self._qualifier(target) for target in targets]
        if any(qualifiers) and len(targets) > 1:
            return [f"“{name}”" if self._is_work(target) else name for target, name in zip(targets, names, strict=True)]
        if qualifiers[0] and english.head_of(qualifiers[0])[:-1] not in context:
            return [
                f"the {qualifiers[0]} “{names[0]}”" if self._is_work(targets[0]) else f"the {qualifiers[0]} {names[0]}"
            ]
        return [f"“{names[0]}”"] if qualifiers[0] and self._is_work(targets[0]) else names

    def both(self, names: Sequence[str]) -> str:
        return self.wording.fill("both", first=names[0], second=names[1]) if len(names) == 2 else self.listed(names)

    def listed(self, items: Sequence[str]) -> str:
        if len(items) == 1:
            return items[0]
        conjunction = f" {self.wording.word('and')} "
        # A comma keeps two "and"s apart.
        comma = "," if any(conjunction in item for item in items) else ""
        return f"{', '.join(items[:-1])}{comma}{conjunction}{items[-1]}"

    def _membership(self, classes: Sequence[int]) -> str:
        if self.facts.about == "classes":
            return self.wording.word("falls_under" if classes[0] in self.captions.views.concepts else "kind_of")
        return self.wording.words.get("is_a", f"is {SLOT}")

    def _class(self, cls: int) -> str:
        noun = _required(self.captions.noun(cls))
        if self.facts.about == "classes":
            is_quoted = cls in self.captions.views.concepts or english.describes(noun)
            return f"“{self.captions.name(cls)}”" if is_quoted else noun
        return noun if "is_a" in self.wording.words or english.describes(noun) else english.with_article(noun)

    def _restriction(self, target: int, name: str, context: str) -> str:
        """A class as the target of "has": "a mozzarella topping"."""
        noun = self.captions.noun(target) or name
        is_counted = context.endswith(f"has {SLOT}") and target in self.captions.index.classes
        return english.with_article(noun) if is_counted and self.captions.is_english else name

    def _value(self, value: int, facet: Facet) -> str:
        sort = literals.Sort.YEAR if facet.by_year else self.catalogue.phrasebook.sort(facet.predicate)
        return literals.written(self.captions.views.literal(value), sort, self.wording.in_english)

    def _name_their_role(self, targets: Sequence[int], phrase: Phrase) -> bool:
        """Whether the targets' own names end in the phrase's noun: "has static typing" needs no "as its typing"."""
        if isinstance(self.captions.views.term(targets[0]), Literal):
            return False
        head = english.head_of(phrase.noun)
        return all((self.captions.name(target) or "").lower().endswith(f" {head}") for target in targets)

    def _find_qualifier(self, entity: int) -> str:
        """The class to name an entity with, where its name alone would puzzle: a number, a plain word or a namesake."""
        captions, name = self.captions, self.captions.name(entity) or ""
        if not captions.is_english or captions.in_sentence(entity) != name:
            return ""
        noun = self._kind(entity)
        if not noun or english.head_of(noun) in name.lower():
            return ""
        is_plain_word = name.istitle() and name.isalpha() and english.is_word(name) and not self._is_person(entity)
        has_namesake = captions.namesakes(entity).intersect(captions.index.individuals)
        return noun if self._is_work(entity) or is_plain_word or has_namesake or re.fullmatch(r"\d+", name) else ""

    def _kind(self, entity: int) -> str:
        return self.catalogue.owners.kinds.noun_for(entity)

    def _is_work(self, entity: int) -> bool:
        return english.head_of(self._kind(entity)) in WORKS

    def _is_person(self, entity: int) -> bool:
        nouns = (self.captions.noun(cls) or "" for cls in self.captions.index.types(entity))
        return any(english.head_of(noun) in english.PEOPLE for noun in nouns)

    def _is_mostly_single(self, facet: Facet, of_targets: bool) -> bool:
        links = facet.targets if of_targets else facet.holders
        return sum([len(found) == 1 for found in links.values()]) >= MOSTLY * len(links)


def _required(name: str | None) -> str:
    if not name:
        raise UnwordableError
    return name
