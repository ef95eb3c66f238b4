"""Simulated questions whose words say something of their difficulty."""

from random import Random

import pytest

from analytics.prediction.encoders.sentences import open_encoder
from analytics.prediction.examples import Example, Measured
from analytics.prediction.regressors import boosting
from config import encoders
from config.errors import InputError

TOPICS = {"colours": -1.2, "animals": -0.7, "rivers": -0.2, "enzymes": 0.2, "integrals": 0.7, "tensors": 1.2}
VERBS = {"names": -0.6, "matches": 0.0, "derives": 0.6}
UNEXPLAINED = 0.35


def simulated_bank(count, seed=0, sd=0.0):
    chance, bank = Random(seed), []
    for _ in range(count):
        topic, verb = chance.choice(list(TOPICS)), chance.choice(list(VERBS))
        case, *options = (f"{chance.getrandbits(24):06x}" for _ in range(4))
        example = Example(f"Which of these {topic} {verb} case {case}?", options, 0)
        bank.append(Measured(example, TOPICS[topic] + VERBS[verb] + chance.gauss(0, UNEXPLAINED), sd))
    return bank


@pytest.fixture
def without_catboost(monkeypatch):
    """As in an installation without the extra. It is also several times quicker."""
    monkeypatch.setattr(boosting, "is_installed", lambda: False)


@pytest.fixture(scope="session")
def minilm():
    try:
        return open_encoder(encoders.DEFAULT)
    except InputError as error:
        pytest.skip(f"{encoders.DEFAULT} cannot be had: {error}")


def folder_of(encoder, folder):
    folder.mkdir()
    for path in encoder.files:
        (folder / path.name).symlink_to(path)
    return str(folder)
