"""Turn mapped sheets into triples."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from config.errors import InputError
from tables import Row

from .. import layout
from ..index import Index
from ..layout import Holds
from ..terms import Literal, Term
from ..vocabulary import OWL, RDF, RDFS, XSD
from . import cells, headings
from .cells import key
from .identities import Earlier, Iris, Spelling, Vocabulary, digest, namesake_endings, related_columns, slug
from .literals import Reader
from .mapping import DATES, NUMBERS, PARSERS, Column, Repeats, Role, SheetMapping
from .naming import row_names
from .profiles import Profile

Triple = tuple[str, str, Term]

ID_SUFFIX = re.compile(r"[ _]ids?$", re.IGNORECASE)
HOLDS = {
    Role.CLASS: Holds.CLASSES,
    Role.ID: Holds.NOTES,
    Role.LINK: Holds.THINGS,
    Role.ENTITY: Holds.THINGS,
    Role.TEXT: Holds.TEXT,
    Role.DEFINITION: Holds.DEFINITIONS,
    Role.TRANSLATION: Holds.TRANSLATIONS,
    **dict.fromkeys(NUMBERS, Holds.NUMBERS),
    **dict.fromkeys(DATES, Holds.DATES),
    Role.BOOLEAN: Holds.BOOLEANS,
    Role.NOTE: Holds.NOTES,
    Role.SKIP: Holds.NOTHING,
}
REASONS = {Role.ID: "It holds the rows’ IDs.", Role.NOTE: "It was marked as a note.", Role.SKIP: "It was left out."}
THINGS = (Role.CLASS, Role.LINK, Role.ENTITY)


class Entity(NamedTuple):
    iri: str
    name: str
    row: Row


class Facts(NamedTuple):
    """What one column says."""

    mapping: SheetMapping
    heading: str
    values: list[tuple[Entity, str]]

    @property
    def column(self) -> Column:
        return self.mapping.columns[self.heading]

    @property
    def texts(self) -> list[str]:
        return [text for _, text in self.values]

    @property
    def place(self) -> str:
        return f"{self.mapping.sheet.place}, column “{self.heading}”"


class Conversion:
    def __init__(self, mappings: Sequence[SheetMapping], earlier: Index | None = None) -> None:
        self.notes: list[str] = []
        self.mappings = [mapping for mapping in mappings if not mapping.skip]
        self._iris = Iris()
        self._earlier = Earlier(earlier)
        self._declared: list[Triple] = list(layout.declarations())
        self._headings: dict[tuple[int, str], str] = {}
        self._classes = [self._rows_class(mapping) for mapping in self.mappings]
        self._entities = [self._rows(*part) for part in zip(self.mappings, self._classes, strict=True)]
        self._rows_named = [_by_name(*part) for part in zip(self.mappings, self._entities, strict=True)]

    def triples(self) -> Iterator[Triple]:
        columns = []
        for mapping, cls, entities in zip(self.mappings, self._classes, self._entities, strict=True):
            yield from ((entity.iri, RDF.type, cls) for entity in entities)
            naming = mapping.headings(Role.NAME)
            columns += [(_facts(mapping, h, entities), cls) for h in mapping.columns if h not in naming]
        groups = related_columns(
            [Vocabulary.of(f.heading, f.texts if f.column.role in THINGS else []) for f, _ in columns]
        )
        # Of two columns with one heading, the one that is asked about gets the plain IRI.
        ordered = sorted(zip(columns, groups, strict=True), key=lambda pair: _is_unasked(pair[0][0]))
        for (facts, cls), group in ordered:
            if facts.column.role == Role.LINK and facts.values:
                yield from self._links(facts, group)
            elif facts.column.role in THINGS and facts.values:
                yield from self._things(facts, group, cls)
            else:
                yield from self._literals(facts)
        yield from self._declared

    # Rows

    def _rows_class(self, mapping: SheetMapping) -> str:
        cls = self._class(mapping.class_name)
        self._declared += layout.about_rows(cls, layout.Rows(mapping.headings(Role.NAME), mapping.has_noun))
        return cls

    def _rows(self, mapping: SheetMapping, cls: str) -> list[Entity]:
        sheet, naming = mapping.sheet, mapping.headings(Role.NAME)
        # A column that only counts the rows changes when they are sorted.
        telling = [n for n, heading in enumerate(sheet.header) if not _counts_rows(mapping, heading)]
        if not naming:
            return [Entity(self._unnamed(mapping, row, telling), "", row) for row in sheet.rows]
        names = row_names(sheet, naming)
        if nameless := [row for row, name in zip(sheet.rows, names, strict=True) if not name]:
            self.notes.append(
                f"{sheet.place}: rows with nothing under “{naming[0]}” were left out ({len(nameless):,}), "
                f"the first being row {nameless[0].number}."
            )
        spelling = Spelling(names)
        bearers = defaultdict(list)
        for row, name in zip(sheet.rows, names, strict=True):
            if name:
                bearers[spelling.key(name)].append(Entity("", name, row))
        entities = []
        for known_as, group in bearers.items():
            name = group[0].name
            if mapping.repeats == Repeats.SAME:
                iri = self._thing(spelling.ending(name), name, known_as, sheet.place)
                entities += [entity._replace(iri=iri) for entity in group]
                continue
            rows = list({tuple(entity.row.cells): entity.row for entity in group}.values())  # an exact repeat is one
            ending = spelling.ending(name)
            endings = namesake_endings(ending, rows, telling) if len(rows) > 1 else [ending]
            if name not in spelling.twins:
                endings = self._earlier.endings(name, cls, rows, endings)
            labels = {entity.row.number: entity.name for entity in group}
            for row, ending in zip(rows, endings, strict=True):
                label = labels[row.number]
                entities.append(Entity(self._thing(ending, label, sheet.place, row.number), label, row))
        return sorted(entities, key=lambda entity: entity.row.number)

    def _unnamed(self, mapping: SheetMapping, row: Row, telling: list[int]) -> str:
        iri, is_new = self._iris.of("row", digest(row.cells[position] for position in telling), mapping.sheet.place)
        if is_new:
            self._declared.append((iri, RDF.type, OWL.NamedIndividual))
        return iri

    # Columns

    def _things(self, facts: Facts, group: int, cls: str) -> Iterator[Triple]:
        prop, spelling = self._property(facts, facts.heading), self._spelling(facts)
        kind = ""
        if name := headings.kind_of_thing(facts.heading):
            kind = self._class(name, label=headings.kind_of_thing(self._label(facts, facts.heading)))
        for entity, text in facts.values:
            thing = self._thing(spelling.ending(text), text, spelling.key(text), group)
            yield entity.iri, prop, thing
            if kind and kind != cls:
                yield thing, RDF.type, kind
            if facts.column.role == Role.CLASS and key(text) != key(facts.mapping.class_name):
                subclass = self._subclass(text, spelling, group)
                yield from ((entity.iri, RDF.type, subclass), (subclass, RDFS.subClassOf, cls))

    def _links(self, facts: Facts, group: int) -> Iterator[Triple]:
        prop, spelling = self._property(facts, ID_SUFFIX.sub("", facts.heading)), Spelling(facts.texts)
        sheets = self._likely_targets(facts)
        unmatched = []
        for entity, text in facts.values:
            rows = next((named[key(text)] for named in sheets if key(text) in named), [])
            iris = {row.iri for row in rows if row.name == text} or {row.iri for row in rows}
            if len(iris) != 1:
                unmatched.append((entity, text))
                iris = {self._thing(spelling.ending(text), text, spelling.key(text), group)}
            yield entity.iri, prop, iris.pop()
        self._note(facts, "name no row, or more than one, and became things of their own", unmatched)

    def _likely_targets(self, facts: Facts) -> list[dict[str, list[Entity]]]:
        """Sheets may share names or IDs. First is the one that the heading names, then the one with most matches."""
        names = list(map(key, facts.texts))
        fits = [
            (key(mapping.class_name) in key(facts.heading.replace("_", " ")), sum(name in named for name in names))
            for mapping, named in zip(self.mappings, self._rows_named, strict=True)
        ]
        order = sorted((position for position, fit in enumerate(fits) if fit[1]), key=fits.__getitem__, reverse=True)
        if len(order) > 1 and fits[order[0]] == fits[order[1]]:
            first, second = (self.mappings[position].class_name for position in order[:2])
            raise InputError(
                f"{facts.place}: the values could name rows of either “{first}” or “{second}”. "
                f"Put the one that you mean in the heading, as in “{facts.heading} {second}”."
            )
        return [self._rows_named[position] for position in order]

    def _literals(self, facts: Facts) -> Iterator[Triple]:
        reader = Reader(facts.heading, facts.column.role, facts.texts)
        prop = self._property(facts, facts.heading, reader)
        unread = []
        for entity, text in facts.values:
            value = reader.literal(text)
            if facts.column.role in PARSERS and value.datatype == XSD.string:
                unread.append((entity, text))
            yield entity.iri, prop, value
        self._note(facts, "are unlike the rest of the column, and were kept as text", unread)

    def _spelling(self, facts: Facts) -> Spelling:
        spelling = Spelling(facts.texts)
        doubtful = [group for group in cells.spellings(facts.texts) if any(map(str.isupper, group))]
        if merged := [group for group in doubtful if group[0] not in spelling.twins]:
            first, second, *_ = merged[0]
            self.notes.append(
                f"{facts.place}: values that differ only in capitals, such as “{first}” and “{second}”, were taken "
                "for one. If they are not, mark the column as short text."
            )
        return spelling

    def _note(self, facts: Facts, what: str, cases: list[tuple[Entity, str]]) -> None:
        if cases:
            entity, text = cases[0]
            where = f"for “{entity.name}”" if facts.mapping.layout.is_transposed else f"in row {entity.row.number}"
            self.notes.append(f"{facts.place}: some values ({len(cases):,}) {what}, such as “{text}” {where}.")

    # Terms, each declared and labelled at first use

    def _property(self, facts: Facts, name: str, reader: Reader | None = None) -> str:
        """Sheets share a property if they have its heading and its unit. Two columns of one sheet never do."""
        kind, known_as = OWL.DatatypeProperty if reader else OWL.ObjectProperty, key(name.replace("_", " "))
        described = _described(facts, reader.unit if reader else "")
        first = self._headings.setdefault((id(facts.mapping), known_as), facts.heading)
        identity = known_as, kind, described.unit, _is_unasked(facts), first != facts.heading and facts.heading
        iri, is_new = self._iris.of("property", slug(known_as), *identity)
        if is_new:
            self._declare(iri, kind, self._label(facts, reader.measured if reader else name))
            self._declared += layout.about_column(iri, described)
        return iri

    def _label(self, facts: Facts, heading: str) -> str:
        if headings.is_unnamed(heading) and facts.column.role in (*DATES, Role.DEFINITION):
            return facts.column.role.partition("-")[0]
        variant = headings.variants(facts.mapping.sheet.header).get(facts.heading)
        is_original = variant and variant.original == facts.heading and facts.column.role != Role.TRANSLATION
        label = headings.plain(heading, variant.marker if variant and is_original else "")
        return headings.without_name(label) if facts.column.role in THINGS else label

    def _class(self, name: str, label: str = "") -> str:
        return self._term("class", slug(name), label or name, OWL.Class, key(name))

    def _subclass(self, name: str, spelling: Spelling, group: int) -> str:
        """It may be the class of another sheet's rows, but not that of a word in an unrelated column."""
        first = self._headings.setdefault((-1, spelling.key(name)), str(group))
        identity = [spelling.key(name)] if first == str(group) else [spelling.key(name), first, str(group)]
        return self._term("class", spelling.ending(name), name, OWL.Class, *identity)

    def _thing(self, ending: str, label: str, *identity: Hashable) -> str:
        return self._term("thing", ending, label, OWL.NamedIndividual, *identity)

    def _term(self, space: str, ending: str, label: str, kind: str, *identity: Hashable) -> str:
        iri, is_new = self._iris.of(space, ending, *identity)
        if is_new:
            self._declare(iri, kind, label)
        return iri

    def _declare(self, iri: str, kind: str, label: str) -> None:
        self._declared += [(iri, RDF.type, kind), (iri, RDFS.label, Literal(label, XSD.string))]


