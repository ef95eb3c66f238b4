"""Ridge regression with a penalty for each block of features, chosen by marginal likelihood.

It is read as a Gaussian process (Rasmussen and Williams, 2006, chapters 2 and 5). A question's difficulty is the sum
of what each block adds, of a part that nothing explains, and of its own measurement error: so a precisely measured
question weighs more.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import linalg, optimize, sparse
from scipy.sparse.linalg import LinearOperator, cg

from analytics.prediction.features import Blocks, Matrix, variance

# The likelihood takes cubic time, so a large bank's is summed over a few random groups of its questions.
GROUP, GROUPS = 600, 3
# Before any data, the blocks share half of the variance equally, give or take this much on the log scale: each by
# itself, and all of them together, since in some banks the text tells much and in others next to nothing.
PRIOR_SD = 1.5
SMALLEST_VARIANCE = 0.01


class Targets(NamedTuple):
    difficulty: np.ndarray
    sd: np.ndarray

    def rows(self, rows: np.ndarray) -> "Targets":
        return Targets(self.difficulty[rows], self.sd[rows])

    @property
    def variance(self) -> float:
        return max(float(self.difficulty.var()), SMALLEST_VARIANCE)

    @property
    def weights(self) -> np.ndarray:
        """Precision, with a ceiling: however well a question is measured, its text leaves much unexplained."""
        return 1 / (self.variance / 2 + self.sd**2)

    @property
    def mean(self) -> float:
        return float(np.average(self.difficulty, weights=self.weights))


@dataclass(frozen=True)
class Ridge:
    intercept: float
    weights: dict[str, np.ndarray]

    @classmethod
    def fit(cls, blocks: Blocks, targets: Targets) -> Self:
        sizes = {name: size for name, block in blocks.items() if (size := variance(block)) > 1e-6}
        *shares, unexplained = _variances([blocks[name] / size**0.5 for name, size in sizes.items()], targets)
        strengths = {name: share / size for (name, size), share in zip(sizes.items(), shares, strict=True)}
        noise = unexplained + targets.sd**2

        def covariance_times(vector: np.ndarray) -> np.ndarray:
            explained = sum(strength * (blocks[name] @ (vector @ blocks[name])) for name, strength in strengths.items())
            return explained + targets.variance * vector.sum() + noise * vector

        # Conjugate gradients never form the covariance, so time and memory grow with the bank and no faster.
        covariance = LinearOperator((len(noise),) * 2, covariance_times, dtype=float)
        dual = cg(covariance, targets.difficulty - targets.mean, rtol=1e-5)[0]
        weights = {name: strength * (dual @ blocks[name]) for name, strength in strengths.items()}
        return cls(targets.mean + targets.variance * dual.sum(), weights)

    def predict(self, blocks: Blocks) -> np.ndarray:
        start = np.full(next(iter(blocks.values())).shape[0], self.intercept)
        return sum((blocks[name] @ weights for name, weights in self.weights.items()), start)


def _variances(blocks: list[Matrix], targets: Targets) -> np.ndarray:
    """The variance that each block explains, and lastly that which none does."""
    sample = np.random.default_rng(0).permutation(len(targets.sd))[: GROUP * GROUPS]
    groups = [
        (
            np.array([*(_kernel(block[rows]) for block in blocks), np.eye(len(rows))]),
            targets.variance + np.diag(targets.sd[rows] ** 2),
            targets.difficulty[rows] - targets.mean,
        )
        for rows in np.array_split(sample, -(-len(sample) // GROUP))
    ]
    is_block = np.arange(len(blocks) + 1) < len(blocks)
    prior = np.log(targets.variance / 2 / np.where(is_block, len(blocks), 1))
    precision = np.linalg.inv(PRIOR_SD**2 * (np.eye(len(prior)) + np.outer(is_block, is_block)))

    def cost(logs: np.ndarray) -> tuple[float, np.ndarray]:
        surprises, gradients = zip(*(_surprise(np.exp(logs), *group) for group in groups), strict=True)
        pull = precision @ (logs - prior)
        return sum(surprises) + pull @ (logs - prior) / 2, sum(gradients) + pull

    bounds = optimize.Bounds(prior - 6, prior + 6)
    return np.exp(optimize.minimize(cost, prior, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-4).x)


def _kernel(block: Matrix) -> np.ndarray:
    product = block @ block.T
    return product.toarray() if isinstance(product, sparse.sparray) else product


def _surprise(
    variances: np.ndarray, kernels: np.ndarray, fixed: np.ndarray, centred: np.ndarray
) -> tuple[float, np.ndarray]:
    """The negative log marginal likelihood, and its gradient in the variances' logarithms."""
    factor = linalg.cholesky(np.tensordot(variances, kernels, 1) + fixed, lower=True)
    inverse = np.tril(linalg.lapack.dpotri(factor, lower=True)[0])
    inverse += np.tril(inverse, -1).T
    dual = inverse @ centred
    gradient = variances * np.tensordot(kernels, inverse - np.outer(dual, dual), 2) / 2
    return centred @ dual / 2 + np.log(factor.diagonal()).sum(), gradient
