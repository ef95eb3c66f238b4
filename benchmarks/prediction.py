"""Learned difficulty on real banks, beside its baselines, and the blend on a real log of responses.

python -m benchmarks.prediction [BANK.jsonl ...]
"""

import json
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from catboost import CatBoostRegressor
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import RidgeCV
from threadpoolctl import threadpool_limits

from analytics.prediction.baselines import errors
from analytics.prediction.encoders.sentences import open_encoder
from analytics.prediction.examples import Example, Measured
from analytics.prediction.features import Embed
from analytics.prediction.model import train
from analytics.prediction.quiz_examples import measured_of
from analytics.prediction.report import REACH_90
from config import encoders
from psychometrics import Fit, Prior, Responses, fit
from questions.formats import jsonl
from questions.formats.quiz import Quiz

BANKS = Path(__file__).parents[2] / "shared" / "data" / "banks"
FOLDS, SPLITS = 5, 20
ANSWERS = (5, 10, 15, 50)
BASELINE_TREES = {"iterations": 400, "depth": 4, "border_count": 32, "rsm": 0.2, "random_seed": 0, "thread_count": 1}
DIFFICULTIES = np.linspace(-8, 8, 801)

# From a training bank and new questions to their difficulties, with a second column of SDs if it has them.
Method = Callable[[Sequence[Measured], Sequence[Example]], np.ndarray]


def ontoquiz(encoders: Sequence[Embed], bank: Sequence[Measured], new: Sequence[Example]) -> np.ndarray:
    return np.array([prediction[:2] for prediction in train(bank, encoders).predict(new, encoders)])


def the_mean(bank: Sequence[Measured], new: Sequence[Example]) -> np.ndarray:
    return np.full(len(new), np.mean([one.difficulty for one in bank]))


def whole_text(example: Example) -> str:
    return f"{example.stem} Options: {'; '.join(example.options)} Answer: {example.key}"


def words_and_ridge(bank: Sequence[Measured], new: Sequence[Example]) -> np.ndarray:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    known = words.fit_transform(whole_text(one.example) for one in bank)
    ridge = RidgeCV(np.logspace(-2, 3, 21)).fit(known, [one.difficulty for one in bank])
    return ridge.predict(words.transform(map(whole_text, new)))


def minilm_and_catboost(
    embed: Embed, parts: Sequence[Callable[[Example], str]], bank: Sequence[Measured], new: Sequence[Example]
) -> np.ndarray:
    def features(examples: Sequence[Example]) -> np.ndarray:
        return np.hstack([embed(list(map(part, examples))) for part in parts], dtype=np.float32)

    trees = CatBoostRegressor(**BASELINE_TREES, allow_writing_files=False, logging_level="Silent")
    trees.fit(features([one.example for one in bank]), [one.difficulty for one in bank])
    return trees.predict(features(new))


def methods() -> dict[str, Method]:
    """Each has an encoder of its own, and so pays for its own embeddings."""
    first, second, third = (open_encoder(encoders.DEFAULT).once for _ in range(3))
    parts = [lambda one: one.stem, lambda one: "; ".join(one.options), lambda one: one.key]
    return {
        "mean": the_mean,
        "tfidf_ridge": words_and_ridge,
        "minilm_catboost_one_text": partial(minilm_and_catboost, first, [whole_text]),
        "minilm_catboost_three_texts": partial(minilm_and_catboost, second, parts),
        "ontoquiz_without_encoder": partial(ontoquiz, []),
        "ontoquiz": partial(ontoquiz, [third]),
    }


def read_bank(path: Path) -> list[Measured]:
    quiz = Quiz(path.name)
    jsonl.read(path.read_text(encoding="utf-8"), quiz)
    assert not quiz.left_out, "a question that is left out would shift the folds"
    return list(map(measured_of, quiz.records))


def held_out(method: Method, bank: Sequence[Measured]) -> np.ndarray:
    """The fold is the line's index mod 5. A method is never given anything of the fold but its questions."""
    predictions = {}
    for fold in range(FOLDS):
        rows = range(fold, len(bank), FOLDS)
        others = [one for row, one in enumerate(bank) if row % FOLDS != fold]
        predictions.update(zip(rows, method(others, [bank[row].example for row in rows]), strict=True))
    return np.array([predictions[row] for row in range(len(bank))]).reshape(len(bank), -1)


