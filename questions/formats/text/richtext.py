"""A question's Markdown as HTML that is safe to put in a page, or as plain text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from html import escape

import nh3
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from . import formulas, images
from .dialect import PAIRED_TAGS, PARSER, parse
from .escaping import unescape

Formula = Callable[[str, bool], str]

# Enough for every stem and option of the tests that one installation gives at a time.
CACHED_TEXTS = 20_000

_HTML = "a blockquote br code em img li ol p pre strong table tbody td th thead tr ul"
_MATHML = """math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace
    msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_MATHML_ATTRIBUTES = """accent accentunder class columnspan depth display displaystyle form height largeop linethickness
    lspace mathcolor mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy symmetric voffset
    width"""
# The parser lets no HTML through. This is a second line of defence, and closes tags that were opened out of order.
_SANITISER = nh3.Cleaner(
    tags={*_HTML.split(), *PAIRED_TAGS, *_MATHML.split()},
    attributes={"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}, "code": {"class"}}
    | {tag: {"aria-label", *_MATHML_ATTRIBUTES.split()} for tag in _MATHML.split()},
    set_tag_attribute_values={"a": {"target": "_blank"}},
    link_rel="noopener noreferrer nofollow",
    url_schemes={"http", "https", "mailto"},
)


@lru_cache(CACHED_TEXTS)
def render(markdown: str, inline: bool = False) -> str:
    """For our own pages. `inline` is for options: a single line gets no paragraph around it."""
    formula = _named_formula if inline else formulas.to_mathml
    return _SANITISER.clean(to_html(parse(markdown, inline=inline), formula, images.ADDRESS))


def _named_formula(latex: str, is_displayed: bool) -> str:
    """A radio button takes its name from its label's text, and MathML alone gives it none."""
    return formulas.to_mathml(latex, is_displayed).replace("<math", f'<math aria-label="{escape(latex)}"', 1)


def to_html(tokens: Sequence[Token], formula: Formula, image_folder: str) -> str:
    """Each quiz format has its own way to write a formula, and its own place for pictures."""
    return _RENDERER.render(tokens, PARSER.options, {"formula": formula, "folder": image_folder})


def to_text(markdown: str, *, inline: bool = False, formula: Formula = lambda latex, _: latex) -> str:
    """Without formatting. A picture becomes its description."""
    text = unescape(markdown)
    return "".join(_words(parse(markdown, inline=inline), formula)).strip() if text is None else text


@lru_cache(CACHED_TEXTS)
def summary(markdown: str, inline: bool = False) -> str:
    """One line of plain text, for lists. It is not HTML, so it still needs escaping."""
    return " ".join(to_text(markdown, inline=inline).split())


def is_formatted(markdown: str) -> bool:
    """Whether it has more than words, formulas and pictures."""
    return unescape(markdown) is None and any(
        token.type not in ("text", "formula", "image") for token in PARSER.parseInline(markdown)[0].children or ()
    )


def faults(markdown: str) -> list[str]:
    """What will not show as its author meant."""
    found = []
    if re.search(r"\$|\\[(\[]|!\[", markdown):
        for token in (child for block in parse(markdown) for child in block.children or ()):
            if token.type == "formula" and (fault := formulas.fault(token.content)):
                found.append(f"The formula “{token.content[:60]}” cannot be drawn, and shows as typed: {fault}")
            elif token.type == "image" and not images.name_in(str(token.attrs["src"])):
                found.append("A picture is on another site. It shows as a link, since nothing is fetched from outside.")
    return found


def _words(tokens: Sequence[Token], formula: Formula) -> Iterator[str]:
    for token in tokens:
        match token.type:
            case "inline":
                yield from _words(token.children or [], formula)
            case "text" | "text_special" | "code_inline" | "code_block" | "fence":
                yield token.content
            case "formula":
                yield formula(token.content, token.block)
            case "image":
                yield f"[{_description(token) or 'picture'}]"
            case "html_inline":
                yield {"<sup>": "^", "<sub>": "_"}.get(token.content, "")
            case "list_item_open":
                yield f"{token.info}{token.markup} "
            case "td_close" | "th_close":
                yield " | "
            case "softbreak" | "hardbreak" | "paragraph_close" | "heading_close" | "tr_close":
                yield "\n"


def _description(image: Token) -> str:
    return "".join(_words(image.children or [], lambda latex, _: latex))


class _Renderer(RendererHTML):
    """The library calls the method that has a token's name."""

    def formula(self, tokens: Sequence[Token], index: int, options: object, env: dict) -> str:
        return env["formula"](tokens[index].content, tokens[index].block)

    def image(self, tokens: Sequence[Token], index: int, options: object, env: dict) -> str:  # type: ignore[override]
        address, description = str(tokens[index].attrs["src"]), escape(_description(tokens[index]))
        if name := images.name_in(address):
            return f'<img src="{env["folder"]}{name}" alt="{description or images.NO_DESCRIPTION}"/>'
        label = f"[{description or images.NO_DESCRIPTION}]"
        return f'<a href="{escape(address)}">{label}</a>' if re.match("https?://", address) else label

    def heading_open(self, *_: object) -> str:
        """A question has no place in its page's outline."""
        return "<p><strong>"

    def heading_close(self, *_: object) -> str:
        return "</strong></p>\n"

    def softbreak(self, *_: object) -> str:
        return "<br/>"

    hardbreak = softbreak  # type: ignore[assignment]


_RENDERER = _Renderer()
