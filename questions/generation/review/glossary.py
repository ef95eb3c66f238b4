"""The terms that an author can rename or switch off, under the names that questions give them."""

from functools import cached_property
from typing import NamedTuple

from pyroaring import BitMap

from ontologies.knowledge.terms import local_name
from ontologies.knowledge.triples import union

from ..naming.garbled import Fault
from ..source import literals
from ..source.handles import handle_of, numbered
from ..source.literals import Sort
from ..template_list import TemplateList

# As many classes, individuals and values as a page has time to judge the names of.
MOST_JUDGED = 20_000


class Entry(NamedTuple):
    handle: str
    name: str
    kind: str
    former: str  # the ontology's name for it, if the author has given it another


class Glossary:
    def __init__(self, templates: TemplateList) -> None:
        self.material = material = templates.material
        self._proposer = templates.proposer
        self.index = material.index
        self.captions = material.captions

    def find(self, handle: str) -> int | None:
        """None for what the ontology lacks, and for a number or a date, which have no name to change."""
        terms = numbered([handle], self.index)
        return next((n for n in terms if n in self.index.named or n in self.values), None)

    def entry(self, number: int) -> Entry:
        index, handle = self.index, handle_of(self.material.views.term(number))
        kinds = {"property": index.properties, "class": index.classes, "individual": index.individuals}
        kind = next((kind for kind in kinds if number in kinds[kind]), "value" if number in self.values else "other")
        named = {"property": self._proposer.phrasebook.name, "class": self.captions.noun}.get(kind, self.captions.name)
        former = (self.captions.names.of(number) or local_name(handle)) if self.captions.is_renamed(number) else ""
        return Entry(handle, named(number) or local_name(handle), kind, former)

    def has_a_namesake(self, number: int) -> bool:
        if number not in self.values:
            return any(True for _ in self.captions.namesakes(number))
        given, handle = self.captions.given, handle_of(self.index.terms[number])
        alike = (value for value in self.values if (given(value) or "").casefold() == (given(number) or "").casefold())
        return any(handle_of(self.index.terms[value]) != handle for value in alike)

    def values_with(self, words: str) -> BitMap:
        wanted, literal = words.casefold().split(), self.material.views.literal
        return BitMap([value for value in self.values if all(w in literal(value).text.casefold() for w in wanted)])

    @cached_property
    def values(self) -> BitMap:
        """The texts that questions may ask about."""
        links = self.material.views.individuals.links
        texts = union(BitMap(f.holders) for f in links if f.kind == "value" and self._holds_texts(f.predicate))
        return BitMap([value for value in texts if literals.fits(self.material.views.literal(value), Sort.TEXT)])

    @cached_property
    def edited(self) -> BitMap:
        wording = self.captions.wording
        return BitMap(numbered({*wording.names, *wording.off, *wording.phrases}, self.index))

    @cached_property
    def garbled(self) -> dict[int, Fault]:
        """The terms whose names keep questions back, and why."""
        index, material = self.index, self.material
        terms = union(part[:MOST_JUDGED] for part in (index.classes, index.individuals, self.values))
        fault_in = material.garbled.fault
        return {term: fault for term in terms - index.deprecated if (fault := fault_in(term))}

    @cached_property
    def puzzling(self) -> BitMap:
        """The properties whose names the rules are not sure how to phrase."""
        doubt = self._proposer.phrasebook.doubt
        links = (link for link in self._proposer.links.all if link.sort is not Sort.PROSE)
        return BitMap([link.facet.predicate for link in links if doubt(link.facet, link.owners, link.values)])

    def _holds_texts(self, predicate: int) -> bool:
        return self.material.properties.sort(predicate) is Sort.TEXT
