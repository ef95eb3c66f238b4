"""The phrase for each property in each direction: the author's, or one worked out from the property's name."""

import re
from array import array
from functools import cache, cached_property
from itertools import islice

from ontologies.knowledge.names import is_opaque, split_words
from ontologies.knowledge.terms import local_name
from ontologies.knowledge.triples import union
from questions.difficulty.facts import Facet

from . import english, literals, shapes
from .captions import Captions
from .literals import Sort
from .shapes import LOOSELY, Phrase, Role, Setting, Shape, Verb
from .wording import SLOT

SAMPLED_USERS = 50

_FRONTED = re.compile(rf"(do|does|did|is|was|has|can) {re.escape(SLOT)} (?!as |among )")


class Phrasebook:
    def __init__(self, captions: Captions) -> None:
        self.captions = captions
        self.views = captions.views
        self.index = captions.index
        self.phrase = cache(self._phrase)
        self.sort = cache(self._sort)
        self._is_bare = cache(self._names_only_a_class)
        self._shape = cache(self._find_shape)

    def _phrase(self, facet: Facet, setting: Setting) -> Phrase | None:
        """None where the property has no name, or none that can be read in this direction."""
        default = self.default(facet, setting)
        text = self.authored(facet)
        if not text:
            return default
        if self.sort(facet.predicate) is Sort.BOOLEAN:
            # It is asked only where it is true, so there is no value to show.
            return Phrase(" ".join(text.replace(SLOT, "").split()))
        if _FRONTED.match(text) and default:
            return default._replace(fronted=text)
        return Phrase(text, relative=text if text.startswith(SLOT) else "")

    def authored(self, facet: Facet) -> str:
        """The author's phrase for this direction of the property, or for the other direction of its inverse."""
        own, other = ("in", "out") if facet.kind == "in" else ("out", "in")
        choices = [(facet.predicate, own), *((inverse, other) for inverse in self.index.inverses(facet.predicate))]
        return next(filter(None, (self._authored(predicate, direction) for predicate, direction in choices)), "")

    def default(self, facet: Facet, setting: Setting) -> Phrase | None:
        predicate, forward = facet.predicate, facet.kind != "in"
        inverse = self._named_inverse(predicate)
        if inverse is not None and self._reads_better(inverse, predicate, forward):
            predicate, forward = inverse, not forward
        if not (name := self._name(predicate)):
            return None
        if self.sort(predicate) is Sort.BOOLEAN:
            phrase = shapes.boolean_phrase(name) if self.captions.is_english else Phrase(name)
            return phrase if forward else None
        if not self.captions.is_english:
            return Phrase(f"{name} {SLOT}") if forward else None
        # The author's way of saying it forwards is the best guide to saying it backwards.
        told = "" if forward else self._authored(predicate, "out")
        name = told.removesuffix(SLOT).strip() if told.endswith(SLOT) else name
        return self._shape(predicate, name, facet.by_year).phrase(forward, setting)

    def _named_inverse(self, predicate: int) -> int | None:
        return next((inverse for inverse in self.index.inverses(predicate) if self.captions.given(inverse)), None)

    def _reads_better(self, inverse: int, predicate: int, forward: bool) -> bool:
        """Forwards is better than backwards, except that `hasRiver` says less than its inverse `flowsThrough`."""
        if self.captions.is_english and self._is_bare(inverse) != self._is_bare(predicate):
            telling = predicate if self._is_bare(inverse) else inverse
            if isinstance(self._shape(telling, self._name(telling), False), Verb):
                return telling == inverse
        return not forward

    def _names_only_a_class(self, predicate: int) -> bool:
        """Whether a property's name is no more than "has" and the class of its values."""
        name = self._name(predicate) or "has"
        shape, objects = self._shape(predicate, name, False), self._kinds(self.index.relation(predicate).objects)
        is_role = isinstance(shape, Role) and not shape.is_subject and any(shape.noun in kind for kind in objects)
        return is_role or name == "has"

    def _sort(self, predicate: int) -> Sort | None:
        """The sort of a data property's values; None if they are not fit to ask about, or are no literals."""
        if predicate not in self.index.data_properties:
            return None
        sample = self.views.sample(self.index.relation(predicate).objects)
        names = [name.lower() for name in (self._identifier(predicate), self.captions.names.of(predicate)) if name]
        return literals.sort_of(names, sample)

    def _authored(self, predicate: int, direction: str) -> str:
        phrases = self.captions.wording.phrases
        iris = (str(self.index.terms[predicate]), *self.index.aliases(predicate))
        return next((phrases[iri][direction] for iri in iris if direction in phrases.get(iri, ())), "")

    def _name(self, predicate: int) -> str:
        name = self.captions.given(predicate) or ""
        # A label that is another property's identifier was most likely copied from it by mistake.
        is_copied = self._identifiers.get(name, predicate) != predicate and name == self.captions.names.of(predicate)
        if is_copied and not is_opaque(str(self.index.terms[predicate])):
            name = self._identifier(predicate)
        is_cased_with_care = name[:1].islower() and " " in name and name != self._identifier(predicate)
        if is_cased_with_care:
            return name
        return " ".join(word if len(word) > 1 and word.isupper() else word.lower() for word in name.split())

    def _identifier(self, predicate: int) -> str:
        return split_words(local_name(str(self.index.terms[predicate])))

    @cached_property
    def _identifiers(self) -> dict[str, int]:
        return {self._identifier(predicate): predicate for predicate in self.index.properties}

    def _find_shape(self, predicate: int, name: str, by_year: bool) -> Shape:
        sort = self.sort(predicate)
        if sort in (Sort.DATE, Sort.YEAR):
            return shapes.date_shape(name, "in" if by_year or sort is Sort.YEAR else "on")
        pairs = self.index.relation(predicate)
        subjects, objects = self._kinds(pairs.subjects), self._kinds(pairs.objects)
        shape = shapes.link_shape(name, frozenset().union(*subjects), frozenset().union(*objects))
        if isinstance(shape, Role) and sort is Sort.COUNT and " of " not in shape.noun:
            return Role(f"number of {shape.noun}") if english.is_plural(shape.noun) else shape._replace(is_measure=True)
        # A bare `film` on planets, people and ships alike names no role; it only says what the other end is.
        is_loose = bool(objects) and name in frozenset.intersection(*objects) and _are_of_several_kinds(subjects)
        if not is_loose or shape != Role(name):
            return shape
        return Verb("", "appears", f"in {SLOT}") if name in english.WORKS else Verb("", "is", f"{LOOSELY} {SLOT}")

    def _kinds(self, entities: "array[int]") -> list[frozenset[str]]:
        """The head nouns of the classes of each of a few entities."""
        spread = entities[:: len(entities) // SAMPLED_USERS + 1]
        types = [self.index.types(entity) for entity in islice(spread, SAMPLED_USERS)]
        heads = {cls: english.head_of(self.captions.noun(cls) or "") for cls in union(types)}
        return [frozenset(heads[cls] for cls in classes) for classes in types if classes]


def _are_of_several_kinds(kinds: list[frozenset[str]]) -> bool:
    return bool(kinds) and not frozenset.intersection(*kinds)
