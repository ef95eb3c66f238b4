import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from config.errors import InputError
from psychometrics import Origin, Prior, Responses, fit, responses
from psychometrics.classical import Scored
from psychometrics.irt.checks import held_out
from tests.psychometrics.simulation import simulate

DIFFICULTY = np.linspace(-2, 2, 12)
small_tables = arrays(
    float, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=7), elements=st.sampled_from([0, 1, np.nan])
)


def plain_loglik(table, a, b, c=0.0, sd=1.0):
    """The marginal log-likelihood, written the slow and obvious way."""
    z = np.linspace(-8, 8, 801)
    right = c + (1 - c) * expit(a * (sd * z[:, None] - b))
    joint = (table == 1) @ np.log(right).T + (table == 0) @ np.log1p(-right).T - z**2 / 2
    return np.sum(logsumexp(joint, axis=1) - logsumexp(-(z**2) / 2))


def test_rasch_with_a_prior_for_each_item_finds_the_posterior_mode():
    table, _ = simulate(25, DIFFICULTY[::3], sd=1.4, missing=0.2)
    mean, sd = np.array([1.0, -1.0, 0.0, 2.0]), np.array([0.5, 1.0, 3.0, 0.7])

    def loss(point):
        b, spread = point[:-1], np.exp(point[-1])
        return np.sum(((b - mean) / sd) ** 2) / 2 - 3 * (np.log(spread) - spread) - plain_loglik(table, 1, b, sd=spread)

    mode, result = minimize(loss, np.zeros(5)).x, fit(table, prior=Prior(mean, sd))
    assert result.b == pytest.approx(mode[:-1], abs=0.002)
    assert result.variance == pytest.approx(np.exp(2 * mode[-1]), abs=0.005)


def test_a_long_test_gets_a_grid_fine_enough_for_it():
    table, _ = simulate(150, np.linspace(-2, 2, 400), sd=2)
    result = fit(table)
    assert result.loglik == pytest.approx(plain_loglik(table, 1, result.b, sd=result.variance**0.5), abs=0.01)


def test_3pl_errors_are_those_of_the_likelihoods_curvature():
    table, _ = simulate(4000, [-0.2, 0.2, 0.6, 1.0, 0.4], slope=2, floor=0.2, seed=7)
    result = fit(table, "3pl", prior=None)
    patterns, repeats = np.unique(table, axis=0, return_counts=True)
    point, steps = np.concatenate([result.a, result.b, result.c]), np.eye(15) * 1e-3

    def loglik(at):
        right = at[10:] + (1 - at[10:]) * expit(at[:5] * (np.linspace(-6, 6, 121)[:, None] - at[5:10]))
        likelihood = np.where(patterns[:, None], right, 1 - right).prod(axis=2)
        return repeats @ np.log(likelihood @ np.exp(-(np.linspace(-6, 6, 121) ** 2) / 2))

    def curvature(u, v):
        return (loglik(point + u - v) + loglik(point - u + v) - loglik(point + u + v) - loglik(point - u - v)) / 4e-6

    errors = np.sqrt(np.diag(np.linalg.inv([[curvature(u, v) for u in steps] for v in steps])))
    assert np.concatenate([result.se_a, result.se_b, result.se_c]) == pytest.approx(errors, rel=0.03)


def test_a_fixed_guessing_floor_recovers_difficulty():
    table, _ = simulate(5000, DIFFICULTY, floor=1 / 3)
    result = fit(table, guessing=1 / 3)
    assert (np.abs(result.b - DIFFICULTY) < 3.5 * result.se_b).all()
    assert (result.c == 1 / 3).all()
    assert np.mean(fit(table).b - DIFFICULTY) < -0.5


@pytest.mark.parametrize("model", ["rasch", "2pl", "3pl"])
def test_sparse_long_data_gives_the_same_fit_as_a_dense_table(model, monkeypatch):
    table, _ = simulate(1500, np.linspace(-2, 2, 60), missing=0.9)
    person, item = np.nonzero(~np.isnan(table))
    from_long = fit(Responses.from_long(person, item, table[person, item], table.shape), model)
    from_wide = fit(table, model)
    monkeypatch.setattr(responses, "SPARSE_BELOW", 0)
    dense = fit(table, model)

    for result in (from_long, from_wide):
        assert not isinstance(result.responses.blocks[0].seen, np.ndarray)
        assert result.b == pytest.approx(dense.b, abs=1e-3)
        assert result.se_b == pytest.approx(dense.se_b, rel=1e-3)
        assert result.abilities.mean == pytest.approx(dense.abilities.mean, abs=1e-3)


def test_intervals_for_difficulty_and_ability_hold_in_a_class_of_54():
    difficulty, held_b, held_ability = np.linspace(-2, 2, 24), [], []
    for seed in range(40):
        table, ability = simulate(54, difficulty, sd=1.3, seed=seed)
        result = fit(table)
        held_b.append(np.abs(result.b - difficulty) < 1.96 * result.se_b)
        held_ability.append(np.abs(result.abilities.mean - ability) < 1.96 * result.abilities.sd)
    assert 0.92 < np.mean(held_b) < 0.98
    assert 0.91 < np.mean(held_ability) < 0.98


