"""From files to a reasoned ontology, in this process."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .index import Index
from .record import Inferred, Stated

Progress = Callable[[float, str], None]  # the share done, from 0 to 1, and the current step in words


@dataclass(frozen=True)
class Options:
    hermit: bool = False
    mapping: list[dict[str, Any]] = field(default_factory=list)  # the author's choices for tables; the rest is guessed


def quietly(done: float, step: str) -> None:
    """Progress that nobody is watching."""


def load(paths: Sequence[Path], options: Options | None = None, progress: Progress = quietly) -> Index:
    return Index(*read_and_reason(paths, options or Options(), progress))


def read_and_reason(
    paths: Sequence[Path], options: Options, progress: Progress, earlier: Index | None = None
) -> tuple[Stated, Inferred]:
    """Namesakes in a table keep the identities that they had in the `earlier` version."""
    # Imported here so that a process which only opens stored records never loads the parsers.
    from .reading import read
    from .reasoning import reason

    with collector_paused():
        stated = read(paths, options.mapping, earlier, lambda done, step: progress(0.6 * done, step))
        progress(0.6, "Reasoning")
        inferred = reason(stated)
        if options.hermit:
            from .hermit import reason_fully

            progress(0.7, "Reasoning with HermiT")
            inferred = reason_fully(Index(stated, inferred))
        return stated, inferred


@contextmanager
def collector_paused() -> Iterator[None]:
    """Python's cycle collector would walk millions of new objects again and again, and free none."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
