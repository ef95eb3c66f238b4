"""A note in the data folder for as long as a restore is not whole, so that nothing takes half of one for real data."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from config import data_folder

NOTE = "unfinished-restore.json"


class Restore(NamedTuple):
    source: Path
    # The backup of what it replaced.
    saved: Path | None

    @property
    def advice(self) -> str:
        before = f" What was there before is in {self.saved}." if self.saved else ""
        return (
            f"Restoring {self.source} into {data_folder.location()} has not finished."
            f" Run `ontoquiz restore` again, with that backup or another.{before}"
        )


def find() -> Restore | None:
    note = data_folder.location() / NOTE
    if not note.exists():
        return None
    source, saved = json.loads(note.read_text())
    return Restore(Path(source), saved and Path(saved))


@contextmanager
def noted(source: Path, saved: Path | None) -> Iterator[None]:
    """The note stays after any kind of failure."""
    note = data_folder.location() / NOTE
    draft = note.with_suffix(".draft")
    with draft.open("w") as file:
        json.dump([str(source.resolve()), saved and str(saved)], file)
        file.flush()
        os.fsync(file)
    draft.replace(note)
    yield
    note.unlink()
