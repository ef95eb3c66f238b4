"""The covariance of the item parameters, from the observed information (Louis, 1982)."""

from collections.abc import Callable, Iterator
from math import ceil

import numpy as np
from scipy import linalg, sparse

from psychometrics.irt.curves import INTERCEPT, SLOPE, Curves
from psychometrics.irt.em import Counts, Estimator, expect, score
from psychometrics.responses import Block, Matrix, Responses

# A person's score is smooth in ability, so a few polynomials carry nearly all of its posterior variance.
HIGHEST_DEGREE = 20
NEGLIGIBLE_SHARE = 1e-5  # of that variance, for every parameter
# Each degree costs far more on sparse data. Stopping here is too soon only for a floor, which the data barely pin down.
SMALL_SHARE = 1e-3
SMALLEST_INFORMATION = 1e-9
LARGEST_INVERSE = 4096  # parameters: 130 MB


def covariances(estimator: Estimator, curves: Curves) -> np.ndarray:
    """Each item's 3 × 3 covariance of slope, intercept and floor. A fixed floor has none."""
    counts, penalty = expect(estimator.responses, curves), estimator.penalty(curves.items)
    free = np.tile([True, True, estimator.priors.free_floor], (len(curves.items), 1))
    position = _positions(free, estimator.priors.shared_slope)
    rows = np.flatnonzero(free)
    gather = sparse.csr_array((np.ones(len(rows)), (rows, position[free])), shape=(free.size, position.max() + 1))

    complete = _complete_information(curves, counts) + penalty.curvature[:, :, None] * np.eye(3)
    blocks = sparse.bsr_array((complete, np.arange(len(complete)), np.arange(len(complete) + 1)))
    information = gather.T @ blocks.tocsr() @ gather - _missing_information(estimator.responses, curves, gather)
    found = np.empty_like(complete)
    for items, around in _neighbourhoods(information, position):
        parameters = np.unique(position[around])
        place = np.searchsorted(parameters, position[items])
        part = information if isinstance(information, np.ndarray) else information[parameters][:, parameters].toarray()
        found[items] = _invert(part)[place[:, :, None], place[:, None, :]]
    return found * free[:, :, None] * free[:, None, :]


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


def _missing_information(responses: Responses, curves: Curves, gather: sparse.csr_array) -> Matrix:
    """What not knowing ability costs: the sum over persons of the posterior covariance of their score."""
    shape = (gather.shape[1], gather.shape[1])
    total: Matrix = np.zeros(shape) if shape[0] <= LARGEST_INVERSE else sparse.csr_array(shape)
    used = np.flatnonzero(gather.sum(axis=1).reshape(-1, 3).any(axis=0))
    gathers = [gather[parameter::3] for parameter in used]
    # Parameters × (wrong, right) × items × nodes.
    by_answer = curves.derivatives[used, None] * np.stack([-curves.right, curves.wrong])
    for block in responses.blocks:
        is_dense = isinstance(block.correct, np.ndarray)
        scores_under = (_dense_scores if is_dense else _sparse_scores)(block, by_answer)
        enough = NEGLIGIBLE_SHARE if is_dense or curves.has_floor else SMALL_SHARE
        parts, variances = [], []
        for weights in _weighted_polynomials(curves.posterior(block)[0], curves.nodes):
            first, *others = (own @ to_free for own, to_free in zip(scores_under(weights), gathers, strict=True))
            parts.append(sum(others, first))
            variances.append(np.sum(parts[-1] ** 2, axis=0))
            if np.all(variances[-1] <= enough * sum(variances)):
                break
        scores = np.vstack(parts) if is_dense else sparse.vstack(parts, format="csr")
        total = _added(total, scores.T @ scores)
    return total


def _added(total: Matrix, part: Matrix) -> Matrix:
    if not isinstance(total, np.ndarray):
        return total + sparse.csr_array(part)
    if isinstance(part, np.ndarray):
        return total + part
    # SciPy would copy the whole total. The part is symmetric, so this may run along the rows either way.
    cells = part.tocoo()
    total[cells.col, cells.row] += cells.data
    return total


def _dense_scores(block: Block, by_answer: np.ndarray) -> Callable[[np.ndarray], list[Matrix]]:
    """From weights on each person's nodes to their weighted score, as persons × items for each parameter."""
    right, seen = block.dense()
    wrong = seen - right
    return lambda weights: [wrong * (weights @ loss.T) + right * (weights @ gain.T) for loss, gain in by_answer]


def _sparse_scores(block: Block, by_answer: np.ndarray) -> Callable[[np.ndarray], list[Matrix]]:
    """The same, worked out only for the items that each person answered."""
    cells = sparse.csr_array(block.seen + block.correct)
    at_nodes, lengths = by_answer[:, cells.data.astype(int) - 1, cells.indices], np.diff(cells.indptr)

    def scores(weights: np.ndarray) -> list[Matrix]:
        values = np.einsum("krq,rq->kr", at_nodes, weights.repeat(lengths, axis=0))
        return [sparse.csr_array((own, cells.indices, cells.indptr), shape=cells.shape) for own in values]

    return scores


def _neighbourhoods(information: Matrix, position: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Some items, and those whose uncertainty their errors allow for: all, unless the inverse would not fit.

    Then the items are lined up so that those that share persons stand close, and distant ones are taken as known.
    """
    if isinstance(information, np.ndarray):
        yield np.arange(len(position)), np.arange(len(position))
        return
    intercepts = position[:, INTERCEPT]
    order = sparse.csgraph.reverse_cuthill_mckee(information[intercepts][:, intercepts], symmetric_mode=True)
    size = ceil(LARGEST_INVERSE / 4 * len(order) / information.shape[0])
    for start in range(0, len(order), size):
        yield order[start : start + size], order[max(start - size // 2, 0) : start + size + size // 2]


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
        upper = np.triu(linalg.lapack.dpotri(linalg.cho_factor(information)[0], overwrite_c=True)[0])
        return upper + np.triu(upper, 1).T
    except linalg.LinAlgError:
        # The likelihood is flat in some direction: whatever moves along it gets a vast error, not a negative one.
        values, vectors = np.linalg.eigh(information)
        return (vectors / np.maximum(values, SMALLEST_INFORMATION)) @ vectors.T
