"""Questions in. The format is told from the content, since file names say little: GIFT and Aiken are both .txt."""

import re
from collections.abc import Callable
from typing import NamedTuple

from lxml.etree import _Element as Element

from config.errors import InputError
from config.phrases import some_of
from tables import decode, is_workbook, read_sheets

from . import blackboard, columns, jsonl, table, xml
from .columns import Layout
from .moodle import aiken, gift, moodle_xml
from .qti import packages, qti12, qti21
from .quiz import Files, Quiz, by_reason, no_files
from .record import Record, printable
from .registry import TITLES
from .typed import lines, numbered, word

MOST_MEGABYTES = 100

_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xff\xfe]*<\0?(\?|!|quiz|questestinterop|(\w+:)?assessment|manifest|POOL|\w\0)")
_JSON = re.compile(r'\s*((#|//|```)[^\r\n]*+\s++){0,5}(\[\s*)?\{\s*"')
_AIKEN = re.compile(r"^[ \t]*ANSWER[ \t]*:[ \t]*\(?[A-Z]\b", re.IGNORECASE | re.MULTILINE)
_GIFT = re.compile(r"\{\s*([=~#}]|\d*:[A-Z]+:|(?i:T|F|TRUE|FALSE)\s*[#}])|^(\$CATEGORY:|::)", re.MULTILINE)
# A Canvas course has each quiz twice. This copy is the fuller, and the other is for any system.
_CANVAS_COPY = re.compile(r"(.*)non_cc_assessments/(.+)\.xml\.qti")
_PARTS_OF_PACKAGES = ("manifest", "assessmentTest", "quiz")


class Opened(NamedTuple):
    """A file whose format is known. `read` gives its questions; a table's layout can be shown even if that fails."""

    format: str
    read: Callable[[Quiz], None]
    table: "table.Table | None" = None


def open_file(file: str, data: bytes, layout: Layout) -> Opened:
    check_size(file, len(data))
    if is_workbook(data) or data.startswith(b"\xd0\xcf\x11\xe0"):
        return _table("xlsx", file, data, layout)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        package = packages.Package(file, data)
        return _word(package) if word.DOCUMENT in package else _package(package)
    if _XML.match(data):
        return _document(file, xml.parse(file, data))
    raw = decode(file, data)
    if _JSON.match(raw):
        return Opened("jsonl", lambda quiz: jsonl.read(raw, quiz))
    text = printable(raw)
    if not text.strip():
        raise InputError(f"{file}: it is empty.")
    if blackboard.is_upload_text(text) and not layout.roles:
        return Opened("blackboard", lambda quiz: blackboard.read_upload_text(text, quiz))
    if (separator := columns.header_separator(text)) or layout.roles:
        return _table("csv", file, data, layout, separator)
    is_gift = _GIFT.search(text) and not _AIKEN.search(text)
    if not is_gift and numbered.recognises(typed := lines.plain_lines(text)):
        return Opened("numbered", lambda quiz: numbered.read(typed, quiz))
    if _AIKEN.search(text):
        return Opened("aiken", lambda quiz: aiken.read(text, quiz))
    if is_gift:
        return Opened("gift", lambda quiz: gift.read(text, quiz))
    if re.search(r"([,;\t|]).*\1", text[:10_000]):
        return _table("csv", file, data, layout)
    raise _unknown(file)


def check_size(file: str, size: int) -> None:
    if size > MOST_MEGABYTES * 1_000_000:
        raise InputError(f"{file}: it is larger than {MOST_MEGABYTES} MB, which is the limit. Split it.")


def nothing_to_import(quiz: Quiz) -> InputError:
    reasons = "".join(
        f"\n{some_of(places)}: {reason}" for reason, places in list(by_reason(quiz.left_out).items())[:20]
    )
    return InputError(f"{quiz.file}: it has no question that can be imported.{reasons}")


