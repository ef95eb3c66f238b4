"""A trait group's figures for one question, as pages and charts show them."""

from analytics.items.number_formats import decimal
from analytics.reporting.records import GroupResult


def share_correct(group: GroupResult) -> float | None:
    return group["correct"] / group["size"] if group["size"] else None


def alpha(group: GroupResult) -> str:
    if group["size"] and group["alpha"] is None:
        return "−∞" if group["correct"] else "+∞"
    return decimal(group["alpha"])
