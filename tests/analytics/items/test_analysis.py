import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from analytics.items.analysis import analyse
from analytics.items.plain_text import for_people
from analytics.items.settings import MODELS, ItemSettings
from analytics.items.table import INVALID, RIGHT, SKIP, WRONG, Item
from config.errors import InputError
from tests.analytics.items.simulation import scored_table, sound_test
from tests.psychometrics.simulation import simulate

pytestmark = pytest.mark.filterwarnings("error")
_ = np.nan


def brief(table, **chosen):
    return analyse(table, ItemSettings(compare_models=False, **chosen))


def flagged(analysis, code):
    return [finding["item"] for finding in analysis["findings"] if finding["code"] == code]


def test_a_skip_counts_as_wrong_and_a_report_is_left_out():
    item = brief(scored_table([[RIGHT], [WRONG], [SKIP], [INVALID], [_]]))["items"]["q0"]
    assert [item[name] for name in ("n", "correct", "skips", "reports", "p")] == [3, 1, 1, 1, 1 / 3]
    assert [(option["kind"], option["share"]) for option in item["options"]] == [("skip", 0.25), ("invalid", 0.25)]


def test_options_share_out_each_band_and_the_key_rises_with_ability():
    for item in brief(sound_test(0, persons=1000, items=12, slope=1.5))["items"].values():
        assert [option["label"] for option in item["options"]] == ["A", "B", "C", "SKIP", "INVALID"]
        assert np.sum([option["by_band"] for option in item["options"]], axis=0) == pytest.approx(1)
        assert sum(band["n"] for band in item["bands"]) == item["n"] == sum(item["times"]["counts"])
        key = item["options"][0]
        assert key["by_band"][-1] > key["by_band"][0]
        assert key["r_rest"] == pytest.approx(item["r_rest"])


def test_few_sound_tests_of_60_learners_raise_a_wrong_key_or_dif():
    analyses = [brief(sound_test(seed)) for seed in range(100)]
    assert sum(bool(flagged(one, "suspect_key") + flagged(one, "dif")) for one in analyses) <= 10


def test_a_wrong_key_is_found_and_the_right_option_named():
    analysis = brief(sound_test(1, persons=300, miskeyed=[3]))
    assert [(one["item"], one["options"]) for one in analysis["findings"] if one["code"] == "suspect_key"] == [
        ("q3", [0])
    ]
    assert analysis["findings"][0]["message"].startswith("Option “A”")
    assert analysis["items"]["q3"]["flags"] == ["suspect_key"]


def test_without_options_a_reversed_item_is_suspect_and_a_random_one_does_not_discriminate():
    cells, _abilities = simulate(500, np.zeros(20), slope=np.array([-1, 0, *[1.2] * 18]))
    analysis = brief(scored_table(cells), model="2pl")
    assert (flagged(analysis, "suspect_key"), flagged(analysis, "no_discrimination")) == (["q0"], ["q1"])
    assert analysis["items"]["q0"]["a"] < -0.5
    assert "means little: questions q0, q1." in analysis["cautions"][-1]


@pytest.mark.parametrize("reports", [0, 0.05])
def test_dif_is_found_in_the_unfair_item_and_not_from_a_difference_in_ability(reports):
    analysis = brief(sound_test(3, persons=2000, unfair=2, slope=1, reports=reports))
    assert flagged(analysis, "dif") == ["q0"]
    assert analysis["items"]["q0"]["dif"]["favours"] == "first"


def test_the_reference_group_can_be_chosen():
    table = sound_test(3, persons=200)
    usual, turned = (brief(table, reference_group=name)["items"]["q1"]["dif"] for name in ("", "second"))
    assert turned["delta"] == pytest.approx(-usual["delta"])
    with pytest.raises(InputError, match="The groups are first, second"):
        brief(table, reference_group="third")


def test_extremes_reports_and_unused_distractors():
    table = sound_test(2, reports=0)
    rows, item = table.rows, table.rows["item"]
    rows["outcome"][item == 0], rows["option"][item == 0] = RIGHT, 0
    rows["outcome"][item == 1], rows["option"][item == 1] = SKIP, -1
    reported = (item == 2) & (rows["person"] < 12)
    rows["outcome"][reported], rows["option"][reported] = INVALID, -1
    lured = (item == 3) & (rows["person"] < 20)
    rows["outcome"][lured], rows["option"][lured | ((item == 3) & (rows["option"] == 2))] = WRONG, 1
    flags = [brief(table)["items"][f"q{number}"]["flags"] for number in range(4)]
    assert flags == [["too_easy"], ["too_hard"], ["many_reports"], ["unused_distractor"]]


