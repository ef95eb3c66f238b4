"""Where a command's results go: standard output, or the file that `--output` names."""

import argparse
import sys
from pathlib import Path

from config.errors import InputError


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="PATH", help="write here instead of to standard output")


def write(result: str | bytes, path: Path | None) -> None:
    """Write UTF-8 with plain line feeds, so that every system gives the same bytes."""
    data = result.encode() if isinstance(result, str) else result
    if path is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}).") from error


def note(message: str) -> None:
    print(message, file=sys.stderr)
