"""What literals mean, as far as reasoning and the report need to know."""

import re
from decimal import Decimal

from .terms import Literal
from .vocabulary import XSD

_INTEGERS = "integer int long short byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger"
_UNSIGNED = "unsignedLong unsignedInt unsignedShort unsignedByte"
_DECIMAL = r"[+-]?(\d+\.?\d*|\.\d+)"
_DATE = r"-?\d{4,}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"
_ZONE = r"(Z|[+-]\d\d:\d\d)?"

NUMBERS = {
    **dict.fromkeys(XSD.each(_INTEGERS), re.compile(r"[+-]?\d+")),
    **dict.fromkeys(XSD.each(_UNSIGNED), re.compile(r"\+?\d+")),
    **dict.fromkeys(XSD.each("float double"), re.compile(rf"{_DECIMAL}([eE][+-]?\d{{1,4}})?|[+-]?INF|NaN")),
    XSD.decimal: re.compile(_DECIMAL),
}
FORMS = NUMBERS | {
    XSD.boolean: re.compile("true|false|0|1"),
    XSD.date: re.compile(_DATE + _ZONE),
    XSD.dateTime: re.compile(rf"{_DATE}T\d\d:\d\d:\d\d(\.\d+)?{_ZONE}"),
    XSD.gYear: re.compile(rf"-?\d{{4,}}{_ZONE}"),
}


def is_ill_typed(literal: Literal) -> bool:
    form = FORMS.get(literal.datatype)
    return form is not None and not form.fullmatch(literal.text.strip())


def differ(first: Literal, second: Literal) -> bool:
    """Whether two literals surely disagree: 1 and 1.0 do not, nor does one name in two languages."""
    return first.language == second.language and _value(first) != _value(second)


def _value(literal: Literal) -> Decimal | str:
    text = literal.text.strip()
    if literal.datatype in NUMBERS and not is_ill_typed(literal):
        return Decimal(text)
    return {"1": "true", "0": "false"}.get(text, text) if literal.datatype == XSD.boolean else text
