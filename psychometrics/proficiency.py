"""How well learners know concepts, from their first responses to questions of known difficulty. All in logits.

A learner's ability in a concept is their overall ability, N(0, OVERALL_SD²), plus a deviation, N(0, CONCEPT_SD²).
Answers follow the Rasch model. Both levels are integrated on grids, so no answer is counted twice.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

LATEST = 30
OVERALL_SD = 1.0
CONCEPT_SD = 0.6
# Learners are worked through in blocks of about this many concepts in all, which bounds the memory.
BLOCK = 2048

ABILITIES = np.linspace(-7, 7, 57)
OVERALLS = np.linspace(-5, 5, 81)
_DEVIATION = np.exp(-0.5 * ((ABILITIES[:, None] - OVERALLS) / CONCEPT_SD) ** 2)
_LOG_PRIOR = -0.5 * (OVERALLS / OVERALL_SD) ** 2


class Estimate(NamedTuple):
    mean: np.ndarray
    sd: np.ndarray


@dataclass(frozen=True, eq=False)
class Proficiencies:
    """One entry for each learner and concept with a response, sorted by learner and then concept."""

    learner: np.ndarray
    concept: np.ndarray
    mean: np.ndarray
    sd: np.ndarray
    answers: np.ndarray  # those that counted: at most LATEST
    overall: Estimate  # the entry's learner's, across concepts
    entry: np.ndarray  # for each response given, the number of its entry

    def in_concepts(self, concepts: np.ndarray) -> Estimate:
        """For a single learner. In a concept without a response, all that is known is their overall ability."""
        overall, overall_sd = (self.overall.mean[0], self.overall.sd[0]) if len(self.learner) else (0, OVERALL_SD)
        position = np.where(np.isin(concepts, self.concept), np.searchsorted(self.concept, concepts), -1)
        unmet_sd = np.hypot(overall_sd, CONCEPT_SD)
        return Estimate(np.append(self.mean, overall)[position], np.append(self.sd, unmet_sd)[position])


def proficiencies(learner: ArrayLike, concept: ArrayLike, difficulty: ArrayLike, correct: ArrayLike) -> Proficiencies:
    """Posterior means and deviations from each learner's latest responses in each concept.

    Give one value for each first response, oldest first. Learners and concepts are any integers.
    """
    learners, concepts, entry = entries(learner, concept)
    kept = is_latest(entry)
    difficulties, scores = np.asarray(difficulty, dtype=float)[kept], np.asarray(correct, dtype=float)[kept]
    evidence = _Evidence(entry[kept], len(learners), difficulties, scores)
    mean, sd, overall_mean, overall_sd = estimates = np.empty((4, len(learners)))
    for block in _blocks(learners):
        estimates[:, block] = _posteriors(learners[block], evidence.loglik(block))
    return Proficiencies(
        learners, concepts, mean, sd, np.bincount(entry[kept]), Estimate(overall_mean, overall_sd), entry
    )


def entries(learner: ArrayLike, concept: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct pair's learner and concept, in order, and the number of each response's pair."""
    learners, rows = np.unique(np.asarray(learner, dtype=np.int64), return_inverse=True)
    concepts, columns = np.unique(np.asarray(concept, dtype=np.int64), return_inverse=True)
    cells, entry = np.unique(rows * len(concepts) + columns, return_inverse=True)
    row, column = np.divmod(cells, max(len(concepts), 1))
    return learners[row], concepts[column], entry


def is_latest(group: np.ndarray) -> np.ndarray:
    """Whether each value is among the latest of its group. Groups are numbered from 0."""
    order = np.argsort(group, kind="stable")
    to_come = np.empty(len(group), dtype=np.int64)
    to_come[order] = np.cumsum(np.bincount(group))[group[order]] - np.arange(1, len(group) + 1)
    return to_come < LATEST


class _Evidence:
    """Under the Rasch model a group's likelihood needs only its score and which difficulties it met."""

    def __init__(self, group: np.ndarray, groups: int, difficulty: np.ndarray, correct: np.ndarray) -> None:
        levels, level = np.unique(difficulty, return_inverse=True)
        self.log_wrong = -np.logaddexp(0, ABILITIES - levels[:, None])
        self.met = sparse.csr_array((np.ones(len(group)), (group, level)), shape=(groups, len(levels)))
        self.scores = np.bincount(group, correct, minlength=groups)

    def loglik(self, groups: slice) -> np.ndarray:
        """Groups × abilities, up to a constant for each group."""
        return self.met[groups] @ self.log_wrong + self.scores[groups, None] * ABILITIES


def _blocks(learners: np.ndarray) -> list[slice]:
    starts = np.unique(np.searchsorted(learners, learners[::BLOCK])).tolist()
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(learners)], strict=False)]


def _posteriors(learners: np.ndarray, loglik: np.ndarray) -> tuple[np.ndarray, ...]:
    _, starts, owner = np.unique(learners, return_index=True, return_inverse=True)
    likelihood = _weights(loglik)
    about_overall = likelihood @ _DEVIATION
    overall = _weights(np.add.reduceat(np.log(about_overall), starts) + _LOG_PRIOR)
    # Dividing a concept's own evidence out leaves what the other concepts say, which is its prior.
    prior = (overall[owner] / about_overall) @ _DEVIATION.T
    overall_mean, overall_sd = _moments(overall, OVERALLS)
    return *_moments(prior * likelihood, ABILITIES), overall_mean[owner], overall_sd[owner]


def _weights(logs: np.ndarray) -> np.ndarray:
    return np.exp(logs - logs.max(axis=1, keepdims=True))


def _moments(weights: np.ndarray, nodes: np.ndarray) -> Estimate:
    total = weights.sum(axis=1)
    mean = weights @ nodes / total
    return Estimate(mean, np.sqrt(np.maximum(weights @ nodes**2 / total - mean**2, 0)))
