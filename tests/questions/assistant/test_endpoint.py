"""The connected model, played by a server that refuses, hangs, breaks off and talks nonsense."""

import json

import pytest

from config.errors import InputError
from questions.assistant import endpoint
from questions.assistant.consulting import connected

STREAM = {"Content-Type": "text/event-stream"}
WORD = 'data: {"choices": [{"delta": {"content": "Half"}}]}\n\n'


def ask(progress=lambda news: None):
    return connected().ask([{"role": "user", "content": "Hello"}], {"type": "object"}, progress)


def test_the_request_follows_the_protocol(model):
    model.script = ["A line\u2028and ünïcode " * 9]
    assert ask() == "A line\u2028and ünïcode " * 9
    [sent] = model.received
    assert (sent["path"], sent["model"]) == ("/v1/chat/completions", "stand-in")
    assert sent["authorization"] == "Bearer secret-key"
    assert sent["response_format"]["json_schema"]["schema"] == {"type": "object"}


def test_a_busy_server_is_tried_again_and_one_that_takes_no_schema_gets_none(model):
    whole = json.dumps({"choices": [{"message": {"content": "At last"}}]}, indent=1)
    model.script = [(429, {"Retry-After": "0"}, ""), (503, {}, ""), (400, {}, ""), (200, {}, whole)]
    assert ask() == "At last"
    assert ["response_format" in sent for sent in model.received] == [True, True, True, False]


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ([(429, {}, "")] * 3, "429"),
        ([(429, {"Retry-After": "3600"}, "")], "429"),
        ([(401, {}, '{"error": {"message": "Wrong key: secret-key"}}')], "Wrong key"),
        ([(400, {}, '{"error": "too long"}')] * 2, "too long"),
        ([(307, {"Location": "/elsewhere"}, "")], "307"),
        ([(200, {}, "<html>Welcome</html>")], "not a chat reply"),
        ([(200, {}, '{"choices": [{"message": 7}]}')], "not a chat reply"),
        ([(200, STREAM, WORD + 'data: {"error": {"message": "Out of memory"}}\n\n')], "Out of memory"),
        ([None], "said nothing"),
    ],
)
def test_a_failure_is_told_without_the_key(model, monkeypatch, script, told):
    if script == [None]:
        monkeypatch.setattr(endpoint, "SILENT_SECONDS", 0.05)
    model.script = list(script)
    with pytest.raises(InputError, match=told) as failure:
        ask()
    assert "secret-key" not in str(failure.value) and len(model.received) <= len(script)


def test_what_came_before_the_line_broke_is_kept(model):
    model.script = [(200, STREAM | {"Content-Length": "9999"}, WORD + 'data: {"cho')]
    assert ask() == "Half"


def test_a_reply_without_end_is_cut(model, monkeypatch):
    monkeypatch.setattr(endpoint, "LONGEST_REPLY", 1000)
    model.script = ["and so on " * 500]
    assert len(ask()) == 1000


def test_it_can_be_stopped_while_the_server_is_silent(model):
    def progress(news):
        if model.received:
            raise TimeoutError

    model.script = [None]
    with pytest.raises(TimeoutError):
        ask(progress)
