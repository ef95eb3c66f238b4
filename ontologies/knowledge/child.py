"""Read and reason in a child process, so that no file can crash this one or use up the machine."""

import io
import json
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import psutil

from config.errors import InputError

from . import limits
from .index import Index
from .loading import Options, Progress, quietly, read_and_reason
from .storage import open_index, save

POLL_SECONDS = 0.05


def load_within_limits(paths: Sequence[Path], options: Options | None = None, progress: Progress = quietly) -> Index:
    return open_index(io.BytesIO(make_record(paths, options, progress, compress=False)))


def make_record(
    paths: Sequence[Path], options: Options | None = None, progress: Progress = quietly, compress: bool = True
) -> bytes:
    """The stored form of these files' ontology. `progress` is called often, and may raise to stop the work."""
    request = {"paths": list(map(str, paths)), "options": asdict(options or Options()), "compress": compress}
    # -P keeps the current folder, which may hold anything, off the child's import path.
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        child = _Child(process, request)
        try:
            child.watch(progress)
        finally:
            child.stop()
    return child.result()


class _Child:
    """The record arrives on the child's standard output; its news, one JSON object a line, on standard error."""

    def __init__(self, process: "subprocess.Popen[bytes]", request: dict[str, Any]) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.process = process
        self.handle = psutil.Process(process.pid)
        self.record = b""
        self.news: dict[str, Any] = {"done": 0.0, "step": "Starting"}
        self.other_output: deque[str] = deque(maxlen=30)
        self.listeners = [
            threading.Thread(target=self._take_record, args=[process.stdout]),
            threading.Thread(target=self._take_news, args=[process.stderr]),
        ]
        for listener in self.listeners:
            listener.start()
        process.stdin.write(json.dumps(request).encode() + b"\n")
        process.stdin.flush()

    def watch(self, progress: Progress) -> None:
        deadline = time.monotonic() + limits.MAX_SECONDS
        while self.listeners[0].is_alive():
            progress(self.news["done"], self.news["step"])
            if time.monotonic() > deadline:
                raise self._stopped(f"it took more than {limits.MAX_SECONDS // 60} minutes, which is the limit")
            with suppress(psutil.NoSuchProcess):
                if self.handle.memory_info().rss > limits.MAX_MEMORY:
                    megabytes = limits.MAX_MEMORY // limits.MEGABYTE
                    raise self._stopped(f"it needed more than {megabytes:,} MB of memory, which is the limit")
            self.listeners[0].join(POLL_SECONDS)
        self.process.wait()

    def stop(self) -> None:
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                for process in [*self.handle.children(recursive=True), self.handle]:
                    process.kill()
        for listener in self.listeners:
            listener.join()

    def result(self) -> bytes:
        if "refusal" in self.news:
            raise InputError(self.news["refusal"])
        if self.process.returncode == 1:
            raise RuntimeError("The ontology reader failed:\n" + "".join(self.other_output))
        if self.process.returncode:
            raise self._stopped("the reader crashed. The file may be nested too deeply, or too large for this machine")
        return self.record

    def _stopped(self, cause: str) -> InputError:
        return InputError(f"{self.news['step']} was stopped: {cause}.")

    def _take_record(self, stream: IO[bytes]) -> None:
        self.record = stream.read()

    def _take_news(self, stream: IO[bytes]) -> None:
        for line in stream:
            if line.startswith(b'{"'):
                self.news |= json.loads(line)
            else:
                self.other_output.append(line.decode(errors="replace"))


def _tell(**news: Any) -> None:
    print(json.dumps(news), file=sys.stderr, flush=True)


def _serve() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    paths, options = list(map(Path, request["paths"])), Options(**request["options"])
    try:
        stated, inferred = read_and_reason(paths, options, lambda done, step: _tell(done=done, step=step))
    except InputError as error:
        _tell(refusal=str(error))
        return
    _tell(done=0.9, step="Storing the result")
    record = io.BytesIO()
    save(stated, inferred, record, request["compress"])
    sys.stdout.buffer.write(record.getbuffer())


if __name__ == "__main__":
    _serve()