def _facts(mapping: SheetMapping, heading: str, entities: list[Entity]) -> Facts:
    column, position = mapping.columns[heading], mapping.sheet.header.index(heading)
    rows = [] if column.role == Role.SKIP else entities
    return Facts(mapping, heading, [(one, text) for one in rows for text in column.values(one.row.cells[position])])


def _is_unasked(facts: Facts) -> bool:
    return not facts.values or facts.column.role in REASONS


def _counts_rows(mapping: SheetMapping, heading: str) -> bool:
    return mapping.columns[heading].role == Role.ID and Profile(heading, mapping.sheet.column(heading)).is_counter


def _by_name(mapping: SheetMapping, entities: list[Entity]) -> dict[str, list[Entity]]:
    """The rows that each name or ID could mean."""
    named = defaultdict(list)
    positions = [mapping.sheet.header.index(heading) for heading in mapping.headings(Role.ID)]
    for entity in entities:
        for name in {key(entity.name), *(key(entity.row.cells[position]) for position in positions)} - {""}:
            named[name].append(entity)
    return dict(named)


def _described(facts: Facts, unit: str) -> layout.Column:
    header, role = facts.mapping.sheet.header, facts.column.role
    holds, language, reason = HOLDS[role], "", facts.column.reason or REASONS.get(role, "")
    if not facts.values and role != Role.SKIP:
        holds, reason = Holds.NOTHING, "It is empty."
    elif role == Role.TEXT and Profile(facts.heading, facts.texts).is_symbols:
        holds = Holds.SYMBOLS
    elif role == Role.TRANSLATION:
        variant = headings.variants(header).get(facts.heading)
        language = variant.language if variant else headings.language_of(facts.heading)
    return layout.Column(facts.heading, header.index(facts.heading), holds, unit, language, reason)
