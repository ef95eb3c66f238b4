import numpy as np
from scipy.special import expit

from psychometrics.classical import Scored


def simulate(persons, difficulty, slope=1.0, floor=0.0, mean=0.0, sd=1.0, missing=0.0, seed=0):
    """Scored responses, and the abilities behind them."""
    draw = np.random.default_rng(seed)
    ability = draw.normal(mean, sd, persons)
    chance = floor + (1 - floor) * expit(slope * (ability[:, None] - np.asarray(difficulty)))
    responses = (draw.random(chance.shape) < chance).astype(float)
    responses[draw.random(chance.shape) < missing] = np.nan
    return responses, ability


def as_scored(table):
    person, item = np.nonzero(~np.isnan(table))
    return Scored(person, item, table[person, item], *table.shape)
