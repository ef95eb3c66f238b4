"""The lines of a Word document, with the numbers and letters that Word's lists only draw."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import count
from string import ascii_lowercase

from lxml.etree import _Element as Element

from questions.formats import xml
from questions.formats.qti.packages import Package

from .lines import PICTURE, Line, Look

DOCUMENT = "word/document.xml"
_OFF = ("0", "false", "none")
_TAGS = {"b": "b", "i": "i", "u": "u", "highlight": "mark"}
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LOSSES = {
    "oMath": "An equation has lost its layout.",
    "object": "An embedded equation or object is dropped.",
    "sym": "A character from a symbol font is dropped.",
}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


def read_lines(package: Package) -> list[Line]:
    return list(_Document(package).lines())


def _attribute(element: Element | None, name: str = "val") -> str:
    found = () if element is None else element.attrib.items()
    return next((str(value) for key, value in found if str(key).rpartition("}")[2] == name), "")


class _Document:
    def __init__(self, package: Package) -> None:
        def part(name: str, tag: str) -> list[Element]:
            return xml.parse(package.file, package.read(name)).findall(f"{{*}}{tag}") if name in package else []

        self.bodies = part(DOCUMENT, "body")
        self.targets = {one.get("Id"): one.get("Target", "") for one in part("word/_rels/document.xml.rels", "*")}
        self.styles = {_attribute(style, "styleId"): style for style in part("word/styles.xml", "style")}
        self.lists = _Lists(part("word/numbering.xml", "*"))
        self.numbers = count(1)

    def lines(self) -> Iterator[Line]:
        for body in self.bodies:
            yield from self._blocks(body)

    def _blocks(self, holder: Element) -> Iterator[Line]:
        for block in holder:
            match xml.name_of(block):
                case "p":
                    yield from self._paragraph(block)
                case "tr":
                    yield from self._row(block)
                case "tbl" | "sdt" | "sdtContent" | "ins" | "customXml":
                    yield from self._blocks(block)

    def _row(self, row: Element) -> Iterator[Line]:
        """Test banks set options out in tables, with a letter in one cell and its text in the next."""
        cells = [[line for line in self._blocks(cell) if line.text.strip()] for cell in row.iterchildren("{*}tc")]
        lines = [line for cell in cells for line in cell]
        if len(lines) > 1 and all(len(cell) <= 1 for cell in cells):
            looks = [look for line in lines for look in (*line.looks, Look())][:-1]
            text, loss = "\t".join(line.text for line in lines), max(line.loss for line in lines)
            lines = [Line(lines[0].number, text, looks, loss, is_in_table=True)]
        yield from lines

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        text = self._label(paragraph)
        looks, number = [Look()] * len(text), next(self.numbers)
        for characters, look in self._runs(paragraph):
            text += characters
            looks += [look] * len(characters)
        lost = (xml.name_of(part) for part in paragraph.iter(*(f"{{*}}{name}" for name in _LOSSES)))
        loss, start = _LOSSES.get(next(lost, ""), ""), 0
        for part in text.replace("\xa0", " ").split("\n"):
            yield Line(number, part, looks[start : start + len(part)], loss)
            start += len(part) + 1

    def _label(self, paragraph: Element) -> str:
        style = self.styles.get(_attribute(paragraph.find("{*}pPr/{*}pStyle")))
        for holder in (paragraph, style):
            if holder is not None and (numbering := holder.find("{*}pPr/{*}numPr")) is not None:
                return self.lists.label(*(_attribute(numbering.find(f"{{*}}{name}")) for name in ("numId", "ilvl")))
        return ""

    def _runs(self, paragraph: Element) -> Iterator[tuple[str, Look]]:
        for run in paragraph.iter("{*}r"):
            # Tracked deletions, and a text box's second copy for older programs.
            if next(run.iterancestors("{*}del", "{*}moveFrom", "{*}Fallback"), None) is not None:
                continue
            look = Look(self._tags(run))
            for part in run:
                if (name := xml.name_of(part)) == "t" or name in _CHARACTERS:
                    yield _CHARACTERS.get(name) or part.text or "", look
                elif name in ("drawing", "pict", "AlternateContent") and (picture := self._picture(part)):
                    yield PICTURE, Look(picture=picture)

    def _tags(self, run: Element) -> frozenset[str]:
        style = self.styles.get(_attribute(run.find("{*}rPr/{*}rStyle")))
        settings = {
            xml.name_of(setting): _attribute(setting)
            for holder in (style, run)
            if holder is not None
            for setting in holder.iterfind("{*}rPr/*")
        }
        tags = {tag for name, tag in _TAGS.items() if settings.get(name, "0") not in _OFF}
        if _is_coloured(settings.get("color", "")):
            tags.add("mark")
        return frozenset(filter(None, [*tags, _SCRIPTS.get(settings.get("vertAlign", ""))]))

    def _picture(self, drawing: Element) -> str:
        for image in drawing.iter("{*}blip", "{*}imagedata"):
            target = self.targets.get(_attribute(image, "embed") or _attribute(image, "id"), "")
            description = _attribute(drawing.find(".//{*}docPr"), "descr")
            return f'<img src="{escape(target)}" alt="{escape(description)}">'
        return ""


def _is_coloured(colour: str) -> bool:
    """Text pasted from the web is often a dark grey."""
    try:
        channels = bytes.fromhex(colour)
    except ValueError:
        return False
    return bool(channels) and max(channels) - min(channels) > 80


class _Lists:
    """Lists that share a definition count on together, unless one restarts it."""

    def __init__(self, numbering: list[Element]) -> None:
        self.definitions = {_attribute(one, "abstractNumId"): one for one in numbering if xml.name_of(one) != "num"}
        self.unused = {_attribute(one, "numId"): one for one in numbering if xml.name_of(one) == "num"}
        self.names = {key: _attribute(one.find("{*}abstractNumId")) for key, one in self.unused.items()}
        self.counts: dict[str, dict[str, int]] = defaultdict(dict)

    def label(self, list_id: str, level: str) -> str:
        if (name := self.names.get(list_id)) not in self.definitions:
            return ""
        level, counts = level or "0", self.counts[name]
        own = next((one for one in self.definitions[name].iterfind("{*}lvl") if _attribute(one, "ilvl") == level), None)
        if own is None:
            return ""
        if (fresh := self.unused.pop(list_id, None)) is not None:
            for restart in fresh.iterfind("{*}lvlOverride/{*}startOverride"):
                counts[_attribute(restart.getparent(), "ilvl")] = int(xml.number(_attribute(restart)[:6])) - 1
        counts[level] = counts.get(level, int(xml.number(_attribute(own.find("{*}start"))[:6] or "1")) - 1) + 1
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]
        return _written(_attribute(own.find("{*}numFmt")), counts[level])


def _written(kind: str, number: int) -> str:
    if kind.endswith("Letter"):
        return f"{ascii_lowercase[(number - 1) % 26]}) "
    if kind.endswith("Roman"):
        return f"{_ROMAN[(number - 1) % 10].upper()}. "
    return {"bullet": "• ", "none": ""}.get(kind, f"{number}. ")
