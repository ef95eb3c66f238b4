"""Asking a server that speaks OpenAI's chat protocol, as Ollama, llama.cpp and most hosted models do."""

import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import httpx2

from config.errors import InputError
from questions.assistant.tasks.replies import LONGEST_REPLY, shortened

CONNECT_SECONDS = 15
SILENT_SECONDS = 300  # a model on a CPU says nothing until it has read the whole request
MOST_SECONDS = 20 * 60
WAITS = (2, 8, 30, 60)  # seconds before each further try, unless the server names a time
LONGEST_WAIT = 120
POLL_SECONDS = 0.25
MOST_BYTES = 50_000_000  # each word of a streamed reply, or of the reasoning before it, has an envelope of its own
BUSY = (429, 502, 503, 504)  # llama.cpp says 503 while it loads its model
ADVICE = {
    401: "Whoever runs Ontoquiz should check ONTOQUIZ_ASSISTANT_KEY.",
    403: "Whoever runs Ontoquiz should check ONTOQUIZ_ASSISTANT_KEY.",
    404: "Whoever runs Ontoquiz should check ONTOQUIZ_ASSISTANT_MODEL, and that the address ends in /v1.",
    **dict.fromkeys(BUSY, "Try again later."),
}

Messages = Sequence[Mapping[str, str]]
Progress = Callable[[str], None]


class RefusedError(Exception):
    def __init__(self, status: int, reason: str, wait: float | None) -> None:
        self.status, self.reason, self.wait = status, reason, wait


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)

    @property
    def host(self) -> str:
        """All of the address that an author is shown, since the rest may hold a secret."""
        return urlsplit(self.url).hostname or "an address that has no host"

    def ask(self, messages: Messages, schema: Mapping[str, Any], progress: Progress) -> str:
        """The reply's text, which may be cut short. `progress` is called often, and may raise to stop."""
        # No temperature and no limit of tokens: some hosted models refuse a request that has either.
        plain = {"model": self.model, "messages": messages, "stream": True}
        # Ollama ignores a schema unless it is nested like this.
        body = plain | {"response_format": {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}}
        waits = list(WAITS)
        while True:
            try:
                return _Call(self, body).reply(progress)
            except RefusedError as refusal:
                if refusal.status in (400, 422) and body is not plain:  # Not every server takes a schema.
                    body = plain
                elif refusal.status in BUSY and waits and (refusal.wait or 0) <= LONGEST_WAIT:
                    _pause(max(waits.pop(0), refusal.wait or 0), progress)
                else:
                    cause = f"refused the request (status {refusal.status}). {ADVICE.get(refusal.status, '')}"
                    raise self.failure(cause.strip(), refusal.reason) from None

    def failure(self, what: str, its_words: str = "") -> InputError:
        said = shortened(its_words.replace(self.key, "…") if self.key else its_words, 300)
        return InputError(f"The assistant at {self.host} {what}" + (f" It said: “{said}”" if said else ""))


class _Call:
    """One request. It runs in a thread, so that a job can be cancelled while the server is silent."""

    def __init__(self, endpoint: Endpoint, body: Mapping[str, Any]) -> None:
        self.endpoint, self.body = endpoint, body
        self.text = ""
        self.error: Exception | None = None
        self.is_abandoned = False

    def reply(self, progress: Progress) -> str:
        thread = threading.Thread(target=self._run, daemon=True)
        thread.start()
        deadline = time.monotonic() + MOST_SECONDS
        try:
            while thread.is_alive():
                progress(f"{len(self.text):,} characters so far" if self.text else "waiting for its first words")
                if time.monotonic() > deadline:
                    raise self.endpoint.failure(f"had not finished after {MOST_SECONDS // 60} minutes.")
                thread.join(POLL_SECONDS)
        finally:
            self.is_abandoned = True
        if self.error:
            raise self.error
        return self.text[:LONGEST_REPLY]

    def _run(self) -> None:
        failure = self.endpoint.failure
        try:
            self._receive()
        except httpx2.ReadTimeout:
            self.error = failure(f"said nothing for {SILENT_SECONDS // 60} minutes.")
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            # What arrived before the line broke is worth reading. The error's own words may hold the address.
            self.error = None if self.text else failure(f"could not be reached ({type(error).__name__}).")
        except Exception as error:
            self.error = error

    def _receive(self) -> None:
        endpoint = self.endpoint
        url = endpoint.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        headers = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
        timeout = httpx2.Timeout(SILENT_SECONDS, connect=CONNECT_SECONDS)
        # A redirect is not followed: the page has told the author where their material goes.
        with httpx2.stream("POST", url, json=self.body, headers=headers, timeout=timeout) as response:
            lines = self._lines(response)
            if not response.is_success:
                wait = response.headers.get("Retry-After", "")
                seconds = float(wait) if wait.isdecimal() else None
                raise RefusedError(response.status_code, _complaint(_parsed(b"".join(lines))), seconds)
            if "text/event-stream" not in response.headers.get("Content-Type", ""):
                self._take(b"".join(lines), "message")
                return
            for line in lines:
                field, _, data = line.partition(b":")
                if data.strip() == b"[DONE]" or len(self.text) >= LONGEST_REPLY:
                    return
                if field == b"data" and data.strip():
                    self._take(data, "delta")

    def _lines(self, response: httpx2.Response) -> Iterator[bytes]:
        """As bytes, since Python would also end a line of text at characters that JSON allows within a string."""
        pending, size = b"", 0
        for chunk in response.iter_bytes():
            if self.is_abandoned or (size := size + len(chunk)) > MOST_BYTES or len(pending) > 10 * LONGEST_REPLY:
                raise self.endpoint.failure("sent far more than any reply needs.")
            *whole, pending = (pending + chunk).split(b"\n")
            yield from whole
        yield pending

    def _take(self, data: bytes, part: str) -> None:
        match given := _parsed(data):
            case {"error": error} if error:
                raise self.endpoint.failure("met an error.", _complaint(given))
            case {"choices": [{**choice}, *_]} if isinstance(said := choice.get(part) or {}, dict):
                text = said.get("content")
                self.text += text if isinstance(text, str) else ""
            case {"choices": []}:  # figures of usage
                pass
            case _ if part == "message" or given is not None:
                raise self.endpoint.failure("sent something that is not a chat reply. Its address may be wrong.")


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _complaint(body: Any) -> str:
    match body:
        case {"error": {"message": str(message)}} | {"error": str(message)} | {"message": str(message)}:
            return message
    return ""


def _pause(seconds: float, progress: Progress) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        progress(f"it is busy, so trying again in {left:.0f} s")
        time.sleep(min(left, POLL_SECONDS))
