"""Where Celery's messages wait: in Redis or, without it, in a SQLite file in the data folder."""

import os
import sqlite3
from pathlib import Path
from typing import Any

from config import data_folder

# A broker that is down or frozen must not hold a page for longer. The page's job is sent again later.
PATIENCE_SECONDS = 1


def queue_file() -> Path | None:
    return None if os.environ.get("REDIS_URL") else data_folder.location() / "queue.sqlite3"


def url() -> str:
    """A path is never put into it, where Celery would give %, ; and ? a meaning."""
    return "sqla+sqlite://" if queue_file() else os.environ["REDIS_URL"]


def transport_options() -> dict[str, Any]:
    options: dict[str, Any] = {"max_retries": 0}
    if not (path := queue_file()):
        return options | {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
    from sqlalchemy.pool import NullPool

    # No connection is kept, so that every process finds a file that was made anew.
    return options | {"creator": lambda: sqlite3.connect(path, check_same_thread=False), "poolclass": NullPool}
