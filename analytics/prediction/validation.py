"""Cross-validation: which learners to use, how far to trust them, and what they rely on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from analytics.prediction.examples import Example, Progress
from analytics.prediction.features import Blocks, input_of, rows_of
from analytics.prediction.regressors.ridge import Targets

FOLDS = 5
# The SDs of error that are considered, in logits.
SPREADS = np.linspace(0.1, 8, 791)


class Fitted(Protocol):
    def predict(self, blocks: Blocks) -> np.ndarray: ...


Learner = Callable[[Blocks, Targets], Fitted]


def kinships(examples: Sequence[Example]) -> np.ndarray:
    """A number for each example, which all the versions and copies of one question share."""
    prints = np.unique([example.fingerprints for example in examples], return_inverse=True)[1].reshape(-1, 2)
    links = sparse.coo_array((np.ones(len(prints)), prints.T), shape=(prints.max() + 1,) * 2)
    return connected_components(links, directed=False)[1][prints[:, 0]]


def deal(groups: np.ndarray) -> np.ndarray:
    """A fold for each example. A group is never split between folds."""
    distinct, which = np.unique(groups, return_inverse=True)
    return np.random.default_rng(0).permutation(len(distinct))[which] % FOLDS


@dataclass(frozen=True)
class Validation:
    """What each learner predicted for each example, having been trained on the other folds."""

    targets: Targets
    folds: np.ndarray
    predictions: dict[str, np.ndarray]
    # By input, and then by learner: the same, with that input swapped between examples.
    scrambled: dict[str, dict[str, np.ndarray]]

    @classmethod
    def run(
        cls, learners: Mapping[str, Learner], blocks: Blocks, targets: Targets, folds: np.ndarray, progress: Progress
    ) -> Self:
        def blank() -> dict[str, np.ndarray]:
            return {name: np.zeros(len(folds)) for name in learners}

        result = cls(targets, folds, blank(), {input_of(name): blank() for name in blocks})
        others = np.random.default_rng(0).permutation(len(folds))
        for fold in np.unique(folds):
            held = folds == fold
            training, own, swapped = (rows_of(blocks, rows) for rows in (~held, held, others[held]))
            for number, (name, learner) in enumerate(learners.items()):
                progress("Cross-validating the models", (fold + number / len(learners)) / FOLDS)
                fitted = learner(training, targets.rows(~held))
                result.predictions[name][held] = fitted.predict(own)
                for source, scrambled in result.scrambled.items():
                    mixed = own | {block: swapped[block] for block in swapped if input_of(block) == source}
                    scrambled[name][held] = fitted.predict(mixed)
        return result

    def choose(self, rows: np.ndarray | slice = slice(None)) -> list[str]:
        """All the learners, to be averaged, unless the best alone beats their average by over a standard error."""
        targets, names = self.targets, list(self.predictions)

        def losses(chosen: list[str]) -> np.ndarray:
            return (targets.weights * (_average(self.predictions, chosen) - targets.difficulty) ** 2)[rows]

        best = min(names, key=lambda name: losses([name]).sum())
        gains = losses(names) - losses([best])
        return [best] if gains.mean() > gains.std() / len(gains) ** 0.5 else names

    def held_out(self) -> np.ndarray:
        """The whole method's predictions: even the choice of learners is made without the fold that it predicts."""
        predictions = np.zeros(len(self.folds))
        for fold in np.unique(self.folds):
            held = self.folds == fold
            predictions[held] = _average(self.predictions, self.choose(~held))[held]
        return predictions

    def reliance(self) -> dict[str, float]:
        """By input, the SD of what it adds to a prediction. A swap changes two such terms, hence the half."""
        chosen = self.choose()
        plain = _average(self.predictions, chosen)
        return {
            source: float(np.mean((_average(scrambled, chosen) - plain) ** 2) / 2) ** 0.5
            for source, scrambled in self.scrambled.items()
        }


def error_variance(predictions: np.ndarray, targets: Targets) -> float:
    """Of a prediction about the true difficulty: what is left of the errors once measurement error is allowed for.

    It is a posterior mean under a flat prior on the SD, so that a few lucky examples cannot make it small.
    """
    squares = (predictions - targets.difficulty) ** 2
    totals = (spread**2 + targets.sd**2 for spread in SPREADS)
    loglik = np.array([-np.sum(np.log(total) + squares / total) / 2 for total in totals])
    return float(np.average(SPREADS**2, weights=np.exp(loglik - loglik.max())))


def _average(predictions: Mapping[str, np.ndarray], chosen: Sequence[str]) -> np.ndarray:
    return np.mean([predictions[name] for name in chosen], axis=0)
