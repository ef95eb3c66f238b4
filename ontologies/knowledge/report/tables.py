"""What the rows and columns of a source's tables were taken for."""

from typing import Any

from config.phrases import counted

from .. import layout
from ..index import Index
from ..layout import Holds
from ..terms import Literal
from ..vocabulary import RDFS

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
