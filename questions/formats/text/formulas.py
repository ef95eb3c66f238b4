"""LaTeX formulas as MathML, which browsers draw without a script."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

LONGEST_FORMULA = 2_000
# The converter recurses without a limit, and overflowing its stack would end the process. Macros are off for that too.
MOST_COMMANDS_AND_BRACES = 400

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False, max_expansions=0)
# The content security policy forbids inline styles, so the stylesheet has a class for each that carries meaning.
_CLASSES = {
    "text-align: left": "left",
    "text-align: right": "right",
    "padding-left: 0": "tight-left",
    "padding-right: 0": "tight-right",
    **{f"border-{side}": f"rule-{side}" for side in ("top", "right", "bottom", "left")},
}


def convert(latex: str, is_displayed: bool) -> str:
    if latex.count("\\") + latex.count("{") > MOST_COMMANDS_AND_BRACES:
        raise LatexError(f"It has more than {MOST_COMMANDS_AND_BRACES} commands and braces. Split it in two.")
    return _CONVERTER.convert_with_local_state(latex, displaystyle=is_displayed)


def fault(latex: str) -> str:
    """Why the formula cannot be drawn, or "" if it can."""
    try:
        convert(latex, False)
    except LatexError as error:
        return re.sub(r"^\d+: ", "", str(error))
    return ""


def to_mathml(latex: str, is_displayed: bool) -> str:
    """A formula with a mistake in it shows as it was typed."""
    try:
        mathml = convert(latex, is_displayed)
    except LatexError:
        return f'<code class="unread-formula">{escape(latex)}</code>'
    return re.sub(r' style="([^"<>]*)"(?=[^<>]*>)', _without_style, mathml)


def _without_style(style: re.Match[str]) -> str:
    if colour := re.fullmatch(r"color:(#\w+);", style[1]):
        return f' mathcolor="{colour[1]}"'
    classes = " ".join(name for rule, name in _CLASSES.items() if rule in style[1])
    return f' class="{classes}"' if classes else ""
