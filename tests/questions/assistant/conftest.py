import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from questions.assistant import endpoint


class StandIn(BaseHTTPRequestHandler):
    """Plays `server.script`. A text is streamed as a model's reply, a tuple is sent as it is, and None hangs."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append(body | {"path": self.path, "authorization": self.headers["Authorization"]})
        turn = self.server.script.pop(0)
        turn = turn(body) if callable(turn) else turn
        if turn is None:
            self.server.ended.wait()
            return
        if isinstance(turn, str):
            chunks = [{"choices": [{"delta": {"content": turn[at : at + 40]}}]} for at in range(0, len(turn), 40)]
            events = "".join(f"data: {json.dumps(chunk, ensure_ascii=False)}\n\n" for chunk in chunks)
            turn = (200, {"Content-Type": "text/event-stream"}, f": keep-alive\n\n{events}data: [DONE]\n\n")
        status, headers, text = turn
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model(settings, monkeypatch):
    """A connected model's server, on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.script, server.received, server.ended = [], [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.ASSISTANT_URL = f"http://127.0.0.1:{server.server_port}/v1/"
        settings.ASSISTANT_MODEL, settings.ASSISTANT_KEY = "stand-in", "secret-key"
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(endpoint, "WAITS", (0.01, 0.02))
        yield server
        server.ended.set()
        server.shutdown()
