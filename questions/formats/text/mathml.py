"""MathML in other people's files, as the LaTeX that questions are stored in."""

import re

from lxml.etree import _Element as Element

from ..xml import name_of

_SHAPES = {
    "msup": "{{{}}}^{{{}}}",
    "msub": "{{{}}}_{{{}}}",
    "msubsup": "{{{}}}_{{{}}}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
}
_CHARACTERS = str.maketrans(
    {mark: "\\" + mark for mark in "{}$%#&_"}
    | {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim "}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")
)
_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd", "semantics"}


class UnknownMathError(Exception):
    pass


def to_latex(math: Element) -> str:
    for annotation in math.iter("{*}annotation"):
        if "tex" in annotation.get("encoding", "").lower() and annotation.text:
            return annotation.text.strip()
    return _latex(math).strip()


def _latex(element: Element) -> str:
    name = name_of(element)
    if name in ("mi", "mn", "mo", "mtext", "ms"):
        return _token(name, "".join(element.itertext()))
    if name in ("annotation", "annotation-xml", "mphantom", "mspace"):
        return r"\ " if name == "mspace" and element.get("width") else ""
    parts = [_latex(child) for child in element.iterchildren("*")]
    if name in _ROWS:
        return "".join(parts)
    if name == "mfrac" and len(parts) == 2 and re.fullmatch(r"0[a-z]*", element.get("linethickness", "")):
        return r"{{{} \atop {}}}".format(*parts)
    if name in _SHAPES and len(parts) == (3 if name in ("msubsup", "munderover") else 2):
        return re.sub(r"^\{(\w)\}", r"\1", _SHAPES[name].format(*parts))
    match name:
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mfenced":
            opening, closing = (element.get(*side).translate(_CHARACTERS) for side in (("open", "("), ("close", ")")))
            return rf"\left{opening or '.'}{element.get('separators', ',')[:1].join(parts)}\right{closing or '.'}"
        case "mtr":
            return " & ".join(parts)
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    raise UnknownMathError(name)


def _token(name: str, text: str) -> str:
    latex = " ".join(text.split()).translate(_CHARACTERS)
    if name in ("mtext", "ms"):
        return rf"\text{{{text.translate(_CHARACTERS)}}}"
    return rf"\operatorname{{{latex}}}" if len(latex) > 1 and latex.isalpha() else latex
