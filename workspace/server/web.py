"""One process of the web server."""

import gc
import logging
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, connection
from django.urls import reverse

from assessments.delivery import downtime
from workspace.server.gateway import Application, Gateway

PAGE_THREADS, SAVE_THREADS = 4, 4

logger = logging.getLogger(__name__)


def gateway(django: Application) -> Gateway:
    pulse = Pulse()
    threading.Thread(target=pulse.keep_beating, daemon=True).start()

    def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        pulse.catch_up()
        return django(environ, start_response)

    # Saves have threads of their own, so that they never queue behind a class signing in, or a slow report.
    pages, saves = ThreadPoolExecutor(PAGE_THREADS), ThreadPoolExecutor(SAVE_THREADS)
    save_path = reverse("assessments:save")
    # Otherwise every full collection stops all threads to look through Django itself.
    gc.freeze()
    return Gateway(application, lambda path: saves if path == save_path else pages)


class Pulse:
    """Tells the database that this process is up. It reads the wall clock, which runs on while a laptop sleeps."""

    def __init__(self) -> None:
        self.last_beat = 0.0

    def keep_beating(self) -> None:
        while True:
            try:
                self._beat()
            except Exception as error:
                logger.error("The database cannot be written to: %s", error)
                connection.close()
            time.sleep(downtime.BEAT_EVERY.total_seconds())

    def catch_up(self) -> None:
        """After an outage, the time is given back before any request can find an attempt overdue."""
        if time.time() - self.last_beat >= downtime.SHORTEST_OUTAGE.total_seconds():
            # The request will meet the same fault, and report it.
            with suppress(DatabaseError):
                self._beat()

    def _beat(self) -> None:
        began = time.time()
        connection.close_if_unusable_or_obsolete()
        downtime.beat()
        self.last_beat = began
