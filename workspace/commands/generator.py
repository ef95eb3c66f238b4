"""The arguments that `templates` and `generate` share, and the generator that they describe."""

import argparse
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from config.errors import InputError
from ontologies.knowledge.names import languages
from questions.assistant.tasks.templates import Reader, names_in
from questions.generation import Generator, Selection, Wording

from .input import add_source_arguments, open_source, read_file
from .output import note

MOST_MEGABYTES = 5
NAMES = r'"names"\s*:\s*\[\s*\{'


def add_generator_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    add = parser.add_argument
    add("--templates", type=Path, metavar="PATH", help="a JSON file of templates, in place of the proposed ones")
    add("--wording", type=Path, metavar="PATH", help="a JSON file of names, phrases and fixed words")
    add("--language", metavar="TAG", help="the language of the labels to use (default: en)")


def open_generator(arguments: argparse.Namespace) -> Generator:
    wording, selection, reply = _wording(arguments.wording, arguments.language), Selection(), ""
    if arguments.templates:
        with templates_file(arguments.templates) as reply:
            selection = Selection.from_file(reply)
    index = open_source(arguments)
    if arguments.language and wording.language.partition("-")[0] not in [t.partition("-")[0] for t in languages(index)]:
        note(f"No label is tagged “{wording.language}”, so names come from untagged labels and identifiers.")
    generator = Generator(index, wording, selection)
    if problems := generator.problems():
        raise InputError(f"{arguments.templates}: {' '.join(problems)}")
    return _with_better_names(generator, reply, arguments.templates) if re.search(NAMES, reply) else generator


def _with_better_names(generator: Generator, reply: str, path: Path) -> Generator:
    """Those in an assistant's reply. The author's own come first."""
    reading, wording = Reader(generator).read_names(reply), generator.material.wording
    for entry in reading.found["names"]:
        note("".join(filter(str.isprintable, f"{path} renames “{entry['old']}” to “{entry['new']}”.")))
    for fault in reading.faults:
        note("".join(filter(str.isprintable, f"{path}: left out: {fault}")))
    names = {**names_in(reading.found), **wording.names}
    return Generator(generator.index, replace(wording, names=names), generator.material.selection)


def _wording(path: Path | None, language: str | None) -> Wording:
    data = read_file(path) if path else b"{}"
    try:
        wording = Wording.from_json(json.loads(data))
    except (ValueError, RecursionError, InputError) as error:
        raise InputError(f"{path}: {error}") from error
    return replace(wording, language=language.lower()) if language else wording


@contextmanager
def templates_file(path: Path) -> Iterator[str]:
    """Its text. Whatever is then found wrong with it is told with its path."""
    data = read_file(path, MOST_MEGABYTES)
    try:
        if len(data) > MOST_MEGABYTES * 1_000_000:
            raise InputError(f"It is larger than {MOST_MEGABYTES} MB, which is the limit.")
        yield data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: save it as UTF-8 ({error.reason} at byte {error.start}).") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
