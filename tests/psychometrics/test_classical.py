import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from psychometrics import classical, fit
from psychometrics.dif import mantel_haenszel
from psychometrics.irt import checks
from tests.psychometrics.simulation import simulate


def scored(cells):
    cells = np.asarray(cells, dtype=float)
    person, item = np.nonzero(~np.isnan(cells))
    return classical.Scored(person, item, cells[person, item], *cells.shape)


def alpha(cells):
    items = cells.shape[1]
    return items / (items - 1) * (1 - cells.var(axis=0).sum() / cells.sum(axis=1).var())


def test_alpha_with_and_without_each_item_uses_those_who_answered_everything():
    cells, _ = simulate(200, np.linspace(-1, 1, 6), missing=0.03)
    complete = cells[~np.isnan(cells).any(axis=1)]
    found = classical.reliability(scored(cells))
    assert found.alpha == pytest.approx(alpha(complete))
    assert found.alpha_without == pytest.approx([alpha(np.delete(complete, item, axis=1)) for item in range(6)])
    assert found.sem == pytest.approx(complete.sum(axis=1).std(ddof=1) * np.sqrt(1 - found.alpha))


@given(arrays(float, (12, 4), elements=st.sampled_from([0, 1, np.nan])))
def test_the_item_rest_correlation_is_pearsons_or_unknown(cells):
    data = scored(cells)
    for item, found in enumerate(classical.correlations_with(data, classical.rest_scores(data))):
        seen = cells[~np.isnan(cells[:, item])]
        own, rest = seen[:, item], np.nansum(seen, axis=1) - seen[:, item]
        if len(set(own)) > 1 and len(set(rest)) > 1:
            assert found == pytest.approx(np.corrcoef(own, rest)[0, 1], abs=1e-9)
        else:
            assert np.isnan(found)


def test_upper_lower_compares_the_top_and_bottom_27_percent():
    cells = np.tril(np.ones((100, 100)))
    # Item 80 is right for the top 20 persons alone, and item 10 wrong for the bottom 10.
    assert classical.upper_lower(scored(cells))[[0, 10, 50, 80]] == pytest.approx([0, 10 / 27, 1, 20 / 27])


def test_upper_lower_does_not_depend_on_the_order_of_tied_persons():
    cells, _ = simulate(41, [-1, 0, 1])
    assert classical.upper_lower(scored(cells)) == pytest.approx(classical.upper_lower(scored(cells[::-1])))


def one_stratum(reference_right, reference_wrong, focal_right, focal_wrong):
    counts = [reference_right, reference_wrong, focal_right, focal_wrong]
    is_focal = np.repeat([False, False, True, True], counts)
    cells = np.repeat([1, 0, 1, 0], counts)[:, None]
    return mantel_haenszel(scored(cells), np.zeros(len(cells), dtype=int), ~is_focal, is_focal)


def test_in_one_stratum_mantel_haenszel_is_the_odds_ratio_with_woolfs_error():
    found = one_stratum(60, 40, 30, 70)
    assert found.odds_ratio == pytest.approx([3.5])
    assert found.se_delta == pytest.approx([2.35 * np.sqrt(1 / 60 + 1 / 40 + 1 / 30 + 1 / 70)])


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((6, 4, 3, 7), "A"),  # large, but it could be chance
        ((5400, 4600, 5000, 5000), "A"),  # sure, but small
        ((630, 370, 500, 500), "B"),
        ((66, 34, 48, 52), "B"),  # over 1.5, but not surely over 1
        ((600, 400, 300, 700), "C"),
        ((20, 0, 5, 15), "B"),  # no bound to the odds ratio
        ((20, 0, 20, 0), ""),
    ],
)
def test_ets_classes(counts, expected):
    assert one_stratum(*counts).ets.tolist() == [expected]


@pytest.mark.parametrize("missing", [0, 0.4, 0.9])
def test_a_held_out_ability_is_the_posterior_mean_without_that_answer(missing):
    cells, _ = simulate(1100, np.linspace(-1, 1, 30), missing=missing)
    found, data = fit(cells, "2pl"), scored(cells)
    held_out = checks.held_out(found, data)
    grid = np.linspace(-7, 7, 701)
    chances = found.probabilities(grid)
    for response in (0, len(data.item) // 2, -1):
        others = cells[data.person[response]].copy()
        others[data.item[response]] = np.nan
        weights = np.exp(-(grid**2) / 2) * np.nanprod(others * chances + (1 - others) * (1 - chances), axis=1)
        assert held_out.ability[response] == pytest.approx(np.average(grid, weights=weights), abs=1e-3)
        expected = np.average(chances[:, data.item[response]], weights=weights)
        assert held_out.chance[response] == pytest.approx(expected, abs=1e-3)


def test_mean_squares_are_one_for_items_that_fit_and_show_those_that_do_not():
    cells, _ = simulate(3000, np.zeros(20), slope=np.array([0.1, 3, *[1] * 18]))
    infit, outfit = checks.mean_squares(fit(cells))
    assert min(infit[0], outfit[0]) > 1.15
    assert max(infit[1], outfit[1]) < 0.85
    assert infit[2:] == pytest.approx(np.ones(18), abs=0.05)


def test_information_is_the_squared_slope_of_the_curve_over_its_variance():
    found = fit(simulate(500, [-1, 0, 1, 2], floor=0.2)[0], "3pl")
    at = np.array([-1.0, 0.5])
    slope = (found.probabilities(at + 1e-5) - found.probabilities(at - 1e-5)) / 2e-5
    chance = found.probabilities(at)
    assert checks.information(found, at) == pytest.approx(slope**2 / (chance * (1 - chance)), rel=1e-5)


@pytest.mark.parametrize(("slope", "best"), [(1, "rasch"), (np.linspace(0.4, 2.5, 12), "2pl")])
def test_the_comparison_picks_the_model_that_made_the_data(slope, best):
    cells, _ = simulate(1000, np.linspace(-1, 1, 12), slope=slope)
    rows = checks.compare([fit(cells, model, prior=None) for model in ("rasch", "2pl")], 1000)
    assert [row.parameters for row in rows] == [13, 24]
    assert min(rows, key=lambda row: row.bic).model == best
    assert (rows[1].p_value < 0.01) == (best == "2pl")
