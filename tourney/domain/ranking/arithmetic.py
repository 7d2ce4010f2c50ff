"""Exact percentages and means. They are rounded only for display."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction


def share(part: int | None, whole: int | None) -> Fraction | None:
    """In percent, exactly."""
    return Fraction(100 * part, whole) if part is not None and whole else None


def rounded(value: Fraction) -> Decimal:
    """For display: two decimals, halves up."""
    return Decimal(math.floor(100 * value + Fraction(1, 2))).scaleb(-2)


def percent(part: int | None, whole: int | None) -> Decimal | None:
    exact = share(part, whole)
    return None if exact is None else rounded(exact)


def mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction()) / len(values)
