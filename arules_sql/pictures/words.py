"""Numbers and lists as people read them."""

from collections.abc import Sequence
from math import floor, log10


def whole(number: int) -> str:
    return f"{number:,}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Two significant digits, or more where they would round up to a false 100%."""
    value = 100 * share
    if 99.5 <= value < 100:
        return f"{floor(value * 10) / 10}%"
    if value >= 10 or value == 0:
        return f"{value:,.0f}%"
    return f"{value:.{1 - floor(log10(value))}f}".rstrip("0").rstrip(".") + "%"


def decimal(lift: float | None) -> str:
    """A lift, with as many digits as tell it from 1."""
    if lift is None:
        return "\N{EN DASH}"
    return f"{lift:,.{2 if lift < 2 else 1 if lift < 100 else 0}f}"


def against_usual(lift: float) -> str:
    """A lift in words."""
    if lift < 0.95:
        return f"{percent(1 - lift)} below the usual rate"
    if lift < 1.05:
        return "about the usual rate"
    if lift < 1.95:
        return f"{percent(lift - 1)} above the usual rate"
    if lift < 2.05:
        return "twice the usual rate"
    return f"{decimal(lift)} times the usual rate"


def joined(labels: Sequence[str]) -> str:
    """Labels may hold commas and "and", so a plus sign parts them."""
    return " + ".join(labels)
