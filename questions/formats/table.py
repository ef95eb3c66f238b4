"""CSV and xlsx: a question in each row, under a row of headings."""

import json
import math
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from string import ascii_lowercase, ascii_uppercase

from config.errors import InputError
from tables import Row, Sheet, values
from tables.writing import FORMULA_STARTS, Cell, write_table

from . import columns
from .columns import Layout
from .option_order import fixed_by_wording
from .quiz import LeftOutError, Quiz, no_files, other_kind
from .record import TRUE_AND_FALSE, Record, from_plain

_LEVELS = {"very easy": 1, "easy": 2, "low": 2, "medium": 3, "moderate": 3, "hard": 4, "difficult": 4, "high": 4}
_LEVELS["very hard"] = 5
_DETAILS = ("concept", "tags", "creator", "rating", "difficulty", "difficulty_sd", "difficulty_source")
_YES, _NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0")
_OTHER_KINDS = re.compile(r"fill.in|open.ended|poll|draw|essay|match|short answer", re.IGNORECASE)
_GENERATED = ("rank", "level", "valid")


class UnclearLayoutError(InputError):
    """The table can be read once its author has said what is what."""


@dataclass
class Table:
    """One sheet and its layout, with every guess filled in."""

    sheets: list[Sheet]
    sheet: Sheet
    layout: Layout

    def __post_init__(self) -> None:
        self._positions: dict[str, list[int]] = {role: [] for role in columns.ROLES}
        for position, heading in enumerate(self.sheet.header):
            self._positions[self.layout.roles[heading]].append(position)
        self._places = {role: columns.places(self.headings(role)) for role in ("option", "feedback")}

    def headings(self, role: str) -> list[str]:
        return [self.sheet.header[position] for position in self._positions[role]]

    def cells(self, row: Row, role: str) -> list[str]:
        cells = [row.cells[position] for position in self._positions[role]]
        return [_unguarded(cell) if cell[:1] == "'" else cell for cell in cells] if self.sheet.separator else cells

    def cell(self, row: Row, role: str) -> str:
        return self.cells(row, role)[0] if self._positions[role] else ""

    def in_order(self, row: Row, role: str) -> list[str]:
        cells = dict(zip(self._places[role], self.cells(row, role), strict=True))
        return [cells.get(place, "") for place in range(max(cells, default=-1) + 1)]

    def options(self, row: Row) -> list[str]:
        return self.in_order(row, "option") + columns.split(self.cell(row, "options"), "\n|;")


