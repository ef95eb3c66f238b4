"""What a dashboard is made of. Each part is defined once, for the page, its download and the HTML report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, NamedTuple

from analytics.items.findings import Kind
from analytics.items.records import Finding
from analytics.reporting.report import Question
from tables.writing import Cell as Value
from tables.writing import write_table

Figure = dict[str, Any]


class Badge(NamedTuple):
    text: str
    tone: str = ""


class Cell(NamedTuple):
    text: str
    values: tuple[Value, ...]  # unrounded, for a file; the first also sorts the column
    note: str = ""
    badges: Sequence[Badge] = ()
    style: str = ""  # a class of the stylesheet
    question: Question | None = None  # to link to


class Column(NamedTuple):
    title: str
    cell: Callable[[Any], Cell]
    is_number: bool = True
    meaning: str = ""
    group: str = ""  # a heading over neighbouring columns
    parts: tuple[str, ...] = ("",)  # what each of a cell's values is called in a file, after the title

    @property
    def label(self) -> str:
        return ": ".join(filter(None, (self.group, self.title)))

    @property
    def headers(self) -> list[str]:
        return [" ".join(filter(None, (self.group, self.title, part))) for part in self.parts]


@dataclass(frozen=True)
class Table:
    kind: ClassVar[str] = "table"

    key: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Any]
    style: str = ""

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each upper heading with its width; none if no column has one."""
        spans = [(group, len(list(run))) for group, run in groupby(column.group for column in self.columns)]
        return spans if any(group for group, _ in spans) else []

    @property
    def glossary(self) -> dict[str, str]:
        return {column.title: column.meaning for column in self.columns if column.meaning}

    def cells(self, row: Any) -> list[Cell]:
        return [column.cell(row) for column in self.columns]

    def as_file(self, file_format: str) -> bytes:
        header = [name for column in self.columns for name in column.headers]
        rows = ([value for cell in self.cells(row) for value in cell.values] for row in self.rows)
        return write_table(header, rows, file_format)


@dataclass(frozen=True)
class Chart:
    kind: ClassVar[str] = "chart"

    title: str
    figure: Figure
    caption: str = ""
    style: str = ""


class Stat(NamedTuple):
    value: str
    label: str
    meaning: str = ""


@dataclass(frozen=True)
class Stats:
    kind: ClassVar[str] = "stats"

    stats: Sequence[Stat]


@dataclass(frozen=True)
class Note:
    kind: ClassVar[str] = "note"

    text: str
    tone: str = "plain"  # or that of a notice
    link: tuple[str, str] | None = None  # its words, and a page's key or "settings"


@dataclass(frozen=True)
class Facts:
    kind: ClassVar[str] = "facts"

    facts: dict[str, str]


@dataclass(frozen=True)
class Findings:
    """Those of one kind."""

    kind: ClassVar[str] = "findings"

    about: Kind
    found: Sequence[tuple[Question, Finding]]
    names_questions: bool = True


@dataclass(frozen=True)
class Pair:
    """Side by side, where there is room."""

    kind: ClassVar[str] = "pair"

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Folded:
    """What a teacher does not need at first, one click away."""

    kind: ClassVar[str] = "folded"

    title: str
    blocks: Sequence["Block"]


Block = Table | Chart | Stats | Note | Facts | Findings | Pair | Folded


class Section(NamedTuple):
    title: str
    intro: str = ""
    blocks: Sequence[Block] = ()
    tone: str | None = None  # makes it a verdict: "success", "warning", "danger", or "" while there is none
    cautions: Sequence[str] = ()
    is_folded: bool = False  # only its title shows, until it is opened


def present(*blocks: Block | None) -> list[Block]:
    return [block for block in blocks if block]


def pair(*blocks: Block | None) -> Block | None:
    return Pair(found) if (found := present(*blocks)) else None


def folded(*sections: Section) -> list[Section]:
    return [section._replace(is_folded=True) for section in sections]


def flatten(sections: Sequence[Section]) -> Iterator[Block]:
    return _leaves([block for section in sections for block in section.blocks])


def _leaves(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from _leaves(block.blocks) if isinstance(block, Pair | Folded) else [block]


def tables_in(sections: Sequence[Section]) -> dict[str, Table]:
    return {block.key: block for block in flatten(sections) if isinstance(block, Table)}
