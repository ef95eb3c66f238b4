"""Number the terms of parsed triples, in order of first appearance."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count, islice
from typing import Any

import pyoxigraph

from .faults import Unreadable
from .limits import MOST_TRIPLES
from .record import SourceFile, Stated
from .terms import Literal, Term
from .triples import Relation, Terms, column, renamed
from .vocabulary import OWL, RDF, RDFS, XSD

# Reasoning writes these, so they need numbers even where the files never use them.
ALWAYS_NUMBERED = (RDF.type, RDFS.subClassOf, RDFS.subPropertyOf, OWL.Thing, OWL.Nothing)
PROGRESS_BYTES = 5_000_000


class Builder:
    def __init__(self, on_progress: Callable[[float], None]) -> None:
        self.on_progress = on_progress
        self.files: list[SourceFile] = []
        self.prefixes: dict[str, str] = {}
        self.notes: list[str] = []
        self.size = 0
        self._numbers: defaultdict[Any, int] = defaultdict(count().__next__)
        self._pairs: defaultdict[Any, Any] = defaultdict(column)
        for iri in ALWAYS_NUMBERED:
            self._numbers[pyoxigraph.NamedNode(iri)]

    def metered(self, data: bytes) -> io.BytesIO | bytes:
        """A large file as a stream that tells how far the parser has got."""
        return _Metered(data, self.on_progress) if len(data) > PROGRESS_BYTES else data

    def add(self, triples: Iterable[pyoxigraph.Quad | pyoxigraph.Triple]) -> None:
        numbers, pairs, size = self._numbers, self._pairs, self.size
        for triple in islice(triples, MOST_TRIPLES + 1 - size):
            pairs[triple.predicate].extend((numbers[triple.subject], numbers[triple.object]))
            size += 1
        self.size = size
        if size > MOST_TRIPLES:
            raise Unreadable(f"it has more than {MOST_TRIPLES:,} facts, which is the limit.")

    def finish(self) -> Stated:
        relations = {}
        while self._pairs:
            predicate = next(iter(self._pairs))
            flat = self._pairs.pop(predicate)
            pairs = Relation(flat[::2], flat[1::2])
            relations[self._numbers[predicate]] = pairs if len(set(pairs)) == len(pairs) else Relation.of(pairs)
        terms = Terms(self._terms())
        if len(terms.numbers) < len(terms):
            twins = {number: terms.numbers[term] for number, term in enumerate(terms) if terms.numbers[term] != number}
            relations = renamed(relations, twins)
        return Stated(terms, relations, self.files, self.prefixes, self.notes)

    def _terms(self) -> Iterable[Term]:
        datatypes: dict[str, str] = {}
        for number, node in enumerate(self._numbers):
            if type(node) is pyoxigraph.NamedNode:
                yield node.value
            elif type(node) is pyoxigraph.Literal:
                text, datatype = node.value, node.datatype.value
                if datatype == XSD.decimal and text.lstrip("-").isdecimal():
                    datatype = XSD.integer  # the same value, and what Protégé makes of it when it saves Turtle
                yield Literal(text, datatypes.setdefault(datatype, datatype), (node.language or "").lower())
            else:  # a blank node, or a triple quoted in another
                yield f"_:{number}"


class _Metered(io.BytesIO):
    def __init__(self, data: bytes, on_progress: Callable[[float], None]) -> None:
        super().__init__(data)
        self.size, self.on_progress, self.reported = len(data), on_progress, 0

    def read(self, size: int | None = -1) -> bytes:
        if self.tell() > self.reported + PROGRESS_BYTES:
            self.reported = self.tell()
            self.on_progress(self.reported / self.size)
        return super().read(size)
