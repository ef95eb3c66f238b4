"""The covariance of the item parameters, from the observed information (Louis, 1982)."""

from collections.abc import Iterator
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
PRODUCTS_AT_ONCE = 100_000  # few enough to stay in the processor's cache


def covariances(estimator: Estimator, curves: Curves) -> np.ndarray:
    """Each item's 3 × 3 covariance of slope, intercept and floor. A fixed floor has none."""
    counts, penalty = expect(estimator.responses, curves), estimator.penalty(curves.items)
    free = np.tile([True, True, estimator.priors.free_floor], (len(curves.items), 1))
    position = _positions(free, estimator.priors.shared_slope)
    gather = _gather(position[free], position.max() + 1)

    complete = _complete_information(curves, counts) + penalty.curvature[:, :, None] * np.eye(3)
    blocks = sparse.bsr_array((complete, np.arange(len(complete)), np.arange(len(complete) + 1))).tocsr()
    missing = _missing_information(estimator.responses, curves, position[:, free[0]].T)
    information = gather.T @ blocks[np.flatnonzero(free)][:, np.flatnonzero(free)] @ gather - missing
    found = np.empty_like(complete)
    for items, around in _neighbourhoods(information, position):
        parameters = np.unique(position[around])
        place = np.searchsorted(parameters, position[items])
        part = information if isinstance(information, np.ndarray) else information[parameters][:, parameters].toarray()
        pairs = place[:, :, None], place[:, None, :]
        found[items] = _invert(part)[np.minimum(*pairs), np.maximum(*pairs)]
    return found * free[:, :, None] * free[:, None, :]


def _positions(free: np.ndarray, shared_slope: bool) -> np.ndarray:
    """Where each item's parameters stand in the vector of all free parameters."""
    distinct = free.copy()
    distinct[1:, SLOPE] = not shared_slope
    position = distinct.cumsum().reshape(free.shape) - 1
    if shared_slope:
        position[:, SLOPE] = 0
    return position


def _gather(position: np.ndarray, size: int) -> sparse.csr_array:
    """A product with it sums values into their positions."""
    return sparse.csr_array((np.ones(len(position)), (np.arange(len(position)), position)), (len(position), size))


def _complete_information(curves: Curves, counts: Counts) -> np.ndarray:
    """Observed rather than expected, as they differ when there is a floor: the score's numerical derivative."""
    information = np.zeros((len(curves.items), 3, 3))
    for parameter, nudge in enumerate(np.eye(3)[: 3 if curves.has_floor else 2] * 5e-7):
        below, above = (score(Curves(curves.items + side, curves.nodes), counts) for side in (-nudge, nudge))
        information[:, parameter] = (below - above) / (2 * nudge[parameter])
    return (information + information.transpose(0, 2, 1)) / 2


def _missing_information(responses: Responses, curves: Curves, position: np.ndarray) -> Matrix:
    """What not knowing ability costs: the sum over persons of the posterior covariance of their score.

    `position` has a row for each kind of parameter that is free.
    """
    shape = (position.max() + 1, position.max() + 1)
    total: Matrix = np.zeros(shape) if shape[0] <= LARGEST_INVERSE else sparse.csr_array(shape)
    # Parameters × (wrong, right) × items × nodes.
    by_answer = curves.derivatives[: len(position), None] * np.stack([-curves.right, curves.wrong])
    for block in responses.blocks:
        add = _add_dense if isinstance(block.correct, np.ndarray) else _add_sparse
        total = add(total, block, curves, by_answer, position)
    return total


def _add_dense(total: Matrix, block: Block, curves: Curves, by_answer: np.ndarray, position: np.ndarray) -> Matrix:
    right, seen = block.dense()
    wrong, gathers = seen - right, [_gather(own, total.shape[0]) for own in position]
    parts, variances = [], []
    for weights in _weighted_polynomials(curves.posterior(block)[0], curves.nodes):
        by_item = (wrong * (weights @ loss.T) + right * (weights @ gain.T) for loss, gain in by_answer)
        parts.append(sum(own @ gather for own, gather in zip(by_item, gathers, strict=True)))
        variances.append(np.sum(parts[-1] ** 2, axis=0))
        if np.all(variances[-1] <= NEGLIGIBLE_SHARE * sum(variances)):
            break
    scores = np.vstack(parts)
    return total + (scores.T @ scores if isinstance(total, np.ndarray) else sparse.csr_array(scores.T @ scores))


def _add_sparse(total: Matrix, block: Block, curves: Curves, by_answer: np.ndarray, position: np.ndarray) -> Matrix:
    """The same, worked out only for the parameters of the items that each person answered."""
    answers, size = sparse.csr_array(block.seen + block.correct), total.shape[0]
    given, lengths = (answers.data.astype(int) - 1) * answers.shape[1] + answers.indices, np.diff(answers.indptr)
    at_nodes = by_answer.reshape(len(position), -1, len(curves.nodes)).take(given, axis=1)
    persons = np.arange(len(lengths)).repeat(lengths)
    cells, cell = np.unique((persons * size + position[:, answers.indices]).ravel(), return_inverse=True)
    person, parameter = np.divmod(cells, size)
    enough = NEGLIGIBLE_SHARE if curves.has_floor else SMALL_SHARE
    parts, variances = [], []
    for weights in _weighted_polynomials(curves.posterior(block)[0], curves.nodes):
        parts.append(np.bincount(cell, np.vecdot(at_nodes, weights.repeat(lengths, axis=0)).ravel()))
        variances.append(np.bincount(parameter, parts[-1] ** 2))
        if np.all(variances[-1] <= enough * sum(variances)):
            break
    if isinstance(total, np.ndarray):
        _add_outer_products(total, person, parameter, np.column_stack(parts))
        return total
    scores = sparse.vstack([sparse.csr_array((part, (person, parameter)), (len(lengths), size)) for part in parts])
    return total + scores.T @ scores


def _add_outer_products(total: np.ndarray, person: np.ndarray, parameter: np.ndarray, scores: np.ndarray) -> None:
    """Each person's rows of `scores`, times themselves. Several times faster than a product of sparse matrices."""
    _, starts, lengths = np.unique(person, return_index=True, return_counts=True)
    for length in np.unique(lengths):
        alike = starts[lengths == length, None] + np.arange(length)
        for rows in np.array_split(alike, min(len(alike), ceil(alike.size * length / PRODUCTS_AT_ONCE))):
            own, columns = scores[rows], parameter[rows]
            cells = columns[:, :, None] * len(total) + columns[:, None, :]
            np.add.at(total.ravel(), cells.ravel(), (own @ own.mT.copy()).ravel())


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
    """Only its upper triangle can be relied on."""
    try:
        return linalg.lapack.dpotri(linalg.cho_factor(information.T)[0], overwrite_c=True)[0]
    except linalg.LinAlgError:
        # The likelihood is flat in some direction: whatever moves along it gets a vast error, not a negative one.
        values, vectors = np.linalg.eigh(information)
        return (vectors / np.maximum(values, SMALLEST_INFORMATION)) @ vectors.T
