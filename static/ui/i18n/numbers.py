"""Formatters for numbers, probabilities and times."""

import time
from contextlib import suppress
from fractions import Fraction


def format_signed(number: int) -> str:
    """Return `number` with a plus sign or a typographic minus sign."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def format_ratio(numerator: int, denominator: int) -> str:
    """Return the ratio as a whole percentage. Only exactly 0 and 1 give "0%" and "100%"."""
    percentage = (200 * numerator + denominator) // (2 * denominator)  # rounds half up
    if percentage == 0 and numerator:
        return "<1%"
    if percentage == 100 and numerator != denominator:
        return ">99%"
    return f"{percentage}%"


def format_percent(probability: Fraction) -> str:
    return format_ratio(probability.numerator, probability.denominator)


def format_decimal(amount: float, sign: str = "") -> str:
    """Return `amount` to one decimal place. `sign` is the sign option of a format specifier."""
    rounded = round(amount, 1) + 0  # adding 0 turns -0.0 into 0.0
    return f"{rounded:{sign}.1f}".replace("-", "−")


def format_faces(die_faces: tuple[int, ...]) -> str:
    return ", ".join(map(str, die_faces))


def join_with_dots(*phrases: str) -> str:
    """Join the `phrases` that are not empty with middle dots."""
    return " · ".join(filter(None, phrases))


def format_time(timestamp: float, time_format: str = "%H:%M") -> str:
    """Return `timestamp` as local time, or "" if it is out of range."""
    with suppress(OverflowError, OSError, ValueError):  # a restored log may hold any number
        return time.strftime(time_format, time.localtime(timestamp))
    return ""
