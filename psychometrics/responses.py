"""Scored responses, held as blocks of persons that are small enough to stay in the processor's cache."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from config.errors import InputError

Matrix: TypeAlias = np.ndarray | sparse.csr_array

PERSONS_PER_BLOCK = 1024
SPARSE_BELOW = 0.15  # the share of filled cells under which sparse products are the faster


class Block(NamedTuple):
    correct: Matrix
    seen: Matrix | None  # None when everyone in the block answered every item

    def dense(self) -> tuple[np.ndarray, np.ndarray]:
        """`correct` and `seen` as plain arrays of 0 and 1."""
        correct = _dense(self.correct)
        return correct, np.ones_like(correct) if self.seen is None else _dense(self.seen)


@dataclass(frozen=True, eq=False)
class Responses:
    blocks: list[Block]
    persons: int
    items: int

    @classmethod
    def from_wide(cls, table: ArrayLike) -> Self:
        """From a persons × items array of 1 (right), 0 (wrong) and NaN (not seen)."""
        try:
            cells = np.asarray(table)
            cells = cells if cells.dtype.kind in "biuf" else cells.astype(float)
        except (TypeError, ValueError) as error:
            raise InputError(f"Responses must be a table of 0, 1 and NaN: {error}") from error
        if cells.ndim != 2:
            raise InputError("Responses must be a table with a row for each person and a column for each item.")
        return cls([_wide_block(cells, rows) for rows in _block_rows(len(cells))], *cells.shape)

    @classmethod
    def from_long(cls, person: ArrayLike, item: ArrayLike, correct: ArrayLike, shape: tuple[int, int]) -> Self:
        """From one entry for each response, with persons and items numbered from 0. No pair may occur twice."""
        scores = np.asarray(correct, dtype=float)
        if not np.isin(scores, (0, 1)).all():
            raise InputError("Every response must be 0 or 1.")
        cells = (np.asarray(person, dtype=np.int32), np.asarray(item, dtype=np.int32))
        seen = sparse.csr_array((np.ones(len(scores)), cells), shape=shape)
        if seen.nnz < len(scores):
            raise InputError("A person has more than one response to the same item.")
        right = sparse.csr_array((scores, cells), shape=shape)
        right.eliminate_zeros()
        return cls([_long_block(right[rows], seen[rows]) for rows in _block_rows(shape[0])], *shape)

    @cached_property
    def correct_counts(self) -> np.ndarray:
        return sum((block.correct.sum(axis=0) for block in self.blocks), np.zeros(self.items))

    @cached_property
    def answer_counts(self) -> np.ndarray:
        counts = (correct.shape[0] if seen is None else seen.sum(axis=0) for correct, seen in self.blocks)
        return sum(counts, np.zeros(self.items))

    def linked_sets(self) -> np.ndarray:
        """A number for each item. Two items have the same one if a chain of shared persons joins them."""
        if not self.blocks:
            return np.arange(self.items)
        if any(seen is None or seen.sum(axis=1).max() == self.items for _, seen in self.blocks):
            return np.zeros(self.items, dtype=int)
        seen = sparse.vstack([sparse.csr_array(block.seen) for block in self.blocks], format="coo")
        nodes = self.items + self.persons
        graph = sparse.coo_array((seen.data, (seen.row + self.items, seen.col)), shape=(nodes, nodes))
        return sparse.csgraph.connected_components(graph, directed=False)[1][: self.items]


def _block_rows(persons: int) -> list[slice]:
    return [slice(start, start + PERSONS_PER_BLOCK) for start in range(0, persons, PERSONS_PER_BLOCK)]


def _wide_block(table: np.ndarray, rows: slice) -> Block:
    cells = table[rows]
    seen, correct = ~np.isnan(cells), cells == 1
    answers = np.count_nonzero(seen)
    if np.count_nonzero(correct) + np.count_nonzero(cells == 0) != answers:
        row, column = np.argwhere(seen & ~correct & (cells != 0))[0]
        place = f"Row {rows.start + row + 1}, column {column + 1}"
        raise InputError(f"{place} holds {cells[row, column]:g}, but a response must be 0, 1 or NaN.")
    if answers < SPARSE_BELOW * seen.size:
        return Block(_sparse(correct), _sparse(seen))
    return Block(correct.astype(float), None if answers == seen.size else seen.astype(float))


def _long_block(correct: sparse.csr_array, seen: sparse.csr_array) -> Block:
    cells = seen.shape[0] * seen.shape[1]
    if seen.nnz < SPARSE_BELOW * cells:
        return Block(correct, seen)
    return Block(correct.toarray(), None if seen.nnz == cells else seen.toarray())


def _sparse(mask: np.ndarray) -> sparse.csr_array:
    # Several times faster than handing the mask to SciPy.
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=mask.shape)


def _dense(matrix: Matrix) -> np.ndarray:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
