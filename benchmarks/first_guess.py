"""The first guess against real players' results, and what it costs. Nothing in the guess is fitted to them."""

import csv
import json
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import numpy as np
from scipy.stats import spearmanr

from ontologies.knowledge import load
from questions.generation import Generator, Question, Request
from questions.generation.batches.clues import Familiarity
from questions.generation.batches.reference import Ranker

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PREDICTORS: dict[str, Callable[[Question], float]] = {
    "first_guess": lambda question: question.as_json()["difficulty"],
    "names": lambda question: question.clues.get("names", 0),
    "rank": lambda question: question.rank,
}
SEEDS = range(5)
RESAMPLES = 1000
TIMED = ["ontologies/imdb-movies.ttl", "ontologies/mooney-geography.owl", "sources/countries.csv"]
RUNS = 5


def main() -> None:
    quizzes = defaultdict(list)
    with (DATA / "banks" / "recall.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            quizzes[row["quiz"]].append(row)
    facts = {name: predicted_facts(rows) for name, rows in quizzes.items()}
    figures = {name: {"facts": len(table), **correlations([table])} for name, table in facts.items()}
    figures["mean"] = {**correlations(list(facts.values())), "interval": interval(list(facts.values()))}
    for name, row in figures.items():
        print(name, row, flush=True)
    print(json.dumps({"recall": figures, "cost": {path: cost(DATA / path) for path in TIMED}}))


def predicted_facts(rows: list[dict[str, str]]) -> np.ndarray:
    """For each fact that is asked: the share who missed it, then each predictor's mean over its questions."""
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "quiz.csv")).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("given", "answer"), *((row["given"], row["answer"]) for row in rows)])
        generator = Generator(load([path]))
    questions = [one for seed in SEEDS for one in generator.generate(Request(count=1000, seed=seed)).questions]
    table = []
    for row in rows:
        if own := [question for question in questions if asks(question, row["given"], row["answer"])]:
            table.append([1 - float(row["share_correct"]), *(fmean(map(of, own)) for of in PREDICTORS.values())])
    return np.array(table)


def asks(question: Question, *fact: str) -> bool:
    """Whether one side of the fact is its key, and the other is in its stem."""
    stem, key, one, other = (
        text.casefold().removeprefix("the ") for text in (question.stem, question.options[question.answer], *fact)
    )
    return question.source["form"] == "match" and ((key == one and other in stem) or (key == other and one in stem))


def correlations(tables: list[np.ndarray]) -> dict[str, float]:
    """The mean over quizzes of the rank correlation within each. A predictor that never varies scores 0."""
    return {
        name: round(fmean(_correlation(table[:, 0], table[:, column]) for table in tables), 2)
        for column, name in enumerate(PREDICTORS, 1)
    }


def interval(tables: list[np.ndarray]) -> list[float]:
    """95%, for the first guess's mean, by resampling each quiz's facts."""
    chance = np.random.default_rng(0)
    means = [fmean(_correlation(*chance.choice(t, len(t)).T[:2]) for t in tables) for _ in range(RESAMPLES)]
    return np.percentile(means, [2.5, 97.5]).round(2).tolist()


def _correlation(one: np.ndarray, other: np.ndarray) -> float:
    return float(spearmanr(one, other).statistic) if np.ptp(other) else 0.0


def cost(path: Path) -> dict[str, float]:
    """CPU-seconds for a new generator to write 1,000 questions, with and without gathering clues: the best runs."""
    index = load([path])

    def seconds() -> float:
        started = time.process_time()
        Generator(index).generate(Request(count=1000))
        return round(time.process_time() - started, 3)

    def without_clues() -> float:
        with patch.object(Familiarity, "clues", lambda *_: {}), patch.object(Ranker, "_find_peers", lambda *_: None):
            return seconds()

    runs = [(seconds(), without_clues()) for _ in range(RUNS)]
    return dict(zip(("with", "without"), map(min, zip(*runs, strict=True)), strict=True))


if __name__ == "__main__":
    main()
