import json
import subprocess
import sys

import pytest

from tests.shared import shared
from workspace.cli import run_own_command

SETS = ["ability", "chess", "lsat6", "lsat7", "mathexam", "sat12", "timss11"]


def data(name):
    return str(shared(f"data/responses/{name}"))


@pytest.fixture
def analyze(tmp_path):
    def run(*arguments, as_json=True):
        formats = ["--format", "json"] * as_json
        run_own_command("analyze", [*map(str, arguments), *formats, "--output", str(tmp_path / "result")])
        text = (tmp_path / "result").read_text("utf-8")
        return json.loads(text) if as_json else text

    return run


def expected_of(name):
    return json.loads(shared(f"data/responses/{name}.expected.json").read_text())


@pytest.mark.parametrize("model", ["rasch", "2pl"])
@pytest.mark.parametrize("name", SETS)
def test_the_figures_are_those_of_r(analyze, name, model):
    found, expected = analyze(data(f"{name}.csv"), "--model", model, "--prior", "none"), expected_of(name)
    classical, fit = expected["classical"], expected[model]
    assert found["alpha"] == (classical["alpha"] and pytest.approx(classical["alpha"], abs=1e-6))
    assert found["n_complete"] == classical["n_complete"]
    assert found["loglik"] == pytest.approx(fit["loglik"], abs=0.01)
    assert found["variance"] == pytest.approx(fit.get("variance", 1), abs=0.005)
    for item_name, item in found["items"].items():
        assert {key: item[key] for key in ("n", "p", "r_rest")} == pytest.approx(
            classical["items"][item_name], abs=1e-6
        )
        reference = fit["items"][item_name]
        assert item["a"] == pytest.approx(reference.get("a", 1), abs=0.005)
        assert item["b"] == pytest.approx(reference["b"], abs=max(0.005, reference["se_b"] / 100))
        if abs(item["a"]) > 0.2:
            for error in {"se_a", "se_b"} & reference.keys():
                assert item[error] == pytest.approx(reference[error], rel=0.01)


def test_dif_is_that_of_r(analyze):
    found = analyze(data("mathexam.csv"), "--groups", data("mathexam.groups.csv"), "--group", "group")
    for name, reference in expected_of("mathexam")["dif"]["items"].items():
        dif = found["items"][name]["dif"]
        expected = [reference[key] for key in ("mh_alpha", "chi2", "delta", "p_value")]
        assert [dif[key] for key in ("odds_ratio", "chi2", "delta", "p_value")] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("name", "suspects"), [("sat12", {"i32": "3"}), ("ability", {})])
def test_only_the_key_known_to_be_wrong_is_suspected(analyze, name, suspects):
    found = analyze(data(f"{name}.raw.csv"), "--key", data(f"{name}.key.csv"))
    named = {
        finding["item"]: found["items"][finding["item"]]["options"][finding["options"][0]]["label"]
        for finding in found["findings"]
        if finding["code"] == "suspect_key"
    }
    assert named == suspects
    assert [name for name, item in found["items"].items() if "suspect_key" in item["flags"]] == list(suspects)


def test_people_get_the_findings_first(analyze):
    text = analyze(data("sat12.raw.csv"), "--key", data("sat12.key.csv"), "--compare", as_json=False)
    assert (
        text.index("may have the wrong key\n  - i32: Option “3”") < text.index("Question  Answers") < text.index("BIC")
    )


def test_a_log_counts_first_responses_only(analyze, capsys):
    found = analyze(data("practice.long.csv"))
    assert (found["persons"], len(found["items"]), found["responses"]) == (478, 144, 20_949)
    assert "34,173 repeated responses" in capsys.readouterr().err


def test_the_report_is_one_html_file(analyze):
    html = analyze(data("lsat7.csv"), "--format", "html", as_json=False)
    assert html.lower().startswith("<!doctype html>")
    assert "lsat7.csv" in html


def test_a_fault_is_a_message_and_neither_django_nor_celery_loads(tmp_path):
    (tmp_path / "good.csv").write_text("person,a,b\nAda,1,0\nBo,0,0\n")
    (tmp_path / "bad.csv").write_text("person,a,b\nAda,1,0\nBo,7,0\n")
    script = (
        "import sys; from workspace.cli import run_own_command as run; run('analyze', ['good.csv']);"
        "assert not {'django', 'celery'} & set(sys.modules); run('analyze', ['bad.csv'])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout[:9]) == (1, "2 persons")
    assert done.stderr.splitlines()[-1].startswith("ontoquiz analyze: bad.csv, row 3, column “a”: “7” is not a score.")
