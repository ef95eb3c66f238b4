"""Text as Moodle, Canvas and their like write it, to and from our Markdown."""

import re
from html import escape as escape_html

from lxml import etree

from .from_html import FORMULA, PIECE, Converter, formula_markdown, paragraph
from .quiz import Files, Quiz, no_files
from .record import printable
from .text import images, richtext
from .text.dialect import PARSER_WITH_HTML, parse
from .text.escaping import escape, unescape

_TAGS = """a abbr address applet article audio b big blockquote body br canvas caption center cite code col colgroup dd
    del dfn div dl dt em embed figcaption figure font h1 h2 h3 h4 h5 h6 head hr html i iframe img ins kbd label li link
    mark meta nobr object ol p param pre q s samp script section small source span strike strong style sub sup table
    tbody td template tfoot th thead tr track tt u ul var video wbr"""
_TAG = rf"(?:{'|'.join(_TAGS.split())}|\w+:\w+)"
# A browser would swallow the <String> of List<String>, which its author cannot have meant.
_STRAY_BRACKET = re.compile(rf"(<(math|svg)\b.*?(?:</\2>|\Z))|<(?!/?{_TAG}(?:\s[^<>]*)?/?>|!--|\?xml)", re.I | re.S)
_SIGN_OF_HTML = re.compile(rf"</(?:{_TAG}|math)>|<(?:br|hr|img)\b[^<>]*>|&(?:[a-z]{{2,8}}|#\w+);", re.IGNORECASE)
_MARKDOWN_PICTURE = re.compile(r"(?<!`)(`++).{1,30000}?\1|(?<!\\)!\[([^\]\n]{0,500})\]\(([^\s()]+)\)", re.DOTALL)


def from_plain(text: str) -> str:
    """Plain but for formulas, which these systems draw wherever they find their delimiters."""
    text = printable(text).strip()
    if "$" not in text and "\\" not in text:
        return escape(text)
    return paragraph(FORMULA.sub(PIECE, text), [formula_markdown(found) for found in FORMULA.finditer(text)])


def from_html(html: str, quiz: Quiz, files: Files = no_files) -> str:
    if "<" not in html and "&" not in html:
        return from_plain(" ".join(html.split()))
    html = _STRAY_BRACKET.sub(lambda found: found[1] or "&lt;", printable(html))
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    return Converter(quiz, files).markdown(etree.fromstring(f"<html><body>{html}".encode(), parser))


def from_markdown(markdown: str, quiz: Quiz, files: Files = no_files) -> str:
    return _MARKDOWN_PICTURE.sub(
        lambda found: found[0] if found[1] else quiz.picture(found[3], richtext.to_text(found[2], inline=True), files),
        markdown,
    )


def from_moodle(text: str, text_format: str, quiz: Quiz, files: Files = no_files) -> str:
    """Moodle's own "auto" format is text with line breaks, which may hold HTML."""
    if text_format == "html":
        return from_html(text, quiz, files)
    if text_format in ("plain", "plain_text"):
        return from_plain(text)
    if text_format == "markdown":
        text = from_markdown(text.strip(), quiz, files)
        if _SIGN_OF_HTML.search(text):
            return from_html(richtext.to_html(PARSER_WITH_HTML.parse(text), _escaped, images.SCHEME), quiz, files)
        return text
    if _SIGN_OF_HTML.search(text):
        return from_html(re.sub(r"(?<!>)\n(?!\s*<)", "<br>", text.strip()), quiz, files)
    return from_plain("\n".join(line.strip() for line in text.splitlines()))


def to_html(markdown: str, image_folder: str, *, inline: bool = False, formula: richtext.Formula | None = None) -> str:
    """Formulas are left in LaTeX for the other system to draw, unless `formula` writes them another way."""
    plain = unescape(markdown)
    if plain is None or "\n" in plain:
        html = richtext.to_html(parse(markdown, inline=inline), formula or _fenced_off, image_folder).strip()
    else:
        html = escape_html(plain, quote=False)
    if "$" not in html and "\\" not in html:
        return html
    # A tag within a delimiter stops it from being one, so that "$$" in ordinary text stays as it is.
    marks = re.compile(rf"{PIECE}([^{PIECE}]*){PIECE}|(<math.*?</math>|<[^>]*>)|\$(?=\$)|\\(?=[(\[])", re.DOTALL)
    return marks.sub(lambda found: found[1] or found[2] or f"<span>{found[0]}</span>", html)


def delimited(latex: str, is_displayed: bool) -> str:
    return rf"\[{latex}\]" if is_displayed else rf"\({latex}\)"


def _escaped(latex: str, is_displayed: bool) -> str:
    return escape_html(delimited(latex, is_displayed), quote=False)


def _fenced_off(latex: str, is_displayed: bool) -> str:
    return PIECE + _escaped(latex, is_displayed) + PIECE
