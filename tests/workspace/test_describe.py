import json
import subprocess
import sys

import pytest

from ontologies.knowledge import load
from ontologies.knowledge.report import describe
from tests.ontologies.helpers import FILMS, SAMPLE_TABLE
from tests.shared import shared


def run(*arguments):
    command = [sys.executable, "-P", "-m", "workspace", "describe", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_for_scripts_and_for_people(tmp_path):
    (tmp_path / "films").write_bytes(FILMS)
    report = json.loads(run(tmp_path / "films", "--format", "json").stdout)
    assert [report[count] for count in ("classes", "properties", "individuals")] == [8, 6, 16]
    assert report["findings"][0]["message"] in " ".join(run(tmp_path / "films").stdout.split())


def test_a_table_as_turtle():
    assert "thing:austria a class:country" in run(SAMPLE_TABLE, "--format", "turtle").stdout


@pytest.mark.parametrize(("content", "message"), [(FILMS[:-20], "films, line 37"), (None, "cannot be read")])
def test_bad_input_gives_a_message_and_no_traceback(tmp_path, content, message):
    if content:
        (tmp_path / "films").write_bytes(content)
    result = run(tmp_path / "films")
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_every_shared_ontology_has_the_published_number_of_triples():
    header, *rows = (line.split("\t") for line in shared("data/ontologies/SOURCES.tsv").read_text("utf-8").splitlines())
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        report = describe(load([shared(f"data/ontologies/{row['file']}")]), "en")
        assert report["triples"] == int(row["triples"]) if row["triples"].isdigit() else report["classes"], row["file"]
