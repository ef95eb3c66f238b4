"""The HTML of other systems' questions as Markdown: what it says is kept, and how it was styled is not."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Element

from .quiz import Files, Quiz, link_target
from .record import printable
from .text import mathml, richtext
from .text.escaping import escape
from .xml import name_of

# Until a paragraph is escaped, control characters stand for its markup: any finished piece, and emphasis.
PIECE = "\0"
STRONG, EMPHASIS = "\1\2", "\3\4"
_STARS = str.maketrans({"\1": "**", "\2": "**", "\3": "*", "\4": "*"})
_NO_STARS = dict.fromkeys(range(1, 5))

# How Moodle and Canvas mark a formula in running text.
FORMULA = re.compile(
    r"\\\(((?:[^\\]|\\[^()]){1,2000}+)\\\)|\$\$(.{1,2000}?)\$\$|\\\[((?:[^\\]|\\[^\[\]]){1,2000}+)\\\]", re.DOTALL
)

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_PAIRED = {"sub": "sub", "sup": "sup", "u": "u", "ins": "u", "s": "del", "strike": "del", "del": "del"}
_PARAGRAPHS = {*_HEADINGS, "p", "div", "hr", "li", "dt", "dd", "center", "figure", "figcaption", "section", "prompt"}
_UNSEEN = {"script", "style", "head", "template"}
_MEDIA = {"audio", "video", "iframe", "embed", "object", "svg", "canvas", "applet"}

Styles = frozenset[str]


class Converter:
    def __init__(self, quiz: Quiz, files: Files) -> None:
        self.quiz, self.files = quiz, files
        self.blocks: list[str] = []
        self.line: list[str] = []
        self.pieces: list[str] = []

    def markdown(self, element: Element) -> str:
        """Of what is inside the element."""
        inner = Converter(self.quiz, self.files)
        inner._contents(element, frozenset())
        inner._end_paragraph()
        return "\n\n".join(inner.blocks)

    def _contents(self, element: Element, styles: Styles) -> None:
        self._text(element.text, styles)
        for child in element:
            if isinstance(child.tag, str):
                self._element(child, name_of(child), styles)
            self._text(child.tail, styles)

    def _text(self, text: str | None, styles: Styles) -> None:
        if text:
            text = FORMULA.sub(lambda found: self._piece(formula_markdown(found)), printable(text))
            self._add(re.sub(r"[ \t\n]+", " ", text), styles)

    def _add(self, text: str, styles: Styles) -> None:
        for marks in (EMPHASIS, STRONG):
            text = text.join(marks) if marks in styles else text
        self.line.append(text)

    def _piece(self, markdown: str) -> str:
        self.pieces.append(markdown)
        return PIECE

    def _element(self, element: Element, name: str, styles: Styles) -> None:
        look = f"{element.get('style', '')} {element.get('class', '')}".replace(": ", ":")
        if name in _UNSEEN or ("display:none" in look and element.find(".//{*}math") is None):
            return
        if name == "br":
            self.line.append("\n")
        elif (piece := self._inline_piece(element, name)) is not None:
            self.line.append(self._piece(piece) if piece else "")
        elif (block := self._block(element, name)) is not None:
            self._end_paragraph()
            self.blocks += [block] if block else []
        elif name in _PARAGRAPHS:
            self._end_paragraph()
            self._contents(element, styles | _styles(name, look))
            self._end_paragraph()
        elif tag := _PAIRED.get(name) or ("u" if "underline" in look else "del" if "line-through" in look else ""):
            self.line.append(self._piece(f"<{tag}>"))
            self._contents(element, styles | _styles(name, look))
            self.line.append(self._piece(f"</{tag}>"))
        else:
            self._contents(element, styles | _styles(name, look))

    def _inline_piece(self, element: Element, name: str) -> str | None:
        if name == "img" or (name == "object" and element.get("type", "").startswith("image/")):
            return self._picture(element)
        if name == "math":
            return self._math(element)
        if name in ("code", "tt", "kbd", "samp") and element.find(".//{*}br") is None:
            return _code(" ".join(_raw_text(element).split()))
        if name == "a" and (address := element.get("href", "").strip()) and not address.startswith("#"):
            return self._link(element, address)
        if name in _MEDIA:
            self.quiz.note("Sound, video or an embedded drawing is dropped.", matters=True)
            return "[missing media]"
        return None

    def _picture(self, element: Element) -> str:
        address, description = (element.get("src") or element.get("data", "")).strip(), element.get("alt", "")
        if "equation_image" in element.get("class", ""):  # Canvas draws formulas as pictures.
            latex = element.get("data-equation-content") or element.get("title") or description.removeprefix("LaTeX:")
            return as_formula(latex, False)
        if element.get("aria-hidden") == "true" and "math" in element.get("class", ""):  # It repeats some MathML.
            return ""
        # Editors fill in the file's name, and "right.png" would give the key away.
        is_file_name = re.search(r"\.(png|jpe?g|gif|webp|bmp|svg)$", description, re.IGNORECASE)
        return self.quiz.picture(address, "" if is_file_name else description, self.files)

    def _math(self, element: Element) -> str:
        try:
            return as_formula(mathml.to_latex(element), element.get("display") == "block")
        except mathml.UnknownMathError as error:
            self.quiz.note(f"A formula is dropped: MathML’s <{error}> cannot be converted.", matters=True)
            return "[missing formula]"

    def _link(self, element: Element, address: str) -> str | None:
        if not address.startswith(("http://", "https://", "mailto:")):
            name = unquote(address.rpartition("/")[2])[:80]
            self.quiz.note(f"The link to “{name}” is dropped: only pictures can be attached.", matters=True)
            return None
        text = "".join(element.itertext())
        if element.find(".//{*}img") is not None or not text.strip():
            return None
        label = " ".join(self.markdown(element).split())
        label = label if "$" in label or "`" in label else label.replace("[", "&#91;").replace("]", "&#93;")
        return f"{' ' * text[0].isspace()}[{label}]({link_target(address)}){' ' * text[-1].isspace()}"

    def _block(self, element: Element, name: str) -> str | None:
        match name:
            case "pre" | "code" | "tt" | "kbd" | "samp":
                return _fenced(element)
            case "blockquote":
                return re.sub(r"(?m)^", "> ", text) if (text := self.markdown(element)) else ""
            case "ul" | "ol":
                return "\n".join(self._items(element, name))
            case "table":
                return self._table(element)
        return None

    def _items(self, element: Element, name: str) -> Iterator[str]:
        start = element.get("start", "")
        number = int(start) if re.fullmatch(r"[0-9]{1,6}", start) else 1
        if (element.text or "").strip():
            yield escape(" ".join(printable(element.text).split()))
        for item in element.iterchildren("*"):
            marker = f"{number}. " if name == "ol" else "- "
            if name_of(item) in ("ul", "ol"):
                yield re.sub(r"(?m)^", " " * len(marker), self._block(item, name_of(item)) or "")
            elif text := self.markdown(item):
                yield marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), text)
                number += 1
        if name == "ol" and re.search(r"^[aAiI] |alpha|roman|latin", f"{element.get('type')} {element.get('style')}"):
            self.quiz.note("A list with letters or Roman numerals is numbered 1, 2, 3 instead.", matters=True)

    def _table(self, table: Element) -> str:
        rows = [row for row in table.iter("{*}tr") if next(row.iterancestors("{*}table")) is table and len(row)]
        grid = [[text for cell in row.iterchildren("{*}td", "{*}th") for text in self._cell(cell)] for row in rows]
        captions = [text for caption in table.iterchildren("{*}caption") if (text := self.markdown(caption))]
        if not any(grid):
            return "".join(captions)
        width = max(map(len, grid))
        heading = grid.pop(0) if rows[0].find("{*}td") is None else []
        lines = [f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in (heading, ["---"] * width, *grid)]
        return "\n\n".join([*captions, "\n".join(lines)])

    def _cell(self, cell: Element) -> list[str]:
        if cell.get("rowspan", "1") != "1":
            self.quiz.note("A table has cells merged down a column, so its columns may have shifted.", matters=True)
        span = cell.get("colspan", "")
        text = " ".join(self.markdown(cell).split()).replace("|", r"\|")
        return [text] + [""] * (int(span) - 1 if re.fullmatch(r"[0-9]{1,2}", span) else 0)

    def _end_paragraph(self) -> None:
        text, pieces = _tidy("".join(self.line)), self.pieces
        self.line, self.pieces = [], []
        if text:
            self.blocks.append(paragraph(text, pieces))


def formula_markdown(found: re.Match[str]) -> str:
    return as_formula(found[1] or found[2] or found[3], is_displayed=not found[1])


def as_formula(latex: str, is_displayed: bool) -> str:
    latex = (latex if "%" in latex else latex.replace("\n", " ")).replace("\xa0", " ").strip()
    if not latex:
        return ""
    if latex.endswith("\\"):
        latex += " {}"
    return f"$${latex}$$" if is_displayed else rf"\({latex}\)" if "$" in latex else f"${latex}$"


def paragraph(text: str, pieces: list[str]) -> str:
    """Escape the text, and put the markup in its places."""
    first, *rest = escape(text).split(PIECE)
    markdown = first
    for piece, following in zip(pieces, rest, strict=True):
        if re.fullmatch(r"\$[^$]+\$", piece) and following[:1].isdigit():
            piece = rf"\({piece[1:-1]}\)"
        if piece.startswith("[") and markdown.endswith("!"):
            markdown = markdown[:-1] + r"\!"
        if piece.startswith("`") and markdown.rstrip(STRONG + EMPHASIS).endswith("`"):
            piece = "<u></u>" + piece  # Nothing to see, but it keeps two runs of backticks apart.
        markdown += piece + following
    if "\1" not in markdown and "\3" not in markdown:
        return markdown
    starred, bare = markdown.translate(_STARS), markdown.translate(_NO_STARS)
    # Markdown cannot start or end emphasis everywhere that HTML can, and would then show its stars.
    is_risky = re.search(r"\S[\1\3]\W|\W[\2\4]\S|[\2\4][\1\3]", markdown)
    return (
        bare if is_risky and richtext.to_text(starred, inline=True) != richtext.to_text(bare, inline=True) else starred
    )


def _tidy(text: str) -> str:
    """Emphasis hugs its words, and spaces collapse as in a browser, except hard ones that indent a line."""
    for _ in (STRONG, EMPHASIS) if re.search(r"[\1\3]", text) else ():
        text = re.sub(r"([\1\3]+)(\s+)", r"\2\1", text)
        text = re.sub(r"(?<!\s)(\s+)([\2\4]+)", r"\2\1", text)
        text = re.sub("\1\2|\3\4|\2( *)\1|\4( *)\3", lambda found: found[1] or found[2] or "", text)
    lines = (re.sub(r"(?<=\S)[ \xa0]+", " ", line).lstrip(" ").rstrip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _styles(name: str, look: str) -> set[str]:
    is_strong = name in _HEADINGS or name in ("b", "strong") or re.search(r"font-weight:(bold|[6-9]00)", look)
    styles = {STRONG} if is_strong and "font-weight:normal" not in look else set()
    return styles | {EMPHASIS} if name in ("i", "em", "cite", "var") or "font-style:italic" in look else styles


def _raw_text(element: Element) -> str:
    for line_break in element.iter("{*}br"):
        line_break.text = "\n"
    return printable(etree.tostring(element, method="text", encoding="unicode", with_tail=False)).replace("\xa0", " ")


def _backticks(code: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", code))])


def _code(code: str) -> str:
    ticks, padding = _backticks(code, 1), " " * ("`" in code)
    return code and f"{ticks}{padding}{code}{padding}{ticks}"


def _fenced(element: Element) -> str:
    code = _raw_text(element).lstrip("\n").rstrip()
    language = re.search(r"language-([\w+#-]+)", " ".join(part.get("class", "") for part in element.iter("*")))
    fence = _backticks(code, 3)
    return code and f"{fence}{language[1] if language else ''}\n{code}\n{fence}"
