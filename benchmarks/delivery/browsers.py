"""Simulated learners, making the requests that the test page makes. They are lean, as they share the server's cores."""

import asyncio
import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from urllib.parse import urlencode

READING_RULES = 35
SAVE_EVERY = 20
PATIENCE = 30
EXAM = re.compile(rb'<script id="exam"[^>]*>(.*?)</script>', re.DOTALL)
CSRF = re.compile(rb'name="csrfmiddlewaretoken" value="(\w+)"')
# The other files are in the browser's cache from signing in.
EXAM_FILES = ["css/exam.css", *(f"js/exam/{name}.js" for name in ("page", "attempt", "clock", "outbox"))]


@dataclass
class Log:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    # By learner and position: the last choice made, whether or not the server acknowledged it.
    chosen: dict[tuple[int, int], int] = field(default_factory=dict)

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        began = time.perf_counter()
        try:
            yield
        except (OSError, EOFError, ValueError, TypeError) as error:
            self.errors.append(f"{what}: {error!r}")
        self.seconds[what].append(time.perf_counter() - began)


class Browser:
    """One kept-alive connection to the benchmark's own server, and its cookies."""

    def __init__(self, port: int, **cookies: str) -> None:
        self.port, self.cookies, self.streams = port, cookies, None

    async def fetch(
        self, path: str, body: bytes | None = None, kind: str = "", expect: int = 200
    ) -> tuple[dict, bytes]:
        if not self.streams or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        request = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookies}\r\n"
        if body is not None:
            request += f"Content-Type: {kind}\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{request}\r\n".encode() + (body or b""))
        async with asyncio.timeout(PATIENCE):
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            pairs = [[part.strip() for part in line.split(":", 1)] for line in lines]
            headers = dict(pairs)
            length = headers.get("content-length")
            # Only scripts come in chunks, and no one here reads those.
            content = await (reader.readexactly(int(length)) if length else reader.readuntil(b"\r\n0\r\n\r\n"))
        self.cookies.update(value.split(";")[0].split("=", 1) for name, value in pairs if name == "set-cookie")
        if int(status.split()[1]) != expect:
            raise ValueError(status)
        return headers, content

    def hang_up(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def submit(self, path: str, page: bytes, **fields: str) -> str:
        """Post the page's form, and say where it leads."""
        body = urlencode({"csrfmiddlewaretoken": CSRF.search(page)[1].decode(), **fields}).encode()
        headers, _ = await self.fetch(path, body, "application/x-www-form-urlencoded", expect=302)
        return headers["location"]


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(max(0, moment - time.time()))


async def sit(browser: Browser, learner: int, start_path: str, arrives: float, log: Log) -> None:
    chance, exam = Random(learner), None
    await sleep_until(arrives - READING_RULES)
    with log.timing("rules"):
        _, rules = await browser.fetch(start_path)
    browser.hang_up()
    await sleep_until(arrives)
    with log.timing("start"):
        _, page = await browser.fetch(await browser.submit(start_path, rules))
        exam = json.loads(EXAM.search(page)[1])
        for file in EXAM_FILES:
            await browser.fetch(f"/static/{file}")
    if not exam:
        return

    async def save(*changes: dict) -> None:
        with log.timing("save"):
            body = json.dumps({"token": exam["token"], "changes": changes}).encode()
            await browser.fetch(exam["saveUrl"], body, "application/json")

    deadline, position = exam["state"]["deadline"] / 1000, 0
    due = time.time() + chance.uniform(0, SAVE_EVERY)
    while due < deadline:
        await sleep_until(due)
        choice = log.chosen[learner, position] = chance.randrange(3)
        answer = {"position": position, "choice": choice, "reason": "", "sequence": round(due * 1000)}
        await save({"position": position, "seconds": SAVE_EVERY}, answer)
        due, position = due + SAVE_EVERY, position + 1
    await sleep_until(deadline + chance.random() * exam["spreadMs"] / 1000)
    await save({"position": position, "seconds": 5})
    with log.timing("finish"):
        await browser.fetch(exam["doneUrl"])
        await browser.fetch("/static/js/exam/ended.js")


async def stall(port: int, moment: float) -> None:
    """A device that drops off the network after the headers of a save, until the server gives up on it."""
    await sleep_until(moment)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"POST /save/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 200\r\n\r\n")
    await reader.read()
    writer.close()


async def sign_in(port: int, slips: Iterator[tuple[str, str]], log: Log) -> None:
    for username, password in slips:
        browser = Browser(port)
        with log.timing("sign_in"):
            _, page = await browser.fetch("/sign-in/")
            await browser.fetch(await browser.submit("/sign-in/", page, username=username, password=password))
