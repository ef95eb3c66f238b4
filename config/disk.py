"""A full disk: seeing it come, and knowing it by the errors that it causes."""

import errno
import shutil
import sqlite3

from config import data_folder

MEGABYTE = 10**6
LOW = 100 * MEGABYTE
# With less than this, SQLite's errors of input and output mean the same as its “disk is full”.
NEXT_TO_NOTHING = MEGABYTE
POSTGRESQL_DISK_FULL = "53100"

IS_FULL = "The server’s disk is full. What was saved before is safe. Ask whoever runs it to make room, and try again."


def free_bytes() -> int:
    return shutil.disk_usage(data_folder.location()).free


def is_to_blame(error: BaseException | None) -> bool:
    """Cleaning up after the error may have made room again, so the error itself is asked first."""
    while error:
        if (
            getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
            or (isinstance(error, sqlite3.OperationalError) and free_bytes() < NEXT_TO_NOTHING)
        ):
            return True
        error = error.__cause__ or error.__context__
    return False
