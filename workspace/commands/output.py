"""Where a command's results go: standard output, or the file that `--output` names."""

import argparse
import sys
from pathlib import Path

from config.errors import InputError


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="PATH", help="write here instead of to standard output")


def write(result: str, path: Path | None) -> None:
    """Write UTF-8 with plain line feeds, so that every system gives the same bytes."""
    if path is None:
        sys.stdout.buffer.write(result.encode())
        sys.stdout.buffer.flush()
        return
    try:
        path.write_bytes(result.encode())
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}).") from error


def note(message: str) -> None:
    print(message, file=sys.stderr)
