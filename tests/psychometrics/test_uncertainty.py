import numpy as np
import pytest

from psychometrics import fit, responses
from psychometrics.irt import uncertainty
from tests.psychometrics.simulation import simulate


@pytest.fixture(scope="module")
def twelve_tests():
    """Each of ten items, with its own 100 persons, and the items in no order."""
    cells, _ = simulate(1200, np.linspace(-1, 1, 120))
    test_of_item = np.random.default_rng(0).permutation(120) % 12
    return np.where(np.arange(1200)[:, None] % 12 == test_of_item, cells, np.nan)


@pytest.mark.parametrize("model", ["rasch", "2pl", "3pl"])
def test_sparse_and_dense_blocks_give_the_same_errors(monkeypatch, twelve_tests, model):
    from_sparse = fit(twelve_tests, model).se_b
    monkeypatch.setattr(responses, "SPARSE_BELOW", 0)
    assert fit(twelve_tests, model).se_b == pytest.approx(from_sparse, rel=2e-3)


@pytest.mark.parametrize("model", ["rasch", "2pl"])
def test_errors_by_neighbourhood_are_close_to_the_exact_ones(monkeypatch, twelve_tests, model):
    exact = fit(twelve_tests, model).se_b
    monkeypatch.setattr(uncertainty, "LARGEST_INVERSE", 100)
    assert fit(twelve_tests, model).se_b == pytest.approx(exact, rel=0.03)
