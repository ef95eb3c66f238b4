"""An ontology arranged for looking around in: the class tree, search, and the facts about one thing."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from pyroaring import BitMap

from .display import Display
from .terms import local_name
from .triples import Relation, union
from .vocabulary import OWL, RDF, RDFS


class Facts(NamedTuple):
    """What one property links a thing to or, if `incoming`, what links to it."""

    predicate: int
    incoming: bool
    stated: list[int]
    inferred: list[int]


class Browser(Display):
    def sorted_by_name(self, numbers: Iterable[int]) -> list[int]:
        return sorted(numbers, key=lambda number: self.name(number).casefold())

    def kind(self, number: int) -> str:
        index = self.index
        kinds = {"Class": index.classes, "Property": index.properties, "Individual": index.individuals}
        return next((kind for kind, terms in kinds.items() if number in terms), "Other")

    def children(self, cls: int | None) -> list[int]:
        """A class's direct sub-classes, or the top classes. Deprecated ones are left to search."""
        return self._children.get(cls, [])

    def parents(self, number: int) -> list[int]:
        """The narrowest classes that an individual is in, or that a class is a kind of."""
        return self.narrowest(self.index.types(number) | self._above(number))

    def narrowest(self, classes: BitMap) -> list[int]:
        return self.sorted_by_name(self._narrowest(classes))

    def search(self, text: str) -> list[int]:
        """Things with every word in a name or in their identifier: exact names first, then names that start so."""
        words, whole = _folded(text).split(), " ".join(_folded(text).split())
        found = self._searchable
        for word in words:
            found = [entry for entry in found if word in entry[0]]
        ranked = sorted(
            found, key=lambda entry: (not entry[0].startswith(f"{whole}\n"), not entry[0].startswith(whole))
        )
        return [number for _, number in ranked]

    def facts(self, number: int) -> list[Facts]:
        """Outgoing facts first. Blank nodes that lead to the thing, such as list cells, would only be noise."""
        index, found = self.index, []
        for incoming in (False, True):
            for predicate in BitMap(index.relations) - index.layout_terms:
                stated = self._ends(index.told.relation(predicate), number, incoming)
                inferred = self._ends(index.inferred.relations.get(predicate, Relation()), number, incoming)
                inferred = [end for end in inferred if end not in index.terms.blanks or self.restriction(end)]
                if (stated or inferred) and index.terms[predicate] != OWL.sameAs:
                    found.append(Facts(predicate, incoming, stated, inferred))
        first = index.numbers([RDF.type, RDFS.subClassOf])
        return sorted(found, key=lambda f: (f.incoming, f.predicate not in first, self.name(f.predicate).casefold()))

    def restriction(self, node: int) -> tuple[int, int] | None:
        """The property and the class or value of "has topping some Cheese"."""
        properties = self.index.values(node, OWL.onProperty)
        fillers = self.index.values(node, OWL.someValuesFrom) | self.index.values(node, OWL.hasValue)
        return (properties.min(), fillers.min()) if properties and fillers else None

    def _ends(self, pairs: Relation, number: int, incoming: bool) -> list[int]:
        if incoming:
            return [end for end in pairs.inverse().objects_of(number) if end not in self.index.terms.blanks]
        return pairs.objects_of(number)

    def _above(self, cls: int) -> BitMap:
        return self.index.superclasses(cls) - self.index.subclasses(cls)

    def _narrowest(self, classes: BitMap) -> BitMap:
        return classes - union(map(self._above, classes))

    @cached_property
    def _children(self) -> dict[int | None, list[int]]:
        children: defaultdict[int | None, list[int]] = defaultdict(list)
        for cls in self.sorted_by_name(self.index.classes - self.index.deprecated):
            parents = self._narrowest(self._above(cls) - self.index.deprecated)
            for parent in parents or (None,):
                children[parent].append(cls)
        return dict(children)

    @cached_property
    def _searchable(self) -> list[tuple[str, int]]:
        index = self.index
        terms = index.classes | index.properties | index.individuals
        names = {n: [self.name(n), *map(local_name, [str(index.terms[n]), *index.aliases(n)])] for n in terms}
        for prop in self.names.synonym_properties:
            for number, synonym in index.relation(prop):
                names.get(number, []).append(self.name(synonym))
        return sorted((_folded("\n".join(texts)), number) for number, texts in names.items())


def _folded(text: str) -> str:
    """Without case or accents, so that "pokemon" finds Pokémon."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
