"""Turn mapped sheets into triples."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from config.errors import InputError
from tables import Row, Sheet

from ..terms import Literal, Term
from ..vocabulary import OWL, RDF, RDFS, TABLE_BASE, XSD
from .guessing import ID_SUFFIX
from .headings import kind_of_thing
from .mapping import PARSERS, Column, Role, SheetMapping, key

Triple = tuple[str, str, Term]

LONG_TABLE = 0.7  # with so few names for its rows, a table gives a row to each fact and not to each thing
SAY_WHICH = "Say which is meant in the table’s preview, or write it in a form such as 1234.5 or 2024-12-31."


class Entity(NamedTuple):
    iri: str
    name: str
    row: Row


class Conversion:
    """IRIs are made from names alone, so an entity keeps its IRI when rows, sheets or files move or are renamed."""

    def __init__(self, sheets: Sequence[Sheet], mappings: Sequence[SheetMapping]) -> None:
        self.notes: list[str] = []
        self.parts = [(sheet, mapping) for sheet, mapping in zip(sheets, mappings, strict=True) if not mapping.skip]
        self._iris: dict[tuple[str, ...], str] = {}
        self._taken: Counter[str] = Counter()
        self._declared: list[Triple] = []
        self._rows_named: list[dict[str, list[str]]] = []
        self._entities = [self._name_rows(sheet, mapping) for sheet, mapping in self.parts]

    def triples(self) -> Iterator[Triple]:
        for (sheet, mapping), entities in zip(self.parts, self._entities, strict=True):
            cls = self._class(mapping.class_name)
            for entity in entities:
                yield entity.iri, RDF.type, cls
            for position, heading in enumerate(sheet.header):
                column = mapping.columns[heading]
                facts = [(entity, text) for entity in entities for text in column.values(entity.row.cells[position])]
                if column.doubt:
                    self.notes.append(f"{sheet.place}, column “{heading}”: {column.doubt} {SAY_WHICH}")
                if facts:
                    yield from self._column(f"{sheet.place}, column “{heading}”", heading, column, facts, cls)
        yield from self._declared

    def _name_rows(self, sheet: Sheet, mapping: SheetMapping) -> list[Entity]:
        heading = mapping.headings(Role.NAME)[0]
        names = [key(cell) for cell in sheet.column(heading) if cell]
        is_long = len(set(names)) <= LONG_TABLE * len(names) and not mapping.headings(Role.ID)
        if names and is_long:
            self.notes.append(f"{sheet.place}: names under “{heading}” repeat, so rows with one name became one thing.")
        entities, nameless = [], []
        for row, cell in zip(sheet.rows, sheet.column(heading), strict=True):
            if name := " ".join(cell.split()):
                # Otherwise rows that share a name are namesakes, unless they repeat each other exactly.
                iri = self._term("thing", name, OWL.NamedIndividual, sheet.place, *([] if is_long else row.cells))
                entities.append(Entity(iri, name, row))
            else:
                nameless.append(row)
        if nameless:
            self.notes.append(
                f"{sheet.place}: rows with nothing under “{heading}” were left out ({len(nameless):,}), "
                f"the first being row {nameless[0].number}."
            )
        named = defaultdict(list)
        positions = [sheet.header.index(heading) for heading in [heading, *mapping.headings(Role.ID)]]
        for entity in entities:
            for name in {key(entity.row.cells[position]) for position in positions}:
                named[name].append(entity.iri)
        self._rows_named.append({name: list(dict.fromkeys(iris)) for name, iris in named.items()})
        return entities

    def _column(
        self, place: str, heading: str, column: Column, facts: list[tuple[Entity, str]], cls: str
    ) -> Iterator[Triple]:
        if column.role == Role.CLASS:
            for entity, text in facts:
                if (subclass := self._class(text)) != cls:
                    yield from ((entity.iri, RDF.type, subclass), (subclass, RDFS.subClassOf, cls))
        elif column.role == Role.NOTE:
            yield from ((entity.iri, RDFS.comment, Literal(text, XSD.string)) for entity, text in facts)
        elif column.role == Role.LINK:
            yield from self._links(place, heading, facts)
        elif column.role == Role.ENTITY:
            prop, kind = self._property(heading, OWL.ObjectProperty), kind_of_thing(heading)
            for entity, text in facts:
                thing = self._term("thing", text, OWL.NamedIndividual)
                yield entity.iri, prop, thing
                if kind and self._class(kind) != cls:
                    yield thing, RDF.type, self._class(kind)
        elif column.role == Role.TEXT or column.role in PARSERS:
            yield from self._literals(place, self._property(heading, OWL.DatatypeProperty), column.role, facts)

    def _links(self, place: str, heading: str, facts: list[tuple[Entity, str]]) -> Iterator[Triple]:
        prop = self._property(ID_SUFFIX.sub("", heading), OWL.ObjectProperty)
        sheets = self._likely_targets(place, heading, [key(text) for _, text in facts])
        unmatched = []
        for entity, text in facts:
            rows = next((named[key(text)] for named in sheets if key(text) in named), [])
            if len(rows) != 1:
                unmatched.append((entity, text))
            yield entity.iri, prop, rows[0] if len(rows) == 1 else self._term("thing", text, OWL.NamedIndividual)
        self._note(place, "name no row, or more than one, and became things of their own", unmatched)

    def _likely_targets(self, place: str, heading: str, names: list[str]) -> list[dict[str, list[str]]]:
        """Sheets may share names or IDs. First is the one that the heading names, then the one with most matches."""
        fits = [
            (key(mapping.class_name) in key(heading.replace("_", " ")), sum(name in named for name in names))
            for (_, mapping), named in zip(self.parts, self._rows_named, strict=True)
        ]
        order = sorted((position for position, fit in enumerate(fits) if fit[1]), key=fits.__getitem__, reverse=True)
        if len(order) > 1 and fits[order[0]] == fits[order[1]]:
            first, second = (self.parts[position][1].class_name for position in order[:2])
            raise InputError(
                f"{place}: the values could name rows of either “{first}” or “{second}”. "
                f"Put the one that you mean in the heading, as in “{heading} {second}”."
            )
        return [self._rows_named[position] for position in order]

    def _literals(self, place: str, prop: str, role: Role, facts: list[tuple[Entity, str]]) -> Iterator[Triple]:
        unread = []
        for entity, text in facts:
            value = literal(text, role)
            if role in PARSERS and value.datatype == XSD.string:
                unread.append((entity, text))
            yield entity.iri, prop, value
        self._note(place, "are unlike the rest of the column, and were kept as text", unread)

    def _note(self, place: str, what: str, cases: list[tuple[Entity, str]]) -> None:
        if cases:
            entity, text = cases[0]
            self.notes.append(
                f"{place}: some values ({len(cases):,}) {what}, such as “{text}” in row {entity.row.number}."
            )

    def _class(self, name: str) -> str:
        return self._term("class", name, OWL.Class)

    def _property(self, heading: str, kind: str) -> str:
        return self._term("property", heading.replace("_", " "), kind, kind)

    def _term(self, space: str, name: str, kind: str, *identity: str) -> str:
        """The IRI of a named thing, declared and labelled at first use. `identity` tells namesakes apart."""
        known_as = (space, key(name), *identity)
        if known_as not in self._iris:
            slug = re.sub(r"[^\w+]+", "_", key(name).replace("#", "_sharp")).strip("_") or "_"
            iri = f"{TABLE_BASE}{space}/{slug}"
            self._taken[iri] += 1
            self._iris[known_as] = iri = iri if self._taken[iri] == 1 else f"{iri}-{self._taken[iri]}"
            self._declared += [(iri, RDF.type, kind), (iri, RDFS.label, Literal(name, XSD.string))]
        return self._iris[known_as]


def literal(text: str, role: Role) -> Literal:
    match PARSERS[role](text) if role in PARSERS else None:
        case bool(value):
            return Literal(str(value).lower(), XSD.boolean)
        case Decimal() as value if value == value.to_integral_value():
            return Literal(str(int(value)), XSD.integer)
        case Decimal() as value:
            return Literal(f"{value:f}".rstrip("0"), XSD.decimal)
        case date() as value:
            return Literal(value.isoformat(), XSD.date)
        case _:
            return Literal(text, XSD.string)
