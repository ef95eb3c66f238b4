"""What the commands that work on an installation share: its data folder, and starting Django on it."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.db import DatabaseError

from config import data_folder, disk
from config.errors import InputError
from workspace.backups import unfinished


def add_data_dir_argument(parser: argparse.ArgumentParser) -> None:
    default = data_folder.location()
    parser.add_argument("--data-dir", type=Path, default=default, metavar="DIR", help="(default: %(default)s)")


@contextmanager
def django_on(folder: Path, *, to_restore: bool = False) -> Iterator[None]:
    """The settings read the environment, and so do those of every process started from here."""
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", ONTOQUIZ_DATA_DIR=str(folder.resolve()))
    data_folder.prepare()
    if not to_restore and (restore := unfinished.find()):
        raise InputError(restore.advice)
    django.setup()
    try:
        yield
    except DatabaseError as error:
        if disk.is_to_blame(error):
            raise InputError("The disk that holds the database is full. Make room, and try again.") from error
        raise InputError(f"The database cannot be used: {error}") from error
