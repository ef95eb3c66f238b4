"""Tables that are slow to make from a library's data, kept in the user's cache folder."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def cache_file(name: str) -> Path:
    return user_cache_path("ontoquiz", appauthor=False) / name


def kept(path: Path, make: Callable[[], bytes], ending: bytes) -> bytes:
    """What `make` gives, and then the `ending` that shows a file to be whole. It works where none can be written."""
    with suppress(OSError):
        if (content := path.read_bytes()).endswith(ending):
            return content
    content = make() + ending
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Several workers may be doing this at once, and none must see half a file.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            (draft := Path(folder, path.name)).write_bytes(content)
            draft.replace(path)
    return content
