"""The covariance of the item parameters, from the observed information (Louis, 1982)."""

from collections.abc import Iterator

import numpy as np
from scipy import linalg, sparse

from psychometrics.irt.curves import SLOPE, Curves
from psychometrics.irt.em import Counts, Estimator, expect, score
from psychometrics.responses import Responses

# A person's score is smooth in ability, so a few polynomials carry nearly all of its posterior variance.
HIGHEST_DEGREE = 20
NEGLIGIBLE_SHARE = 1e-5  # of that variance, for every parameter
SMALLEST_INFORMATION = 1e-9


def covariances(estimator: Estimator, curves: Curves) -> np.ndarray:
    """Each item's 3 × 3 covariance of slope, intercept and floor. A fixed floor has none."""
    counts, penalty = expect(estimator.responses, curves), estimator.penalty(curves.items)
    free = np.tile([True, True, estimator.priors.free_floor], (len(curves.items), 1))
    position = _positions(free, estimator.priors.shared_slope)
    rows = np.flatnonzero(free)
    gather = sparse.csr_array((np.ones(len(rows)), (rows, position[free])), shape=(free.size, position.max() + 1))

    complete = _complete_information(curves, counts) + penalty.curvature[:, :, None] * np.eye(3)
    information = (gather.T @ sparse.block_diag(list(complete), format="csr") @ gather).toarray()
    information -= _missing_information(estimator.responses, curves, gather)
    return _invert(information)[position[:, :, None], position[:, None, :]] * free[:, :, None] * free[:, None, :]


def _positions(free: np.ndarray, shared_slope: bool) -> np.ndarray:
    """Where each item's parameters stand in the vector of all free parameters."""
    distinct = free.copy()
    distinct[1:, SLOPE] = not shared_slope
    position = distinct.cumsum().reshape(free.shape) - 1
    if shared_slope:
        position[:, SLOPE] = 0
    return position


def _complete_information(curves: Curves, counts: Counts) -> np.ndarray:
    """Observed rather than expected, as they differ when there is a floor: the score's numerical derivative."""
    information = np.zeros((len(curves.items), 3, 3))
    for parameter, nudge in enumerate(np.eye(3)[: 3 if curves.has_floor else 2] * 5e-7):
        below, above = (score(Curves(curves.items + side, curves.nodes), counts) for side in (-nudge, nudge))
        information[:, parameter] = (below - above) / (2 * nudge[parameter])
    return (information + information.transpose(0, 2, 1)) / 2


def _missing_information(responses: Responses, curves: Curves, gather: sparse.csr_array) -> np.ndarray:
    """What not knowing ability costs: the sum over persons of the posterior covariance of their score."""
    total = np.zeros((gather.shape[1], gather.shape[1]))
    used = np.flatnonzero(gather.sum(axis=1).reshape(-1, 3).any(axis=0))
    gathers = [gather[parameter::3] for parameter in used]
    if_right, if_wrong = curves.derivatives[used] * curves.wrong, -curves.derivatives[used] * curves.right
    for block in responses.blocks:
        right = block.correct
        wrong = 1 - right if block.seen is None else block.seen - right
        parts, variances = [], []
        for weights in _weighted_polynomials(curves.posterior(block)[0], curves.nodes):
            part = sum(
                (right * (weights @ gain.T) + wrong * (weights @ loss.T)) @ to_free
                for gain, loss, to_free in zip(if_right, if_wrong, gathers, strict=True)
            )
            parts.append(part)
            variances.append(np.sum(part**2, axis=0))
            if np.all(variances[-1] <= NEGLIGIBLE_SHARE * sum(variances)):
                break
        scores = np.vstack(parts) if isinstance(right, np.ndarray) else sparse.vstack(parts, format="csr")
        total += scores.T @ scores
    return total


def _weighted_polynomials(posterior: np.ndarray, nodes: np.ndarray) -> Iterator[np.ndarray]:
    """Each person's posterior times the polynomials that are orthonormal under it, from degree 1 up."""
    previous, current, norm = np.zeros_like(posterior), np.ones_like(posterior), np.zeros((len(posterior), 1))
    for _ in range(HIGHEST_DEGREE):
        centre = ((posterior * current**2) @ nodes)[:, None]
        following = (nodes - centre) * current - norm * previous
        norm = np.sqrt((posterior * following**2).sum(axis=1, keepdims=True))
        previous, current = current, following / np.maximum(norm, 1e-8)
        yield posterior * current


def _invert(information: np.ndarray) -> np.ndarray:
    try:
        return linalg.cho_solve(linalg.cho_factor(information), np.eye(len(information)))
    except linalg.LinAlgError:
        # The likelihood is flat in some direction: whatever moves along it gets a vast error, not a negative one.
        values, vectors = np.linalg.eigh(information)
        return (vectors / np.maximum(values, SMALLEST_INFORMATION)) @ vectors.T
