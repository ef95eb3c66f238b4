"""How fast questions are scored and made: against SPARQL, against parsing alone, and at a million triples."""

import gc
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from ontologies.knowledge import Index, load
from questions.difficulty.scores import Scorer
from questions.generation import Generator, Request
from questions.generation.filling.draft import Draft, draft_of
from questions.generation.source.views import Views

from .generation_peers import Published, Tuned, on_oxigraph, on_rdflib

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "ontologies"
ONTOLOGIES = {
    "geography": ["mooney-geography.owl"],
    "star wars": ["starwars.ttl"],
    "university": ["univ-bench.owl", "University0_0.owl"],
    "music": ["stardog-music_schema.ttl", "stardog-music.ttl.gz"],
    "imdb": ["imdb-movies.ttl"],
}
QUESTIONS = 1000
RDFLIB_SECONDS = 8
RUNS = 3
ONTOQUIZ = [sys.executable, "-c", "from workspace.cli import main; main()"]


def main() -> None:
    sys.setrecursionlimit(100_000)  # rdflib's parser recurses on each pattern of a query
    figures = {
        "scoring": {name: scoring(name, load([DATA / file for file in files])) for name, files in ONTOLOGIES.items()},
        "command": command_against_parsing(),
        "million": million_triples(),
    }
    print(json.dumps(figures))


def scoring(name: str, index: Index) -> dict[str, float]:
    """Questions per CPU-second. All three score the same questions, from cold, and must agree."""
    started = time.process_time()
    questions = Generator(index).generate(Request(count=QUESTIONS)).questions
    whole = len(questions) / (time.process_time() - started)
    views = Views(index)
    drafts = [draft_of(question.source, question.answer, views) for question in questions]
    drafts = [d for d in drafts if d.facts is views.individuals and not any(c.facet.by_year for c in d.stem)]

    published, tuned = Published(on_rdflib(views.individuals)), Tuned(on_oxigraph(views.individuals))
    scorer = Scorer(views.individuals)
    ours, expected = rate(lambda draft: scorer.score(draft.stem, draft.key, draft.distractors), drafts)
    figures = {"questions": len(drafts), "ontoquiz": round(ours), "ontoquiz_whole": round(whole)}
    for peer_name, peer, seconds in (("oxigraph", tuned, math.inf), ("rdflib", published, RDFLIB_SECONDS)):
        theirs, scores = rate(peer.score, drafts, seconds)
        for found, wanted in zip(scores, expected, strict=False):
            assert all(map(math.isclose, found, wanted)), f"{peer_name} scores {found}, and Ontoquiz {wanted}"
        figures |= {peer_name: round(theirs, 2), f"times_{peer_name}": round(ours / theirs, 1)}
    print(name, figures, flush=True)
    return figures


def rate(
    score: Callable[[Draft], Sequence[float]], drafts: list[Draft], seconds: float = math.inf
) -> tuple[float, list[Sequence[float]]]:
    gc.collect()  # or whoever happens to be running pays for walking the peers' graphs
    scores, started = [], time.process_time()
    for draft in drafts:
        scores.append(score(draft))
        if time.process_time() - started > seconds:
            break
    return len(scores) / (time.process_time() - started), scores


def command_against_parsing() -> dict[str, float]:
    """CPU-seconds, the best of a few runs in turn. Only the parse is counted for rdflib, not its start-up."""
    path = str(DATA / "imdb-movies.ttl")
    parse = "import rdflib, sys, time; t = time.process_time(); rdflib.Graph().parse(sys.argv[1])"
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(generate(path)["cpu_seconds"])
        theirs.append(
            float(subprocess.check_output([sys.executable, "-c", f"{parse}; print(time.process_time() - t)", path]))
        )
    figures = {"ontoquiz_generate": min(ours), "rdflib_parse": round(min(theirs), 2)}
    print("command", figures, flush=True)
    return figures


def million_triples() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "simulated.ttl"
        figures = {"triples": write_simulated_library(path), **generate(str(path))}
    print("million", figures, flush=True)
    return figures


def generate(path: str) -> dict[str, float]:
    """The whole command: its CPU time with its child's, and the most memory that the two held at once."""
    before, peak = os.times(), 0
    with tempfile.TemporaryFile() as output:
        command = psutil.Popen([*ONTOQUIZ, "generate", path, f"--count={QUESTIONS}", "--format=jsonl"], stdout=output)
        while command.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(process.memory_info().rss for process in [command, *command.children()]))
            time.sleep(0.05)
        output.seek(0)
        made = len(output.readlines())
    assert made == QUESTIONS, f"{path} gave {made} questions"
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return {"questions": made, "cpu_seconds": round(seconds, 2), "megabytes": peak // 2**20}


def write_simulated_library(path: Path, books: int = 120_000) -> int:
    """Simulated books, authors and publishers with invented names, a few of them far better known than the rest."""
    draw = random.Random(0)
    syllables = [start + end for start in "bdfgklmnprstvz" for end in ("a", "e", "i", "o", "u", "an", "el", "or")]
    sizes = {"Author": books // 6, "Publisher": books // 100, "Subject": 400}

    def name() -> str:
        return " ".join("".join(draw.choices(syllables, k=3)).capitalize() for _ in range(2))

    def some(kind: str) -> str:
        return f":{kind}{int(sizes[kind] * draw.random() ** 2)}"

    lines = [f":{kind} rdfs:subClassOf :Book" for kind in ("Novel", "Textbook", "Biography")]
    for kind, size in sizes.items():
        lines += [line for n in range(size) for line in (f":{kind}{n} a :{kind}", f':{kind}{n} rdfs:label "{name()}"')]
    for number in range(books):
        facts = [
            f"a :{draw.choice(['Novel', 'Textbook', 'Biography'])}",
            f'rdfs:label "{name()}"',
            f":writtenBy {some('Author')}",
            f":illustratedBy {some('Author')}",
            f":publishedBy {some('Publisher')}",
            f":hasSubject {some('Subject')}",
            f":cites :book{draw.randrange(books)}",
            f":publicationYear {draw.randrange(1850, 2025)}",
        ]
        lines += [f":book{number} {fact}" for fact in facts]
    prefixes = "@prefix : <https://example.org/books#> .\n@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    path.write_text(prefixes + " .\n".join([*lines, ""]), encoding="utf-8")
    return len(lines)


if __name__ == "__main__":
    main()
