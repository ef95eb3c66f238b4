"""The files that a command is given."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from config.errors import InputError

from .output import note

if TYPE_CHECKING:
    from ontologies.knowledge import Index


def read_file(path: Path, most_megabytes: int | None = None) -> bytes:
    """Stops one byte over the limit, which is enough for the file's reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(most_megabytes * 1_000_000 + 1 if most_megabytes else -1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="tables or ontologies, read as one source")
    parser.add_argument("--hermit", action="store_true", help="reason fully over an ontology, with HermiT (needs Java)")
    add = parser.add_argument_group("how to read a table", "Whatever you do not say is worked out.").add_argument
    add("--row-is", metavar="NOUN", help="what each row is, such as “planet”")
    add("--named-by", action="append", metavar="HEADING", help="the column that names the rows; repeat for two")
    add("--unnamed", action="store_const", const=[], dest="named_by", help="each row is a fact, with no name")
    add("--repeats", choices=["namesakes", "same"], help="whether rows with one name are different things")
    add("--headings", action=argparse.BooleanOptionalAction, help="whether the first row holds headings")
    add("--transposed", action=argparse.BooleanOptionalAction, help="whether each column, not each row, is a thing")
    add("--fill", action=argparse.BooleanOptionalAction, help="whether an empty first cell repeats the one above")
    add("--encoding", metavar="NAME", help="of a text file that is not Unicode, such as cp1252")
    add(
        "--column",
        action="append",
        default=[],
        type=_column,
        metavar="HEADING=HOLDS[:SPLIT]",
        help="what a column holds, as in Year=year or Uses=entity:commas; repeatable",
    )
    add("--sheet", metavar="NAME", help="the sheet or file that these options are for (default: all)")
    add("--skip-sheet", action="append", default=[], metavar="NAME", help="a sheet to leave out; repeatable")


def open_source(arguments: argparse.Namespace) -> "Index":
    """Read the files. What was assumed about a table, and what is in doubt, goes to standard error."""
    from ontologies.knowledge import Options
    from ontologies.knowledge.child import load_within_limits

    index = load_within_limits(arguments.files, Options(hermit=arguments.hermit, mapping=_choices(arguments)))
    for line in _assumptions(index):
        note("".join(filter(str.isprintable, line)))  # a terminal would obey control characters
    return index


def _column(text: str) -> tuple[str, dict[str, str]]:
    heading, _, choice = text.rpartition("=")
    if not heading:
        raise argparse.ArgumentTypeError(f"write it as HEADING=HOLDS, not “{text}”")
    role, _, separator = choice.partition(":")
    return heading, {"role": role, "separator": separator}


def _choices(arguments: argparse.Namespace) -> list[dict[str, Any]]:
    said = {"class": arguments.row_is, "names": arguments.named_by, "columns": dict(arguments.column) or None}
    said |= {
        name: getattr(arguments, name) for name in ("repeats", "headings", "transposed", "fill", "encoding", "sheet")
    }
    chosen = {name: value for name, value in said.items() if value is not None}
    return [*filter(None, [chosen]), *({"sheet": name, "skip": True} for name in arguments.skip_sheet)]


def _assumptions(index: "Index") -> Iterator[str]:
    from ontologies.knowledge.report.tables import rows_in_words, rows_read

    if read := rows_read(index):
        yield from map(rows_in_words, read)
        yield from index.stated.notes
        yield "To read a table in another way, see --help."
