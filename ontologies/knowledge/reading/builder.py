"""Number the terms of parsed triples, in order of first appearance."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count, islice
from typing import Any

import pyoxigraph

from config.errors import InputError

from ..limits import MAX_TRIPLES
from ..record import SourceFile, Stated
from ..terms import Literal, Term
from ..triples import Relation, Terms, column
from ..vocabulary import OWL, RDF, RDFS

# Reasoning writes these, so they need numbers even where the files never use them.
ALWAYS_NUMBERED = (RDF.type, RDFS.subClassOf, RDFS.subPropertyOf, OWL.sameAs, OWL.Thing)


class Builder:
    def __init__(self) -> None:
        self.files: list[SourceFile] = []
        self.prefixes: dict[str, str] = {}
        self.notes: list[str] = []
        self.size = 0
        self._numbers: defaultdict[Any, int] = defaultdict(count().__next__)
        self._pairs: defaultdict[Any, Any] = defaultdict(column)
        for iri in ALWAYS_NUMBERED:
            self._numbers[pyoxigraph.NamedNode(iri)]

    def add(self, triples: Iterable[pyoxigraph.Quad | pyoxigraph.Triple]) -> None:
        numbers, pairs, size = self._numbers, self._pairs, self.size
        for triple in islice(triples, MAX_TRIPLES + 1 - size):
            pairs[triple.predicate].extend((numbers[triple.subject], numbers[triple.object]))
            size += 1
        self.size = size
        if size > MAX_TRIPLES:
            raise InputError(f"it has more than {MAX_TRIPLES:,} triples, which is the limit.")

    def finish(self) -> Stated:
        relations = {}
        while self._pairs:
            predicate = next(iter(self._pairs))
            flat = self._pairs.pop(predicate)
            pairs = Relation(flat[::2], flat[1::2])
            relations[self._numbers[predicate]] = pairs if len(set(pairs)) == len(pairs) else Relation.of(pairs)
        return Stated(Terms(self._terms()), relations, self.files, self.prefixes, self.notes)

    def _terms(self) -> Iterable[Term]:
        datatypes: dict[str, str] = {}
        for number, node in enumerate(self._numbers):
            if type(node) is pyoxigraph.NamedNode:
                yield node.value
            elif type(node) is pyoxigraph.Literal:
                datatype = node.datatype.value
                yield Literal(node.value, datatypes.setdefault(datatype, datatype), (node.language or "").lower())
            else:  # a blank node, or a triple quoted in another
                yield f"_:{number}"
