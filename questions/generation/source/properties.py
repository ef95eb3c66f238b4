"""What each property holds, and the short names by which templates know properties and classes."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

from config.errors import InputError
from ontologies.knowledge import Literal, layout
from ontologies.knowledge.layout import Holds
from ontologies.knowledge.names import Names, is_opaque, split_words
from ontologies.knowledge.terms import local_name
from ontologies.knowledge.vocabulary import DC, DCTERMS, OBO, RDF, RDFS, SCHEMA, SCHEMA_HTTPS, SKOS, XSD

from ..template import short_name
from ..words import english
from ..words.lists import word_list
from ..words.patterns import any_of, word_table
from . import literals
from .literals import Sort, mostly
from .views import Views

LARGEST_COUNT = 200
FEWEST_YEARS = 5
LONGEST_CELL = 70
DEFINITIONS = [OBO.IAO_0000115, SKOS.definition, SKOS.scopeNote, RDFS.comment]
DEFINITIONS += [vocabulary.description for vocabulary in (DC, DCTERMS, SCHEMA, SCHEMA_HTTPS)]

_CODE = re.compile(r"[\w./-]*\d[\w./-]*|[A-Z]{2,3}[-_][A-Z]{1,4}")  # "B12" or "US-GA"
_PAST = re.compile(r"\w\w[^e]ed( in)?$|\b(birth|death|start|end)$")
_OF_COLUMNS = {
    Holds.SYMBOLS: Sort.TEXT,
    Holds.TRANSLATIONS: Sort.TEXT,
    Holds.BOOLEANS: Sort.BOOLEAN,
    Holds.DEFINITIONS: Sort.PROSE,
    Holds.NOTES: Sort.NOTE,
}


class Properties:
    def __init__(self, views: Views, names: Names) -> None:
        self.views = views
        self.index = views.index
        self.names = names
        self.columns = layout.columns(self.index)
        self.sheets = layout.rows(self.index)
        self.translations = {p for p, column in self.columns.items() if column.holds is Holds.TRANSLATIONS}
        self.row_headings = [heading.lower() for sheet in self.sheets.values() for heading in sheet.headings]
        self.sort = cache(self._sort)

    def unit(self, predicate: int) -> str:
        return self.columns[predicate].unit if predicate in self.columns else ""

    def holds(self, predicate: int) -> Holds | None:
        return self.columns[predicate].holds if predicate in self.columns else None

    def words(self, predicate: int) -> str:
        """A property's own name in lower case, whatever the author calls it."""
        return (self.names.of(predicate) or "").lower()

    def superlatives(self, predicate: int) -> tuple[str, str] | None:
        """ "longest" and "shortest", where a number is of a familiar kind."""
        rows = word_table("superlatives").get(english.head_of(self.words(predicate)))
        if rows:
            return rows[0][1], rows[0][2]
        return ("most", "least") if self.unit(predicate).lower() in word_list("units-of-amount") else None

    def short_name(self, term: int) -> str:
        """What a template calls a property or a class."""
        known = self._properties if term in self.index.properties else self._classes
        unique = (name for name in self._spellings(term) if known.get(short_name(name)) == [term])
        if not (name := next(unique, "")):
            return f"<{self.index.terms[term]}>"
        return name if name.isalnum() and term not in self.columns else short_name(name)

    def property_named(self, name: str) -> int | None:
        return self._named(name, self._properties)

    def class_named(self, name: str) -> int | None:
        return self._named(name, self._classes)

    def names_the_rows(self, step: str) -> bool:
        return any([short_name(step)] == list(map(short_name, sheet.headings)) for sheet in self.sheets.values())

    def _named(self, name: str, known: dict[str, list[int]]) -> int | None:
        if (term := self.index.number(name.strip("<>"))) is not None:
            return term
        found = known.get(short_name(name), [])
        if len(found) > 1:
            choices = " or ".join(f"<{self.index.terms[term]}>" for term in found[:3])
            raise InputError(f"“{name}” could be either {choices}. Write the one that you mean.")
        return found[0] if found else None

    @cached_property
    def _properties(self) -> dict[str, list[int]]:
        of_statements = self.index.numbers(RDF.each("subject predicate object"))
        used = [*filter(self.index.relation, self.index.properties), *of_statements]
        return self._by_name(self.index.properties) | self._by_name(used)

    @cached_property
    def _classes(self) -> dict[str, list[int]]:
        return self._by_name(self.index.classes | self.views.headings)

    def _by_name(self, terms: Iterable[int]) -> dict[str, list[int]]:
        """A term's first spelling outranks another's second."""
        ranks: list[dict[str, list[int]]] = [{}, {}, {}]
        for term in terms:
            for rank, name in zip(ranks, self._spellings(term), strict=False):
                rank.setdefault(short_name(name), []).append(term)
        return ranks[2] | ranks[1] | ranks[0]

    def _spellings(self, term: int) -> list[str]:
        iri = str(self.index.terms[term])
        heading = self.columns[term].heading if term in self.columns else ""
        identifier, label = local_name(iri), self.names.of(term)
        return list(filter(None, [heading, label, identifier] if is_opaque(iri) else [heading, identifier, label]))

    def _sort(self, predicate: int) -> Sort | None:
        """None where the values are no literals."""
        sample = self.views.sample(self.index.relation(predicate).objects)
        if not sample or predicate in self.index.object_properties or self.index.terms[predicate] == RDF.object:
            return None
        sample = [literal for literal in sample if not literals.is_placeholder(literal.text)] or sample
        name, holds = self.words(predicate), self.holds(predicate)
        if holds in _OF_COLUMNS:
            return _OF_COLUMNS[holds]
        if holds is Holds.DATES:
            return Sort.DATE if mostly(literals.is_date, sample) else Sort.YEAR
        if holds is None and self._is_a_definition(predicate, sample):
            return Sort.PROSE
        if holds is None and self._is_a_note(predicate):
            return Sort.NOTE
        if mostly(literals.is_number, sample):
            is_an_amount = self.unit(predicate) or self.superlatives(predicate) == ("most", "least")
            return Sort.MEASURE if is_an_amount else _of_numbers(name, sample, may_be_years=not holds)
        return Sort.TEXT if holds else _of_texts(name, sample)

    def _is_a_definition(self, predicate: int, sample: list[Literal]) -> bool:
        is_called_so = self.index.terms[predicate] in DEFINITIONS or any_of("definitions").search(self.words(predicate))
        return bool(is_called_so) and mostly(lambda literal: literal.text.count(" ") > 2, sample)

    def _is_a_note(self, predicate: int) -> bool:
        names = (self.words(predicate), split_words(local_name(str(self.index.terms[predicate]))).lower())
        return predicate in self.index.annotation_properties or any(map(any_of("identifying").search, names))


