"""The built-in closure against owlrl on the same triples, and the cost of reading as an ontology grows."""

import json
import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import owlrl
import psutil
import rdflib

from benchmarks.timing import cpu_seconds
from ontologies.knowledge import load
from ontologies.knowledge.child import make_record
from ontologies.knowledge.reasoning import reason
from ontologies.knowledge.storage import open_index
from ontologies.knowledge.triples import Terms

ONTOLOGIES = Path(__file__).resolve().parents[2] / "shared" / "data" / "ontologies"
COMPARED = {"wine + food": ["wine.rdf", "food.rdf"], "mooney-geography": ["mooney-geography.owl"]}
SIZES = (100_000, 1_000_000)  # more can be given as arguments
SCHEMA = """@prefix : <https://example.org/simulated#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Film rdfs:subClassOf :Work . :director rdfs:subPropertyOf :involves ; rdfs:range :Person .
:actor rdfs:subPropertyOf :involves ; rdfs:range :Person ; owl:inverseOf :actedIn .
"""


def against_owlrl(paths: list[Path]) -> dict[str, float]:
    """Reasoning alone: both sides start from parsed triples. Ours is the median of five fresh runs."""
    graph = rdflib.Graph()
    for path in paths:
        graph.parse(path, format="xml")
    theirs = cpu_seconds(lambda: owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph))
    stated = load(paths).stated
    ours = sorted(cpu_seconds(lambda: reason(replace(stated, terms=Terms(stated.terms)))) for _ in range(5))[2]
    return {"owlrl_cpu_s": round(theirs, 2), "ontoquiz_cpu_s": round(ours, 4), "ratio": round(theirs / ours)}


def simulated_films(triples: int) -> Iterator[str]:
    """Ten triples for each film and its person."""
    chance, count = random.Random(0), triples // 10
    yield SCHEMA
    for number in range(count):
        director, *actors = (f":person{other}" for other in chance.sample(range(count), 4))
        yield (
            f':film{number} a :Film, :Genre{number % 20} ; rdfs:label "Film {number}" ; :year {1950 + number % 70} ;'
            f" :director {director} ; :actor {', '.join(actors)} .\n"
            f':person{number} rdfs:label "Person {number}" ; :bornIn :town{chance.randrange(500)} .\n'
        )


def growth(triples: int) -> dict[str, float]:
    """The child process that reads, reasons and stores; then opening what it stored."""
    me, peak = psutil.Process(), 0

    def watch(done: float, step: str) -> None:
        nonlocal peak
        peak = max([peak, *(child.memory_info().rss for child in me.children(recursive=True))])

    with tempfile.TemporaryDirectory() as folder:
        source, record = Path(folder, "films.ttl"), Path(folder, "record")
        with source.open("w") as file:
            file.writelines(simulated_films(triples))
        before = sum(me.cpu_times()[2:4])
        record.write_bytes(make_record([source], progress=watch))
        return {
            "file_mb": round(source.stat().st_size / 1e6),
            "read_cpu_s": round(sum(me.cpu_times()[2:4]) - before, 1),
            "read_peak_mb": round(peak / 1e6),
            "open_cpu_s": round(cpu_seconds(lambda: open_index(record)), 2),
        }


def main() -> None:
    figures: dict[str, Any] = {}
    for name, files in COMPARED.items():
        figures[name] = against_owlrl([ONTOLOGIES / file for file in files])
        print(name, figures[name])
    for triples in [*SIZES, *map(int, sys.argv[1:])]:
        figures[name := f"{triples} simulated triples"] = growth(triples)
        print(name, figures[name])
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
