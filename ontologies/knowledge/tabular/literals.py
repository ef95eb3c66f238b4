"""A column's values as typed literals."""

from collections.abc import Sequence

from ..terms import Literal
from ..vocabulary import XSD
from . import cells, headings
from .mapping import NUMBERS, PARSERS, Role


class Reader:
    """A value that is unlike the rest, or in another unit, stays text, so that it is never compared with them."""

    def __init__(self, heading: str, role: Role, texts: Sequence[str]) -> None:
        self.role = role
        self.readings = {text: PARSERS[role](text) for text in set(texts)} if role in PARSERS else {}
        self.measured, self.unit, self._units = heading, "", [""]
        if role in NUMBERS:
            self.measured, stated = headings.without_unit(heading)
            written = cells.commonest_unit(map(self.readings.get, texts))
            self.unit = written or stated
            self._units = [self.unit, ""] if self.unit == stated else [self.unit]

    def literal(self, text: str) -> Literal:
        match self.readings.get(text):
            case bool(value):
                return Literal(str(value).lower(), XSD.boolean)
            case cells.Quantity(number, unit) if any(cells.same_unit(unit, own) for own in self._units):
                if number == number.to_integral_value():
                    return Literal(str(int(number)), XSD.integer)
                return Literal(f"{number:f}".rstrip("0"), XSD.decimal)
            case cells.Moment(year) if self.role == Role.YEAR:
                return Literal(str(year), XSD.integer)
            case cells.Moment(year, month, day):
                parts = [f"{'-' * (year < 0)}{abs(year):04}", *(f"{part:02}" for part in (month, day) if part)]
                return Literal("-".join(parts), (XSD.gYear, XSD.gYearMonth, XSD.date)[len(parts) - 1])
            case _:
                return Literal(text, XSD.string)
