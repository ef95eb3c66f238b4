import numpy as np
import pytest

from psychometrics import fit
from psychometrics.irt import assumptions
from tests.psychometrics.simulation import as_scored, simulate
from tests.psychometrics.test_reference_fits import load

DIFFICULTY = np.linspace(-2, 2, 20)


def faults(table):
    sample = assumptions.Sample.of(as_scored(table))
    dimensions = assumptions.dimensions(fit(table, "2pl"), sample)
    dependence, persons = assumptions.residual_checks(fit(table), sample)
    return {
        "second ability": dimensions.eigenvalues[1] > dimensions.if_one_ability[1],
        "pairs": np.argwhere(np.triu(dependence.is_dependent)).tolist(),
        "misfit": persons.misfitting > persons.most_by_chance,
    }


def test_a_real_exam_gives_what_r_gives():
    """mirt 1.46.1: residuals(type = "Q3") and personfit() of a Rasch fit. psych 2.6.1: fa.parallel(n.iter = 500)."""
    table = load("mathexam")[0]
    rasch, scored = fit(table, prior=None), as_scored(table)
    sample = assumptions.Sample.of(scored)
    dependence, persons = assumptions.residual_checks(rasch, sample)
    assert dependence.q3[0, 1:5] == pytest.approx([-0.1986, -0.022, -0.0825, -0.0856], abs=5e-4)
    assert (dependence.mean, np.nanmax(dependence.q3)) == pytest.approx((-0.06496, 0.11248), abs=5e-4)
    lz = [1.2158, -0.3296, 1.0258, -0.4048, -0.8295, -1.8675]
    assert assumptions.person_fit(rasch, scored)[:6] == pytest.approx(lz, abs=2e-3)
    assert persons.misfitting == 33
    dimensions = assumptions.dimensions(fit(table, "2pl"), sample)
    assert dimensions.eigenvalues[:5] == pytest.approx([3.2483, 1.3215, 1.0286, 0.9654, 0.9232], abs=1e-4)
    assert dimensions.if_unrelated[:5] == pytest.approx([1.277, 1.208, 1.159, 1.119, 1.085], abs=0.03)


@pytest.mark.parametrize("missing", [0, 0.3])
def test_each_fault_is_found_and_a_sound_test_has_none(missing):
    sound = simulate(300, DIFFICULTY, missing=missing)[0]
    assert faults(sound) == {"second ability": False, "pairs": [], "misfit": False}

    two, copied, careless = sound.copy(), sound.copy(), sound.copy()
    two[:, ::2] = simulate(300, DIFFICULTY[::2], sd=1.5, missing=missing, seed=1)[0]
    copied[:200, 12] = copied[:200, 9]
    careless[:40] = simulate(40, np.zeros(20), sd=0, missing=missing, seed=2)[0]
    assert faults(two)["second ability"] and faults(copied)["pairs"] == [[9, 12]] and faults(careless)["misfit"]


def test_a_large_log_is_checked_on_its_most_answered_items_and_a_sample_of_persons(monkeypatch):
    monkeypatch.setattr(assumptions, "MOST_ITEMS", 8)
    monkeypatch.setattr(assumptions, "MOST_PERSONS", 50)
    table = simulate(80, DIFFICULTY / 2)[0]
    table[:10, :11], table[:, 19] = np.nan, 1
    sample = assumptions.Sample.of(as_scored(table))
    assert (sample.items.tolist(), sample.seen.shape) == (list(range(11, 19)), (50, 8))
