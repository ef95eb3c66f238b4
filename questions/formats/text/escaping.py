"""Between plain text and the Markdown that shows it, with few backslashes, since authors edit the result."""

import re

_PUNCTUATION = r"[!-/:-@\[-`{-~]"
_MEANINGFUL = re.compile(
    rf"""
      [$`]
    | \\(?={_PUNCTUATION}|[\0-\4]|$)            # control characters stand for markup while HTML is converted
    | (?<![^\n][ ])\* | \*(?![ ])               # a star between spaces is only a star
    | (?<![^\W_])(?<!_)__?(?=[^\s_])            # underscores that could open emphasis
    | <(?=[^\s<>]+>) | &(?=\#?\w+;)
    | ^(?: > | \#(?=\#*(?:\s|$)) | [-+](?=\s|$) | ~(?=~~) | [-|:](?=[-|:\ \t]*+$) )    # a heading, list, fence or table
    """,
    re.MULTILINE | re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?:\s|$))", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_ESCAPED = re.compile(rf"\\({_PUNCTUATION})|&#93;(?=\()|^\xa0+", re.MULTILINE)
_ORDINARY = re.compile(r"([^\W\d_][^\n$`\\*_<&\]]*)?")


def escape(text: str) -> str:
    """Markdown that shows the text as it is."""
    if _ORDINARY.fullmatch(text):
        return text
    text = _INDENT.sub(lambda indent: "\xa0" * len(indent[0].expandtabs(4)), text)
    text = _MEANINGFUL.sub(lambda marks: "\\" + "\\".join(marks[0]), text)
    # A link is broken by an entity, because a backslash before a bracket would start a formula.
    return _LIST_NUMBER.sub(r"\1\\", text).replace("](", "&#93;(")


def unescape(markdown: str) -> str | None:
    """The text that `escape` would turn into this, or None if there may be formatting in it."""
    if _ORDINARY.fullmatch(markdown):
        return markdown
    text = _ESCAPED.sub(lambda found: found[1] or ("]" if found[0] == "&#93;" else " " * len(found[0])), markdown)
    return text if escape(text) == markdown else None
