import json
import os
import subprocess
import sys

import numpy as np
import pytest

from tests.analytics.prediction.banks import simulated_bank, without_catboost  # noqa: F401
from tests.shared import shared
from workspace.cli import run_own_command

pytestmark = pytest.mark.usefixtures("without_catboost")


def fields(bank, **more):
    return [
        {"stem": example.stem, "options": example.options, "answer": 0, "difficulty": difficulty, **more}
        for example, difficulty, _ in bank
    ]


def save(path, questions):
    path.write_text("".join(json.dumps(question) + "\n" for question in questions))
    return str(path)


@pytest.fixture
def predict(tmp_path, capsys):
    def run(bank, new, *options):
        files = [save(tmp_path / name, questions) for name, questions in (("bank.jsonl", bank), ("new.jsonl", new))]
        run_own_command("predict", [*files, *options])
        return capsys.readouterr()

    return run


def column(output, name):
    return np.array([json.loads(line)[name] for line in output.out.splitlines()])


def test_it_prints_the_new_questions_with_difficulties_that_owe_nothing_to_their_own(predict):
    bank, new = fields(simulated_bank(60)), fields(simulated_bank(40, seed=1), id="x", note="kept")
    output = predict(bank, new, "--format", "jsonl")
    assert list(column(output, "stem")) == [question["stem"] for question in new]
    assert (set(column(output, "note")), set(column(output, "difficulty_source"))) == ({"kept"}, {"predicted"})
    assert np.corrcoef(column(output, "difficulty"), [question["difficulty"] for question in new])[0, 1] > 0.8
    assert all(0.2 < sd < 1 for sd in column(output, "difficulty_sd"))
    assert "Learned from 60 questions" in output.err and "Predicting the mean" in output.err
    assert predict(bank, [question | {"difficulty": 5} for question in new], "--format", "jsonl").out == output.out


def test_it_says_what_it_does_not_learn_from(predict):
    bank = fields(simulated_bank(12)) + fields(simulated_bank(3, seed=1), difficulty_source="blended")
    output = predict([*bank, bank[0] | {"difficulty": None}, {"stem": "No options"}], bank[:1])
    for words in ("from 12 questions", "3 questions with a predicted", "1 question without", "line 17", "already"):
        assert words in output.err
    assert " of 5, " in output.out


def test_odd_extra_fields_are_ignored(predict):
    odd = {"n": "many", "rank": [1], "scores": {"expert": "x", "average": -1}, "source": {"conditions": [1]}}
    bank = fields(simulated_bank(12), **odd, expert_rating=1e300)
    assert np.isfinite(column(predict(bank, bank[:2], "--format", "jsonl"), "difficulty")).all()


@pytest.mark.parametrize(
    ("questions", "options", "message"),
    [(4, [], r"bank.jsonl: .* at least 10 .* 4 questions"), (0, [], "empty"), (12, ["--encoder", "."], "must hold")],
)
def test_bad_input_is_explained(predict, questions, options, message):
    with pytest.raises(SystemExit, match=message):
        predict(fields(simulated_bank(questions)), fields(simulated_bank(1)), *options)


def test_offline_it_goes_on_without_the_encoder_and_writes_nothing(tmp_path):
    rows = (f"{one.example.stem};{';'.join(one.example.options)};A;{one.difficulty}\n" for one in simulated_bank(15))
    (tmp_path / "bank.csv").write_text("question;option a;option b;option c;answer;difficulty\n" + "".join(rows))
    (tmp_path / "new.gift").write_text("Which of these tensors derives it? {=a ~b ~c}\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ONTOQUIZ_")}
    environment |= {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "workspace", "predict", "bank.csv", "new.gift", "--format", "jsonl"]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert "Going on without the encoder" in result.stderr, result.stderr
    assert json.loads(result.stdout)["difficulty_sd"] > 0
    assert {path.name for path in tmp_path.iterdir()} == {"bank.csv", "new.gift"}


def test_on_a_real_bank_it_beats_the_mean(predict):
    questions = [json.loads(line) for line in shared("data/banks/dbe_kt22.jsonl").read_text("utf-8").splitlines()]
    bank, new = [question for row, question in enumerate(questions) if row % 5], questions[::5]
    truth = np.array([question["difficulty"] for question in new])
    output = predict(bank, new, "--format", "jsonl")
    assert np.mean((column(output, "difficulty") - truth) ** 2) < 0.8 * truth.var()
    assert "The experts alone" in output.err
