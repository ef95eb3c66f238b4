"""A process of `serve`: `python -m workspace.server.child SUPERVISOR_PID (web HOST PORT | worker QUEUE)`."""

import os
import sys
import threading
import time
from contextlib import suppress

import psutil

from workspace.server.children import kill


def web(host: str, port: str) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        "config.wsgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.WSGI,
        # granian cannot share a port between processes on Windows.
        workers=1 if psutil.WINDOWS else min(os.cpu_count() or 1, 4),
        blocking_threads=4,
        # Every learner keeps a connection open, and each counts towards this.
        backpressure=8192,
        backlog=8192,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
    ).serve()


def worker(queue: str) -> None:
    from config.celery import app

    # Learners' saves come before background work.
    psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if psutil.WINDOWS else 10)
    options = ["--pool=solo", f"--queues={queue}", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--hostname={queue}@%h", *options])


def die_with(supervisor: psutil.Process) -> None:
    """A supervisor that is killed outright cannot stop us, and we would keep its port."""
    with suppress(psutil.NoSuchProcess):
        while supervisor.is_running() and supervisor.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    myself = psutil.Process()
    kill([*myself.children(recursive=True), myself])


if __name__ == "__main__":
    supervisor, role, *arguments = sys.argv[1:]
    threading.Thread(target=die_with, args=[psutil.Process(int(supervisor))], daemon=True).start()
    if role == "web":
        web(*arguments)
    else:
        worker(*arguments)
