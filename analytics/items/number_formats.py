"""How numbers are written, the same in a sentence, a table and a chart."""

from analytics.items.records import Interval
from psychometrics.confidence import Z_95

UNKNOWN = "–"


def around(value: float, error: float | None) -> Interval:
    reach = Z_95 * (error or 0)
    return Interval(value=value, low=value - reach, high=value + reach)


def decimal(value: float | None, places: int = 2) -> str:
    return UNKNOWN if value is None else f"{value:z,.{places}f}".replace("-", "−")


def signed(value: float | None) -> str:
    return UNKNOWN if value is None else f"{value:+z.1f}".replace("-", "−")


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{share:.0%}"


def p_value(value: float | None) -> str:
    return "< 0.001" if value is not None and value < 0.001 else decimal(value, 3)


def in_logits(difficulty: Interval) -> str:
    """With the reach of its interval, which the ends of the 1-to-5 scale would cut short."""
    return f"{decimal(difficulty['value'])} ± {decimal(difficulty['high'] - difficulty['value'])}"


def with_interval(estimate: Interval) -> str:
    return f"{decimal(estimate['value'])} (95% interval {decimal(estimate['low'])} to {decimal(estimate['high'])})"
