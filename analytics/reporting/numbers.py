"""How numbers are written, the same in a sentence, a table and a chart."""

from analytics.reporting.records import GroupResult, Interval

SCALE_LOW, SCALE_MIDDLE, SCALE_HIGH = 1, 3, 5
UNKNOWN = "–"


def on_scale(logit: float) -> float:
    """From 1 to 5, as people see difficulty. Statistics never use this."""
    return min(max(SCALE_MIDDLE + logit, SCALE_LOW), SCALE_HIGH)


def decimal(value: float | None, places: int = 2) -> str:
    return UNKNOWN if value is None else f"{value:z.{places}f}".replace("-", "−")


def signed(change: float) -> str:
    return f"{change:+z.1f}".replace("-", "−")


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{share:.0%}"


def in_logits(difficulty: Interval) -> str:
    """With the reach of its interval, which the ends of the 1-to-5 scale would cut short."""
    return f"{decimal(difficulty['value'])} ± {decimal(difficulty['high'] - difficulty['value'])}"


def share_correct(group: GroupResult) -> float | None:
    return group["correct"] / group["size"] if group["size"] else None


def alpha(group: GroupResult) -> str:
    if group["size"] and group["alpha"] is None:
        return "−∞" if group["correct"] else "+∞"
    return decimal(group["alpha"])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
