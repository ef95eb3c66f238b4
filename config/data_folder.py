"""The one folder that holds everything a user's installation stores."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from config.errors import InputError

SECRET_KEY_FILE = "secret-key"
DATABASE_FILE = "ontoquiz.sqlite3"


def location() -> Path:
    chosen = os.environ.get("ONTOQUIZ_DATA_DIR")
    return Path(chosen).resolve() if chosen else platformdirs.user_data_path("ontoquiz", appauthor=False)


def prepare() -> None:
    """Create the folder and its secret key, for their owner's eyes only."""
    folder = location()
    key = folder / SECRET_KEY_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not secret_key():
            key.touch(mode=0o600)
            key.write_text(secrets.token_urlsafe(50))
    except OSError as error:
        raise InputError(f"{folder} cannot be used as the data folder ({error.strerror}).") from error


def secret_key() -> str:
    key = location() / SECRET_KEY_FILE
    return key.read_text().strip() if key.exists() else ""


@contextmanager
def exclusive_use() -> Iterator[None]:
    """An empty SQLite file is a lock that works on every system, and that a killed process gives back."""
    with closing(sqlite3.connect(location() / "lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise InputError(f"Ontoquiz is already running on {location()}. Stop it first.") from error
        yield
