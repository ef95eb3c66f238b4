"""From a file of responses to its answers, whichever tool wrote it. Pages, the API and `analyze` all start here."""

from dataclasses import replace

from analytics.response_files import exports
from analytics.response_files.answers import Answers
from analytics.response_files.identity import with_row_names
from analytics.response_files.layout import Layout, UnclearError
from analytics.response_files.long import read_long
from analytics.response_files.margins import find_margins
from analytics.response_files.names import heading_of, match, some
from analytics.response_files.wide import read_wide
from config.errors import InputError
from tables.columns import Columns

MOST_ITEMS, MOST_RESPONSES = 20_000, 10_000_000
AS_IT_LOOKS = Layout()


def sheet_of(file: str, sheets: dict[str, Columns], chosen: str = "") -> Columns:
    """The only sheet, or the only one that a known tool wrote."""
    names = list(sheets)
    if chosen:
        found = [names[at] for at in match([chosen], names) if at is not None]
    else:
        found = names if len(names) == 1 else [name for name in names if exports.reader_of(sheets[name])]
    if len(found) != 1:
        raise UnclearError(f"{file}: say which sheet has the responses: {some(names)}.")
    return sheets[found[0]]


def read_answers(columns: Columns, layout: Layout = AS_IT_LOOKS, *, are_choices: bool | None = None) -> Answers:
    """`are_choices` says whether a plain table's cells are options chosen or scores; None leaves it to the cells."""
    columns = with_row_names(columns)
    layout = _as_spelt(layout, columns)
    reader = exports.reader_of(columns)
    is_long = not reader and bool(heading_of(columns, "item"))
    margins = find_margins(columns, layout, is_long=is_long)
    if not len(margins.body.numbers):
        raise InputError(f"{columns.place}: there are no rows under the headings.")
    if reader:
        answers = exports.as_answers(margins.body, reader(margins.body), layout)
    else:
        answers = read_long(margins.body, layout, are_choices) if is_long else read_wide(margins, layout, are_choices)
    if unknown := set(layout.ignored) - {*columns.by_heading, *answers.items, *answers.usage.questions}:
        headings = some(columns.by_heading)
        raise UnclearError(f"{columns.place}: it has no {some(sorted(unknown))}. Its headings are {headings}.")
    if is_long and set(layout.ignored) & set(answers.items):
        answers = answers.only_items([name for name in answers.items if name not in layout.ignored])
    if not len(answers.rows):
        raise InputError(f"{columns.place}: there are no responses in it.")
    if len(answers.items) > MOST_ITEMS or len(answers.rows) > MOST_RESPONSES:
        raise InputError(f"{columns.place}: the limits are {MOST_ITEMS:,} questions and {MOST_RESPONSES:,} responses.")
    answers = replace(answers, usage=replace(answers.usage, rows=margins.roles)).noting(*margins.notes)
    return answers.first_only() if is_long or len(answers.persons) < len(margins.body.numbers) else answers


def _as_spelt(layout: Layout, columns: Columns) -> Layout:
    """With each heading as the file spells it."""
    headings = list(columns.by_heading)
    questions, ignored = (
        [name if at is None else headings[at] for name, at in zip(names, match(names, headings), strict=True)]
        for names in (layout.questions, layout.ignored)
    )
    if unknown := [name for name in questions if name not in columns.by_heading]:
        raise UnclearError(f"{columns.place}: no column is headed {some(unknown)}. The headings are {some(headings)}.")
    return replace(layout, questions=questions, ignored=ignored)
