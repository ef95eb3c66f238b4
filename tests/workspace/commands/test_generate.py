import json
import os
import subprocess
import sys
from functools import partial

import pytest

from tests.ontologies.knowledge.helpers import shared_files
from tests.questions.generation.helpers import DEMO, FILM, FILMS
from tests.shared import shared

TABLE = FILMS.with_name("tables") / "capital-first.csv"


def ontoquiz(*arguments, **environment):
    command = [sys.executable, "-c", "from workspace.cli import main; main()", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment)


generate = partial(ontoquiz, "generate")


def test_the_same_seed_gives_the_same_bytes_whatever_the_hash_seed():
    runs = [("1", "5"), ("2", "5"), ("1", "6")]
    first, again, other = (
        generate(DEMO, "--count=120", "--format=jsonl", "--seed", seed, PYTHONHASHSEED=hashing).stdout
        for hashing, seed in runs
    )
    assert first == again != other
    assert set(json.loads(first.splitlines()[0])) >= {
        "stem",
        "options",
        "answer",
        "source",
        "scores",
        "rank",
        "difficulty",
    }


def test_people_get_the_questions_and_the_reason_why_there_are_few(tmp_path):
    wording = tmp_path / "wording.json"
    wording.write_text(json.dumps({"names": {FILM + "Film": "picture"}}))
    result = generate(FILMS, "--count=500", "--topic=Ida Marsh", "--wording", wording)
    assert result.returncode == 0
    assert result.stdout.startswith("1. ")
    assert "* " in result.stdout
    assert "Which picture" in result.stdout
    assert "of the 500 questions asked for" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--pattern=up"], "not a pattern"), (["--topic=Dune"], "“Dune”"), (["--wording", FILMS], "films.ttl: ")],
)
def test_bad_input_gets_a_message(arguments, message):
    result = generate(FILMS, *arguments)
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("name", ["mooney-geography.owl", "starwars.ttl", "wikidata-software-skos.ttl"])
def test_the_independent_checker_finds_no_fault(name, tmp_path):
    (ontology,), questions = shared_files(name), tmp_path / "questions.jsonl"
    assert generate(ontology, "--count=500", "--format=jsonl", "--output", questions).returncode == 0
    command = [sys.executable, shared("tools/check_questions.py"), questions, ontology, "--reasoner=light"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_templates_that_are_listed_give_the_same_questions_from_a_file(tmp_path):
    file = tmp_path / "templates.json"
    assert ontoquiz("templates", TABLE, "--format=json", "--output", file).returncode == 0
    proposed, filed = (generate(TABLE, "--format=jsonl", *more).stdout for more in ([], ["--templates", file]))
    assert proposed == filed != ""
    file.write_text('{"templates": [{"stem": "Where is {capitol}?", "answer": "."}]}')
    refused = generate(TABLE, "--templates", file)
    assert refused.returncode == 1
    assert "Template 1" in refused.stderr and "“capital”" in refused.stderr
