"""Facts from notes as a workbook, which is then a source like any other.

The quotations are a sheet of it that gives no facts. So they go wherever the source does: into its next version, a copy
of its course, a backup.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from questions.assistant.tasks.facts import Fact
from tables import read_sheets
from tables.writing import write_workbook

QUOTATIONS = "Quotations from the notes"
HEADINGS = ["Kind", "Name", "Property", "Value", "Quotation"]
LONGEST_TAB = 27  # Excel allows 31 characters, and some are left for a number


def workbook_of(facts: Sequence[Fact]) -> tuple[bytes, list[dict[str, Any]]]:
    """The file, with a sheet for each kind, and how to read it."""
    facts = _spelt_alike(facts)
    grids: dict[str, list[Sequence[str]]] = {}
    choices: list[dict[str, Any]] = [{"sheet": QUOTATIONS, "skip": True}]
    for kind in dict.fromkeys(fact.kind for fact in facts):
        tab = _tab_for(kind, [QUOTATIONS, *grids])
        grids[tab] = _table([fact for fact in facts if fact.kind == kind])
        layout = {"headings": True, "transposed": False, "fill": False}
        choices.append({"sheet": tab, "class": kind.lower(), "names": [kind], **layout})
    return write_workbook(grids | {QUOTATIONS: [HEADINGS, *facts]}), choices


def quoted_facts(file: str, data: bytes) -> list[Fact]:
    sheets = (sheet for sheet in read_sheets(file, data) if (sheet.name, sheet.header) == (QUOTATIONS, HEADINGS))
    return [Fact(*row.cells) for sheet in sheets for row in sheet.rows]


def _spelt_alike(facts: Iterable[Fact]) -> list[Fact]:
    """By the first spelling of each name, whatever its case. A semicolon or a bar would split a value."""
    first: dict[tuple[int, str], str] = {}
    return [
        Fact._make(
            [
                *(first.setdefault((place, name.casefold()), name) for place, name in enumerate(fact[:3])),
                re.sub(r"\s*[;|]", ",", fact.value),
                fact.quote,
            ]
        )
        for fact in facts
    ]


def _table(facts: Sequence[Fact]) -> list[Sequence[str]]:
    headings = list(dict.fromkeys(fact.property for fact in facts))
    rows: dict[str, dict[str, dict[str, str]]] = {}
    for fact in facts:
        rows.setdefault(fact.thing, {}).setdefault(fact.property, {}).setdefault(fact.value.casefold(), fact.value)
    cells = ([thing, *("; ".join(row.get(name, {}).values()) for name in headings)] for thing, row in rows.items())
    return [[facts[0].kind, *headings], *cells]


def _tab_for(kind: str, taken: Sequence[str]) -> str:
    name = " ".join(re.sub(r"[^\w ]", " ", kind).split())[:LONGEST_TAB].strip() or "Things"
    return f"{name} {len(taken)}" if name.casefold() in map(str.casefold, taken) else name
