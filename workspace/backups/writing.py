"""A backup is a zip: a manifest, the secret key, each table as JSON Lines, and every stored file.

It names no database engine, and it records its migrations, so that any later release can restore it anywhere.
"""

import base64
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, time
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from config import data_folder
from config.errors import InputError
from config.scratch import scratch_folder
from workspace.backups import schema

FORMAT = 1
MANIFEST, TABLES, FILES = "manifest.json", "tables/", "files/"
CHUNK = 2000


def back_up(target: Path) -> tuple[int, int]:
    """Return how many rows and files were saved. The target appears only once it is whole, readable by its owner."""
    try:
        with scratch_folder(target.parent) as folder:
            partial = folder / "partial"
            partial.touch(mode=0o600)
            with partial.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    counts = _write(archive)
                file.flush()
                os.fsync(file)
            partial.replace(target)
    except OSError as error:
        raise InputError(f"{target}: the backup cannot be written ({error.strerror}).") from error
    return counts


def _write(archive: ZipFile) -> tuple[int, int]:
    with _one_moment():
        migrations = schema.applied()
        rows = {table._meta.db_table: _write_table(archive, table) for table in schema.tables(migrations)}
    # After the rows, because a file is always stored before the row that points to it.
    files = 0
    for name in stored_files():
        with suppress(FileNotFoundError), default_storage.open(name) as stored:
            with archive.open(FILES + name, "w", force_zip64=True) as copy:
                shutil.copyfileobj(stored, copy)
            files += 1
    archive.writestr(data_folder.SECRET_KEY_FILE, settings.SECRET_KEY)
    manifest = {"ontoquiz_backup": FORMAT, "made": timezone.now().isoformat(), "migrations": migrations, "rows": rows}
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return sum(rows.values()), files


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads see one snapshot, and block no one. `atomic` would take SQLite's write lock, and stop an exam."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(archive: ZipFile, table: type[Model]) -> int:
    """The first line names the columns."""
    columns = [field.attname for field in table._meta.concrete_fields]
    rows, count = table._base_manager.order_by("pk").values_list(*columns).iterator(CHUNK), 0
    encode = json.JSONEncoder(default=_as_text).encode
    with archive.open(f"{TABLES}{table._meta.db_table}.jsonl", "w", force_zip64=True) as file:
        file.write(f"{encode(columns)}\n".encode())
        while chunk := list(islice(rows, CHUNK)):
            file.write("".join(f"{encode(row)}\n" for row in chunk).encode())
            count += len(chunk)
    return count


def _as_text(value: object) -> str:
    """As the field's own `to_python` reads it back. Django's encoder would drop microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def stored_files(folder: str = "") -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        yield from (folder + name for name in files)
        for name in folders:
            yield from stored_files(f"{folder}{name}/")
