"""Questions as blocks of features, a row for each. A block's name starts with the input that it comes from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self, TypeAlias

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize

from analytics.prediction import numeric_features
from analytics.prediction.examples import Example

Matrix: TypeAlias = np.ndarray | sparse.csr_array
Blocks: TypeAlias = dict[str, Matrix]
# An encoder: a unit vector for each text.
Embed: TypeAlias = Callable[[list[str]], np.ndarray]

# In standard deviations, so that a question unlike any other gets no wild prediction.
FARTHEST = 3.0
LONGEST_TEXT = 4_000
# The phrases that several questions share have a block of their own too, where rare names cannot drown them.
COMMON, FEWEST_SHARERS = "words/common", 4

MEASURES: dict[str, Callable[[Example], list[float]]] = {
    "type/lengths": numeric_features.lengths,
    "type/kind": numeric_features.kind,
    "ontology/rank": numeric_features.rank,
    "ontology/scores": numeric_features.scores,
    "ratings/mean": numeric_features.rating,
    "assistant/rating": numeric_features.assistant_rating,
    "names/commonness": partial(numeric_features.clue, "names"),
    "column/value": partial(numeric_features.clue, "column"),
}


def input_of(block: str) -> str:
    return block.partition("/")[0]


def describe(examples: Sequence[Example], encoders: Sequence[Embed]) -> Blocks:
    """Each row depends on its own question alone."""
    texts = [one.text[:LONGEST_TEXT] for one in examples]
    blocks: Blocks = {
        "words/phrases": _counts(texts, ngram_range=(1, 2), token_pattern=r"\w+|[^\w\s]"),
        # Parts of words serve inflected languages, and those that are written without spaces.
        "words/letters": _counts(texts, analyzer="char_wb", ngram_range=(2, 4)),
        "concept/name": _counts([[one.concept] for one in examples], analyzer=list),
        "concept/tags": _counts([one.tags for one in examples], analyzer=list),
        "type/pattern": _counts([[" ".join(sorted(one.pattern)), *one.pattern] for one in examples], analyzer=list),
    }
    blocks[COMMON] = blocks["words/phrases"]
    blocks |= {name: np.array(list(map(measure, examples)), dtype=float) for name, measure in MEASURES.items()}
    for number, embed in enumerate(encoders):
        blocks |= {f"meaning/{number}/{part}": rows for part, rows in _meanings(examples, embed).items()}
    return blocks


def rows_of(blocks: Blocks, rows: np.ndarray) -> Blocks:
    return {name: block[rows] for name, block in blocks.items()}


@dataclass(frozen=True)
class Scaling:
    """What makes blocks comparable: TF-IDF for counts, and standard scores for numbers. It never sees a difficulty."""

    # For counts, the columns in use above their weights; for numbers, the means above the SDs.
    constants: Mapping[str, np.ndarray]

    @classmethod
    def fit(cls, blocks: Blocks) -> Self:
        """A block that is the same for every question is dropped."""
        whole = cls({name: _constants(name, block) for name, block in blocks.items()})
        varied = [name for name, block in whole.apply(blocks).items() if variance(block) > 1e-6]
        return cls({name: whole.constants[name] for name in varied})

    def apply(self, blocks: Blocks) -> Blocks:
        return {name: _scaled(name, blocks[name], constants) for name, constants in self.constants.items()}


def variance(block: Matrix) -> float:
    """The mean squared distance of a row from the mean row."""
    return float((block**2).sum() / block.shape[0] - (block.mean(axis=0) ** 2).sum())


def _counts(documents: Sequence[object], **options: object) -> sparse.csr_array:
    return sparse.csr_array(
        HashingVectorizer(n_features=2**18, alternate_sign=False, norm=None, **options).transform(documents)
    )


def _meanings(examples: Sequence[Example], embed: Embed) -> dict[str, np.ndarray]:
    texts = list(dict.fromkeys(text for one in examples for text in (one.text, one.stem, *one.options)))
    vectors = dict(zip(texts, embed(texts).astype(float), strict=True))
    stems, keys = np.array([vectors[one.stem] for one in examples]), np.array([vectors[one.key] for one in examples])
    wrong = [np.array([vectors[text] for text in one.distractors]) for one in examples]
    return {
        "whole": np.array([vectors[one.text] for one in examples]),
        "stem": stems,
        "key": keys,
        "distractors": np.array([options.mean(axis=0) for options in wrong]),
        "likeness": np.array(list(map(_likeness, stems, keys, wrong))),
    }


def _likeness(stem: np.ndarray, key: np.ndarray, wrong: np.ndarray) -> list[float]:
    """A distractor tempts when it is like the key, or suits the stem as well as the key does."""
    to_key, to_stem = wrong @ key, wrong @ stem
    return [to_key.mean(), to_key.max(), stem @ key, to_stem.mean(), stem @ key - to_stem.max()]


def _constants(name: str, block: Matrix) -> np.ndarray:
    if not isinstance(block, np.ndarray):
        columns, holders = np.unique(block.indices, return_counts=True)
        kept = holders >= (FEWEST_SHARERS if name == COMMON else 1)
        return np.array([columns, 1 + np.log((1 + block.shape[0]) / (1 + holders))])[:, kept]
    known = np.ma.masked_invalid(block)
    sd = known.std(axis=0).filled(0)
    # Nothing can be learned from a column that does not vary, so it is made to vanish.
    return np.array([known.mean(axis=0).filled(0), np.where(sd > 1e-6, sd, np.inf)])


def _scaled(name: str, block: Matrix, constants: np.ndarray) -> Matrix:
    if isinstance(block, np.ndarray):
        mean, sd = constants
        return np.nan_to_num((block - mean) / sd).clip(-FARTHEST, FARTHEST)
    columns, weights = constants
    # A word never seen takes its share of a row's length, as the rarest do. Were it dropped, the other words of a new
    # question would count for more than they did in cross-validation.
    every_weight = np.full(block.shape[1], 0 if name == COMMON else weights.max(initial=0))
    every_weight[columns.astype(int)] = weights
    weighted = block.copy()
    weighted.data = (1 + np.log(block.data)) * every_weight[block.indices]
    return sparse.csr_array(normalize(weighted))[:, columns.astype(int)]
