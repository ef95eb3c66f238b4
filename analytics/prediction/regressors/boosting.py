"""Gradient-boosted trees, where the `catboost` extra is installed."""

import os
import tempfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import numpy as np

from analytics.prediction.features import Blocks
from analytics.prediction.regressors.ridge import Targets

# CatBoost's defaults take a hundred times as long on a few hundred questions.
SETTINGS = {"iterations": 200, "depth": 4, "border_count": 16, "random_seed": 0}
COLUMNS_PER_SPLIT = 120
# Half of the cores are left to the web server.
THREADS = max(1, (os.cpu_count() or 1) // 2)


def is_installed() -> bool:
    return find_spec("catboost") is not None


@dataclass(frozen=True)
class Trees:
    regressor: Any

    @classmethod
    def fit(cls, blocks: Blocks, targets: Targets) -> Self:
        columns = _columns(blocks)
        share = min(1, COLUMNS_PER_SPLIT / columns.shape[1])
        regressor = _regressor(**SETTINGS, rsm=share, allow_const_label=True, allow_writing_files=False, silent=True)
        return cls(regressor.fit(columns, targets.difficulty, sample_weight=targets.weights))

    def predict(self, blocks: Blocks) -> np.ndarray:
        return self.regressor.predict(_columns(blocks), thread_count=THREADS)

    def to_bytes(self) -> bytes:
        """In CatBoost's own format, which it writes only to a named file."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "trees.cbm")
            self.regressor.save_model(str(path))
            return path.read_bytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(_regressor().load_model(blob=data))


def _regressor(**settings: object) -> Any:
    from catboost import CatBoostRegressor

    return CatBoostRegressor(thread_count=THREADS, **settings)


def _columns(blocks: Blocks) -> np.ndarray:
    """Counts of words and names are too sparse for trees, and are left to the ridge models."""
    return np.hstack([block for block in blocks.values() if isinstance(block, np.ndarray)], dtype=np.float32)
