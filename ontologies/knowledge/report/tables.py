"""The report on tables, in a spreadsheet's words: what their rows and columns were taken for, and what to check."""

from collections.abc import Iterator
from typing import Any

from config.phrases import counted

from .. import layout
from ..display import Display
from ..index import Index
from ..layout import Holds
from ..terms import Literal
from ..vocabulary import RDFS
from .findings import Finding, finding, mentions
from .readiness import OPTIONS, has_few_links, namesakes

HOLDS_IN_WORDS = {
    Holds.THINGS: "things",
    Holds.CLASSES: "kinds",
    Holds.TEXT: "short text",
    Holds.SYMBOLS: "symbols",
    Holds.NUMBERS: "numbers",
    Holds.DATES: "dates",
    Holds.BOOLEANS: "yes or no",
    Holds.DEFINITIONS: "definitions",
    Holds.TRANSLATIONS: "translations",
    Holds.NOTES: "not asked about",
    Holds.NOTHING: "left out",
}


def findings_for_tables(display: Display) -> Iterator[Finding]:
    index = display.index
    sheets = [index.members(cls) for cls in layout.rows(index)]
    is_asked = any(column.holds not in (Holds.NOTES, Holds.NOTHING) for column in layout.columns(index).values())
    if max(map(len, sheets), default=0) < OPTIONS or not is_asked:
        advice = f"A question needs at least {OPTIONS} rows, and a column that tells them apart."
        yield finding("nothing_to_ask", "blocker", "There is too little here to ask about.", advice)
    elif has_few_links(index):
        message = "Rows share few things with each other, so the predicted difficulty will barely tell questions apart."
        yield finding("few_links", "note", message, "It is measured once learners have answered them.")
    if shared := [group for rows in sheets for group in namesakes(display, rows)]:
        yield finding(
            "shared_names",
            "warning",
            f"{sum(map(len, shared)):,} rows share a name. Those that cannot be told apart are not used.",
            "Give each a fuller name, such as “Portland, Maine”. If two are the same thing, make them one row.",
            mentions(display, (group[0] for group in shared)),
        )
    yield from (finding("reading", "oddity", note) for note in index.stated.notes)


def rows_read(index: Index) -> list[dict[str, Any]]:
    return [
        {
            "noun": _label(index, cls) if rows.has_noun else "",
            "named_by": rows.headings,
            "size": len(index.members(cls)),
        }
        for cls, rows in layout.rows(index).items()
    ]


def columns_read(index: Index) -> list[dict[str, Any]]:
    return [
        column._asdict() | {"iri": index.terms[prop], "facts": len(index.relation(prop))}
        for prop, column in sorted(layout.columns(index).items(), key=lambda item: item[1].position)
    ]


def rows_in_words(rows: dict[str, Any]) -> str:
    kind = f" of the kind “{rows['noun']}”" if rows["noun"] else ""
    naming = " and ".join(f"“{heading}”" for heading in rows["named_by"])
    return f"Read {counted(rows['size'], 'row', 'rows')}{kind}, {f'named by {naming}' if naming else 'with no names'}."


def column_in_words(column: dict[str, Any]) -> str:
    detail = column["unit"] or column["language"]
    holds = HOLDS_IN_WORDS[column["holds"]] + (f" in {detail}" if detail else "")
    return f"{holds}. {column['reason']}" if column["reason"] else holds


def _label(index: Index, cls: int) -> str:
    label = index.terms[min(index.values(cls, RDFS.label), default=cls)]
    return label.text if isinstance(label, Literal) else ""