def test_ability_without_an_item_does_not_depend_on_the_answer_to_it():
    table, _ = simulate(60, DIFFICULTY)
    table[1] = table[0]
    table[:2, 4] = 0, 1
    table[2] = table[0]
    table[2, 4] = np.nan
    result = fit(table)
    assert result.abilities.mean[0] < result.abilities.mean[1]
    person, item = np.nonzero(~np.isnan(table))
    without = held_out(result, Scored(person, item, table[person, item], *table.shape)).ability
    assert without[(person < 2) & (item == 4)] == pytest.approx([result.abilities.mean[2]] * 2)


def test_an_origin_keeps_the_scale_when_a_stronger_class_arrives():
    first, _ = simulate(300, DIFFICULTY)
    stronger, _ = simulate(300, DIFFICULTY, mean=1.5, seed=1)
    before, both = fit(first), np.vstack([first, stronger])
    after = fit(both, origin=Origin(np.arange(6), before.b[:6]))

    assert after.converged
    assert after.b[:6].mean() == pytest.approx(before.b[:6].mean())
    assert after.mean == pytest.approx(0.75, abs=0.2)
    assert after.b[6:].mean() == pytest.approx(before.b[6:].mean(), abs=0.2)
    assert fit(both).b.mean() < before.b.mean() - 0.5


def test_an_origin_holds_against_many_strong_priors():
    difficulty = np.linspace(-2, 2, 300)
    table, _ = simulate(40, difficulty, missing=0.7)
    result = fit(table, prior=Prior(difficulty, 0.5), origin=Origin([150, 151], [0.4, 0.4]))
    assert result.converged
    assert result.b[150:152].mean() == pytest.approx(0.4)
    assert np.std(result.b - difficulty) < 0.4  # shifted, but not distorted
    assert abs(result.mean) < 3


def test_an_item_that_all_got_right_cannot_drag_the_origin():
    table, _ = simulate(400, [0, 1, -20])
    before = fit(table[:30])
    after = fit(table, origin=Origin([0, 1, 2], before.b))
    assert after.b[2] < before.b[2] - 1
    assert after.b[:2].mean() == pytest.approx(before.b[:2].mean())


def test_an_item_without_answers_keeps_its_prior_and_cannot_anchor():
    table, _ = simulate(40, DIFFICULTY[:3])
    table[:, 2] = np.nan
    result = fit(table, prior=Prior([0, 0, 1.2], [3, 3, 0.8]), origin=Origin([2], [5.0]))
    assert (result.b[2], result.se_b[2], result.mean) == pytest.approx((1.2, 0.8, 0), abs=1e-3)
    assert result.estimable.tolist() == [True, True, False]


@pytest.mark.parametrize("model", ["rasch", "2pl"])
def test_items_that_all_or_none_got_right(model):
    table, _ = simulate(300, DIFFICULTY)
    extreme = np.column_stack([table, np.ones(300), np.zeros(300)])

    with_prior = fit(extreme, model)
    assert with_prior.estimable.all()
    assert with_prior.b[-2] < -3 and with_prior.b[-1] > 3
    assert (with_prior.se_b[-2:] > 1).all()

    without = fit(extreme, model, prior=None)
    assert without.estimable.tolist() == [True] * 12 + [False] * 2
    assert without.b[:12] == pytest.approx(fit(table, model, prior=None).b, abs=0.005)
    assert (without.se_b[-2:] > 20).all()


def test_a_reversed_item_gets_a_negative_slope():
    table, _ = simulate(500, DIFFICULTY)
    table[:, 5] = 1 - table[:, 5]
    result = fit(table, "2pl")
    assert np.flatnonzero(result.a + 2 * result.se_a < 0).tolist() == [5]


def test_identical_learners_do_not_make_ability_look_certain():
    assert (fit(np.tile([1, 0, 1, 0], (5, 1))).abilities.sd > 0.3).all()


@given(small_tables, st.sampled_from(["rasch", "2pl", "3pl"]), st.sampled_from([Prior(), None]))
def test_any_table_gives_finite_numbers(table, model, prior):
    result = fit(table, model, prior)
    numbers = [result.a, result.b, result.c, result.se_a, result.se_b, result.se_c, result.loglik, *result.abilities]
    assert all(np.isfinite(values).all() for values in numbers)
    assert result.converged or prior is None


@given(small_tables)
def test_swapping_right_and_wrong_mirrors_difficulty(table):
    assert fit(1 - table).b == pytest.approx(-fit(table).b, abs=0.01)


def test_linked_sets_follow_shared_persons():
    nan = np.nan
    table = [[1, 0, nan, nan, nan], [nan, 1, 0, nan, nan], [nan, nan, nan, 1, 1]]
    assert Responses.from_wide(table).linked_sets().tolist() == [0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit([[0, 1], [1, 2]]), "Row 2, column 2 holds 2"),
        (lambda: fit([0, 1]), "a row for each person"),
        (lambda: fit([["yes"]]), "table of 0, 1 and NaN"),
        (lambda: fit([[1]], "4pl"), "no model “4pl”"),
        (lambda: fit([[1]], prior=Prior(sd=0)), "above zero"),
        (lambda: fit([[1]], guessing=1), "below 1"),
        (lambda: fit([[1]], "2pl", origin=Origin([0], [0])), "Only a Rasch fit"),
        (lambda: Responses.from_long([0, 0], [0, 0], [1, 0], (1, 1)), "more than one response"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
