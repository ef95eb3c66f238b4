"""The stored record of a version: its stated and inferred triples, which open without parsing or reasoning.

A record is a zip archive. Every later release must open every earlier format, so a change needs a new number.

    manifest.json   the format number, and everything that is neither a term nor a triple
    terms.json      by term number: an IRI or blank node as a string, a literal as [text, index into "literal_kinds"]
    stated.bin      for each [predicate, count] in the manifest, `count` subjects and then `count` objects,
    inferred.bin    as little-endian 32-bit term numbers
"""

import json
import sys
import zipfile
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import IO, Any

from .index import Index
from .loading import collector_paused
from .record import Contradiction, Inferred, SourceFile, Stated
from .terms import Literal
from .triples import Relation, Relations, Terms, column

FORMAT = 1


def save(stated: Stated, inferred: Inferred, target: Path | IO[bytes], compress: bool = True) -> None:
    kinds: defaultdict[tuple[str, ...], int] = defaultdict(count().__next__)
    terms = [term if isinstance(term, str) else (term.text, kinds[term[1:]]) for term in stated.terms]
    manifest = {
        "format": FORMAT,
        "files": stated.files,
        "prefixes": stated.prefixes,
        "reading_notes": stated.notes,
        "literal_kinds": list(kinds),
        "stated": [(predicate, len(pairs)) for predicate, pairs in stated.relations.items()],
        "inferred": [(predicate, len(pairs)) for predicate, pairs in inferred.relations.items()],
        "same_as": list(inferred.same_as.items()),
        "undecided": inferred.undecided,
        "contradictions": inferred.contradictions,
        "reasoner": inferred.reasoner,
        "reasoning_notes": inferred.notes,
    }
    with zipfile.ZipFile(
        target, "w", zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED, compresslevel=1
    ) as record:
        record.writestr("manifest.json", json.dumps(manifest))
        record.writestr("terms.json", json.dumps(terms, separators=(",", ":"), check_circular=False))
        record.writestr("stated.bin", _packed(stated.relations))
        record.writestr("inferred.bin", _packed(inferred.relations))


def open_index(source: Path | IO[bytes]) -> Index:
    with zipfile.ZipFile(source) as record, collector_paused():
        manifest = json.loads(record.read("manifest.json"))
        if manifest["format"] > FORMAT:
            raise ValueError("This ontology was stored by a later release of Ontoquiz.")
        kinds = manifest["literal_kinds"]
        terms = Terms(json.loads(record.read("terms.json")))
        for number, term in enumerate(terms):
            if type(term) is not str:
                terms[number] = Literal(term[0], *kinds[term[1]])
        stated = _unpacked(record.read("stated.bin"), manifest["stated"])
        inferred = _unpacked(record.read("inferred.bin"), manifest["inferred"])
    files = [SourceFile(*file) for file in manifest["files"]]
    return Index(
        Stated(terms, stated, files, manifest["prefixes"], manifest["reading_notes"]),
        Inferred(
            inferred,
            dict(manifest["same_as"]),
            manifest["undecided"],
            [Contradiction(*found) for found in manifest["contradictions"]],
            manifest["reasoner"],
            manifest["reasoning_notes"],
        ),
    )


def _packed(relations: Relations) -> bytes:
    numbers = column()
    for pairs in relations.values():
        numbers += pairs.subjects + pairs.objects
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()


def _unpacked(data: bytes, sizes: Any) -> Relations:
    numbers = column()
    numbers.frombytes(data)
    if sys.byteorder == "big":
        numbers.byteswap()
    relations, start = {}, 0
    for predicate, size in sizes:
        relations[predicate] = Relation(numbers[start : start + size], numbers[start + size : start + 2 * size])
        start += 2 * size
    return relations
