"""The company that a name keeps. One name says little about how it should be read, and forty say a lot."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Literal, NamedTuple

from pyroaring import BitMap

from ontologies.knowledge import layout
from ontologies.knowledge.triples import NOTHING, spread, union
from ontologies.knowledge.vocabulary import RDF, RDFS, TABLE_BASE

from ..source.views import Views
from ..words import dictionary, english
from ..words.lists import word_list
from .filing import Filing

SAMPLED = 40
ENOUGH = 8

_CALLING = re.compile(r"\w+(ologist|ician|naut|grapher|[ai]nist|alist|arist|ionist)")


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
        self.from_tables = self.index.terms.starting_with(TABLE_BASE)
        self._rows = layout.rows(self.index)
        self.of = cache(self._group)
        self.all = cache(self._all)
        self.sample = cache(lambda group: spread(self.all(group), SAMPLED))
        self.names = cache(lambda group: [name for name in map(given, self.sample(group)) if name])
        self.share = cache(self._share)
        self.head = cache(lambda cls: _head(given(cls) or ""))
        self.nouns = cache(self._nouns)
        self.kinds = cache(self._kinds)
        self._classes = cache(self._find_classes)
        self._telling = cache(self._find_telling)

    def _kinds(self, entity: int) -> frozenset[str]:
        """The head nouns of an individual's classes."""
        return frozenset(filter(None, map(self.head, self._classes(entity))))

    def _nouns(self, group: Group) -> frozenset[str]:
        """The head nouns of what a group is called: by its class and those above, its property or its heading."""
        if group.role in ("subjects", "alone"):
            return frozenset()
        headings = self._rows[group.term].headings if group.term in self._rows else []
        names = [*headings, *(self.given(term) or "" for term in (group.term, *self.index.superclasses(group.term)))]
        return frozenset(_head(re.sub(r"(?i) name$", "", name.replace("_", " "))) for name in names)

    def _share(self, group: Group, is_so: Callable[[str], object]) -> float:
        """Of a group's names."""
        return sum(bool(is_so(name)) for name in self.names(group)) / max(len(self.names(group)), 1)

    def is_in_a_table(self, term: int) -> bool:
        return bool(self.from_tables) and self.of(term).term in self.from_tables

    def classes_of(self, entity: int) -> BitMap:
        return self.filing.headings(entity) or self.index.types(entity)

    def members_of(self, kinds: frozenset[str]) -> BitMap:
        """The individuals in classes that have one of these head nouns."""
        return union(members for cls, members in self._members.items() if self.head(cls) in kinds)

    @cached_property
    def people(self) -> BitMap:
        """Told by their class or, in a table or where there is none, by their names too. Texts can be people."""
        columns = [Group("members", cls) for cls in self._members if cls in self.from_tables]
        ends = [Group(role, group.term) for group, _ in self._values for role in ("subjects", "values")]
        by_name = {group: self.all(group) for group in columns} | {end: self.all(end) - self._classed for end in ends}
        by_class = self.members_of(frozenset(filter(_is_a_calling, map(self.head, self._members)))) - self.from_tables
        return by_class | union(terms for group, terms in by_name.items() if terms and self._are_people(group))

    def _are_people(self, group: Group) -> bool:
        if any(map(_is_a_calling, self.nouns(group))):  # but a column of killers may well hold "Disease" and "Wife"
            return self.share(group, _starts_as_a_name) > 1 / 2
        if self.nouns(group) & word_list("proper-kinds") or len(self.names(group)) < 2:
            return False
        # A given name counts for less by itself, as many are places too.
        return self.share(group, _is_a_full_name) + self.share(group, _is_a_given_name) / 2 > 1 / 4

    def _group(self, entity: int) -> Group:
        """An entity's classmates or, if it has no class, those that are used as it is."""
        if classes := self._classes(entity):
            return self._telling(classes)
        if entity in self.index.classes:
            stated = self.index.told.values(entity, RDFS.subClassOf) & self.index.classes
            groups = [Group("subclasses", cls) for cls in stated or self.index.superclasses(entity) if cls != entity]
        elif used := next((group for group, values in self._values if entity in values), None):
            return used
        else:
            groups = [group for p in self.index.properties if entity in self.all(group := Group("subjects", p))]
        return max(groups, key=self._size, default=Group("alone", entity))

    def _find_classes(self, entity: int) -> tuple[int, ...]:
        """Less any out of line with those stated, as where a careless range makes a disease an organ."""
        index, classes = self.index, self.classes_of(entity) if entity in self._classed else NOTHING
        if len(classes) > 1 and (stated := index.told.values(entity, RDF.type) & classes):
            classes = classes & union(index.superclasses(cls) | index.subclasses(cls) | stated for cls in stated)
        return tuple(classes)

    def _find_telling(self, classes: tuple[int, ...]) -> Group:
        """The narrowest class that has enough members to go by, or else the widest. In a table, the whole column."""
        groups = sorted((Group("members", cls) for cls in classes), key=self._size)
        return next((g for g in groups if self._size(g) >= ENOUGH and g.term not in self.from_tables), groups[-1])

    @cached_property
    def _values(self) -> list[tuple[Group, BitMap]]:
        """Each property's, the largest group first."""
        groups = [Group("values", prop) for prop in self.index.object_properties | self.index.data_properties]
        return [(group, self.all(group)) for group in sorted(groups, key=self._size, reverse=True)]

    @cached_property
    def _classed(self) -> BitMap:
        return union(self._members.values())

    @cached_property
    def _members(self) -> dict[int, BitMap]:
        typed = self.index.subjects(self.index.number(RDF.type))
        return self.filing.members | {cls: members for cls, members in typed.items() if cls in self.index.classes}

    def _size(self, group: Group) -> int:
        return len(self.all(group))

    def _all(self, group: Group) -> BitMap:
        role, term = group
        if role == "members":
            return self.index.members(term) | self.filing.members.get(term, NOTHING)
        if role == "subclasses":
            stated = self.index.told.holders(RDFS.subClassOf, term) & self.index.classes
            return stated or self.index.subclasses(term) - BitMap([term])
        pairs = self.index.relation(term)
        return BitMap([term] if role == "alone" else pairs.objects if role == "values" else pairs.subjects)


def _head(name: str) -> str:
    return english.head_of(english.singular(name.lower()))


def _is_a_calling(noun: str) -> bool:
    return noun in english.PEOPLE or bool(_CALLING.fullmatch(noun))


def _starts_as_a_name(name: str) -> bool:
    first = name.partition(" ")[0]
    return first[0].isalpha() and (not dictionary.is_ordinary(first) or bool(dictionary.proper_form(first)))


def _is_a_given_name(word: str) -> bool:
    return word.lower().rstrip(".") in word_list("given-names") or bool(re.fullmatch(r"([A-Z]\.)+", word))


def _is_a_full_name(name: str) -> bool:
    """ "Marie Curie", but not "Marie Curie Hospital"."""
    first, *rest = name.split()
    return 0 < len(rest) < 5 and _is_a_given_name(first) and _starts_as_a_name(rest[-1])
