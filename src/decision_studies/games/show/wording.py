"""Exact numbers and strategies as a reader sees them."""

from collections.abc import Iterable
from fractions import Fraction

from decision_studies.show import prose

MOST_LISTED = 15


def amount(value: object, digits: int = 4) -> str:
    """A short decimal, or else a short fraction, if either is exact. Otherwise rounded."""
    exact = Fraction(str(value))
    if 1000 % exact.denominator == 0 and abs(exact) < 10**6:
        return prose.number(float(exact), 9)
    if exact.denominator < 1000 and abs(exact.numerator) < 1000:
        return str(exact).replace("-", "−")
    return prose.number(float(exact), digits)


def strategy(actions: Iterable[str], chances: Iterable[object]) -> str:
    """pizza, or: pizza (5/9), kfc (4/9)."""
    used = {action: chance for action, chance in zip(actions, chances, strict=True) if str(chance) != "0"}
    if len(used) == 1:
        return next(iter(used))
    parts = [f"{action} ({_chance(chance)})" for action, chance in used.items()]
    if len(parts) > MOST_LISTED:
        parts[MOST_LISTED - 1 :] = [f"and {len(parts) - MOST_LISTED + 1:,} more"]
    return ", ".join(parts)


def _chance(chance: object) -> str:
    return str(chance) if len(str(chance)) <= 7 else prose.number(float(Fraction(str(chance))), 3)


def name(label: str) -> str:
    return prose.shorten(label, 24)