def compare(bank: Sequence[Measured]) -> tuple[dict[str, dict[str, float]], np.ndarray]:
    """Each method's figures, and Ontoquiz's own predictions."""
    truth, figures, predictions = np.array([one.difficulty for one in bank]), {}, {}
    for name, method in methods().items():
        start = time.process_time()
        predictions[name] = held_out(method, bank)
        difficulty, *sd = predictions[name].T
        own = {**errors(difficulty, truth), "cpu_seconds": time.process_time() - start}
        if sd:
            own["in_90_interval"] = np.mean(np.abs(difficulty - truth) <= REACH_90 * sd[0])
        figures[name] = {key: round(float(value), 3) for key, value in own.items()}
        print(name, figures[name], file=sys.stderr)
    return figures, predictions["ontoquiz"]


def responses_of(log: np.ndarray, items: int) -> Responses:
    persons, rows = np.unique(log[:, 0], return_inverse=True)
    return Responses.from_long(rows, log[:, 1], log[:, 2], (len(persons), items))


def first_answers(log: np.ndarray, count: int) -> np.ndarray:
    """The first so many rows of each item."""
    ordered = log[np.argsort(log[:, 1], kind="stable")]
    return ordered[np.arange(len(ordered)) - np.searchsorted(ordered[:, 1], ordered[:, 1]) < count]


def bias_reduced(log: np.ndarray, neutral: Fit) -> np.ndarray:
    """Firth's (1993) estimate of each item, given what its learners' other answers say of their abilities."""
    rows = np.unique(log[:, 0], return_inverse=True)[1]
    ability, sd = neutral.abilities_without_each_item()[rows, log[:, 1]], neutral.abilities.sd[rows]
    # Averaging over an uncertain ability flattens the logistic curve by this factor.
    slope = (1 + np.pi * sd**2 / 8)[:, None] ** -0.5
    right = expit(slope * (ability[:, None] - DIFFICULTIES))
    of_item = (log[:, 1] == np.arange(neutral.responses.items)[:, None]).astype(float)
    loglik = of_item @ np.log(np.where(log[:, 2:] == 1, right, 1 - right))
    return DIFFICULTIES[(loglik + np.log(of_item @ (slope**2 * right * (1 - right))) / 2).argmax(axis=1)]


def blend(path: Path, bank: Sequence[Measured], predictions: np.ndarray) -> dict[str, dict[int, float]]:
    """Mean RMSE against half of the learners, from so many answers a question drawn from the other half."""
    position = {int(one.example.identity): row for row, one in enumerate(bank)}
    table = np.loadtxt(path, dtype=int, delimiter=",", skiprows=1, usecols=(0, 1, 2))
    log = np.array([(person, position[item], right) for person, item, right in table.tolist() if item in position])
    persons, found = np.unique(log[:, 0]), {}
    for seed in range(SPLITS):
        chance = np.random.default_rng(seed)
        is_held = np.isin(log[:, 0], chance.permutation(persons)[: len(persons) // 2])
        truth, others = fit(responses_of(log[is_held], len(bank))).b, chance.permutation(log[~is_held])
        for count in ANSWERS:
            sample = first_answers(others, count)
            neutral = fit(responses := responses_of(sample, len(bank)))
            estimates = {
                "blend": fit(responses, prior=Prior(*predictions.T)).b,
                "bias_reduced_rasch": bias_reduced(sample, neutral),
                "rasch_neutral_prior": neutral.b,
            }
            for name, estimate in estimates.items():
                found.setdefault(name, {}).setdefault(count, []).append(errors(estimate, truth)["rmse"])
    return {name: {count: round(np.mean(own[count]), 3) for count in ANSWERS} for name, own in found.items()}


@threadpool_limits.wrap(limits=1)
def main() -> None:
    paths = [Path(name) for name in sys.argv[1:]] or sorted(BANKS.glob("*.jsonl"))
    if not paths:
        sys.exit(f"There are no banks in {BANKS}. Name some as arguments.")
    figures = {}
    for path in paths:
        bank = read_bank(path)
        figures[path.stem], predictions = compare(bank)
        if (log := path.with_suffix(".responses.csv")).exists():
            figures[f"{path.stem}_blend"] = blend(log, bank, predictions)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
