"""How fast questions are scored and made: against SPARQL, against parsing alone, and at a million triples."""

import gc
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from ontologies.knowledge import Index, load
from questions.difficulty.facts import Condition
from questions.difficulty.scores import Scorer
from questions.generation import Generator, Request
from questions.generation.filling.draft import Draft, draft_of
from questions.generation.source.views import Views

from .generation_peers import Published, Tuned, on_oxigraph, on_rdflib
from .simulated_sources import write_simulated_library, write_simulated_thesaurus

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "ontologies"
ONTOLOGIES = {
    "geography": ["mooney-geography.owl"],
    "star wars": ["starwars.ttl"],
    "university": ["univ-bench.owl", "University0_0.owl"],
    "music": ["stardog-music_schema.ttl", "stardog-music.ttl.gz"],
    "imdb": ["imdb-movies.ttl"],
}
SOURCES = ONTOLOGIES | {name: [f"../sources/{name}.csv"] for name in ("countries", "composers", "periodic-table")}
QUESTIONS = 1000
RDFLIB_SECONDS = 8
RUNS = 3
ONTOQUIZ = [sys.executable, "-c", "from workspace.cli import main; main()"]


def main() -> None:
    sys.setrecursionlimit(100_000)  # rdflib's parser recurses on each pattern of a query
    figures: dict[str, object] = {
        "scoring": {name: scoring(name, load([DATA / file for file in files])) for name, files in ONTOLOGIES.items()},
        "finished": {name: finishing(name, files) for name, files in SOURCES.items()},
        "command": command_against_parsing("imdb", DATA / "imdb-movies.ttl"),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "simulated.ttl"
        triples = write_simulated_thesaurus(path)
        figures["simulated_thesaurus"] = {"triples": triples, **command_against_parsing("simulated thesaurus", path)}
        figures["simulated_million"] = {"triples": write_simulated_library(path), **generate(str(path))}
    print(json.dumps(figures))


def scoring(name: str, index: Index) -> dict[str, float]:
    """Questions per CPU-second. All three score the same questions, from cold, and must agree."""
    questions = Generator(index).generate(Request(count=QUESTIONS)).questions
    views = Views(index)
    drafts = [draft_of(question.source, question.answer, views) for question in questions]
    drafts = [draft for draft in drafts if is_as_published(draft, views)]

    published, tuned = Published(on_rdflib(views.individuals)), Tuned(on_oxigraph(views.individuals))
    scorer = Scorer(views.individuals)
    ours, expected = rate(lambda draft: scorer.score(draft.stem, draft.key, draft.distractors), drafts)
    figures = {"questions": len(drafts), "ontoquiz": round(ours)}
    for peer_name, peer, seconds in (("oxigraph", tuned, math.inf), ("rdflib", published, RDFLIB_SECONDS)):
        theirs, scores = rate(peer.score, drafts, seconds)
        for found, wanted in zip(scores, expected, strict=False):
            assert all(map(math.isclose, found, wanted)), f"{peer_name} scores {found}, and Ontoquiz {wanted}"
        figures |= {peer_name: round(theirs, 2), f"times_{peer_name}": round(ours / theirs, 1)}
    print(name, figures, flush=True)
    return figures


def is_as_published(draft: Draft, views: Views) -> bool:
    """The peers know only stems of plain conditions on individuals."""
    facets = [views.individuals.typing, *(facet for facet in views.individuals.links if not facet.by_year)]
    return draft.form == "match" and all(isinstance(c, Condition) and c.facet in facets for c in draft.stem)


def finishing(name: str, files: list[str]) -> dict[str, int]:
    """Whole questions per CPU-second: the first batch, which also proposes the templates, and then another."""
    generator, figures = Generator(load([DATA / file for file in files])), {}
    for seed, batch in enumerate(["first", "next"]):
        started = time.process_time()
        made = len(generator.generate(Request(count=QUESTIONS, seed=seed)).questions)
        figures |= {"questions": made, batch: round(made / (time.process_time() - started))}
    print("finished", name, figures, flush=True)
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


def command_against_parsing(name: str, file: Path) -> dict[str, float]:
    """CPU-seconds, the best of a few runs in turn. Only the parse is counted for rdflib, not its start-up."""
    path = str(file)
    parse = "import rdflib, sys, time; t = time.process_time(); rdflib.Graph().parse(sys.argv[1])"
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(generate(path)["cpu_seconds"])
        theirs.append(
            float(subprocess.check_output([sys.executable, "-c", f"{parse}; print(time.process_time() - t)", path]))
        )
    figures = {"ontoquiz_generate": min(ours), "rdflib_parse": round(min(theirs), 2)}
    print("command", name, figures, flush=True)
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


if __name__ == "__main__":
    main()
