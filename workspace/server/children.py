"""The processes that `serve` starts, as it sees them. `workspace.server.child` is what they run."""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

RESTART_SECONDS = 3
STOP_SECONDS = 4
# granian and Celery import from the current folder, and the user's may have a `config` or `tables` of its own.
PACKAGES = Path(__file__).parents[2]

logger = logging.getLogger(__name__)


class Child:
    def __init__(self, *arguments: str) -> None:
        self.arguments = arguments
        self.process: subprocess.Popen[bytes] | None = None
        self.family: list[psutil.Process] = []
        self.started_at = 0.0

    def start(self) -> None:
        command = [sys.executable, "-m", "workspace.server.child", str(os.getpid()), *self.arguments]
        # Logs go to standard error. In a group of its own, it leaves Ctrl-C to the supervisor.
        self.process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, cwd=PACKAGES, process_group=0
        )
        self.started_at = time.monotonic()

    def is_alive(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def members(self) -> list[psutil.Process]:
        """The process and its descendants. They are remembered, because its death would hide them."""
        if self.process and self.is_alive():
            with suppress(psutil.NoSuchProcess):
                head = psutil.Process(self.process.pid)
                self.family = [head, *head.children(recursive=True)]
        return self.family

    def keep_running(self) -> None:
        family = self.members()
        if not self.is_alive() and time.monotonic() - self.started_at > RESTART_SECONDS:
            logger.warning("The process “%s” stopped, and is being restarted.", " ".join(self.arguments))
            kill(family)
            self.start()


def stop_all(children: list[Child]) -> None:
    """Ask first, then insist. A job that is cut off starts again with the next `serve`."""
    processes = [process for child in children for process in child.members()]
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
    _, stubborn = psutil.wait_procs(processes, timeout=STOP_SECONDS)
    kill(stubborn)


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
