"""Read and reason in a child process, so that no file can crash this one or use up the machine."""

import io
import json
import os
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
from .loading import Options, Progress, quietly
from .storage import open_index

POLL_SECONDS = 0.2


def load_within_limits(paths: Sequence[Path], options: Options | None = None, progress: Progress = quietly) -> Index:
    return open_index(io.BytesIO(make_record(paths, options, progress, compress=False)))


def make_record(
    paths: Sequence[Path],
    options: Options | None = None,
    progress: Progress = quietly,
    compress: bool = True,
    earlier: str = "",
) -> bytes:
    """The stored form of these files' ontology. `progress` is called often, and may raise to stop the work.

    `earlier` is the path of the last version's record.
    """
    return _run_child(paths, options or Options(), progress, result="record", compress=compress, earlier=earlier)


def preview_tables(paths: Sequence[Path], options: Options, progress: Progress = quietly) -> list[dict[str, Any]]:
    """What `tabular.preview` says of the tables among these files; empty if there are none."""
    return json.loads(_run_child(paths, options, progress, result="preview"))


def _run_child(paths: Sequence[Path], options: Options, progress: Progress, **wishes: Any) -> bytes:
    request = {"paths": list(map(str, paths)), "options": asdict(options), "parent": os.getpid(), **wishes}
    # -P keeps the current folder, which may hold anything, off the child's import path.
    command = [sys.executable, "-P", "-m", f"{__package__}.child_main"]
    settings: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # Windows sends Ctrl-C to all that share a console. It is for this process, which then ends the child or waits.
    if sys.platform == "win32":
        settings["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    with subprocess.Popen(command, **settings) as process:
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
        process.stdin.write(json.dumps(request).encode())
        process.stdin.close()

    def watch(self, progress: Progress) -> None:
        deadline = time.monotonic() + limits.MOST_SECONDS
        memory = min(limits.MOST_MEMORY, int(limits.MOST_OF_THE_MEMORY * psutil.virtual_memory().total))
        while self.listeners[0].is_alive():
            progress(self.news["done"], self.news["step"])
            if time.monotonic() > deadline:
                raise self._stopped(f"it took more than {limits.MOST_SECONDS // 60} minutes, which is the limit")
            with suppress(psutil.Error):
                if sum(process.memory_info().rss for process in _family(self.handle)) > memory:
                    megabytes = memory // limits.MEGABYTE
                    raise self._stopped(f"it needed more than {megabytes:,} MB of memory, which is the limit")
            self.listeners[0].join(POLL_SECONDS)
        self.process.wait()

    def stop(self) -> None:
        if self.process.poll() is None:
            end(self.handle)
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


def _family(process: psutil.Process) -> list[psutil.Process]:
    """HermiT is a grandchild, and so is the reader itself in a virtual environment on Windows."""
    return [*process.children(recursive=True), process]


def end(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        for member in _family(process):
            with suppress(psutil.NoSuchProcess):
                member.kill()
