"""`ontoquiz convert`: questions from one quiz format to another."""

import argparse
from pathlib import Path

from config.errors import InputError
from config.phrases import some_of
from questions.formats import columns, reading
from questions.formats.quiz import Quiz, by_reason
from questions.formats.record import Record
from questions.formats.registry import FORMATS, TITLES
from questions.formats.table import Table, UnclearLayoutError
from questions.formats.text import richtext

from .input import read_file
from .output import add_output_argument, note, write
from .quizzes import as_text, write_quiz


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="questions in any format, which is told from the content"
    )
    parser.add_argument("--format", choices=["text", *FORMATS], default="text", help="text is for people (the default)")
    add_output_argument(parser)
    add_table_arguments(parser)


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("for a table, where its headings and values do not make it clear").add_argument
    add("--sheet", default="", metavar="NAME", help="the sheet of a workbook to read")
    roles = ", ".join(filter(None, columns.ROLES))
    add("--column", action="append", default=[], metavar="HEADING=ROLE", help=f"repeatable; the roles are {roles}")
    add("--key", choices=columns.KEYS, default="", help="how the right answer is written (index counts from 0)")
    add("--difficulty", choices=columns.SCALES, default="", help="what the difficulty column holds")
    add("--markdown", action="store_true", help="the text is Markdown with formulas, rather than plain")


def run(arguments: argparse.Namespace) -> None:
    quiz = read(arguments.file, arguments)
    if arguments.output and arguments.output.exists() and arguments.output.samefile(arguments.file):
        raise InputError(f"{arguments.output}: writing over the source would lose what is left out. Name another file.")
    for place, reason in quiz.left_out:
        note(f"Left out {place}: {reason}")
    if not quiz.records:
        raise InputError(f"{quiz.file}: it has no question that can be converted.")
    for reason, places in by_reason(quiz.changes).items():
        note(f"Changed {some_of(places)}: {reason}")
    if arguments.format == "text":
        write("".join(shown(number, record) for number, record in enumerate(quiz.records, 1)), arguments.output)
    else:
        write_quiz(quiz.records, arguments.format, quiz.images, arguments.file.stem, arguments.output)
    note(f"Read as {TITLES[quiz.format]}: {len(quiz.records):,} converted, {len(quiz.left_out):,} left out.")


def read(path: Path, arguments: argparse.Namespace) -> Quiz:
    data = read_file(path, reading.MOST_MEGABYTES)
    roles = dict(map(heading_and_role, arguments.column))
    layout = columns.Layout(arguments.sheet, roles, arguments.key, arguments.difficulty, arguments.markdown)
    opened = reading.open_file(str(path), data, layout)
    quiz = Quiz(str(path), opened.format)
    try:
        opened.read(quiz)
    except UnclearLayoutError as error:
        raise InputError(f"{error} See --column, --key and --difficulty in `ontoquiz convert --help`.") from error
    if opened.table:
        describe(opened.table)
    return quiz


def heading_and_role(text: str) -> tuple[str, str]:
    heading, equals, role = text.rpartition("=")
    if not equals or role not in columns.ROLES:
        raise InputError(f"--column {text}: write HEADING=ROLE, with one of {', '.join(filter(None, columns.ROLES))}.")
    return heading, role


def describe(table: Table) -> None:
    """What was guessed, so that a wrong guess is seen."""
    note(f"“{table.headings('answer')[0]}” is read as: {columns.KEYS[table.layout.key]}.")
    for heading in table.headings("difficulty"):
        note(f"“{heading}” is read as: {columns.SCALES[table.layout.scale]}.")


def shown(number: int, record: Record) -> str:
    options = [richtext.to_text(option, inline=True) for option in record.options]
    details = "; ".join(filter(None, [record.id, record.concept, *record.tags]))
    return as_text(
        number, richtext.to_text(record.stem), options, record.answer, richtext.to_text(record.explanation), details
    )
