import hashlib
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import constants

from analytics.prediction.encoders import downloading
from analytics.prediction.encoders.sentences import open_encoder, open_encoders
from analytics.prediction.examples import Example, Measured
from analytics.prediction.model import train
from config import encoders
from tests.analytics.prediction.banks import folder_of
from tests.services import free_port

ANIMALS = "cat dog horse rabbit sheep goat cow pig mouse fox wolf bear lion tiger"
MATHEMATICS = "algebra calculus topology geometry integral matrix theorem polynomial derivative equation vector tensor"


@pytest.fixture
def use_hub(monkeypatch, tmp_path):
    """Points the hub's client, with an empty cache, at a port of this machine."""

    def use(port):
        address = f"http://127.0.0.1:{port}"
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )

    return use


@pytest.fixture
def hub(use_hub):
    """A stand-in hub. Yields the files that it serves, by name, or by revision and name."""
    files = {}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            revision, _, path = self.path.partition("/resolve/")[2].partition("/")
            data = files.get(f"{revision}/{path}") or files.get(path.rpartition("/")[2], b"")
            self.send_response(200 if data else 404)
            self.send_header("Content-Length", str(len(data)))
            self.send_header("ETag", hashlib.sha256(data).hexdigest())
            self.send_header("X-Repo-Commit", "a" * 40 if revision == "main" else revision)
            self.end_headers()
            return data

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        use_hub(server.server_port)
        yield files
        server.shutdown()


def test_a_file_downloads_once_with_progress(hub):
    hub["model.onnx"], steps = b"weights", []
    assert downloading.fetch("some/encoder", "model.onnx", lambda *step: steps.append(step)).read_bytes() == b"weights"
    assert steps[0][0].startswith("Downloading the encoder some/encoder") and 0 <= steps[0][1] <= 1
    hub.clear()
    assert downloading.fetch("some/encoder", "model.onnx", pytest.fail).read_bytes() == b"weights"


def test_the_default_encoder_is_one_revision_and_another_can_be_named(hub):
    pinned, other = encoders.PINNED[encoders.DEFAULT], "b" * 40
    hub.update({"main/file": b"changed since", f"{pinned}/file": b"pinned", f"{other}/file": b"chosen"})
    names = [f"{encoders.DEFAULT}@main", encoders.DEFAULT, f"some/encoder@{other}", "some/encoder"]
    fetched = [downloading.fetch(name, "file", lambda *_: None).read_bytes() for name in names]
    assert fetched == [b"changed since", b"pinned", b"chosen", b"changed since"]


def test_what_is_not_an_encoder_is_reported(hub, tmp_path):
    assert "status 404" in open_encoders(["no/such"])[1]["no/such"]
    hub.update({"tokenizer.json": b"{}", "model.onnx": b"junk"})
    opened, faults = open_encoders(["some/junk", str(tmp_path), str(tmp_path / "gone")])
    assert not opened
    junk, empty, gone = faults.values()
    assert "not those of a sentence encoder" in junk and "must hold" in empty and gone == "There is no such folder."


def test_without_onnxruntime_an_encoder_is_left_out_and_nothing_is_downloaded(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(downloading, "fetch", pytest.fail)
    opened, faults = open_encoders([encoders.DEFAULT])
    assert not opened and "onnxruntime" in faults[encoders.DEFAULT]


def test_a_machine_without_a_network_is_told_so(use_hub):
    use_hub(free_port())
    assert "offline" in open_encoders([encoders.DEFAULT])[1][encoders.DEFAULT]


def test_a_network_that_never_answers_is_given_up_on(use_hub, monkeypatch):
    monkeypatch.setattr(downloading, "PROBE_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use_hub(silent.getsockname()[1])
        assert "offline" in open_encoders([encoders.DEFAULT])[1][encoders.DEFAULT]


@pytest.mark.parametrize(("setting", "names"), [("", []), ("None", []), ("a/b, /my folder,a/b", ["a/b", "/my folder"])])
def test_the_setting_lists_encoders(monkeypatch, setting, names):
    monkeypatch.setenv("ONTOQUIZ_ENCODERS", setting)
    assert encoders.names() == names


def test_an_embedding_depends_on_its_own_text_alone(minilm):
    texts = ["A cat sleeps.", "A kitten naps.", "Solve the integral.", "", "word " * 5000]
    vectors = minilm(texts).astype(float)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=0.01)
    assert vectors[0] @ vectors[1] > 0.5 > vectors[0] @ vectors[2]
    assert vectors[1] == pytest.approx(minilm(texts[1:2])[0], abs=1e-3)


@pytest.mark.usefixtures("without_catboost")
def test_meaning_carries_to_words_never_seen_and_encoders_combine(minilm, tmp_path):
    second = open_encoder(folder_of(minilm, tmp_path / "encoder"))
    assert second.digest == minilm.digest

    def asking(word):
        return Example(f"What is a {word}?", ["This", "That"], 0)

    groups = {-1: ANIMALS, 1: MATHEMATICS}
    bank = [Measured(asking(word), difficulty, 0.1) for difficulty, words in groups.items() for word in words.split()]
    model = train(bank, [minilm, second])
    easy, hard = model.predict([asking("donkey"), asking("logarithm")], [minilm, second])
    assert easy.difficulty < -0.3 and hard.difficulty > 0.3
    assert {"meaning/0/stem", "meaning/1/stem"} <= model.scaling.constants.keys()
