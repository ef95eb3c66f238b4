"""Bringing a backup back: into the tables of its own day, which are then migrated like any others."""

import json
import zlib
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.models import Model

from config import data_folder, disk
from config.errors import InputError
from workspace.backups import schema, unfinished
from workspace.backups.automatic import back_up_aside
from workspace.backups.writing import CHUNK, FILES, FORMAT, MANIFEST, TABLES, stored_files


def restore(source: Path, *, replace: bool = False) -> Path | None:
    """Return where what was replaced has been saved, if there was anything."""
    try:
        with ZipFile(source) as archive:
            manifest = _check(source, archive)
            cut_short = unfinished.find()
            saved = cut_short.saved if cut_short else _make_way(replace)
            with unfinished.noted(source, saved):
                schema.rebuild(manifest["migrations"], was_interrupted=bool(cut_short))
                _load_files(archive)
                _load_rows(archive, manifest["migrations"])
                call_command("migrate", verbosity=0)
    except (BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"{source} is not a backup, or it is damaged or cut short. Nothing was changed.") from error
    except (OSError, DatabaseError, ValueError) as error:
        left = unfinished.find()
        raise InputError(f"{_cause(error, source)} {left.advice if left else 'Nothing was changed.'}") from error
    return saved


def _cause(error: Exception, source: Path) -> str:
    if disk.is_to_blame(error):
        return "The disk is full."
    if isinstance(error, OSError):
        return f"{error.filename or source}: {error.strerror}."
    return f"The database refused it: {error}"


def _check(source: Path, archive: ZipFile) -> dict[str, Any]:
    """Everything that can be known before the first write."""
    names = archive.namelist()
    if MANIFEST not in names or data_folder.SECRET_KEY_FILE not in names or archive.testzip():
        raise BadZipFile
    if any(".." in PurePosixPath(name).parts or "\\" in name or "//" in name for name in names):
        raise BadZipFile
    try:
        manifest = json.loads(archive.read(MANIFEST))
        manifest["migrations"] = [(app, name) for app, name in manifest["migrations"]]
        if manifest["ontoquiz_backup"] > FORMAT or schema.unknown(manifest["migrations"]):
            raise InputError(f"{source} was made by a later release of Ontoquiz. Upgrade, and then restore it.")
    except (ValueError, KeyError, TypeError) as error:
        raise BadZipFile from error
    if any(f"{TABLES}{table._meta.db_table}.jsonl" not in names for table in schema.tables(manifest["migrations"])):
        raise BadZipFile
    return manifest


def _make_way(replace: bool) -> Path | None:
    owners = [table for table in schema.tables(schema.applied()) if table.__name__ in ("User", "Course")]
    if not any(table._base_manager.exists() for table in owners) and not any(stored_files()):
        return None
    if not replace:
        raise InputError(
            f"There is data here already ({settings.DATA_DIR}, and its database). Restore into an empty --data-dir, "
            "or add --replace, which first backs up what is here."
        )
    return back_up_aside("before-restore")


def _load_files(archive: ZipFile) -> None:
    """Before the rows, so that a database that other machines share never points to a file that is missing."""
    for name in list(stored_files()):
        default_storage.delete(name)
    for name in archive.namelist():
        if name.startswith(FILES) and not name.endswith("/"):
            with archive.open(name) as member:
                file = File(member)
                file.size = archive.getinfo(name).file_size
                default_storage.save(name.removeprefix(FILES), file)
    (settings.DATA_DIR / data_folder.SECRET_KEY_FILE).write_bytes(archive.read(data_folder.SECRET_KEY_FILE))


def _load_rows(archive: ZipFile, migrations: schema.Migrations) -> None:
    tables = schema.tables(migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        for table in tables:
            _load_table(archive, table)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _load_table(archive: ZipFile, table: type[Model]) -> None:
    """As plain SQL: making a model of each row, and a query of each few, takes several times as long."""
    known = {field.attname: field for field in table._meta.concrete_fields}
    with archive.open(f"{TABLES}{table._meta.db_table}.jsonl") as file, connection.cursor() as cursor:
        fields, database, quote = [known[name] for name in json.loads(next(file))], cursor.db, connection.ops.quote_name
        columns = ", ".join(quote(str(field.column)) for field in fields)
        insert = f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
        while lines := list(islice(file, CHUNK)):
            rows = (zip(fields, json.loads(line), strict=True) for line in lines)
            stored = [
                [field.get_db_prep_save(field.to_python(value), database) for field, value in row] for row in rows
            ]
            cursor.executemany(insert, stored)