def _of_numbers(name: str, sample: list[Literal], may_be_years: bool) -> Sort:
    if mostly(literals.is_boolean, sample):
        return Sort.BOOLEAN
    texts, is_measured = {literal.text for literal in sample}, any_of("measured").search(name)
    # Whatever a property is called, in whatever language, few other numbers all fall within the last centuries.
    are_recent = len(texts) >= FEWEST_YEARS and all(re.fullmatch(r"1[6-9]\d\d|20[0-4]\d", text) for text in texts)
    is_called_so = _PAST.search(name) or re.search(r"\byear\b", name)
    is_dated = is_called_so or (not is_measured and (are_recent or any_of("dated").search(name)))
    are_years = mostly(lambda literal: literals.is_year(literal) and len(literal.text) > 2, sample)
    if sample[0].datatype == XSD.gYear or (may_be_years and is_dated and are_years):
        return Sort.YEAR
    is_counted = any_of("counted").search(name) or (re.search(r"[^su]s$", name) and not is_measured)
    are_small = all(re.fullmatch(r"\d+(\.0+)?", text) and float(text) <= LARGEST_COUNT for text in texts)
    return Sort.COUNT if are_small and (name == "period" or (is_counted and not is_measured)) else Sort.MEASURE


def _of_texts(name: str, sample: list[Literal]) -> Sort:
    if mostly(literals.is_boolean, sample):
        return Sort.BOOLEAN
    if mostly(literals.is_date, sample):
        return Sort.DATE
    # Text that starts with a figure is a measurement with its unit, or an address.
    if mostly(lambda v: v.text[:1].isdigit() or len(v.text) > LONGEST_CELL or literals.is_link(v), sample):
        return Sort.NOTE
    are_codes = mostly(lambda literal: _CODE.fullmatch(literal.text) is not None, sample)
    return Sort.NOTE if are_codes and "formula" not in name else Sort.TEXT
