"""What a table's columns were taken for. It is kept among the table's facts, as annotations, for the generator."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from pyroaring import BitMap

from .index import Index
from .terms import Literal, Term
from .triples import union
from .vocabulary import LAYOUT, LAYOUT_TERMS, OWL, RDF, XSD

Annotation = tuple[str, str, Term]


class Holds(StrEnum):
    THINGS = "things"  # other rows, or things of their own
    CLASSES = "classes"  # things that are also classes of the rows
    TEXT = "text"
    SYMBOLS = "symbols"  # short texts whose case matters: "Mg", "Tt"
    NUMBERS = "numbers"
    DATES = "dates"  # years too
    BOOLEANS = "booleans"
    DEFINITIONS = "definitions"  # phrases or sentences that say what the row is
    TRANSLATIONS = "translations"  # the row's name in another language
    NOTES = "notes"  # never asked unless a template says so: links, codes, remarks, copies of other columns
    NOTHING = "nothing"  # empty, or left out by the author


class Column(NamedTuple):
    """A property that was a column. Its label is the heading as plain words, without the unit."""

    heading: str  # as it was typed
    position: int  # from 0
    holds: Holds
    unit: str = ""
    language: str = ""  # of translations, by its English name, where that is known
    reason: str = ""  # why it holds notes or nothing, as a sentence for the author


class Rows(NamedTuple):
    """A class whose members were a sheet's rows."""

    headings: list[str]  # of the columns that name them; none if each row is an unnamed fact or event
    has_noun: bool  # whether the class's label says what a row is, and is not merely a file's name or "Item"


def columns(index: Index) -> dict[int, Column]:
    return {
        prop: Column(
            _text(index, prop, "heading"),
            int(_text(index, prop, "position")),
            Holds(_text(index, prop, "holds")),
            *(_text(index, prop, name) for name in ("unit", "language", "reason")),
        )
        for prop in index.pairs(LAYOUT.holds).subjects
        if _text(index, prop, "holds") in set(Holds) and _text(index, prop, "position").isdecimal()
    }


def rows(index: Index) -> dict[int, Rows]:
    return {
        cls: Rows(_texts(index, cls, "namedBy"), _text(index, cls, "hasNoun") == "true")
        for cls in index.pairs(LAYOUT.hasNoun).subjects
    }


def declarations() -> Iterator[Annotation]:
    return ((iri, RDF.type, OWL.AnnotationProperty) for iri in LAYOUT_TERMS)


def about_column(prop: str, column: Column) -> Iterator[Annotation]:
    return (_annotation(prop, name, str(value)) for name, value in column._asdict().items() if value != "")


def about_rows(cls: str, described: Rows) -> Iterator[Annotation]:
    yield from (_annotation(cls, "namedBy", heading) for heading in described.headings)
    yield _annotation(cls, "hasNoun", str(described.has_noun).lower())


def unnamed_rows(index: Index) -> BitMap:
    return union(index.members(cls) for cls, described in rows(index).items() if not described.headings)


def _annotation(subject: str, name: str, text: str) -> Annotation:
    return subject, LAYOUT.base + name, Literal(text, XSD.string)


def _texts(index: Index, term: int, annotation: str) -> list[str]:
    values = (index.terms[value] for value in index.values(term, LAYOUT.base + annotation))
    return [value.text for value in values if isinstance(value, Literal)]


def _text(index: Index, term: int, annotation: str) -> str:
    return next(iter(_texts(index, term, annotation)), "")
