"""Adaptive against random practice: how well each measures simulated learners, on a real bank's difficulties."""

import json
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
from scipy.special import expit

from psychometrics.adaptive import best_question
from psychometrics.proficiency import CONCEPT_SD, OVERALL_SD, proficiencies

BANK = Path(__file__).resolve().parents[2] / "shared" / "data" / "banks" / "dbe_kt22.jsonl"
ABILITY_SD, LEARNERS, LENGTHS = 0.6, 20_000, (10, 20, 30)

Chooser = Callable[[np.ndarray, float, float, Random], int]


def real_difficulties(bank: Path) -> np.ndarray:
    return np.array([json.loads(line)["difficulty"] for line in bank.read_text(encoding="utf-8").splitlines()])


def at_random(difficulty: np.ndarray, ability: float, ability_sd: float, chance: Random) -> int:
    return chance.randrange(len(difficulty))


def errors_of(choose: Chooser, bank: np.ndarray, abilities: np.ndarray, right: np.ndarray) -> dict[int, float]:
    """The RMSE of the product's own proficiency after so many questions."""
    learners, chance, errors = np.arange(len(abilities)), Random(1), {}
    mean, sd = np.zeros(len(learners)), np.full(len(learners), np.hypot(OVERALL_SD, CONCEPT_SD))
    is_left, asked = np.ones(right.shape, dtype=bool), []
    for length in range(1, max(LENGTHS) + 1):
        left = np.nonzero(is_left)[1].reshape(len(learners), -1)
        asked.append([items[choose(bank[items], mean[one], sd[one], chance)] for one, items in enumerate(left)])
        is_left[learners, asked[-1]] = False
        who, what = np.tile(learners, length), np.ravel(asked)
        found = proficiencies(who, np.zeros(len(who)), bank[what], right[who, what])
        mean, sd = found.mean, found.sd
        if length in LENGTHS:
            errors[length] = round(float(np.sqrt(np.mean((mean - abilities) ** 2))), 4)
    return errors


def compare(bank: np.ndarray, learners: int = LEARNERS) -> dict[str, dict[int, float]]:
    """Both ways meet the same learners, who would answer each question the same."""
    chance = np.random.default_rng(1)
    abilities = chance.normal(0, ABILITY_SD, learners)
    right = chance.random((learners, len(bank))) < expit(abilities[:, None] - bank)
    ways: dict[str, Chooser] = {"adaptive": best_question, "random": at_random}
    return {name: errors_of(choose, bank, abilities, right) for name, choose in ways.items()}


def main() -> None:
    print(json.dumps({"rmse": compare(real_difficulties(BANK))}))


if __name__ == "__main__":
    main()
