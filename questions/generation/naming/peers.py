"""The company that a name keeps. One name says little about how it should be read, and forty say a lot."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Literal, NamedTuple

from pyroaring import BitMap

from ontologies.knowledge.triples import NOTHING, spread, union
from ontologies.knowledge.vocabulary import RDF, RDFS

from ..source.views import Views
from ..words import dictionary, english, spelling
from .filing import Filing

SAMPLED = 40
ENOUGH = 8

_CALLING = re.compile(r"\w+(ologist|ician|naut|grapher|[ai]nist|alist|arist|ionist)")
_PERSONAL = re.compile(r"\b(birth|born|death|died|dob|spouse|party|nationality|citizenship)")


class Group(NamedTuple):
    """The members of a class, its direct subclasses, or the subjects or values of a property."""

    role: Literal["members", "subclasses", "subjects", "values", "alone"]
    term: int


class Peers:
    def __init__(self, views: Views, filing: Filing, given: Callable[[int], str | None]) -> None:
        self.views = views
        self.filing = filing
        self.index = views.index
        self.given = given
        self.all = cache(self._all)
        self.sample = cache(self._sample)
        self.kinds = cache(self._kinds)
        self.of = cache(self._group)
        self.head = cache(self._head)
        self._telling = cache(self._find_telling)
        self._heads = cache(lambda classes: frozenset(map(self.head, classes)) - {""})
        self._strays = cache(self._find_strays)
        self._classes = cache(self._find_classes)

    def _kinds(self, entity: int) -> frozenset[str]:
        """The head nouns of an individual's classes."""
        return self._heads(self._classes(entity))

    def classes_of(self, entity: int) -> BitMap:
        return self.filing.headings(entity) or self.index.types(entity)

    def heads_above(self, cls: int) -> set[str]:
        return {self.head(parent) for parent in self.index.superclasses(cls) if parent != cls}

    @cached_property
    def properties(self) -> list[tuple[Group, BitMap]]:
        """Each property's values, the largest group first."""
        groups = [Group("values", prop) for prop in self.index.object_properties | self.index.data_properties]
        return [(group, self.all(group)) for group in sorted(groups, key=self._size, reverse=True)]

    @cached_property
    def values(self) -> BitMap:
        """All that is the value of some property."""
        return union(values for _, values in self.properties)

    def members_of(self, kinds: frozenset[str]) -> BitMap:
        """The individuals in classes that have one of these head nouns."""
        return union(members for cls, members in self._members.items() if self.head(cls) in kinds)

    @cached_property
    def people(self) -> BitMap:
        """The members of a class of people, and, where no class tells, things whose peers have first names."""
        groups = [group for group, _ in self.properties] + [Group("subjects", prop) for prop in self._personal]
        loose = union(self.all(g) for g in groups if not self.all(g) <= self._classed and self._have_first_names(g))
        misnamed = union(map(self.index.members, self.misnamed_classes))
        nouns = english.PEOPLE.union(filter(_CALLING.fullmatch, map(self.head, self._members)))
        return self.members_of(nouns) | misnamed | (loose - self.index.terms.literals - self._classed)

    @cached_property
    def misnamed_classes(self) -> BitMap:
        """Classes of people that are called something else, as a table's rows are after its file: "Oscars"."""
        lives = union(self.all(Group("subjects", prop)) for prop in self._personal)
        living = (cls for cls, all_in in self._members.items() if 2 * len(lives & all_in) > len(all_in))
        odd = (cls for cls in living if not _may_be_people(self.head(cls)) and not self._parents(cls))
        return BitMap([cls for cls in odd if self._have_first_names(Group("members", cls))])

    @cached_property
    def _personal(self) -> list[int]:
        return [prop for prop in self.index.properties if _PERSONAL.search((self.given(prop) or "").lower())]

    def _have_first_names(self, group: Group) -> bool:
        names = [name.split() for name in self.names(group)]
        firsts = [words[0] for words in names if 1 < len(words) < 4 and _starts_as_a_person(words)]
        return 2 * len(firsts) > len(names) >= ENOUGH and 3 * len(set(firsts)) > len(firsts)

    def widest(self, individual: int) -> Group:
        return max(self.by_class(individual), key=self._size)

    def by_class(self, individual: int) -> list[Group]:
        return [Group("members", cls) for cls in self._classes(individual)]

    def names(self, group: Group) -> list[str]:
        return [name for name in map(self.given, self.sample(group)) if name]

    def _group(self, entity: int) -> Group:
        """An entity's classmates or, if it has no class, those that are used as it is."""
        if classes := self._classes(entity):
            return self._telling(classes)
        if entity in self.index.classes:
            groups = [Group("subclasses", parent) for parent in self._parents(entity)]
        else:
            for group, values in self.properties:
                if entity in values:
                    return group
            subjects = (Group("subjects", prop) for prop in self.index.properties)
            groups = [group for group in subjects if entity in self.all(group)]
        return max(groups, key=self._size, default=Group("alone", entity))

    def _find_classes(self, entity: int) -> tuple[int, ...]:
        classes = self.classes_of(entity) if entity in self._classed else ()
        return tuple([cls for cls in classes if entity not in self._strays(cls)])

    def _find_strays(self, cls: int) -> BitMap:
        """The members that are stated to be something else, as where a careless range makes a disease an organ."""
        index, members = self.index, self.index.members(cls)
        if not (inferred := members - index.told.holders(RDF.type, cls)):
            return inferred
        in_line = (index.superclasses(cls) | index.subclasses(cls)) & BitMap(self._members)
        return (inferred & self._stated) - union(index.told.holders(RDF.type, other) for other in in_line)

    @cached_property
    def _stated(self) -> BitMap:
        return union(self.index.told.holders(RDF.type, cls) for cls in self._members)

    @cached_property
    def _classed(self) -> BitMap:
        return union(self._members.values())

    @cached_property
    def _members(self) -> dict[int, BitMap]:
        typed = self.index.subjects(self.index.number(RDF.type))
        return self.filing.members | {cls: members for cls, members in typed.items() if cls in self.index.classes}

    def _parents(self, cls: int) -> BitMap:
        stated = self.index.told.values(cls, RDFS.subClassOf) & self.index.classes
        return stated or self.index.superclasses(cls) - BitMap([cls])

    def _find_telling(self, classes: tuple[int, ...]) -> Group:
        """The narrowest class that has enough members to go by, or else the widest."""
        groups = sorted((Group("members", cls) for cls in classes), key=self._size)
        return next((group for group in groups if self._size(group) >= ENOUGH), groups[-1])

    def _size(self, group: Group) -> int:
        return len(self.all(group))

    def _all(self, group: Group) -> BitMap:
        role, term = group
        if role == "members":
            return self.index.members(term) | self.filing.members.get(term, NOTHING)
        if role == "subclasses":
            stated = self.index.told.holders(RDFS.subClassOf, term) & self.index.classes
            return stated or self.index.subclasses(term) - BitMap([term])
        if role == "alone":
            return BitMap([term])
        pairs = self.index.relation(term)
        return BitMap(pairs.objects if role == "values" else pairs.subjects)

    def _sample(self, group: Group) -> BitMap:
        return spread(self.all(group), SAMPLED)

    def _head(self, cls: int) -> str:
        return english.head_of(english.singular((self.given(cls) or "").lower()))


def _starts_as_a_person(words: list[str]) -> bool:
    """ "Bill" may be a word, but not before "Clinton"."""
    return spelling.is_proper(words[0]) or (bool(dictionary.proper_form(words[0])) and spelling.is_proper(words[-1]))


def _may_be_people(noun: str) -> bool:
    """Any common noun may be what people are called: "astronaut"."""
    return noun in english.PEOPLE or (dictionary.is_ordinary(noun) and not dictionary.proper_form(noun))
