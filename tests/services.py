"""The real programs that tests run against. Each listens on loopback and is stopped afterwards."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.1)
    return result


def program(*names):
    """Debian keeps PostgreSQL's programs off the PATH."""
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)), os.environ["PATH"]]
    found = next(filter(None, (shutil.which(name, path=os.pathsep.join(folders)) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def postgresql(*, durable=False):
    """Yields the URL of an empty database."""
    initdb, pg_ctl, port = program("initdb"), program("pg_ctl"), free_port()
    with tempfile.TemporaryDirectory(prefix="ontoquiz-pg-") as folder:
        # PostgreSQL refuses to run as root.
        owner = {"user": "nobody"} if IS_ROOT else {}
        if owner:
            shutil.chown(folder, **owner)

        def run(*command):
            subprocess.run(
                [*command, "-D", f"{folder}/data"], check=True, stdout=subprocess.DEVNULL, cwd=folder, **owner
            )

        run(initdb, "--username=ontoquiz", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} {'' if durable else '-F'}"
        run(pg_ctl, "start", "--wait", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgres://ontoquiz@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "--mode=immediate")


@contextmanager
def redis(port=None):
    """Yields the URL."""
    port = port or free_port()
    command = [program("redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: is_listening(port))
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.kill()


class Server:
    """`ontoquiz serve`, as a user starts it. Use it in a `with` block."""

    def __init__(self, folder, *options, command=(sys.executable, "-P", "-m", "workspace"), **environment):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--port", str(self.port), "--data-dir", str(self.folder / "data"), *options]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ONTOQUIZ_", "DJANGO_"))}
        self.environment = inherited | {"ONTOQUIZ_ENCODERS": "none"} | environment

    def start(self):
        with (self.folder / "serve.log").open("wb") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, env=self.environment, cwd=self.folder)
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.output
        return self

    @property
    def output(self):
        return (self.folder / "serve.log").read_text()

    @property
    def administrator_link(self):
        return re.search(r"http://\S+/invitation/\S+", self.output)[0]

    def family(self):
        head = psutil.Process(self.process.pid)
        return [head, *head.children(recursive=True)]

    def kill(self):
        """As a power cut would."""
        if self.process.poll() is None:
            for process in self.family():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
            wait_for(lambda: not is_listening(self.port))

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
