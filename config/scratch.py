"""Temporary folders that do not outlast a killed process for long: the next one to come by removes them."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".ontoquiz-scratch-"
# The system gives a lock back when its process dies. The contents are made only once the lock is held.
LOCK, CONTENTS = "lock", "contents"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, dir=parent, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, LOCK)),
    ):
        contents = Path(folder, CONTENTS)
        contents.mkdir()
        yield contents


def remove_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # It is in use, or another user's.
            if (folder / CONTENTS).exists():
                with FileLock(folder / LOCK, blocking=False):
                    shutil.rmtree(folder / CONTENTS)
                shutil.rmtree(folder)
