"""Faults in a file's text, and the check on nesting that keeps recursive parsers from crashing."""

import re
from itertools import accumulate

from config.errors import InputError

from .limits import MOST_NESTED

CUT_SHORT = "the file stops in the middle of a statement, so it seems to be cut short"
TOO_DEEP = f"it is nested more than {MOST_NESTED} levels deep, which is the limit"

_STEPS = dict.fromkeys(b"([{", 1) | dict.fromkeys(b")]}", -1)
_NOT_BRACKETS = bytes(set(range(256)) - set(_STEPS))
_TOKEN = re.compile(rb'""".*?"""|"(?:[^"\\]|\\.)*+"|<[^<>\s]*>|#[^\n]*|[][(){}]', re.DOTALL)


class Unreadable(InputError):  # noqa: N818
    """Raised by a reader, which knows the place in the text but not the file's name."""

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause)
        self.line, self.column = line, column

    def located(self, file: str, syntax: str) -> InputError:
        place = "".join(f", {unit} {at}" for unit, at in (("line", self.line), ("column", self.column)) if at)
        return InputError(f"{file}{place}: {str(self).rstrip('.')}. (Read as {syntax}.)")


def line_at(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def check_nesting(data: bytes) -> None:
    # The quick count takes in brackets inside strings, so a file that fails it gets an exact one.
    if max(accumulate(map(_STEPS.__getitem__, data.translate(None, _NOT_BRACKETS))), default=0) <= MOST_NESTED:
        return
    depth = 0
    for token in _TOKEN.finditer(data):
        depth += _STEPS.get(data[token.start()], 0)
        if depth > MOST_NESTED:
            raise Unreadable(TOO_DEEP, line_at(data, token.start()))