def _unguarded(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a CSV cell for a formula."""
    return cell[1:] if cell[1:].startswith(FORMULA_STARTS) else cell


def open_table(file: str, sheets: list[Sheet], wanted: Layout) -> Table:
    if wanted.sheet and wanted.sheet not in [sheet.name for sheet in sheets]:
        raise InputError(f"{file}: it has no sheet called “{wanted.sheet}”.")
    sheet = max(sheets, key=lambda one: (one.name == wanted.sheet, "stem" in columns.guess_roles(one.header).values()))
    if unknown := wanted.roles.keys() - set(sheet.header):
        raise InputError(f"{sheet.place}: no column is headed “{min(unknown)}”.")
    taken = set(wanted.roles.values()) - set(columns.REPEATABLE)
    guessed = {heading: "" if role in taken else role for heading, role in columns.guess_roles(sheet.header).items()}
    table = Table(sheets, sheet, replace(wanted, sheet=sheet.name, roles=guessed | wanted.roles))
    table.layout = replace(table.layout, key=wanted.key or _guess_key(table), scale=wanted.scale or _guess_scale(table))
    return table


def _guess_key(table: Table) -> str:
    """The way that fits the most rows, or "" if another fits as many and would give other keys."""
    headings = [columns.words(heading) for heading in table.headings("option")]
    rows = [(table.cell(row, "answer"), table.options(row)) for row in table.sheet.rows]
    keys = {
        style: [columns.key_position(style, key, options) for key, options in rows]
        for style in ("letter", "number", "index", "text")
    }
    if headings and all(re.fullmatch(columns.WRONG_OPTION, heading) for heading in headings):
        return "separate"
    misses = {style: positions.count(None) for style, positions in keys.items()}
    # Kahoot's and Quizizz's sheets count from 1, even where the options are numbers.
    is_timed = any(columns.words(one).startswith(("time limit", "time in seconds")) for one in table.sheet.header)
    if is_timed and misses["number"] == min(misses.values()):
        return "number"
    best = [style for style in keys if misses[style] == min(misses.values())]
    if min(misses.values()) == len(rows):
        return "" if any(any(options) for _, options in rows) else "text"
    # People count from 1, unless a 0 shows otherwise.
    if "number" in best and not any(key == "0" for key, _ in rows) and not any(name[-1:] == "0" for name in headings):
        best = [style for style in best if style != "index"]
    is_lettered = best[0] == "letter" and all(re.search(r"\b[a-z]$", heading) for heading in headings)
    return best[0] if is_lettered or all(keys[style] == keys[best[0]] for style in best) else ""


def _guess_scale(table: Table) -> str:
    """Values that all lie between 0 and 1 could be logits or shares, which run in opposite directions."""
    cells = [cell for row in table.sheet.rows if (cell := table.cell(row, "difficulty"))]
    numbers = [number for cell in cells if (number := _number(cell)) is not None]
    is_named_logit = any("logit" in heading.lower() for heading in table.headings("difficulty"))
    if is_named_logit or table.headings("difficulty_sd") or any(number < 0 for number in numbers):
        return "logit"
    if any(cell.endswith("%") for cell in cells):
        return "share"
    return "rating" if all(1 <= number <= 5 for number in numbers) else ""


def _number(cell: str) -> float | None:
    """No difficulty runs to thousands, so a comma is always the decimal mark."""
    number = values.number(cell.removesuffix("%").strip().replace(",", "."))
    return None if number is None else float(number) / (100 if cell.endswith("%") else 1)


def read(table: Table, quiz: Quiz) -> None:
    if doubt := _doubt(table):
        raise UnclearLayoutError(f"{table.sheet.place}: {doubt}")
    for sheet in table.sheets:
        if sheet is not table.sheet:
            quiz.leave_out(f"sheet “{sheet.name}”", "One sheet is imported at a time.")
    for heading in table.headings(""):
        quiz.leave_out(f"column “{heading}”", "The column is not marked as any part of a question.")
    for row in table.sheet.rows:
        # A template numbers its empty rows.
        if table.cell(row, "stem") or table.cell(row, "answer") or any(table.options(row)):
            quiz.take(f"row {row.number}", _question, row, table, quiz)


def _doubt(table: Table) -> str:
    for role, name in columns.ROLES.items():
        headings = table.headings(role)
        if not headings and role in ("stem", "answer"):
            return f"no column is known to hold the {name.lower()}. The first row must have the columns’ headings."
        if len(headings) > 1 and role not in columns.REPEATABLE:
            return f"“{headings[0]}” and “{headings[1]}” cannot both be the {name.lower()}."
    if not table.layout.key:
        return f"“{table.headings('answer')[0]}” does not show clearly how the right answer is written. Say which way."
    if not table.layout.scale:
        return f"“{table.headings('difficulty')[0]}” could be a rating, logits or the share who are right. Say which."
    return ""


def _question(row: Row, table: Table, quiz: Quiz) -> Record:
    if _OTHER_KINDS.search(kind := table.cell(row, "kind")):
        raise other_kind(f"a question of the type “{kind[:40]}”")
    options, answer = _options_and_key(row, table)
    record = Record(
        table.cell(row, "stem"),
        options,
        answer,
        table.cell(row, "explanation"),
        table.in_order(row, "feedback"),
        id=table.cell(row, "id"),
        concept=table.cell(row, "concept"),
        tags=[tag for cell in table.cells(row, "tags") for tag in columns.split(cell, "\n|;,")],
        creator=table.cell(row, "creator"),
        rating=_measure(table.cell(row, "rating"), "rating", quiz),
        difficulty_sd=_measure(table.cell(row, "difficulty_sd"), "logit", quiz),
        difficulty_source=table.cell(row, "difficulty_source"),
    )
    record = _with_order(record, table.cell(row, "fixed"), table.cell(row, "shuffle"), quiz)
    difficulty = _measure(table.cell(row, "difficulty"), table.layout.scale, quiz)
    if table.layout.scale != "rating":
        record.difficulty = difficulty
    elif record.rating is None:
        record.rating = difficulty
    if table.layout.is_markdown or table.cell(row, "markup").lower() == "markdown":
        from .markup import from_markdown

        record = record.with_texts(lambda text: from_markdown(text, quiz))
    else:
        record = record.with_texts(from_plain)
    if address := table.cell(row, "picture"):
        record.stem = f"{record.stem}\n\n{quiz.picture(address, '', no_files)}".strip()
    return record


def _with_order(record: Record, fixed: str, shuffle: str, quiz: Quiz) -> Record:
    """`fixed` is "all", "none" or some options' letters."""
    letters, named = ascii_lowercase[: len(record.options)], set(re.findall(r"\w+", fixed.lower()))
    if shuffle.lower() in _NO or fixed.lower() in ("all", *_YES):
        return record.fixing([True] * len(record.options))
    if named and (named == {"none"} or named <= set(letters)):
        return replace(record, fixed=[letter in named for letter in letters])
    if fixed.lower() not in ("", *_NO) or shuffle.lower() not in ("", *_YES):
        quiz.note(f"“{(fixed or shuffle)[:40]}” does not say which options to shuffle, so none is.")
        return record.fixing([True] * len(record.options))
    return record


def _options_and_key(row: Row, table: Table) -> tuple[list[str], int]:
    options, key = table.options(row), table.cell(row, "answer")
    while options and not options[-1]:
        options.pop()
    if not key:
        raise LeftOutError("It has no right answer.")
    if not options and key.lower() in ("true", "false", "t", "f"):
        return TRUE_AND_FALSE, int(key.lower().startswith("f"))
    if not options:
        raise LeftOutError("It has no options.")
    if table.layout.key == "separate":
        if any(table.cells(row, "feedback")):
            raise LeftOutError("With the right answer in a column of its own, its feedback matches no option.")
        options = list(filter(None, options))
        place = zlib.crc32(key.encode()) % (len(options) + 1)  # Not always first, and the same at every import.
        options.insert(place, key)
        options.sort(key=lambda option: fixed_by_wording((option,)))  # "All of the above" goes last.
        return options, options.index(key)
    position = columns.key_position(table.layout.key, key, options)
    if position is None and key.lower() in ("true", "false"):
        position = columns.key_position("text", key, options)
    if position is None and re.fullmatch(r"\w(\s*,\s*\w)+", key):
        raise other_kind("a question with several right answers")
    if position is None:
        raise LeftOutError(f"The right answer “{key[:40]}” names none of its options.")
    return options, position


def _measure(cell: str, scale: str, quiz: Quiz) -> float | None:
    number = _number(cell) if cell else None
    if scale == "rating":
        number = _LEVELS.get(cell.lower(), number)
    elif scale == "share" and number is not None:
        share = min(0.99, max(0.01, number))
        number = math.log((1 - share) / share) if 0 <= number <= 1 else None
    if cell and number is None:
        quiz.note(f"“{cell[:40]}” is dropped: it cannot be read as a {scale}.")
    return number


def write(records: Sequence[Record], file_format: str) -> bytes:
    rows = [_row(record) for record in records]
    letters = ascii_lowercase[: max((len(record.options) for record in records), default=2)]
    options, feedback = ([f"{name}_{letter}" for letter in letters] for name in ("option", "feedback"))
    used = {name for row in rows for name, cell in row.items() if cell not in ("", None)}
    used.update(["stem", "answer", *options], feedback if used & set(feedback) else ())
    possible = ["id", "stem", *options, "answer", "explanation", *feedback, "fixed", *_DETAILS, *_GENERATED, "markup"]
    header = [name for name in possible if name in used]
    # Without its unit, a column of 1s and 2s would come back as ratings.
    headings = [
        "difficulty_logits" if name == "difficulty" and "difficulty_sd" not in used else name for name in header
    ]
    return write_table(headings, ([row.get(name) for name in header] for row in rows), file_format)


def _fixed(fixed: list[bool]) -> str:
    return "" if not fixed else "all" if all(fixed) else " ".join(compress(ascii_uppercase, fixed)) or "none"


def _row(record: Record) -> dict[str, Cell]:
    plain = record.plain_texts()
    # A text's own apostrophe would be taken for the one that guards a formula. Markdown can escape it.
    if plain and any(text != _unguarded(text) for text in plain if text[:1] == "'"):
        plain = None

    def text(markdown: str) -> str:
        return (
            plain[markdown] if plain else "\\" * (markdown[:1] == "'" and markdown != _unguarded(markdown)) + markdown
        )

    needs_list = any(re.search(r"^[\[']|[,;|]", tag) for tag in record.tags)
    return {
        "id": record.id,
        "stem": text(record.stem),
        **{f"option_{letter}": text(option) for letter, option in zip(ascii_lowercase, record.options, strict=False)},
        "fixed": _fixed(record.fixed),
        "answer": ascii_uppercase[record.answer],
        "explanation": text(record.explanation),
        **{f"feedback_{letter}": text(reply) for letter, reply in zip(ascii_lowercase, record.feedback, strict=False)},
        **{name: getattr(record, name) for name in _DETAILS},
        "tags": json.dumps(record.tags, ensure_ascii=False) if needs_list else ", ".join(record.tags),
        **{name: cell for name in _GENERATED if isinstance(cell := record.extra.get(name), str | int | float)},
        "markup": "" if plain else "markdown",
    }
