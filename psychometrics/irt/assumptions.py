"""Whether one ability explains the answers: dimensionality, local dependence and person fit.

What chance gives for each depends on the class and the test, so it is found by simulating this class from the fitted
model, with the same answers missing.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from psychometrics.classical import Scored, ratio
from psychometrics.irt.curves import Curves
from psychometrics.irt.fitting import Fit
from psychometrics.responses import Block

DRAWS, SEED = 99, 1
# Stricter than Horn's customary 95%, since a class faces three checks.
WITHIN_CHANCE, HORNS_SHARE = 0.98, 0.95
MOST_PERSONS, MOST_ITEMS = 2000, 100
FEWEST_ANSWERS = 30  # to an item, and to a pair of them
FEWEST_PER_PERSON = 5
EIGENVALUES = 6
LARGE_Q3 = 0.2  # above the mean of all pairs (Christensen, Makransky and Horton, 2017)
MISFIT_LZ = -1.645


@dataclass(frozen=True, eq=False)
class Sample:
    """The answers that are checked, as persons × items arrays of 0 and 1."""

    items: np.ndarray  # their numbers
    correct: np.ndarray
    seen: np.ndarray

    @classmethod
    def of(cls, scored: Scored) -> Self:
        """The most answered items that vary, and a seeded draw of the persons who answered several of them."""
        usable = np.flatnonzero((scored.right > 0) & (scored.right < scored.answers))
        items = np.sort(usable[np.argsort(-scored.answers[usable], kind="stable")[:MOST_ITEMS]])
        is_checked = np.isin(scored.item, items)
        persons = np.flatnonzero(np.bincount(scored.person[is_checked]) >= FEWEST_PER_PERSON)
        persons = np.sort(np.random.default_rng(SEED).permutation(persons)[:MOST_PERSONS])
        rows = is_checked & np.isin(scored.person, persons)
        cells = np.searchsorted(persons, scored.person[rows]), np.searchsorted(items, scored.item[rows])
        correct, seen = np.zeros((2, len(persons), len(items)))
        correct[cells], seen[cells] = scored.correct[rows], 1
        kept = seen.sum(axis=0) >= FEWEST_ANSWERS
        return cls(items[kept], correct[:, kept], seen[:, kept])


class Dimensions(NamedTuple):
    """The largest eigenvalues of the items' correlations, and the most that chance gives."""

    eigenvalues: np.ndarray
    if_unrelated: np.ndarray  # Horn (1965)
    if_one_ability: np.ndarray  # after Drasgow and Lissak (1983)


class Dependence(NamedTuple):
    q3: np.ndarray  # items × items; NaN on the diagonal, and where too few answered both
    mean: float
    is_dependent: np.ndarray


class PersonFit(NamedTuple):
    persons: int
    misfitting: int
    expected: float  # in the simulated classes, on average
    most_by_chance: float


class _Model:
    def __init__(self, fit: Fit, sample: Sample) -> None:
        self.curves, self.seen = Curves(fit.curves.items[sample.items], fit.curves.nodes), sample.seen

    def chances(self, abilities: np.ndarray) -> np.ndarray:
        slope, intercept, floor = self.curves.items.T
        return floor + (1 - floor) * expit(abilities[:, None] * slope + intercept)

    def fitted(self, correct: np.ndarray) -> np.ndarray:
        """Each answer's chance of being right, at its person's posterior mean."""
        return self.chances(self.curves.posterior(Block(correct, self.seen))[0] @ self.curves.nodes)

    def classes(self) -> Iterator[np.ndarray]:
        draw = np.random.default_rng(SEED)
        for _ in range(DRAWS):
            abilities = draw.normal(size=len(self.seen))
            # The model was fitted to this class's own mean and spread, so they are not left to chance again.
            abilities = (abilities - abilities.mean()) / abilities.std()
            yield (draw.random(self.seen.shape) < self.chances(abilities)) * self.seen


