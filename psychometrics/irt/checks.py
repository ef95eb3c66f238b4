"""How well a fitted model describes the responses, and how much its items tell."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from psychometrics.classical import Scored, ratio
from psychometrics.irt.fitting import Fit


class HeldOut(NamedTuple):
    """For each response, what the person's other answers say."""

    ability: np.ndarray
    chance: np.ndarray  # of a right answer


class MeanSquares(NamedTuple):
    """1 where an item fits, more where its answers are noisier than the model says, and less where more orderly."""

    infit: np.ndarray
    outfit: np.ndarray


class Comparison(NamedTuple):
    model: str
    loglik: float
    parameters: int
    aic: float
    bic: float
    chi2: float | None  # the likelihood ratio against the model before
    df: int | None
    p_value: float | None


def held_out(fit: Fit, scored: Scored) -> HeldOut:
    """Dividing a posterior by one answer's likelihood takes that answer out of it."""
    curves, right = fit.curves, scored.correct.astype(int)
    inverse = 1 / np.maximum(np.vstack([curves.wrong, curves.right]), 1e-200)
    column, mass, moment = right * scored.items + scored.item, np.empty(len(right)), np.empty(len(right))
    order = np.argsort(scored.person, kind="stable")
    starts, first = np.concatenate([[0], scored.lengths.cumsum()]), 0
    for block in fit.responses.blocks:
        weights = curves.posterior(block)[0]
        here = order[starts[first] : starts[first + len(weights)]]
        rows, columns = scored.person[here] - first, column[here]
        if isinstance(block.correct, np.ndarray):
            mass[here], moment[here] = ((part @ inverse.T)[rows, columns] for part in (weights, weights * curves.nodes))
        else:
            without = weights.take(rows, axis=0)
            without *= inverse.take(columns, axis=0)
            moment[here], mass[here] = (without @ np.vander(curves.nodes, 2)).T
        first += len(weights)
    return HeldOut(fit.mean + np.sqrt(fit.variance) * moment / mass, np.where(right, 1 / mass, 1 - 1 / mass))


def mean_squares(fit: Fit) -> MeanSquares:
    """Squared residuals averaged over each person's posterior, which needs no estimate of their ability."""
    curves = fit.curves
    right, answers = np.zeros_like(curves.right), np.zeros_like(curves.right)
    for block in fit.responses.blocks:
        weights = curves.posterior(block)[0]
        right += block.correct.T @ weights
        answers += weights.sum(axis=0) if block.seen is None else block.seen.T @ weights
    squares = right * curves.wrong**2 + np.maximum(answers - right, 0) * curves.right**2
    variance = np.maximum(curves.right * curves.wrong, 1e-12)
    return MeanSquares(
        ratio(squares.sum(axis=1), np.sum(answers * variance, axis=1)),
        ratio(np.sum(squares / variance, axis=1), answers.sum(axis=1)),
    )


def information(fit: Fit, abilities: np.ndarray) -> np.ndarray:
    """Abilities × items: `a² · (1 − P) / P · ((P − c) / (1 − c))²`, Fisher information."""
    chance = np.maximum(fit.probabilities(abilities), 1e-12)
    return fit.a**2 * (1 - chance) / chance * ((chance - fit.c) / (1 - fit.c)) ** 2


def marginal_reliability(fit: Fit, persons: np.ndarray) -> float:
    """The share of these persons' variance in ability that their estimates capture."""
    mean, sd = (values[persons] for values in fit.abilities)
    return float(mean.var() / (mean.var() + np.mean(sd**2)))


def compare(fits: list[Fit], persons: int) -> list[Comparison]:
    """Each of the fits extends the one before."""
    found: list[Comparison] = []
    for fit in fits:
        deviance, count = -2 * fit.loglik, fit.parameters
        test: tuple[float | None, int | None, float | None] = (None, None, None)
        if found and (df := count - found[-1].parameters) > 0:
            chi2 = max(2 * (fit.loglik - found[-1].loglik), 0)
            test = chi2, df, float(chdtrc(df, chi2))
        bic = deviance + count * float(np.log(persons))
        found.append(Comparison(fit.model, fit.loglik, count, deviance + 2 * count, bic, *test))
    return found
