"""`ontoquiz analyze`: the item analysis of a file of responses."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from analytics.items.settings import MODELS, ItemSettings
from analytics.response_files.layout import NOBODY, PARTIAL_CREDIT, ROW_ROLES, Layout
from config.errors import InputError
from config.phrases import counted
from workspace.commands.input import read_file
from workspace.commands.output import add_output_argument, note, write

if TYPE_CHECKING:
    from analytics.items.table import ResponseTable
    from tables.columns import Columns

USUAL = ItemSettings()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("responses", type=Path, metavar="RESPONSES", help="CSV or xlsx: a table, or another tool's export")
    add("--model", type=str.lower, choices=list(MODELS), default=USUAL.model, help="default: %(default)s")
    add("--prior", choices=["default", "none"], default="default", help="none gives plain maximum likelihood")
    add("--key", type=Path, metavar="FILE", help="the right options; the responses are then the options chosen")
    add("--groups", type=Path, metavar="FILE", help="a table of persons, to look for questions that favour a group")
    add("--group", metavar="COLUMN", default="", help="the column of that table, or of RESPONSES, that has the groups")
    add("--reference", metavar="GROUP", default="", help="the group to compare the others with (default: the first)")
    add("--seconds", type=Path, metavar="FILE", help="a wide table of the time that each answer took")
    add("--compare", action="store_true", help="fit all three models and compare them, as the HTML report always does")
    add("--check-model", action="store_true", help="check the model's assumptions, as the HTML report always does")
    add("--fixed-guessing", action="store_true", help="hold the guessing floor at 1 / options")
    add("--drop-hasty", action="store_true", help="leave the quickest 15%% of each concept's answers out of everything")
    add("--bands", type=int, default=USUAL.bands, metavar="J", help="of the banded Rasch fit (default: %(default)s)")
    add("--band-learners", type=int, default=USUAL.band_learners, metavar="M", help="that each band needs")
    weights = [USUAL.wrong_weight, USUAL.time_weight]
    add("--weights", type=float, nargs=2, default=weights, metavar=("W1", "W2"), help="of the quick estimate")
    add("--format", choices=["json", "html"], help="every figure as JSON, or a report in one HTML file")
    add_output_argument(parser)

    add = parser.add_argument_group("if the notes show that RESPONSES was misread").add_argument
    add("--sheet", default="", metavar="NAME", help="the sheet that has the responses")
    add("--person", default="", metavar="COLUMN", help=f"the column of ids, or {NOBODY} to make each row a person")
    add("--question", action="append", default=[], metavar="COLUMN", help="read this column as a question")
    add("--ignore", action="append", default=[], metavar="COLUMN", help="leave out this column or question")
    add("--row", action="append", default=[], type=_row, metavar="N=ROLE", help=f"one of {', '.join(ROW_ROLES)}")
    add("--right-from", choices=list(PARTIAL_CREDIT), default="full", help="the marks that count as right")
    add("--versions-apart", action="store_true", help="the paper's versions order their questions differently")


def _row(text: str) -> tuple[int, str]:
    number, _, role = text.partition("=")
    if not number.isdecimal() or role not in ROW_ROLES:
        raise argparse.ArgumentTypeError(f"write it as 2=key. The roles are {', '.join(ROW_ROLES)}")
    return int(number), role


def run(arguments: argparse.Namespace) -> None:
    # NumPy and SciPy load only now, so that --help and a mistyped option answer at once.
    settings, table = _settings(arguments), _table(arguments)
    from analytics.items.analysis import analyse

    analysis = analyse(table, settings, check_model=arguments.check_model or arguments.format == "html")
    if arguments.format == "json":
        result = json.dumps(analysis, ensure_ascii=False, allow_nan=False) + "\n"
    elif arguments.format == "html":
        from analytics.reporting.html_file import item_report

        result = item_report(analysis, arguments.responses.name)
    else:
        from analytics.items.plain_text import for_people

        result = for_people(analysis)
    write(result, arguments.output)


def _settings(arguments: argparse.Namespace) -> ItemSettings:
    return ItemSettings(
        model=arguments.model,
        prior=arguments.prior != "none",
        fixed_guessing=arguments.fixed_guessing,
        compare_models=arguments.compare or arguments.format == "html",
        drop_hasty=arguments.drop_hasty,
        reference_group=arguments.reference,
        wrong_weight=arguments.weights[0],
        time_weight=arguments.weights[1],
        bands=arguments.bands,
        band_learners=arguments.band_learners,
    )


def _layout(arguments: argparse.Namespace) -> Layout:
    own_group = [arguments.group] if arguments.group and not arguments.groups else []
    return Layout(
        person=arguments.person,
        questions=arguments.question,
        ignored=[*arguments.ignore, *own_group],
        rows=dict(arguments.row),
        right_from=arguments.right_from,
        versions_apart=arguments.versions_apart,
    )


def _table(arguments: argparse.Namespace) -> "ResponseTable":
    from analytics.response_files.names import some
    from analytics.response_files.persons import group_heading, read_persons
    from analytics.response_files.reading import read_answers, sheet_of
    from analytics.response_files.scoring import score, with_keys
    from analytics.response_files.wide import with_seconds
    from tables.columns import MOST_MEGABYTES, read_all_columns

    file = str(arguments.responses)
    responses = sheet_of(file, read_all_columns(file, read_file(arguments.responses, MOST_MEGABYTES)), arguments.sheet)
    answers, keys = read_answers(responses, _layout(arguments), are_choices=bool(arguments.key)), None
    persons = _read(arguments.groups) if arguments.groups else answers.about
    group = group_heading(persons, arguments.group)
    if arguments.groups and not group:
        raise InputError(f"{persons.place}: say with --group which column has the groups: {some(persons.by_heading)}.")
    if arguments.seconds:
        answers = with_seconds(answers, _read(arguments.seconds))
    if arguments.key:
        answers, keys = with_keys(answers, _read(arguments.key))
    table, notes = score(answers, keys)
    if arguments.fixed_guessing and not any(item.options for item in table.items):
        raise InputError(f"{responses.place}: --fixed-guessing needs the options chosen, to count them.")
    if group:
        found, missing, _ = read_persons(persons, answers.persons, group, groups_only=True)
        table = replace(table, groups=[person.group for person in found])
        if len(set(table.groups) - {""}) < 2:
            notes = [*notes, f"Column “{group}” has fewer than two groups, so there are none to compare."]
        if missing:
            notes = [
                *notes,
                f"{counted(len(missing), 'person')} not in {persons.place}, and so in no group: {some(missing)}.",
            ]
    for message in notes:
        note("".join(filter(str.isprintable, message)))
    return table


def _read(path: Path) -> "Columns":
    from tables.columns import MOST_MEGABYTES, read_columns

    return read_columns(str(path), read_file(path, MOST_MEGABYTES))
