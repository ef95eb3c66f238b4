"""The formats, and what each can hold. Importing this loads no reader or writer."""

from typing import NamedTuple


class Format(NamedTuple):
    title: str
    extension: str
    purpose: str
    # The parts of a question, as `writing.losses` names them, that it has no place for.
    lacks: tuple[str, ...] = ()

    @property
    def is_binary(self) -> bool:
        return self.extension in ("zip", "xlsx")


_STATISTICS = ("ratings", "difficulties", "creators", "sources and scores")
_NOT_IN_TABLES = ("pictures", "sources and scores")
_NOT_IN_AIKEN = (
    "pictures",
    "formatting",
    "explanations",
    "feedback on options",
    "fixed options",
    "ids",
    "concepts",
    "tags",
)

FORMATS = {
    "moodle-xml": Format("Moodle XML", "xml", "The fullest way into Moodle.", _STATISTICS),
    "qti12": Format("QTI 1.2", "zip", "For Canvas.", _STATISTICS),
    "qti21": Format("QTI 2.1", "zip", "The standard that most other testing systems read.", _STATISTICS),
    "gift": Format("GIFT", "txt", "Text that you can edit, for Moodle.", ("fixed options", *_STATISTICS)),
    "aiken": Format("Aiken", "txt", "The simplest text: questions, options and keys.", _NOT_IN_AIKEN + _STATISTICS),
    "xlsx": Format("Excel workbook", "xlsx", "A row for each question.", _NOT_IN_TABLES),
    "csv": Format("CSV", "csv", "The same table, for any spreadsheet or statistics program.", _NOT_IN_TABLES),
    "jsonl": Format("JSON Lines", "jsonl", "For scripts, and for another Ontoquiz."),
}
# Of every format that is read, of which the last few are not written.
TITLES = {name: one.title for name, one in FORMATS.items()} | {
    "blackboard": "Blackboard’s upload text",
    "pool": "a Blackboard pool",
    "numbered": "numbered text",
    "word": "Word",
}
