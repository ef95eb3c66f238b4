"""A process of `serve`: `python -m workspace.server.child SUPERVISOR_PID (web HOST PORT | worker QUEUE)`."""

import multiprocessing
import os
import sys
import threading
import time
from contextlib import suppress

import psutil

from workspace.server.children import kill

CONNECTIONS = 8192


def web(host: str, port: str) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    from config.assets import ASSETS_DIR

    allow_many_connections()
    Granian(
        "workspace.server.child:load_site",
        factory=True,
        address=host,
        port=int(port),
        interface=Interfaces.RSGI,
        # granian cannot share a port between processes on Windows.
        workers=1 if psutil.WINDOWS else min(os.cpu_count() or 1, 4),
        # Every learner keeps a connection open, and each counts towards this.
        backpressure=CONNECTIONS,
        backlog=CONNECTIONS,
        websockets=False,
        # A whole class fetches these as it starts, and granian sends them without Python.
        static_path_route=["/static/js/exam"],
        static_path_mount=[ASSETS_DIR / "static" / "js" / "exam"],
        static_path_expires=60,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
    ).serve()


def load_site() -> object:
    """In each of granian's processes."""
    threading.Thread(target=_die_with_parent, daemon=True).start()
    from config.wsgi import application
    from workspace.server.web import gateway

    return gateway(application)


def _die_with_parent() -> None:
    """granian replaces a process that dies, so whoever kills them all can miss the newest."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def allow_many_connections() -> None:
    """Linux starts a program with room for 1,024 open files, and macOS for 256. Windows has no such limit."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, CONNECTIONS + 1024)), hard))


def worker(queue: str) -> None:
    # NumPy would otherwise take every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from config.celery import app

    # Learners come first, but only by a little: a starved worker would keep them waiting for its write lock.
    myself = psutil.Process()
    myself.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if psutil.WINDOWS else myself.nice() + 4)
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
