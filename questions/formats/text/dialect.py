"""The Markdown of questions: CommonMark with tables and formulas, and without HTML or rules."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .formulas import LONGEST_FORMULA

# What Markdown has no marks for. Any other tag is text, and so is one of these without its partner.
PAIRED_TAGS = ("sub", "sup", "u", "del")

_LATEX = rf"((?:[^\\$]|\\.){{1,{LONGEST_FORMULA}}}?)"
_LATEX_WITH_DOLLARS = rf"((?:[^\\]|\\[^(\[]){{1,{LONGEST_FORMULA}}}?)"
# A single dollar must touch its formula and have no digit after it, so that "$5 or $6" stays money.
_INLINE_FORMULA = re.compile(rf"\$(?!\s){_LATEX}(?<!\s)\$(?!\d)|\\\({_LATEX_WITH_DOLLARS}\\\)", re.DOTALL)
_DISPLAYED_FORMULA = re.compile(rf"\$\${_LATEX_WITH_DOLLARS}\$\$|\\\[{_LATEX_WITH_DOLLARS}\\\]", re.DOTALL)
_TAG = re.compile(rf"<(/?)({'|'.join(PAIRED_TAGS)})>")
_BLANK = re.compile(r"_{3,}")


def parse(markdown: str, *, inline: bool = False) -> list[Token]:
    """With `inline`, a single line is never a list or a quotation: the option "> 5" means what it says."""
    return PARSER.parseInline(markdown) if inline and "\n" not in markdown else PARSER.parse(markdown)


def _formula(state: StateInline, silent: bool) -> bool:
    displayed = _DISPLAYED_FORMULA.match(state.src, state.pos, state.posMax)
    found = displayed or _INLINE_FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("formula", "math", 0)
        token.content, token.block = (found[1] or found[2]).strip(), bool(displayed)
    state.pos = found.end()
    return True


def _formula_lines(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A displayed formula is one paragraph, even if a line of it starts as a list would."""
    start = state.bMarks[line] + state.tShift[line]
    found = _DISPLAYED_FORMULA.match(state.src, start, state.eMarks[end - 1])
    if not found or "\n" not in found[0]:
        return False
    if not silent:
        state.line = line + found[0].count("\n") + 1
        state.push("paragraph_open", "p", 1)
        text = state.push("inline", "", 0)
        text.content, text.children = state.getLines(line, state.line, state.blkIndent, False).strip(), []
        state.push("paragraph_close", "p", -1)
    return True


def _paired_tag(state: StateInline, silent: bool) -> bool:
    tag = _TAG.match(state.src, state.pos, state.posMax)
    if not tag or not (f"<{tag[2]}>" in state.src[: state.pos] if tag[1] else f"</{tag[2]}>" in state.src[state.pos :]):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = tag[0]
    state.pos = tag.end()
    return True


def _blank(state: StateInline, silent: bool) -> bool:
    """Three underscores or more are a gap to fill in, never emphasis."""
    blank = _BLANK.match(state.src, state.pos, state.posMax)
    if not blank:
        return False
    if not silent:
        state.pending += blank[0]
    state.pos = blank.end()
    return True


def _parser(*, html: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": html}).enable("table")
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.inline.ruler.before("emphasis", "blank", _blank)
    parser.inline.ruler.before("autolink", "paired_tag", _paired_tag)
    parser.block.ruler.before("fence", "formula_lines", _formula_lines, {"alt": ["paragraph"]})
    return parser.disable(["lheading", "hr", "reference"])


PARSER = _parser(html=False)
# Only for importing Moodle's Markdown, which may hold HTML.
PARSER_WITH_HTML = _parser(html=True)
