import os
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest

from tests.services import Server, is_listening, wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    # A user's own folder may hold anything, such as a module with the name of one of ours.
    (folder / "config.py").write_text("raise SystemExit('the wrong config')")
    with Server(folder) as running:
        yield running


@pytest.fixture(scope="module")
def migrated(server, tmp_path_factory):
    """A copy of its database, which spares another server the migrations."""
    copy = tmp_path_factory.mktemp("migrated") / "ontoquiz.sqlite3"
    with closing(sqlite3.connect(server.folder / "data" / copy.name)) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    return copy


def get(url, **headers):
    try:
        with urlopen(Request(url, headers=headers)) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def children(server, role):
    return [
        child
        for child in psutil.Process(server.process.pid).children()
        if not is_gone(child) and role in child.cmdline()
    ]


def test_it_is_fit_for_real_use_as_it_starts(server):
    status, missing = get(server.url + "/no-such-page")
    listening = {c.laddr.ip for p in server.family() for c in p.net_connections() if c.status == psutil.CONN_LISTEN}
    key = server.folder / "data" / "secret-key"

    assert get(server.url + "/healthz")[0] == get(server.administrator_link)[0] == 200
    assert (status, "URLconf" in missing) == (404, False)
    assert get(server.url + "/sign-in/", Host="elsewhere.test")[0] == 400
    assert "Explore the demo" not in get(server.url + "/sign-in/")[1]
    assert listening == {"127.0.0.1"}
    assert len(key.read_text()) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_a_busy_port_is_refused_plainly(server):
    second = subprocess.run(server.command, env=server.environment, capture_output=True, text=True)
    assert second.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{server.port}" in second.stderr
    assert "Traceback" not in second.stderr


@pytest.mark.parametrize("role", ["heavy", "web"])
def test_a_process_that_dies_is_restarted(server, role):
    wait_for(lambda: get(server.url + "/healthz")[0] == 200)
    (victim,) = children(server, role)
    victim.kill()
    assert wait_for(lambda: [child for child in children(server, role) if child != victim])
    assert wait_for(lambda: is_listening(server.port))


def test_a_web_process_that_no_one_knows_of_ends_with_its_parent(server):
    wait_for(lambda: is_listening(server.port) and get(server.url + "/healthz?only=pages")[0] == 200)
    (web,) = children(server, "web")
    orphans, supervisor = web.children(), psutil.Process(server.process.pid)
    supervisor.suspend()
    try:
        web.kill()
        assert orphans
        assert wait_for(lambda: all(map(is_gone, orphans)), 30)
    finally:
        supervisor.resume()


@pytest.mark.parametrize(("how", "exit_code"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_nothing_outlives_it(migrated, tmp_path, how, exit_code):
    (tmp_path / "data").mkdir()
    shutil.copy(migrated, tmp_path / "data")
    with Server(tmp_path) as server:
        family = server.family()
        server.process.send_signal(how)
        assert server.process.wait(30) == exit_code
        assert wait_for(lambda: all(map(is_gone, family)), 30)
        assert len(family) >= 4
        assert wait_for(lambda: not is_listening(server.port), 30)
        assert "Traceback" not in server.output


def test_importing_the_settings_writes_nothing(tmp_path):
    environment = os.environ | {"ONTOQUIZ_DATA_DIR": str(tmp_path / "data")}
    subprocess.run([sys.executable, "-c", "import config.settings"], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
