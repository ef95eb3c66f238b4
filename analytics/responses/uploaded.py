"""The file that holds an upload's responses: a NumPy archive of plain arrays, one for each field.

`person` and `item` are the positions of the upload's persons and questions, and `option` a position in that question's
options. So the file holds no ids, and is right as it is in a copy of the course.
"""

import io
from collections.abc import Sequence
from typing import IO, Any

import numpy as np

from analytics.items.table import NO_OPTION, RIGHT, WRONG, make_rows
from analytics.models import Upload, UploadedQuestion

FORMAT = 1
FIELDS = ("person", "item", "outcome", "option", "seconds", "proficiency")


def write(rows: np.ndarray, times: np.ndarray) -> bytes:
    """`times` are Unix times, or NaN."""
    file = io.BytesIO()
    arrays: dict[str, Any] = {field: rows[field] for field in FIELDS}
    np.savez_compressed(file, format=FORMAT, time=times, **arrays)
    return file.getvalue()


def read(file: IO[bytes]) -> tuple[np.ndarray, np.ndarray]:
    with np.load(io.BytesIO(file.read())) as arrays:
        return make_rows(**{field: arrays[field] for field in FIELDS}), arrays["time"]


def as_marked(upload: Upload, columns: Sequence[UploadedQuestion]) -> tuple[np.ndarray, np.ndarray]:
    """The file never changes, so a re-marking is applied as it is read."""
    with upload.record.open("rb") as file:
        rows, times = read(file)
    for column in columns:
        if column.accepted is not None:
            own = np.flatnonzero((rows["item"] == column.position) & (rows["option"] != NO_OPTION))
            rows["outcome"][own] = np.where(np.isin(rows["option"][own], column.accepted), RIGHT, WRONG)
    return rows, times