def test_hasty_answers_leave_the_banded_fit_always_and_the_rest_on_request():
    table = sound_test(0, persons=100, items=10, reports=0)
    usual, dropping = brief(table), brief(table, drop_hasty=True)
    assert usual["hasty"]["count"] == dropping["hasty"]["count"] == 150
    for analysis, answers in ((usual, 1000), (dropping, 850)):
        assert sum(item["n"] for item in analysis["items"].values()) == answers
        assert sum(sum(item["banded"]["attempts"]) for item in analysis["items"].values()) == 850


def test_a_logs_own_proficiency_gives_the_worked_banded_value():
    correct, attempts = [3, 0, 7, 18, 21, 26, 7, 3], [29, 29, 121, 197, 118, 88, 16, 17]
    cells = np.concatenate([np.arange(total) < right for right, total in zip(correct, attempts, strict=True)])
    proficiency = np.repeat(np.arange(1.1, 5, 0.5), attempts)
    banded = brief(scored_table(cells[:, None], proficiency=proficiency[:, None]))["items"]["q0"]["banded"]
    assert (banded["b"], banded["level"]) == (pytest.approx(4.8851, abs=5e-5), 5)


def test_the_quick_estimate_takes_its_range_of_times_from_the_concept_and_caps_idle_ones():
    items = [Item("q0", "rivers"), Item("q1", "rivers"), Item("q2", "lakes")]
    table = scored_table([[1, 1, 1], [0, 0, 0]], items=items, seconds=np.array([[10, 20, 1], [50, 9999, 1]]))
    found = brief(table, idle_seconds=110)["items"]
    assert [item["quick"]["value"] for item in found.values()] == pytest.approx([2.2, 2.55, 2])


def test_a_class_is_told_why_few_questions_are_covered_and_fewer_bands_do_cover_them():
    table = sound_test(0, persons=100)
    coverage = brief(table)["coverage"]
    assert coverage["banded"] < 12
    assert f"With {coverage['suggested_bands']} bands" in coverage["note"]
    assert brief(table, bands=coverage["suggested_bands"])["coverage"]["banded"] >= 12


def test_the_authors_rating_is_the_only_check_that_is_not_high_by_construction():
    cells, _abilities = simulate(200, np.linspace(-2, 2, 9))
    items = [Item(f"q{number}", rating=1 + number / 2) for number in range(9)]
    checks = {(one["first"], one["second"]): one for one in brief(scored_table(cells, items=items))["correlations"]}
    assert checks["rating", "model"]["r"]["value"] > 0.9 > -0.9 > checks["model", "p"]["r"]["value"]
    assert (checks["rating", "model"]["by_construction"], checks["model", "p"]["by_construction"]) == (False, True)


def test_tests_that_share_nothing_are_not_linked():
    cells, _abilities = simulate(80, np.zeros(7))
    cells[:50, 4:] = cells[50:, :4] = cells[:, 6] = np.nan
    analysis = brief(scored_table(cells))
    assert [item["linked_set"] for item in analysis["items"].values()] == [0, 0, 0, 0, 1, 1, None]
    assert analysis["alpha"] is None
    assert "not linked" in analysis["cautions"][0]


def test_what_cannot_be_estimated_is_none_and_is_explained():
    cells, _abilities = simulate(100, np.zeros(6))
    cells[:, 0], cells[:, 1], cells[0] = 1, np.nan, np.nan
    analysis = brief(scored_table(cells), prior=False)
    assert (analysis["persons"], analysis["without_answers"]) == (99, 1)
    assert [item["b"] is None for item in analysis["items"].values()] == [True, True, False, False, False, False]
    assert analysis["items"]["q0"]["r_rest"] is None
    assert [caution[-3:] for caution in analysis["cautions"]] == ["q1.", "q0."]


def test_a_class_of_five_gets_wide_errors_and_no_accusations():
    analysis = analyse(sound_test(0, persons=5, miskeyed=[0]))
    assert not analysis["findings"]
    assert min(item["se_b"] for item in analysis["items"].values()) > 0.8
    assert analysis["cautions"][0].startswith("With only 5 learners")


@settings(max_examples=60)
@given(
    arrays(float, st.tuples(st.integers(0, 12), st.integers(0, 4)), elements=st.sampled_from([0, 1, 2, 3, np.nan])),
    st.sampled_from(list(MODELS)),
    st.booleans(),
)
def test_any_table_gives_plain_json_and_text(cells, model, prior):
    groups = ["ab"[person % 2] for person in range(len(cells))]
    analysis = brief(scored_table(cells, groups=groups, seconds=np.nan_to_num(cells)), model=model, prior=prior)
    assert json.loads(json.dumps(analysis, allow_nan=False)) == analysis
    assert "nan" not in for_people(analysis).split()
