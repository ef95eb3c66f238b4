"""A model's held-out predictions, beside those of the simpler ways to predict."""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from analytics.prediction.examples import Example
from analytics.prediction.regressors.ridge import Targets
from analytics.prediction.report import Comparison, Errors
from analytics.prediction.validation import Validation
from questions.difficulty import difficulty_from_rank
from questions.difficulty.guessing import FROM_THE_SOURCE, KINDS

FEWEST_COMPARED = 10


def errors(predictions: np.ndarray, difficulties: np.ndarray) -> Errors:
    misses = np.abs(predictions - difficulties)
    return {"mae": float(misses.mean()), "rmse": float(np.mean(misses**2) ** 0.5)}


def rivals(examples: Sequence[Example], kin: np.ndarray, validation: Validation) -> dict[str, Comparison]:
    """A score or a rating is first put on the measured scale by a line, so that it loses nothing by its units."""
    ontology = [None if one.rank is None else difficulty_from_rank(one.rank) for one in examples]
    predictions = {
        "mean": _by_line(np.zeros(len(examples)), validation),
        "ontology": _by_line(np.array(ontology, dtype=float), validation),
        "experts": _by_line(np.array([one.expert_rating for one in examples], dtype=float), validation),
        "first guess": np.array([one.first_guess.difficulty for one in examples]),
    }
    found = {name: result for name, rival in predictions.items() if (result := _compare(rival, validation))}
    found["mean"]["gain"] = _gain(predictions["mean"], kin, validation)
    return found


def beaten_guesses(examples: Sequence[Example], validation: Validation) -> list[str]:
    """The kinds of first guess that the model beats: on the questions of that kind or, with too few, on them all.

    A model that has met no generated question would ignore its clues, so it must beat those on their own ground.
    """
    guesses, _, kinds = map(np.array, zip(*(one.first_guess for one in examples), strict=True))
    overall, beaten = _compare(guesses, validation), []
    for kind in KINDS:
        own = _compare(np.where(kinds == kind, guesses, np.nan), validation)
        result = own if own or kind == FROM_THE_SOURCE else overall
        if result and result["model"]["rmse"] < result["rival"]["rmse"]:
            beaten.append(kind)
    return beaten


def _compare(rival: np.ndarray, validation: Validation) -> Comparison | None:
    known = ~np.isnan(rival)
    if known.sum() < FEWEST_COMPARED:
        return None
    measured = validation.targets.difficulty[known]
    model = errors(validation.held_out()[known], measured)
    return {"questions": len(measured), "rival": errors(rival[known], measured), "model": model}


def _gain(rival: np.ndarray, kin: np.ndarray, validation: Validation) -> list[float]:
    """A paired t interval, in which the versions and copies of a question count as one."""
    measured = validation.targets.difficulty
    gains = np.abs(rival - measured) - np.abs(validation.held_out() - measured)
    totals = np.bincount(np.unique(kin, return_inverse=True)[1], gains - gains.mean())
    error = (totals @ totals * len(totals) / (len(totals) - 1)) ** 0.5 / len(gains)
    reach = stdtrit(len(totals) - 1, 0.975) * error
    return [float(gains.mean() - reach), float(gains.mean() + reach)]


def _by_line(scores: np.ndarray, validation: Validation) -> np.ndarray:
    predictions = np.full(len(scores), np.nan)
    for fold in np.unique(validation.folds):
        held = validation.folds == fold
        if (training := ~held & ~np.isnan(scores)).any():
            slope, intercept = _line(scores[training], validation.targets.rows(training))
            predictions[held] = intercept + slope * scores[held]
    return predictions


def _line(scores: np.ndarray, targets: Targets) -> tuple[float, float]:
    centre = float(np.average(scores, weights=targets.weights))
    leverage = targets.weights * (scores - centre)
    slope = leverage @ (targets.difficulty - targets.mean) / (leverage @ (scores - centre) + 1e-9)
    return slope, targets.mean - slope * centre
