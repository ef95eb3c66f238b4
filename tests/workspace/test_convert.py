import json
import subprocess
import sys

import pytest

from questions.formats.registry import FORMATS
from tests.questions.formats.helpers import keys, read
from tests.shared import shared


def ontoquiz(*arguments):
    return subprocess.run([sys.executable, "-m", "workspace", *map(str, arguments)], capture_output=True, check=False)


def test_convert_writes_the_questions_and_lists_what_it_left_out(tmp_path):
    (source := tmp_path / "quiz.txt").write_text("Longest? {~Po =Nile####By far.}\n\n::Essay:: Discuss. {}")
    result = ontoquiz("convert", source, "--format", "aiken")
    assert (result.returncode, result.stdout) == (0, b"Longest?\nA) Po\nB) Nile\nANSWER: B\n")
    assert "Left out line 3 (“Essay”): It is an essay" in result.stderr.decode()
    assert "Aiken cannot hold explanations" in result.stderr.decode()
    assert ontoquiz("convert", source, "--format", "aiken", "--output", source).returncode
    assert "Discuss" in source.read_text()


def test_converting_nothing_fails_and_writes_nothing(tmp_path):
    (source := tmp_path / "quiz.txt").write_text("Discuss. {}")
    result = ontoquiz("convert", source, "--format", "csv", "--output", tmp_path / "out.csv")
    assert result.returncode and b"no question" in result.stderr and b"Traceback" not in result.stderr
    assert not (tmp_path / "out.csv").exists()


def test_an_unclear_table_names_the_option_that_settles_it(tmp_path):
    (source := tmp_path / "quiz.csv").write_text("sum,A,B,answer\n1+1?,2,1,2")
    assert b"--key" in ontoquiz("convert", source, "--column", "sum=stem").stderr
    result = ontoquiz("convert", source, "--column", "sum=stem", "--key", "text", "--format", "jsonl")
    assert json.loads(result.stdout) == {"stem": "1+1?", "options": ["2", "1"], "answer": 0}


@pytest.fixture(scope="module")
def generate():
    return lambda name: ontoquiz("generate", shared("examples/films.ttl"), "--count", 4, "--format", name).stdout


@pytest.fixture(scope="module")
def generated(generate):
    return [json.loads(line) for line in generate("jsonl").splitlines()]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "jsonl"])
def test_generate_writes_every_format(generate, generated, name):
    quiz = read(generate(name))
    assert (quiz.format, len(quiz.records)) == (name, 4)
    assert keys(quiz) == [question["options"][question["answer"]] for question in generated]
