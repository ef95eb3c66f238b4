"""Public data sets, against the fits of R's mirt."""

import json
from functools import cache

import numpy as np
import pytest

from psychometrics import fit
from tests.shared import shared

COMPLETE = ["ability", "chess", "lsat6", "lsat7", "mathexam", "sat12"]


@cache
def load(name):
    responses = np.genfromtxt(shared(f"data/responses/{name}.csv"), delimiter=",", skip_header=1)[:, 1:]
    return responses, json.loads(shared(f"data/responses/{name}.expected.json").read_text())


def column(expected, name):
    return np.array([item[name] for item in expected["items"].values()])


@pytest.mark.parametrize("model", ["rasch", "2pl"])
@pytest.mark.parametrize("name", [*COMPLETE, "timss11"])
def test_estimates_and_errors_match(name, model):
    responses, references = load(name)
    result, expected = fit(responses, model, prior=None), references[model]

    assert result.converged
    assert result.loglik == pytest.approx(expected["loglik"], abs=0.01)
    assert (np.abs(result.b - column(expected, "b")) <= np.maximum(0.005, column(expected, "se_b") / 100)).all()
    assert result.se_b == pytest.approx(column(expected, "se_b"), rel=0.01)
    if model == "rasch":
        assert result.variance == pytest.approx(expected["variance"], abs=0.005)
    else:
        assert result.a == pytest.approx(column(expected, "a"), abs=0.005)
        assert result.se_a == pytest.approx(column(expected, "se_a"), rel=0.01)


@pytest.mark.parametrize("name", COMPLETE)
def test_3pl_climbs_at_least_as_high(name):
    responses, references = load(name)
    assert fit(responses, "3pl", prior=None).loglik >= references["3pl"]["loglik"] - 0.05
