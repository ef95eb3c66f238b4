"""`serve`: get the data ready, start the web server and the workers, and keep them running."""

import logging
import signal
import time
from datetime import timedelta
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from accounts.invitations import invite_first_administrator
from config.errors import InputError
from jobs.api import recover
from jobs.models import Queue
from workspace.backups import schema
from workspace.backups.automatic import back_up_aside
from workspace.housekeeping import tidy
from workspace.server.addresses import Listener
from workspace.server.children import Child, stop_all

logger = logging.getLogger(__name__)


def serve(listener: Listener, *, with_workers: bool) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _prepare_data()
    web = Child("web", listener.address, str(listener.port))
    children = [web, *(Child("worker", queue) for queue in Queue.values if with_workers)]
    try:
        for child in children:
            child.start()
        _wait_until_ready(web, listener)
        _announce(listener)
        while True:
            time.sleep(1)
            _look_after(children)
    except KeyboardInterrupt:
        print("Stopping.", flush=True)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        stop_all(children)


def _prepare_data() -> None:
    applied = schema.applied()
    if schema.unknown(applied):
        raise InputError(f"The data in {settings.DATA_DIR} is from a later release of Ontoquiz. Upgrade to open it.")
    if schema.is_outdated():
        if applied and connection.vendor == "sqlite":
            print(f"Upgrading the data. A backup from before is in {back_up_aside('before-upgrade')}", flush=True)
        call_command("migrate", verbosity=0)
    call_command("clearsessions")
    if settings.DEMO:
        from workspace.demo.course import ensure_demo

        ensure_demo()
    recover(resend_after=timedelta(0))


def _wait_until_ready(web: Child, listener: Listener) -> None:
    while not _is_healthy(listener):
        if not web.is_alive():
            raise InputError("The web server stopped as it started. Its own message is above.")
        time.sleep(0.1)


def _is_healthy(listener: Listener) -> bool:
    server = HTTPConnection(urlsplit(listener.local_url()).netloc, timeout=10)
    try:
        server.request("GET", "/healthz?only=pages")
        return server.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        server.close()


def _announce(listener: Listener) -> None:
    url = listener.local_url()
    lines = [f"Ontoquiz is running at {url}"]
    if settings.PUBLIC_URL:
        lines.append(f"Your class can reach it at {settings.PUBLIC_URL}")
        lines += [f"  or perhaps at {other}" for other in listener.shared_urls() if other != settings.PUBLIC_URL]
    if settings.DEMO:
        lines.append("This is the demo: open that address and choose a role.")
    if path := invite_first_administrator():
        # Over plain HTTP, the administrator's password should not cross the network.
        site = settings.PUBLIC_URL if settings.BEHIND_PROXY else url
        lines.append(f"To become its administrator, open this one-time link: {site}{path}")
    lines += [f"Data is kept in {settings.DATA_DIR}", "Press Ctrl-C to stop."]
    print("\n".join(lines), flush=True)


def _look_after(children: list[Child]) -> None:
    for child in children:
        child.keep_running()
    try:
        tidy()
    except Exception:
        # An exam may be running, so nothing that goes wrong here may stop the server.
        logger.exception("Housekeeping failed, and will be tried again")
        connection.close()