class _Pairs:
    """Correlations among the persons who answered both items."""

    def __init__(self, seen: np.ndarray) -> None:
        self.seen, self.counts, self.is_complete = seen, seen.T @ seen, bool(seen.all())

    def _sums(self, values: np.ndarray) -> np.ndarray:
        return values.sum(axis=0)[:, None] if self.is_complete else values.T @ self.seen

    def correlations(self, values: np.ndarray) -> np.ndarray:
        """`values` are 0 where there is no answer."""
        means = ratio(self._sums(values), self.counts)
        variances = np.maximum(ratio(self._sums(values**2), self.counts) - means**2, 0)
        found = ratio(ratio(values.T @ values, self.counts) - means * means.T, np.sqrt(variances * variances.T))
        found[(self.counts < FEWEST_ANSWERS) | np.eye(len(found), dtype=bool)] = np.nan
        return found


def _by_chance(simulated: list, share: float = WITHIN_CHANCE) -> np.ndarray:
    """What this share of the simulated classes stay within."""
    return np.quantile(simulated, share, axis=0, method="higher")


def dimensions(fit: Fit, sample: Sample) -> Dimensions:
    """Parallel analysis. The fit should have free slopes, as unequal ones would otherwise pass for a dimension."""
    pairs, draw = _Pairs(sample.seen), np.random.default_rng(SEED)
    shares = sample.correct.sum(axis=0) / sample.seen.sum(axis=0)

    def eigenvalues(correct: np.ndarray) -> np.ndarray:
        return 1 + np.linalg.eigvalsh(np.nan_to_num(pairs.correlations(correct)))[::-1][:EIGENVALUES]

    unrelated = ((draw.random(sample.seen.shape) < shares) * sample.seen for _ in range(DRAWS))
    if_unrelated = _by_chance(list(map(eigenvalues, unrelated)), HORNS_SHARE)
    if_one_ability = _by_chance(list(map(eigenvalues, _Model(fit, sample).classes())))
    return Dimensions(eigenvalues(sample.correct), if_unrelated, if_one_ability)


def residual_checks(fit: Fit, sample: Sample) -> tuple[Dependence | None, PersonFit]:
    """Yen's (1984) Q3 and `lz`. A pair is dependent if its Q3 is large, and beyond the largest that chance gives."""
    model, pairs = _Model(fit, sample), _Pairs(sample.seen)

    def statistics(correct: np.ndarray) -> tuple[np.ndarray, int]:
        chance = model.fitted(correct)
        deviation, variance = (np.sum(terms * sample.seen, axis=1) for terms in _lz_terms(correct, chance))
        misfitting = int(np.count_nonzero(ratio(deviation, np.sqrt(variance)) < MISFIT_LZ))
        return pairs.correlations((correct - chance) * sample.seen), misfitting

    def evidence(q3: np.ndarray) -> np.ndarray:
        """A pair that few persons answered needs a higher Q3."""
        return np.nan_to_num((q3 - _known_mean(q3)) * np.sqrt(pairs.counts))

    q3, misfitting = statistics(sample.correct)
    largest, counts = zip(*((evidence(q).max(), n) for q, n in map(statistics, model.classes())), strict=True)
    mean = _known_mean(q3)
    is_dependent = (q3 - mean > LARGE_Q3) & (evidence(q3) > _by_chance(list(largest)))
    persons = PersonFit(len(sample.seen), misfitting, float(np.mean(counts)), float(_by_chance(list(counts))))
    return None if np.isnan(mean) else Dependence(q3, mean, is_dependent), persons


def person_fit(fit: Fit, scored: Scored) -> np.ndarray:
    """Each person's `lz` (Drasgow, Levine and Williams, 1985): far below 0 if their answers are an unlikely pattern."""
    slope, difficulty, floor = (values[scored.item] for values in (fit.a, fit.b, fit.c))
    chance = floor + (1 - floor) * expit(slope * (fit.abilities.mean[scored.person] - difficulty))
    deviation, variance = (np.bincount(scored.person, one, scored.persons) for one in _lz_terms(scored.correct, chance))
    return np.where(scored.lengths >= FEWEST_PER_PERSON, ratio(deviation, np.sqrt(variance)), np.nan)


def _lz_terms(correct: np.ndarray, chance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each answer's log-likelihood less its expectation, and its variance."""
    chance = np.clip(chance, 1e-9, 1 - 1e-9)
    log_odds = np.log(chance / (1 - chance))
    return (correct - chance) * log_odds, chance * (1 - chance) * log_odds**2


def _known_mean(values: np.ndarray) -> float:
    return float(ratio(np.nansum(values), int(np.count_nonzero(~np.isnan(values)))))
