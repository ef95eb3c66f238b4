"""The phrase for each property in each direction: the author's, or one worked out from the property's name."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge.names import is_opaque, split_words
from ontologies.knowledge.terms import local_name
from ontologies.knowledge.triples import spread, union
from questions.difficulty.facts import Facet

from ..naming.captions import Captions
from ..naming.peers import Group
from ..source import literals
from ..source.literals import Sort
from ..wording import SLOT, without_slots
from ..words import english, spelling
from . import idioms, languages, shapes, values
from .idioms import End
from .phrases import LOOSELY, Idiom, Phrase, Role, Setting, Shape, Verb

SAMPLED_USERS = 50
NEARLY_ALL = 0.8
LONGEST_LABEL = 7  # words

_FRONTED = re.compile(rf"(do|does|did|is|was|has|can) {re.escape(SLOT)} (?!as |among )")
_OVER = idioms.SORTS["event"] - {"event", "race", "festival", "conference", "tournament", "championship"}  # these recur
_TAKING_PART = re.compile(r"\b(participat|compet|attend|takes? part|plays? in|fights?)")
_YEAR = re.compile(r"\b(1[89]|20)\d\d\b")
_DEATH = re.compile(r"\b(died|death\w*|reign end)\b")
_BIRTH = re.compile(r"\b(born|birth\w*|reign start)\b")
_LONG_AGO = re.compile(r"(-\d+|\d{1,3}|0\d{3}|1[0-8]\d\d|190\d)(-\d\d-\d\d|$)")
_ABBREVIATED = {"yr": "year", "num": "number", "nbr": "number", "dept": "department", "lang": "language"}
_DESCRIPTION = re.compile(r"(?i)(indicates|specifies|determines|describes|denotes|represents|links|relates|the) .+ ")


class FacetRole(NamedTuple):
    noun: str
    owner: End  # the things that have the role
    is_owners: bool  # whether the facet describes those, or what fills it


class Phrasebook:
    def __init__(self, captions: Captions) -> None:
        self.captions = captions
        self.views = captions.views
        self.index = captions.index
        self.phrase = cache(self._phrase)
        self.sort = cache(self._sort)
        self.role = cache(self._find_role)
        self.authored = cache(self._find_authored)
        self.is_past = cache(self._find_past)
        self.ends = cache(self._find_ends)
        self.reading = cache(self._find_reading)
        self.name = cache(self._find_name)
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
        # "is {} in" ends a question, but "is {} years old" and "has {} moons" are said of the entity.
        if default and _FRONTED.match(text) and (facet.kind == "in" or default.fronted or text.startswith("d")):
            return default._replace(fronted=text)
        return Phrase(text, relative=text if text.startswith(SLOT) else "")

    def _find_authored(self, facet: Facet) -> str:
        """The author's phrase for this direction of the property, or for the other direction of its inverse."""
        own, other = ("in", "out") if facet.kind == "in" else ("out", "in")
        choices = [(facet.predicate, own), *((inverse, other) for inverse in self.index.inverses(facet.predicate))]
        return next(filter(None, (self._authored(predicate, direction) for predicate, direction in choices)), "")

    def default(self, facet: Facet, setting: Setting) -> Phrase | None:
        predicate, forward = self.reading(facet)
        if not (name := self.name(predicate)):
            return None
        if self.sort(predicate) is Sort.BOOLEAN:
            phrase = values.boolean_phrase(name) if self.captions.is_english else Phrase(name)
            return phrase if forward else None
        if not self.captions.is_english:
            wording, is_a_year = self.captions.wording, facet.by_year or self.sort(predicate) is Sort.YEAR
            dated = languages.of_a_year(name, forward, wording) if is_a_year else None
            return dated or languages.phrase(name, forward, self._is_noun(predicate, name), setting.one_holder, wording)
        # The author's way of saying it forwards is the best guide to saying it backwards.
        told = "" if forward else self._authored(predicate, "out")
        name = told.removesuffix(SLOT).strip() if re.fullmatch(r"[\w' -]+ \{\}", told) else name
        return self._shape(predicate, name, facet.by_year, setting.sort).phrase(forward, setting)

    def _find_role(self, facet: Facet) -> FacetRole | None:
        """The noun that the facet's phrase comes from, if it comes from a noun and not from the author."""
        predicate, forward = self.reading(facet)
        if not self.name(predicate) or not self.captions.is_english or self.sort(predicate) not in (None, Sort.TEXT):
            return None
        role = self._own_role(predicate)
        if role is None or role.is_measure or self.authored(facet) or self._authored(predicate, "out"):
            return None
        return FacetRole(english.singular(role.noun), self.ends(predicate)[role.is_subject], forward != role.is_subject)

    def _find_past(self, facet: Facet) -> bool:
        """Whether a property tells of past events, or of people who have nearly all died, but not of their works."""
        if facet.kind == "type" or not self.captions.is_english or self.authored(facet):
            return False
        if self.ends(facet.predicate)[0].shared & _OVER or self._is_a_past_entry(facet.predicate):
            return True
        dead, living = self._lives
        if self.name(facet.predicate).endswith(("dead", "deceased", "alive")):
            return False
        if not dead or any(end.sort == "work" for end in self.ends(facet.predicate)):
            return False
        pairs = self.index.relation(facet.predicate)
        people = (BitMap(pairs.subjects) | BitMap(pairs.objects)) & self.captions.peers.people
        # Consorts and pupils often have no dates of their own.
        gone, known = len(people & dead), len(people & (dead | living))
        return gone > NEARLY_ALL * known and 3 * gone > len(people)

    def _is_a_past_entry(self, predicate: int) -> bool:
        """One "takes part" in Wimbledon, but "took part" in Wimbledon 2017."""
        if not _TAKING_PART.search(self.name(predicate)):
            return False
        names = self.captions.peers.names(Group("values", predicate))
        are_dated = 2 * sum(bool(_YEAR.search(name)) for name in names) > len(names)
        return are_dated or bool(self.ends(predicate)[1].shared & _OVER)

    @cached_property
    def _lives(self) -> tuple[BitMap, BitMap]:
        """Who has died, or was born or crowned too long ago to be living; and who was born since."""
        index, name = self.index, self.captions.names.of
        called = {predicate: (name(predicate) or "").lower() for predicate in index.properties}
        dead = union(BitMap(index.relation(p).subjects) for p in called if _DEATH.search(called[p]))
        births = [pair for p in index.data_properties if _BIRTH.search(called[p]) for pair in index.subjects(p).items()]
        long_ago = union(born for date, born in births if _LONG_AGO.match(name(date) or ""))
        return dead | long_ago, union(born for _, born in births) - dead - long_ago

    def _is_noun(self, predicate: int, name: str) -> bool:
        """With no dictionary to ask, a name is a noun if it gives a text or is what its values are called."""
        return predicate in self.index.data_properties or any(
            noun.startswith(name.split()[-1]) for noun in self.ends(predicate)[1].nouns
        )

    def _find_reading(self, facet: Facet) -> tuple[int, bool]:
        """The property whose name gives the facet's phrase, and whether it is read forwards."""
        predicate, forward = facet.predicate, facet.kind != "in"
        inverse = self._named_inverse(predicate)
        if inverse is not None and self._reads_better(inverse, predicate, forward):
            return inverse, not forward
        return predicate, forward

    def _named_inverse(self, predicate: int) -> int | None:
        return next((inverse for inverse in self.index.inverses(predicate) if self.captions.given(inverse)), None)

    def _reads_better(self, inverse: int, predicate: int, forward: bool) -> bool:
        """Forwards is better than backwards, except that `hasRiver` says less than its inverse `flowsThrough`."""
        if not self.captions.is_english:
            return not forward
        if self._is_bare(inverse) != self._is_bare(predicate):
            telling = predicate if self._is_bare(inverse) else inverse
            if isinstance(self.shape(telling), Verb):
                return telling == inverse
        return self._outdoes(inverse, predicate) or not (forward or self._outdoes(predicate, inverse))

    def _outdoes(self, one: int, other: int) -> bool:
        """An idiom reads well from either end, and an inverse that no fact uses may be named the wrong way round."""
        is_unused = bool(self.index.told.relation(one)) and not self.index.told.relation(other)
        return is_unused and isinstance(self.shape(one), Idiom) and isinstance(self.shape(other), Role)

    def shape(self, predicate: int) -> Shape:
        return self._shape(predicate, self.name(predicate) or "has", False, "")

    def _own_role(self, predicate: int) -> Role | None:
        shape = self.shape(predicate)
        return shape.role if isinstance(shape, Idiom) else shape if isinstance(shape, Role) else None

    def _names_only_a_class(self, predicate: int) -> bool:
        """Whether a property's name is no more than the class of its values, after "has" or some such verb."""
        role = self._own_role(predicate)
        if role is None or role.is_subject:
            return self.name(predicate) in ("", "has")
        *others, last = role.noun.split()
        return last in self.ends(predicate)[1].nouns and (not others or bool(english.verb_of(others[-1])))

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

    def _find_name(self, predicate: int) -> str:
        name = without_slots(self.captions.given(predicate) or "")
        if self._has_a_poor_label(predicate, name):
            name = without_slots(self._identifier(predicate))
        was_camel_case = all(word[0].isupper() for word in name.split()[1:])
        if name[:1].islower() and not was_camel_case and name != self._identifier(predicate):
            return name
        if self.captions.is_english:
            name = " ".join(map(_unfused, name.split()))
        return " ".join(map(_as_a_word, name.split()))

    def _has_a_poor_label(self, predicate: int, label: str) -> bool:
        """Whether the identifier is better: the label is another property's, has a slip, or is a description."""
        if self.captions.is_renamed(predicate) or is_opaque(str(self.index.terms[predicate])):
            return False
        identifier = self._identifier(predicate)
        if self._identifiers.get(label, predicate) != predicate:
            return True
        if not self.captions.is_english or not english.are_words(identifier):
            return False
        is_mistyped = len(label) == len(identifier) and not english.are_words(label)
        return is_mistyped or bool(_DESCRIPTION.match(label)) or label.count(" ") > LONGEST_LABEL

    def _identifier(self, predicate: int) -> str:
        return split_words(local_name(str(self.index.terms[predicate])))

    @cached_property
    def _identifiers(self) -> dict[str, int]:
        return {self._identifier(predicate): predicate for predicate in self.index.properties}

    def _find_shape(self, predicate: int, name: str, by_year: bool, subject_sort: str) -> Shape:
        sort, (subject, target) = self.sort(predicate), self.ends(predicate)
        subject = subject._replace(sort=subject_sort or subject.sort)
        if sort in (Sort.DATE, Sort.YEAR) or "year" in target.shared:
            return values.date_shape(name, "on" if sort is Sort.DATE and not by_year else "in", subject)
        if sort is Sort.COUNT:
            return values.count_shape(name, subject)
        # A bare `film` on planets, people and ships alike names no role; it only says what the other end is.
        if name in target.shared - english.AREAS and subject.is_mixed:
            return Verb.of(f"appears in {SLOT}" if name in english.WORKS else f"is {LOOSELY} {SLOT}")
        return shapes.link_shape(name, subject, target)

    def _find_ends(self, predicate: int) -> tuple[End, End]:
        """What the property links: individuals, or else the classes that it or its inverse restricts."""
        if pairs := self.index.relation(predicate):
            subjects, targets = BitMap(pairs.subjects), BitMap(pairs.objects)
            classes_of = self.captions.peers.classes_of
            return self._end(subjects, classes_of), self._end(targets, classes_of)
        for prop in (predicate, *self.index.inverses(predicate)):
            if facet := self.views.classes.facet("out", prop):
                owners, fillers = (
                    self._end(BitMap(end), self.index.superclasses) for end in (facet.users, facet.holders)
                )
                return (owners, fillers) if prop == predicate else (fillers, owners)
        return End(), End()

    def _end(self, entities: BitMap, classes_of: Callable[[int], BitMap]) -> End:
        head, people = cache(self.captions.head), self.captions.peers.people
        sample = [
            frozenset([*map(head, classes_of(entity)), *["person"] * (entity in people)])
            for entity in spread(entities, SAMPLED_USERS)
        ]
        return End.of(list(filter(None, sample)), len(entities))


def _unfused(word: str) -> str:
    """The "Ofstars" of `numberOfstars` is two words, and `alsoknownas` three; but `homeworld` is one."""
    first, *rest = spelling.separated(word).split()
    is_a_phrase = (
        len(rest) > 1 or first.lower() in english.FUNCTION_WORDS or (rest and english.describes(first.lower()))
    )
    return " ".join([first, *rest]) if is_a_phrase else _ABBREVIATED.get(word.lower(), word)


def _as_a_word(word: str) -> str:
    """In lower case, but for acronyms and the likes of "Roman" and "Latin"."""
    if len(word) > 1 and word.isupper():
        return word
    return word.capitalize() if len(word) > 4 and spelling.is_proper(word) else word.lower()
