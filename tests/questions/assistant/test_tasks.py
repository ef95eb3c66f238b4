"""Requests and replies, with no database."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.errors import InputError
from ontologies.knowledge import load
from questions.assistant.tasks import replies, templates
from questions.generation import Generator
from tests.questions.assistant.helpers import ANTIDOTE, CAUSE, DRUGS, MENDED, MISSPELT, reply
from workspace.cli import run_own_command


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    (path := tmp_path_factory.mktemp("source") / "drugs.csv").write_bytes(DRUGS)
    return path


@pytest.fixture(scope="module")
def reader(table):
    return templates.Reader(Generator(load([table])))


def stems(reading):
    return [template.stem for template in templates.templates_in(reading.found)]


def test_the_sound_entries_are_kept_and_a_mended_reply_joins_them(reader):
    names = [{"old": "heparin", "new": "Heparin sodium"}, {"old": "Penicillin", "new": "x"}]
    first = reader.read(reply(templates=[ANTIDOTE, MISSPELT, 7], partial=["Adverse effect", "cost"], names=names))
    assert stems(first) == [ANTIDOTE["stem"]] and len(first.faults) == 4
    assert "klass" in replies.repair_request(first.faults)
    second = reader.read(reply(templates=[MENDED, ANTIDOTE]), first.found)
    assert stems(second) == [ANTIDOTE["stem"], MENDED["stem"]] and not second.faults
    assert templates.notes_in(second.found)["partial"] == ["adverse_effect"]
    assert list(templates.names_in(second.found).values()) == ["Heparin sodium"]


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("[A, C]", 0),
        ('{"templates": [A, // the best\n C,],}', 0),
        ('<think>{"templates": [{"stem": 1}]}</think>{"templates": [A, C]}', 0),
        ('{"templates": [A, {"stem": "The "{.}"", "answer": "class"}, C]}', 1),
        ('{"templates": [A, {"stem": "\\ud800 {.}", "answer": "class"}, C]}', 1),
        ('{"templates": [A, C, {"stem": "Which cl', 1),
        ('{"templates": [A, C, ' + "[" * 100_000, 1),
    ],
    ids=lambda value: str(value)[:40],
)
def test_replies_as_models_really_send_them(reader, text, faults):
    reading = reader.read(text.replace("C", json.dumps(CAUSE)).replace("A", json.dumps(ANTIDOTE), 1))
    assert stems(reading) == [ANTIDOTE["stem"], CAUSE["stem"]] and len(reading.faults) == faults


def test_a_reply_cannot_choose_its_ids(reader):
    [template] = templates.templates_in(reader.read(reply(templates=[ANTIDOTE | {"id": "mine"}])).found)
    assert templates.is_marked(template.id)


def test_the_request_is_not_taken_for_a_reply(reader):
    with pytest.raises(InputError):
        reader.read(templates.request(reader.generator))


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(["class", "{.}", ".", "Morphine", "<a>", "\0", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["stem", "answer", "where", "most", "old", "new"]), inner, max_size=4)
    ),
    max_leaves=8,
)


@given(st.lists(ANYTHING, max_size=3), st.integers(0, 400))
def test_no_reply_breaks_the_reader(reader, entries, cut):
    text = reply(templates=entries, partial=entries, overlaps=entries, names=entries)
    reading = reader.read(text[: len(text) - cut])
    assert "\0" not in "".join(reading.faults) and "\\u0000" not in json.dumps(reading.found)


def test_a_request_keeps_within_its_limit_however_wide_the_source(tmp_path):
    headings = [f"Property number {n} with quite a long heading" for n in range(150)]
    rows = [[f"Thing {row}", *(f"Value {n} {'long ' * 9}{row % 3}" for n in range(150))] for row in range(6)]
    (path := tmp_path / "wide.csv").write_text("\n".join(map(",".join, [["Name", *headings], *rows])))
    request = templates.request(Generator(load([path])))
    assert len(request) <= 20_000 and "property_number_0_" in request and request.endswith(replies.LAST_WORDS)


def test_the_command_asks_for_a_faulty_reply_to_be_revised_by_its_examples(table, tmp_path, capfd):
    (path := tmp_path / "reply.txt").write_text(reply(templates=[ANTIDOTE, MISSPELT]))
    run_own_command("templates", [str(table), "--request", "--templates", str(path)])
    request = capfd.readouterr().out
    assert "A patient has had too much aspirin" in request and "*Bicarbonate" in request and "klass" in request


def test_generate_takes_a_reply_with_its_names(table, tmp_path, capfd):
    names = [{"old": "Bicarbonate", "new": "sodium bicarbonate"}, {"old": "Unknown", "new": "x"}]
    (path := tmp_path / "reply.txt").write_text(reply(names=names, templates=[ANTIDOTE], overlaps=[]))
    run_own_command("generate", [str(table), "--templates", str(path), "--format", "jsonl"])
    out, err = capfd.readouterr()
    assert "sodium bicarbonate" in out.lower() and "Unknown" in err