def _unknown(file: str) -> InputError:
    *titles, last = TITLES.values()
    return InputError(f"{file}: this is not a file of questions in {', '.join(titles)} or {last}.")


def _table(name: str, file: str, data: bytes, layout: Layout, separator: str = "") -> Opened:
    opened = table.open_table(file, read_sheets(file, data, separator), layout)
    return Opened(name, lambda quiz: table.read(opened, quiz), opened)


def _word(package: packages.Package) -> Opened:
    typed = word.read_lines(package)
    if numbered.recognises(typed):
        return Opened("word", lambda quiz: numbered.read(typed, quiz, package.files_near(word.DOCUMENT)))
    if _AIKEN.search(text := printable("\n".join(line.text for line in typed))):
        return Opened("aiken", lambda quiz: aiken.read(text, quiz))
    raise InputError(f"{package.file}: no question in it has a number, and options lettered a), b) and so on.")


def _format_of(root: Element) -> str:
    if root.tag == "quiz" and root.find("quiz_type") is None:
        return "moodle-xml"
    return {"questestinterop": "qti12", "assessmentItem": "qti21", "POOL": "pool"}.get(xml.name_of(root), "")


def _read_document(root: Element, quiz: Quiz, document: str, files: Files, catalogue: qti21.Catalogue) -> None:
    match _format_of(root):
        case "moodle-xml":
            moodle_xml.read(root, quiz)
        case "qti12":
            qti12.read(root, quiz, document, files)
        case "pool":
            blackboard.read_pool(root, quiz, document, files)
        case "qti21":
            qti21.read(root, quiz, document, files, catalogue)


def _document(file: str, root: Element) -> Opened:
    if name := _format_of(root):
        return Opened(name, lambda quiz: _read_document(root, quiz, "", no_files, qti21.Catalogue()))
    if xml.name_of(root) in _PARTS_OF_PACKAGES:
        raise InputError(f"{file}: this part of a QTI package holds no questions. Import the whole package, as a zip.")
    raise _unknown(file)


def _package(package: packages.Package) -> Opened:
    """A document that cannot be read is listed, and the others are still imported."""
    catalogue, roots, faults = qti21.Catalogue(), {}, {}
    for document in package.documents:
        try:
            root = xml.parse(document, package.read(document))
        except InputError as error:
            # Blackboard's documents end in .dat, as anything else may.
            if not document.endswith(".dat") or _XML.match(package.read(document)):
                faults[document] = str(error)
            continue
        if _format_of(root):
            roots[document] = root
        else:
            catalogue.learn(root, document)
    if not roots:
        raise InputError(
            " ".join([f"{package.file}: the zip file holds no QTI questions.", *list(faults.values())[:3]])
        )

    for document, root in list(roots.items()):
        if (found := _CANVAS_COPY.fullmatch(document)) and root.find(".//{*}item") is not None:
            roots.pop(f"{found[1]}{found[2]}/assessment_qti.xml", None)

    def read_all(quiz: Quiz) -> None:
        for document, fault in faults.items():
            quiz.leave_out(document, fault)
        for document in dict.fromkeys([*catalogue.concepts, *roots]):
            if document in roots:
                _read_document(roots[document], quiz, document, package.files_near(document), catalogue)
            elif document not in faults:
                quiz.leave_out(document, "The package’s test lists this item, but it is not in the zip file.")
        if any(map(_CANVAS_COPY.fullmatch, roots)):
            _leave_out_copies(quiz)

    return Opened(_format_of(next(iter(roots.values()))), read_all)


def _leave_out_copies(quiz: Quiz) -> None:
    """A Canvas course has a quiz's question in a bank too."""
    first: dict[object, Record] = {}
    for record in quiz.records:
        if first.setdefault((record.stem, *record.options, record.answer), record) is not record:
            quiz.leave_out(record.place, "It repeats an earlier question in the file.")
    quiz.records = list(first.values())
