"""The file that holds an upload's responses: a NumPy archive of plain arrays, one for each field.

`person` and `item` are the positions of the upload's persons and questions, and `option` a position in that version's
options. So the file holds no ids, and is right as it is in a copy of the course.
"""

import io
from typing import IO, Any

import numpy as np

from analytics.items.table import make_rows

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
